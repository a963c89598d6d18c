//! The times of charges. A bare date is the end of its day, and a time without a zone is in UTC.

use chrono::{NaiveDate, NaiveTime};
use roster_core::Time;
use roster_table::dates::{DateFormat, Epoch, Order, Written};

use super::Cell;

pub(crate) const END_OF_DAY: NaiveTime = NaiveTime::from_hms_opt(23, 59, 59).expect("it is a time of day");

/// The dates of one file.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Dates {
    /// `None` if nothing has shown it, so that only dates with one meaning can be read.
    order: Option<Order>,
    epoch: Option<Epoch>,
}

#[derive(Debug, PartialEq, Eq, thiserror::Error)]
pub(crate) enum Problem {
    #[error("is not a date")]
    NotADate,
    #[error("is no date; give the row one, or remove it if it is a total")]
    Blank,
    #[error(
        "looks like a spreadsheet's day number; format the column as dates, or give `--date-format excel`"
    )]
    DayNumber,
    #[error("may have its day or its month first; give `--date-format dmy` or `--date-format mdy`")]
    Ambiguous,
    #[error("is not a date in the order {0}, which the other dates have; correct it, or see `--date-format`")]
    OtherOrder(Order),
    #[error("has a time or a zone that cannot be read; write it like 2026-03-01 14:30:00+08:00")]
    Clock,
}

impl Dates {
    /// The order is the one `given`, or else that of the first of the `top` dates that has only one, or else
    /// the one that is `usual` for such a file.
    pub(crate) fn settle<'a>(
        mut top: impl Iterator<Item = Cell<'a>>,
        given: Option<DateFormat>,
        usual: Option<Order>,
        epoch: Option<Epoch>,
    ) -> Self {
        let shown = || top.find_map(order_shown_by);
        Self {
            order: given.and_then(DateFormat::order).or_else(shown).or(usual),
            epoch: epoch.or(given.and_then(DateFormat::epoch)),
        }
    }

    pub(crate) fn read(self, cell: Cell<'_>) -> Result<Time, Problem> {
        if let Cell::Time(time) = cell {
            return Ok(time);
        }
        let text = cell.text();
        iso(&text).map_or_else(|| self.written(&text), Ok)
    }

    fn written(self, text: &str) -> Result<Time, Problem> {
        let Some(written) = Written::parse(text, self.order, self.epoch) else {
            return Err(match Written::parse(text, None, Some(Epoch::From1900)) {
                _ if text.is_empty() => Problem::Blank,
                Some(_) => Problem::DayNumber,
                None => Problem::NotADate,
            });
        };
        let day = match (self.order, written.day(Order::Dmy), written.day(Order::Mdy)) {
            (Some(order), ..) => written.day(order).ok_or(Problem::OtherOrder(order))?,
            (None, Some(one), Some(other)) if one != other => return Err(Problem::Ambiguous),
            (None, one, other) => one.or(other).ok_or(Problem::NotADate)?,
        };
        if !written.is_whole {
            return Err(Problem::Clock);
        }
        Ok(if written.has_clock { written.instant(day) } else { day.and_time(END_OF_DAY).and_utc() })
    }
}

fn order_shown_by(cell: Cell<'_>) -> Option<Order> {
    let Cell::Text(text) = cell else { return None };
    let written = Written::parse(Some(text).filter(|text| iso(text).is_none())?, None, None)?;
    match (written.day(Order::Dmy), written.day(Order::Mdy)) {
        (Some(_), None) => Some(Order::Dmy),
        (None, Some(_)) => Some(Order::Mdy),
        _ => None,
    }
}

/// The forms in which clouds write a time in UTC, read much faster than [`Written`] reads any form.
fn iso(text: &str) -> Option<Time> {
    let two = |tens: u8, ones: u8| {
        (tens.is_ascii_digit() && ones.is_ascii_digit())
            .then(|| u32::from(tens - b'0') * 10 + u32::from(ones - b'0'))
    };
    let &[c1, c2, y1, y2, b'-', m1, m2, b'-', d1, d2, ref clock @ ..] = text.as_bytes() else { return None };
    let year = two(c1, c2).filter(|&century| century >= 19)? * 100 + two(y1, y2)?;
    let day = NaiveDate::from_ymd_opt(year.cast_signed(), two(m1, m2)?, two(d1, d2)?)?;
    let time = match *clock {
        [] => END_OF_DAY,
        [b'T' | b' ', h1, h2, b':', m1, m2, ref rest @ ..] => {
            let (second, zone) = match *rest {
                [b':', s1, s2, ref zone @ ..] => (two(s1, s2)?, zone),
                _ => (0, rest),
            };
            let is_utc = matches!(zone, b"" | b"Z" | b".000Z" | b".000" | b" UTC" | b"+00:00");
            NaiveTime::from_hms_opt(two(h1, h2)?, two(m1, m2)?, second).filter(|_| is_utc)?
        }
        _ => return None,
    };
    Some(day.and_time(time).and_utc())
}
