//! Labels as bills and commits carry them: wrapped in something, or respelt for a cloud's alphabet.

use crate::JoinKey;

/// Google Cloud and Kubernetes cut a label here.
const LONGEST_CLOUD_LABEL: usize = 63;

/// The width of the `handle` columns.
pub(crate) const LONGEST_HANDLE: usize = 320;

const NOREPLY: &str = "users.noreply.github.com";

/// The key of a handle. Handles are stored in lower case, so that is what is compared.
pub(crate) fn key(handle: &str) -> JoinKey<'_> {
    if handle.is_ascii() { JoinKey::new(handle) } else { JoinKey::new(&handle.to_lowercase()).into_owned() }
}

/// What a label holds once its wrapping is taken off.
#[derive(Debug, PartialEq, Eq)]
pub(crate) enum Inner<'a> {
    Address(String),
    /// The numeric id of a noreply address, if it has one, and its login.
    Github(Option<&'a str>, &'a str),
}

/// What to try in turn when `label` is not known as it stands.
pub(crate) fn unwrap(label: &str) -> Vec<Inner<'_>> {
    let Some(address) = only_address(label) else { return Vec::new() };
    let Some((local, domain)) = address.split_once('@') else { return Vec::new() };
    let bare = (address != label).then(|| Inner::Address(address.to_owned()));
    let inner = match (local.split_once('+'), domain.eq_ignore_ascii_case(NOREPLY)) {
        (Some((id, login)), true) if id.parse::<u64>().is_ok() => Some(Inner::Github(Some(id), login)),
        (None, true) => Some(Inner::Github(None, local)),
        (Some((name, _)), false) if !name.is_empty() => Some(Inner::Address(format!("{name}@{domain}"))),
        _ => None,
    };
    bare.into_iter().chain(inner).collect()
}

/// The address that `label` is or ends in, unless it also holds another.
fn only_address(label: &str) -> Option<&str> {
    let is_mailto = label.get(..7).is_some_and(|scheme| scheme.eq_ignore_ascii_case("mailto:"));
    let text = if is_mailto { label.split('?').next()? } else { label };
    let is_address = |word: &&str| {
        word.split_once('@').is_some_and(|(local, domain)| !local.is_empty() && !domain.is_empty())
    };
    let words =
        |text| str::split(text, |c: char| c.is_whitespace() || "<>()\",;/:?".contains(c)).filter(is_address);

    let address = words(text).next_back().filter(|address| address.matches('@').count() == 1)?;
    let is_alone = words(label).all(|other| other.eq_ignore_ascii_case(address));
    let before = text.trim_end_matches('>').trim_end().strip_suffix(address)?.trim_end();
    (is_alone && (before.is_empty() || before.ends_with(['<', '/', ':']))).then_some(address)
}

/// The forms that `address` or its local part takes where a label may hold no `@`, or no `.` either.
pub(crate) fn respellings(address: &str) -> Vec<String> {
    let Some((local, domain)) = address.split_once('@') else { return Vec::new() };
    let mut forms = Vec::new();
    for (dot, other) in [(".", "-"), (".", "_"), ("_", "_"), ("-", "-"), ("-dot-", "-"), ("_dot_", "_")] {
        // Some tools replace only what the cloud forbids, and some all that is no letter or digit.
        for keeps_dashes in [true, false] {
            let [local, domain] = [local, domain].map(|part| respell(part, dot, other, keeps_dashes));
            forms.extend(["_", "-", "_at_", "-at-"].map(|at| format!("{local}{at}{domain}")));
            forms.push(local);
        }
    }
    let cut: Vec<_> =
        forms.iter().filter_map(|form| form.get(..LONGEST_CLOUD_LABEL)).map(str::to_owned).collect();
    forms.extend(cut);
    forms.retain(|form| form != local);
    forms.sort_unstable();
    forms.dedup();
    forms
}

fn respell(part: &str, dot: &str, other: &str, keeps_dashes: bool) -> String {
    let mut respelt = String::with_capacity(part.len());
    for character in part.chars() {
        match character {
            '.' => respelt.push_str(dot),
            '-' | '_' if keeps_dashes => respelt.push(character),
            _ if character.is_alphanumeric() => respelt.push(character),
            _ => respelt.push_str(other),
        }
    }
    respelt
}

/// Whether `handle` is in the alphabet of a respelling at all.
pub(crate) fn may_be_respelt(handle: &str) -> bool {
    handle.contains(['-', '_']) && handle.chars().all(|c| c.is_alphanumeric() || matches!(c, '-' | '_' | '.'))
}

/// What is left of a handle however it is respelt or cut, so that few addresses need respelling to find one.
pub(crate) fn skeleton(handle: &str) -> String {
    let words = handle.split(|c: char| !c.is_alphanumeric()).filter(|word| !matches!(*word, "at" | "dot"));
    words.flat_map(str::chars).take(20).collect()
}

/// The skeletons that the respellings of `address` have.
pub(crate) fn skeletons(address: &str) -> impl Iterator<Item = String> {
    let whole = skeleton(address);
    let local = address.split_once('@').map(|(local, _)| skeleton(local)).filter(|local| *local != whole);
    local.into_iter().chain([whole])
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn an_address_is_taken_out_of_each_wrapping() {
        let wrapped = [
            "Ada O'Neil <ada@x.io>",
            "\"Okoro, Ada\" < ada@x.io >",
            "@ada <ada@x.io>",
            "ada@x.io <ada@x.io>",
            "MAILTO:ada@x.io?subject=bill",
            "ada+ci@x.io",
            "user:ada@x.io",
            "AssumedRole:AROAEXAMPLE:ada@x.io",
            "arn:aws:sts::111122223333:assumed-role/Developer/ada@x.io",
        ];
        for label in wrapped {
            assert_eq!(unwrap(label), [Inner::Address("ada@x.io".into())], "{label}");
        }
    }

    #[test]
    fn wrappings_nest_and_the_outer_one_comes_off_first() {
        let noreply = "7+ada@users.noreply.github.com";
        assert_eq!(
            unwrap(&format!("Ada <{noreply}>")),
            [Inner::Address(noreply.into()), Inner::Github(Some("7"), "ada")]
        );
        assert_eq!(unwrap("ada@USERS.noreply.github.com"), [Inner::Github(None, "ada")]);
    }

    #[test]
    fn a_label_that_could_be_two_peoples_stays_as_it_is() {
        let others = [
            "ada@x.io",
            "bo@x.io <ada@x.io>",
            "bo@x.io/ada@x.io",
            "bo@x.io,ada@x.io",
            "not ada@x.io",
            "ada@x.io/bo",
            "+ci@x.io",
            "a@b@c",
            "mailto:ada@x.io?cc=bo@x.io",
        ];
        for label in others {
            assert_eq!(unwrap(label), [], "{label}");
        }
    }

    #[test]
    fn every_respelling_can_be_found_by_its_skeleton() {
        let long = format!("{}.o'neil-smith@example.com", "a".repeat(45));
        for address in ["ada.okoro@example.com", "at.dot@x.io", "a_b+c@x", &long] {
            let known: Vec<_> = skeletons(address).collect();
            for form in respellings(address) {
                assert!(known.contains(&skeleton(&form)), "{form}");
            }
        }
        assert!(respellings(&long).contains(&format!("{}_o_neil-smith_at_e", "a".repeat(45))));
    }
}
