//! A date or a time, as an operator types it.

use std::str::FromStr;

use chrono::{Datelike, NaiveTime, SubsecRound, TimeDelta};

use super::Time;
use super::written::WrittenDate;

/// A whole day or one second. Without an offset, it is in UTC.
///
/// ```
/// let day: roster_core::When = "2026-03-14".parse()?;
/// assert_eq!(day.start().to_string(), "2026-03-14 00:00:00 UTC");
/// assert_eq!(day.end().to_string(), "2026-03-14 23:59:59 UTC");
///
/// let second: roster_core::When = "2026-03-14T07:00:00+08:00".parse()?;
/// assert_eq!((second.start(), second.end().to_string()), (second.end(), "2026-03-13 23:00:00 UTC".into()));
/// # Ok::<(), roster_core::UnreadableTime>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct When {
    start: Time,
    end: Time,
}

/// Text that is no [`When`].
#[derive(Debug, thiserror::Error)]
#[error("give a date such as 2026-03-14, or a time such as 2026-03-14T09:30:00Z")]
#[non_exhaustive]
pub struct UnreadableTime;

impl When {
    /// The first second, from which a change holds.
    pub fn start(self) -> Time {
        self.start
    }

    /// The last second, which a question is about.
    pub fn end(self) -> Time {
        self.end
    }
}

impl FromStr for When {
    type Err = UnreadableTime;

    fn from_str(text: &str) -> Result<Self, UnreadableTime> {
        let written =
            WrittenDate::parse(text.trim(), None).filter(WrittenDate::is_whole).ok_or(UnreadableTime)?;
        let day = written.certain_day().ok_or(UnreadableTime)?;
        let when = match written.time(day).map(|time| time.trunc_subsecs(0)) {
            Some(time) => Self { start: time, end: time },
            None => {
                let start = day.and_time(NaiveTime::MIN).and_utc();
                Self { start, end: start + TimeDelta::seconds(86_399) }
            }
        };
        // An offset can carry the last day of 9999 past what a database holds.
        (when.end.year() <= 9999).then_some(when).ok_or(UnreadableTime)
    }
}

#[cfg(test)]
mod tests {
    use super::When;

    #[test]
    fn a_time_is_read_with_or_without_seconds_and_a_zone() {
        let forms =
            ["2026-03-14 09:30", "2026/3/14 09:30:00.5", "2026-03-14T09:30Z", "2026-03-14 09:30:00 UTC"];
        for form in forms {
            assert_eq!(form.parse::<When>().unwrap().end().to_string(), "2026-03-14 09:30:00 UTC", "{form}");
        }
    }

    #[test]
    fn a_date_that_could_be_another_day_is_refused() {
        for form in ["03/04/2026", "03-04-26", "2026-02-30", "2026-03", "+262142-12-31", "yesterday", ""] {
            assert!(form.parse::<When>().is_err(), "{form}");
        }
    }
}
