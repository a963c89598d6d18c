//! One value of one row, on its way to or from a database.

use std::fmt;
use std::str::FromStr;

use chrono::{DateTime, NaiveDate, NaiveDateTime, NaiveTime, Utc};

/// A value as a driver has it. SQLite gives times as text, and MySQL may give anything as text.
#[derive(Clone, Debug, PartialEq)]
pub enum Value {
    /// `NULL`.
    Null,
    /// A whole number, or a flag as 0 or 1.
    Integer(i64),
    /// A number with a fraction.
    Real(f64),
    /// Text.
    Text(String),
    /// A blob, or text that has not been checked to be UTF-8.
    Bytes(Vec<u8>),
    /// A time in UTC.
    Time(NaiveDateTime),
    /// A day.
    Date(NaiveDate),
}

impl Value {
    pub(crate) fn bytes(&self) -> Option<&[u8]> {
        match self {
            Self::Text(text) => Some(text.as_bytes()),
            Self::Bytes(bytes) => Some(bytes),
            _ => None,
        }
    }

    pub(crate) fn text(&self) -> Option<&str> {
        match self {
            Self::Text(text) => Some(text),
            other => str::from_utf8(other.bytes()?).ok(),
        }
    }

    pub(crate) fn integer(&self) -> Option<i64> {
        if let Self::Integer(number) = self { Some(*number) } else { self.parsed() }
    }

    pub(crate) fn real(&self) -> Option<f64> {
        if let Self::Real(number) = self { Some(*number) } else { self.parsed() }
    }

    pub(crate) fn time(&self) -> Option<NaiveDateTime> {
        match self {
            Self::Time(time) => Some(*time),
            Self::Date(day) => Some(day.and_time(NaiveTime::MIN)),
            other => other.text().and_then(|text| usual_time(text).or_else(|| any_time(text))),
        }
    }

    fn parsed<T: FromStr>(&self) -> Option<T> {
        self.text()?.parse().ok()
    }
}

/// Reads `2026-05-01 09:30:00`. Most of a load is such times, and chrono's parser takes several times as long.
fn usual_time(text: &str) -> Option<NaiveDateTime> {
    let [_, _, _, _, b'-', _, _, b'-', _, _, b' ', _, _, b':', _, _, b':', _, _] = text.as_bytes() else {
        return None;
    };
    let two = |at: usize| text[at..at + 2].parse().ok();
    NaiveDate::from_ymd_opt(text[..4].parse().ok()?, two(5)?, two(8)?)?.and_hms_opt(
        two(11)?,
        two(14)?,
        two(17)?,
    )
}

/// SQLite keeps whatever another client wrote.
fn any_time(text: &str) -> Option<NaiveDateTime> {
    let spaced = text.replacen('T', " ", 1);
    let read = |format| NaiveDateTime::parse_from_str(&spaced, format).ok();
    (text.parse().ok().map(|day: NaiveDate| day.and_time(NaiveTime::MIN)))
        .or_else(|| ["%F %T%.f", "%F %R"].into_iter().find_map(read))
        .or_else(|| text.parse::<DateTime<Utc>>().ok().map(|time| time.naive_utc()))
}

/// As it would stand in SQL, more or less.
impl fmt::Display for Value {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match (self.integer(), self.bytes()) {
            (Some(number), _) => write!(f, "{number}"),
            (_, Some(bytes)) => write!(f, "{:?}", String::from_utf8_lossy(bytes)),
            _ => write!(f, "{self:?}"),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::Value;

    #[test]
    fn a_time_is_read_as_any_client_writes_it() {
        let read = |text: &str| Value::Text(text.into()).time().map(|time| time.to_string());
        for text in ["2026-05-01 00:00:00", "2026-05-01T00:00:00.000", "2026-05-01 00:00", "2026-05-01"] {
            assert_eq!(read(text).as_deref(), Some("2026-05-01 00:00:00"), "{text}");
        }
        assert_eq!(read("2026-05-01T08:00:00+08:00"), read("2026-05-01 00:00:00Z"));
        assert_eq!(read("2026-05-01 00:00:00Z").as_deref(), Some("2026-05-01 00:00:00"));
        for text in ["2024-00-00 00:00:00", "last spring", "", "20é-05-01 00:00:00"] {
            assert_eq!(read(text), None, "{text}");
        }
    }
}
