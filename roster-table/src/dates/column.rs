//! Reading a column of dates in one order, which is never guessed.

use calamine::{ExcelDateTime, ExcelDateTimeType};
use chrono::{NaiveDate, NaiveTime};
use roster_core::{DateOrder as Order, Time, WrittenDate};

use super::format::{DateFormat, Epoch};
use crate::text::half_width;

/// How the dates in a column are written.
#[derive(Clone, Copy, Debug)]
pub struct Dates {
    /// `None` while nothing has shown it, so that only dates with one meaning can be read.
    order: Option<Order>,
    /// The line of the date that showed the order.
    shown_on: Option<u64>,
    epoch: Option<Epoch>,
}

/// What one cell says.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Date {
    /// The day as it is written, whatever zone follows it.
    pub day: NaiveDate,
    /// The instant, if there is a clock. One without an offset is in UTC.
    pub time: Option<Time>,
    /// Whether the time says how far it is from UTC.
    pub has_offset: bool,
    /// False if a clock or a zone could not be read, and was left out.
    pub is_whole: bool,
    /// Whether it took the column's order to read it.
    pub needs_order: bool,
}

/// Why a cell gives no date. The message is a clause that follows the cell's text.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
pub enum DateProblem {
    /// The cell is empty.
    #[error("is no date; give the row one, or remove it if it is a total")]
    Blank,
    /// It is a date in no order.
    #[error("is not a date")]
    NotADate,
    /// It is a number such as `44269`, outside a workbook.
    #[error(
        "looks like a spreadsheet's day number; format the column as dates, or give `--date-format excel`"
    )]
    DayNumber,
    /// It is like `31/02/20`.
    #[error("is not a date, unless the year comes first, which takes `--date-format ymd`")]
    YearFirst,
    /// It is like `03/04/2021`, and the order is not known.
    #[error(
        "may have its day or its month first, and no other date settles it; \
         give `--date-format dmy`, `mdy` or `ymd`"
    )]
    Ambiguous,
    /// It does not fit the order that the date on this line showed.
    #[error(
        "has its day and month in another order than the date on line {0}; \
         correct one of them, or give `--date-format dmy`, `mdy` or `ymd`"
    )]
    Mixed(u64),
    /// It does not fit the order that was given, or that such files have.
    #[error("is not a date in the order {0}; correct it, or see `--date-format`")]
    OtherOrder(Order),
    /// Its day can be read, but not all that follows.
    #[error("has a time or a zone that cannot be read; write it like 2026-03-01 14:30:00+08:00")]
    Clock,
}

impl Dates {
    /// A workbook knows its `epoch`, so its day numbers need no `format`.
    pub fn new(format: Option<DateFormat>, epoch: Option<Epoch>) -> Self {
        let epoch = epoch.or((format == Some(DateFormat::Excel)).then_some(Epoch::From1900));
        Self { order: format.and_then(DateFormat::order), shown_on: None, epoch }
    }

    /// Unless the order is known, takes it from the first of these cells that has only one. Each has its line.
    #[must_use]
    pub fn settled_by(self, cells: impl IntoIterator<Item = (u64, impl AsRef<str>)>) -> Self {
        let shown = |(line, text): (u64, _)| {
            let order = only_order(&parse(AsRef::<str>::as_ref(&text), None)?)?;
            Some(Self { order: Some(order), shown_on: Some(line), ..self })
        };
        if self.order.is_some() { self } else { cells.into_iter().find_map(shown).unwrap_or(self) }
    }

    /// Unless the order is known, takes the one that is `usual` for such a file.
    #[must_use]
    pub fn or(self, usual: Option<Order>) -> Self {
        Self { order: self.order.or(usual), ..self }
    }

    /// The order, if it is known.
    pub fn order(self) -> Option<Order> {
        self.order
    }

    /// Reads a cell that has been trimmed.
    pub fn read(self, text: &str) -> Result<Date, DateProblem> {
        let Some(written) = parse(text, self.order) else {
            return self.epoch.and_then(|epoch| from_day_number(text, epoch)).ok_or_else(|| no_date(text));
        };
        let (day_first, month_first) = (written.day(Order::Dmy), written.day(Order::Mdy));
        let day = match (self.order, day_first, month_first) {
            (Some(order), ..) => written
                .day(order)
                .ok_or_else(|| self.shown_on.map_or(DateProblem::OtherOrder(order), DateProblem::Mixed))?,
            (None, Some(one), Some(other)) if one != other => return Err(DateProblem::Ambiguous),
            (None, one, other) => one.or(other).ok_or(DateProblem::NotADate)?,
        };
        Ok(Date {
            day,
            time: written.time(day),
            has_offset: written.has_offset(),
            is_whole: written.is_whole(),
            needs_order: written.certain_day().is_none(),
        })
    }
}

impl Date {
    /// The instant, which for a bare day is its first second.
    pub fn start(self) -> Time {
        self.time.unwrap_or_else(|| self.day.and_time(NaiveTime::MIN).and_utc())
    }

    /// The instant, which for a bare day is its last second. It has to have been read whole.
    pub fn end(self) -> Result<Time, DateProblem> {
        const LAST: NaiveTime = NaiveTime::from_hms_opt(23, 59, 59).expect("it is a time of day");
        let end = self.time.unwrap_or_else(|| self.day.and_time(LAST).and_utc());
        if self.is_whole { Ok(end) } else { Err(DateProblem::Clock) }
    }
}

fn parse(text: &str, given: Option<Order>) -> Option<WrittenDate> {
    if text.is_ascii() {
        WrittenDate::parse(text, given)
    } else {
        WrittenDate::parse(&text.chars().map(half_width).collect::<String>(), given)
    }
}

fn only_order(written: &WrittenDate) -> Option<Order> {
    match (written.day(Order::Dmy), written.day(Order::Mdy)) {
        (Some(_), None) => Some(Order::Dmy),
        (None, Some(_)) => Some(Order::Mdy),
        _ => None,
    }
}

/// Only five digits count (1927 to 2173), so that a bare year is not taken for a day in 1905.
fn from_day_number(text: &str, epoch: Epoch) -> Option<Date> {
    let number = text.replace(',', ".").parse().ok().filter(|number| (1e4..1e5).contains(number))?;
    let moment =
        ExcelDateTime::new(number, ExcelDateTimeType::DateTime, epoch == Epoch::From1904).as_datetime()?;
    let time = (moment.time() != NaiveTime::MIN).then(|| moment.and_utc());
    Some(Date { day: moment.date(), time, has_offset: false, is_whole: true, needs_order: false })
}

fn no_date(text: &str) -> DateProblem {
    if text.is_empty() {
        DateProblem::Blank
    } else if from_day_number(text, Epoch::From1900).is_some() {
        DateProblem::DayNumber
    } else if parse(text, Some(Order::Ymd)).is_some() {
        DateProblem::YearFirst
    } else {
        DateProblem::NotADate
    }
}
