//! Findings about one person's row, and the flags that would mend them.

use roster_core::{Finding, FindingKind, PersonRecord};
use roster_table::text::{quoted, trim};

use super::field::Field;

/// A finding about one person, whose name the `message` follows.
pub(super) fn finding(kind: FindingKind, person: &PersonRecord, message: &str) -> Finding {
    let ids = Some(person.id.clone()).filter(|id| !id.is_empty());
    Finding::new(kind, ids.into_iter().collect(), format!("{} {message}", who(person)))
}

/// Reports a cell that was not used. The `problem` is a clause such as "is not a date".
pub(super) fn unusable(person: &PersonRecord, field: &str, text: &str, problem: &str) -> Finding {
    let message = format!("is read with no {field}: {} {problem}.", quoted(text));
    finding(FindingKind::UnusableValue, person, &message)
}

/// The `--map` for a column, ready to paste. A header's punctuation does not count, so none that a shell would act on is kept.
pub(super) fn flag(field: Field, header: &str) -> String {
    let header = roster_core::printable(short(trim(header))).replace(['"', '$', '`', '\\', '!'], " ");
    let quote = if header.chars().all(|c| c.is_alphanumeric() || matches!(c, '_' | '-')) { "" } else { "\"" };
    format!("`--map {quote}{field}={header}{quote}`")
}

/// Names a person as findings do, with the e-mail standing in for a missing id.
fn who(person: &PersonRecord) -> String {
    let handle = Some(person.id.as_str()).filter(|id| !id.is_empty()).or(person.email.as_deref());
    match (person.name.as_deref(), handle) {
        (Some(name), Some(handle)) => format!("{} ({})", short(name), short(handle)),
        (Some(only), None) | (None, Some(only)) => short(only).to_owned(),
        (None, None) => "Somebody without an id or a name".to_owned(),
    }
}

/// The same text can be in many findings, so its length has to be bounded.
fn short(text: &str) -> &str {
    &text[..text.floor_char_boundary(255)]
}
