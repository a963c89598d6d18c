//! Findings about one person's row.

use roster_core::{Finding, FindingKind, PersonRecord};
use roster_table::text::quoted;

use super::field::Field;

/// A finding about one person, whose name the `message` follows.
pub(super) fn finding(kind: FindingKind, person: &PersonRecord, message: &str) -> Finding {
    let ids = Some(person.id.clone()).filter(|id| !id.is_empty());
    Finding::new(kind, ids.into_iter().collect(), format!("{} {message}", who(person)))
}

/// Reports a cell that was not used. The `problem` is a clause such as "is not a date".
pub(super) fn unusable(person: &PersonRecord, field: Field, text: &str, problem: &str) -> Finding {
    let message = format!("is read with no {field}: {} {problem}.", quoted(text));
    finding(FindingKind::UnusableValue, person, &message)
}

/// Names a person as findings do, with the e-mail standing in for a missing id.
pub(super) fn who(person: &PersonRecord) -> String {
    let handle = Some(person.id.as_str()).filter(|id| !id.is_empty()).or(person.email.as_deref());
    match (person.name.as_deref(), handle) {
        (Some(name), Some(handle)) => format!("{} ({})", short(name), short(handle)),
        (Some(only), None) | (None, Some(only)) => short(only).to_owned(),
        (None, None) => "Somebody without an id or a name".to_owned(),
    }
}

/// One person can be named in the findings of many others, so the length has to be bounded.
fn short(text: &str) -> &str {
    &text[..text.floor_char_boundary(255)]
}
