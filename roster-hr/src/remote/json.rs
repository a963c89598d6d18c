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
        text(self.0.get(key)?, member)
    }
}

fn text(value: &Value, member: Option<&str>) -> Option<String> {
    match value {
        Value::Null => None,
        Value::String(text) => Some(text.trim()).filter(|text| !is_unset(text)).map(str::to_owned),
        Value::Bool(_) | Value::Number(_) => Some(value.to_string()),
        Value::Array(values) => {
            values.iter().filter_map(|value| text(value, member)).reduce(|all, next| all + "; " + &next)
        }
        Value::Object(members) => text(members.get(member?)?, member),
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
        "{vendor} did not send JSON with a list of people under \"{collection}\"; \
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
            assert_eq!(text(&value, Some("Site")).as_deref(), expected, "{value}");
        }
    }
}
