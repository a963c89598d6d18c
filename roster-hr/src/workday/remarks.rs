//! What Workday adds to people's names, wherever it shows them.

/// Remarks on somebody's status, which come and go while all else stays the same.
const STATUSES: [&str; 4] = ["(on leave)", "(terminated)", "(retired)", "(contract ended)"];
/// The mark of a contingent worker.
const CONTINGENT: &str = "[c]";

/// The name in `Ada Okafor [C] (On Leave) (21001)`, where that is the worker's `id`.
pub(super) fn bare_name(name: &str, id: &str) -> String {
    without(name, STATUSES.into_iter().chain([CONTINGENT, &format!("({})", id.to_ascii_lowercase())]))
}

/// An organisation's label without the remarks on its heads, so that a head's leave does not rename it.
pub(super) fn steady_label(label: &str) -> String {
    // A remark follows a name in brackets. `Staff (On Leave)` is what an organisation is called.
    match label.split_once('(') {
        Some((organisation, heads)) => format!("{organisation}({}", without(heads, STATUSES)),
        None => label.to_owned(),
    }
}

/// Removes the `remarks`, which are in lower case, and the spaces before them.
fn without<'a>(text: &str, remarks: impl IntoIterator<Item = &'a str>) -> String {
    remarks.into_iter().fold(text.to_owned(), |text, remark| {
        let (mut kept, mut from) = (String::new(), 0);
        for (at, _) in text.to_ascii_lowercase().match_indices(remark) {
            kept += text[from..at].trim_end();
            from = at + remark.len();
        }
        kept + &text[from..]
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_name_loses_only_workdays_remarks() {
        for remarks in
            ["", " (On Leave)", "[C]", " [C] (on leave) (E7)", " (E7) (Terminated)", " (Contract Ended)"]
        {
            assert_eq!(bare_name(&format!("Zoë (Zo) Ng{remarks}"), "E7"), "Zoë (Zo) Ng", "{remarks}");
        }
    }

    #[test]
    fn a_label_loses_the_remarks_on_each_of_its_heads() {
        for (label, steady) in [
            ("Ops (Okafor, Ada (On Leave))", "Ops (Okafor, Ada)"),
            ("Ops (Ada O (On Leave), Bo L (On Leave))", "Ops (Ada O, Bo L)"),
            ("Ops (Ada O (On Leave) (Inherited))", "Ops (Ada O (Inherited))"),
            ("Ops (Ada O) (On Leave)", "Ops (Ada O)"),
            ("Staff (On Leave)", "Staff (On Leave)"),
        ] {
            assert_eq!(steady_label(label), steady);
        }
    }
}
