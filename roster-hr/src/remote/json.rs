//! Reading the rows of a JSON reply, whose values cannot be trusted to have their documented types.

use roster_core::SourceError;
use serde::Deserialize;
use serde_json::{Map, Value};

/// One row of a reply.
#[derive(Debug, Deserialize)]
pub(crate) struct Cells(pub(crate) Map<String, Value>);

impl Cells {
    /// The value under `key` as trimmed text, unless it is blank. Several values are joined by `; `, which is
    /// how Workday itself sends most of them.
    pub(crate) fn text(&self, key: &str) -> Option<String> {
        self.text_at(key, None)
    }

    /// Like [`text`](Self::text), but an object gives its `member`. Without one it gives nothing, since
    /// different fields make no value together.
    pub(crate) fn text_at(&self, key: &str, member: Option<&str>) -> Option<String> {
        member_text(self.0.get(key)?, member)
    }
}

/// A value as trimmed text, unless it is blank or an object. Several values are joined by `; `.
pub(crate) fn text(value: &Value) -> Option<String> {
    member_text(value, None)
}

/// The items of a list that is left out when it is empty.
pub(crate) fn items(list: &Value) -> &[Value] {
    list.as_array().map_or(&[], Vec::as_slice)
}

/// The objects in a `list` that a successful reply must have, and that `vendor` calls `collection`.
pub(crate) fn objects<'a>(
    list: &'a Value,
    vendor: &str,
    collection: &str,
) -> Result<&'a [Value], SourceError> {
    let objects = list.as_array().filter(|list| list.iter().all(Value::is_object));
    objects.map(Vec::as_slice).ok_or_else(|| not_a_list(vendor, collection))
}

/// A vendor's code and message, as far as a refusal has them.
pub(crate) fn reason(code: &Value, message: &Value) -> Option<String> {
    [code, message].into_iter().filter_map(text).reduce(|code, message| format!("{code}: {message}"))
}

fn member_text(value: &Value, member: Option<&str>) -> Option<String> {
    match value {
        Value::Null => None,
        Value::String(text) => Some(text.trim()).filter(|text| !is_unset(text)).map(str::to_owned),
        Value::Bool(_) | Value::Number(_) => Some(value.to_string()),
        Value::Array(values) => values
            .iter()
            .filter_map(|value| member_text(value, member))
            .reduce(|all, next| all + "; " + &next),
        Value::Object(members) => member_text(members.get(member?)?, member),
    }
}

/// An unset date is all zeros, with or without a time. PHP turns those into a day in the year -1.
fn is_unset(text: &str) -> bool {
    let after_zeros = text.strip_prefix("0000-00-00").or_else(|| text.strip_prefix("-0001-11-30"));
    text.is_empty() || after_zeros.is_some_and(is_clock_or_zone)
}

fn is_clock_or_zone(after_day: &str) -> bool {
    after_day.is_empty() || after_day.starts_with(['T', 'Z', ' ', '+', '-'])
}

/// The error for a successful reply without the `collection` that it should have.
///
/// The parser's own error is left out, since it quotes the reply.
pub(crate) fn not_a_list(vendor: &str, collection: &str) -> SourceError {
    let problem = format!(
        "{vendor} did not send JSON with the expected \"{collection}\"; \
         check the address, or try again later if it is down for maintenance"
    );
    SourceError::Invalid(problem.into())
}

#[cfg(test)]
mod tests {
    use serde_json::json;

    use super::*;

    #[test]
    fn values_of_every_type_are_read_as_text() {
        let cases = [
            (json!(" 007 "), Some("007")),
            (json!(37.5), Some("37.5")),
            (json!(false), Some("false")),
            (json!(null), None),
            (json!(" "), None),
            (json!("0000-00-00"), None),
            (json!("0000-00-00T00:00:00+00:00"), None),
            (json!("0000-00-00 00:00:00"), None),
            (json!("-0001-11-30T00:00:00+00:00"), None),
            (json!("0000-00-007"), Some("0000-00-007")),
            (json!([]), None),
            (json!([{"Site": "Oslo"}, {"Site": ""}, {"Site": "Lund"}]), Some("Oslo; Lund")),
            (json!({"Site": "Oslo", "Code": "OSL"}), Some("Oslo")),
            (json!({"Name": "Oslo", "Code": "OSL"}), None),
        ];
        for (value, expected) in cases {
            assert_eq!(member_text(&value, Some("Site")).as_deref(), expected, "{value}");
        }
    }
}
