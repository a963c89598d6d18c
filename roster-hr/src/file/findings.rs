//! Findings about one person's row, and the flags that would mend them.

use roster_core::{Finding, FindingKind, PersonRecord, printable};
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

/// The `--map` that reads a field from a column.
pub(super) fn flag(field: Field, header: &str) -> String {
    option("--map", field.into(), header)
}

/// An option that is safe to paste into a shell. The punctuation that it loses does not count in a header or status.
pub(super) fn option(flag: &str, key: &str, value: &str) -> String {
    let setting = format!("{}={}", short(trim(key)), short(trim(value)));
    let setting = printable(&setting).replace(['"', '$', '`', '\\', '!'], " ");
    let is_plain = setting.chars().all(|c| c.is_alphanumeric() || matches!(c, '_' | '-' | '='));
    if is_plain { format!("`{flag} {setting}`") } else { format!("`{flag} \"{setting}\"`") }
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
