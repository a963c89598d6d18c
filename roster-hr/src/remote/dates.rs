//! Days and times, as vendors write them in JSON.

use chrono::{NaiveDate, NaiveTime};
use roster_core::{Time, WrittenDate};

/// The day as it is written, whatever time or offset follows it.
pub(crate) fn day(text: &str) -> Option<NaiveDate> {
    WrittenDate::parse(text, None)?.certain_day()
}

/// A time without an offset is taken for UTC, and a day for its start.
pub(crate) fn instant(text: &str) -> Option<Time> {
    let written = WrittenDate::parse(text, None)?;
    let day = written.certain_day()?;
    Some(written.time(day).unwrap_or(day.and_time(NaiveTime::MIN).and_utc()))
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;
    use crate::remote::testing::{at, seeded};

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
