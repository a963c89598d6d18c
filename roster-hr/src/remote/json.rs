//! Reading the rows of a JSON reply, whose values cannot be trusted to have their documented types.

use chrono::{DateTime, Datelike, NaiveDate, NaiveTime};
use roster_core::{SourceError, Time};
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

/// Reads `2022-03-14` and ignores a time or an offset after it.
pub(crate) fn day(text: &str) -> Option<NaiveDate> {
    let (day, rest) = NaiveDate::parse_and_remainder(text, "%Y-%m-%d").ok()?;
    (is_plausible(day) && is_clock_or_zone(rest)).then_some(day)
}

/// Reads an ISO 8601 time, with or without seconds. One without an offset is taken for UTC, and a day for its
/// start.
pub(crate) fn instant(text: &str) -> Option<Time> {
    let day = day(text)?;
    let clock = text.split_once(['T', ' ']).map_or("", |(_, clock)| clock);
    let (time, zone) = NaiveTime::parse_and_remainder(clock, "%H:%M:%S%.f")
        .or_else(|_| NaiveTime::parse_and_remainder(clock, "%H:%M"))
        .unwrap_or_default();
    let local = day.and_time(time);
    let zoned = DateTime::parse_from_str(&format!("{local} {zone}"), "%F %T%.f %#z");
    Some(zoned.map_or(local.and_utc(), |zoned| zoned.to_utc()))
}

/// A placeholder such as `0001-01-01` must not pass for a day on which somebody left.
fn is_plausible(day: NaiveDate) -> bool {
    (1900..=9999).contains(&day.year())
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;
    use serde_json::json;

    use super::*;
    use crate::remote::testing::{at, seeded};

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

    #[test]
    fn a_day_is_the_one_that_is_written_whatever_follows() {
        for text in ["2022-03-14", "2022-03-14-07:00", "2022-03-14T23:30:00-07:00"] {
            assert_eq!(day(text), Some(at("2022-03-14").date_naive()), "{text}");
        }
        for text in
            ["14/03/2022", "2022-02-30", "2022-03-145", "0001-01-01T00:00:00Z", "2022-03-14; 2023-01-01"]
        {
            assert_eq!((day(text), instant(text)), (None, None), "{text}");
        }
    }

    #[test]
    fn an_instant_is_moved_to_utc() {
        for text in [
            "2022-03-13T17:00:00.000-07:00",
            "2022-03-13T17:00-07:00",
            "2022-03-14 08:00 +08",
            "2022-03-14T00:00:00",
            "2022-03-14-07:00",
            "2022-03-14",
        ] {
            assert_eq!(instant(text), Some(at("2022-03-14")), "{text}");
        }
    }

    proptest! {
        #![proptest_config(seeded())]

        #[test]
        fn whatever_is_an_instant_is_a_day(text in ".*|[0-9]{4}-[01][0-9]-[0-3][0-9][T+-]?.{0,12}") {
            prop_assert_eq!(instant(&text).is_some(), day(&text).is_some());
        }
    }
}
