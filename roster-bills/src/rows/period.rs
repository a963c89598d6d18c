//! When a row's use was, and on which invoice it is.

use chrono::{NaiveDate, NaiveDateTime, NaiveTime, TimeDelta, Timelike};
use roster_core::WrittenDate;
use roster_core::costs::Month;
use roster_table::dates::{DateProblem, Dates, Epoch, Order};
use roster_table::text::word;

use crate::batch::When;
use crate::cells::{Cell, Row, months, narrow};
use crate::header::{Column, Header};
use crate::layouts::{ANY, Layout};
use crate::{BillError, Place, Settings};

/// The columns of dates.
pub(super) struct Period {
    /// The first that is filled counts.
    starts: Vec<Column>,
    end: Option<Column>,
    month: Option<Column>,
    dates: Dates,
    layout: &'static Layout,
    /// Whether the user has said that there are none.
    is_off: bool,
}

/// What a cell of dates holds.
enum Moment {
    /// In UTC. A bare date is its first second.
    Time(NaiveDateTime),
    Month(Month),
}

impl Period {
    pub(super) fn find(
        header: &mut Header<'_>,
        layout: &'static Layout,
        settings: &Settings,
    ) -> Result<Self, BillError> {
        let dates = Dates::new(None, None);
        let mut period = Self { starts: Vec::new(), end: None, month: None, dates, layout, is_off: false };
        match &settings.date {
            Some(name) if name.eq_ignore_ascii_case("none") && header.find(name)?.is_none() => {
                return Ok(Self { is_off: true, ..period });
            }
            Some(name) => period.starts.push(header.named(name, "--date")?),
            None if layout.is_plain() || !header.has_any(layout.start) => {
                period.starts.extend(header.known(ANY.start)?);
            }
            None => period.starts = header.all_known(layout.start)?,
        }
        let is_own = |start: &Column| layout.start.iter().any(|name| word(name) == word(&start.header));
        if period.starts.first().is_some_and(is_own) {
            period.end = header.known(layout.end)?;
        }
        period.month = header.known(layout.month)?;
        Ok(period)
    }

    pub(super) fn columns(&self) -> impl Iterator<Item = &Column> {
        self.starts.iter().chain(&self.end).chain(&self.month)
    }

    pub(super) fn is_dated(&self) -> bool {
        self.columns().next().is_some()
    }

    /// Whether a column that is not known may hold the days.
    pub(super) fn is_doubtful(&self) -> bool {
        !self.is_off && self.starts.is_empty() && (self.month.is_none() || self.layout.is_plain())
    }

    pub(super) fn settle(
        &mut self,
        top: &[impl Row],
        is_english: bool,
        epoch: Option<Epoch>,
        settings: &Settings,
    ) {
        let columns: Vec<_> = self.columns().collect();
        self.dates = dates(&columns, top, self.layout.is_month_first && is_english, epoch, settings);
    }

    /// A row that has only a month lasts all of it.
    #[inline]
    pub(super) fn read(&self, row: &impl Row) -> Result<When, BillError> {
        let month = self.month.as_ref().map(|column| self.month(column, row)).transpose()?.flatten();
        let whole = |used: Month| When {
            second: 0,
            days: Some((used.first_day(), used.last_day())),
            month: month.or(Some(used)),
        };
        for column in &self.starts {
            match self.moment(column, row)? {
                Some(Moment::Time(start)) => {
                    let (first, second) = (start.date(), start.num_seconds_from_midnight());
                    let days = Some((first, self.last_day(start, row)?.unwrap_or(first)));
                    return Ok(When { days, second, month: Some(month.unwrap_or_else(|| Month::of(first))) });
                }
                Some(Moment::Month(used)) => return Ok(whole(used)),
                None => {}
            }
        }
        match (month, self.columns().next()) {
            // In a plain table, a row without the date that the others have is more likely a total.
            (Some(month), _) if self.starts.is_empty() || !self.layout.is_plain() => Ok(whole(month)),
            (_, Some(column)) => Err(column.fault(row, DateProblem::Blank)),
            (_, None) => Ok(When::default()),
        }
    }

    /// `None` if the row lasts no more than a day, which has 25 hours when the clocks go back.
    #[inline]
    fn last_day(&self, start: NaiveDateTime, row: &impl Row) -> Result<Option<NaiveDate>, BillError> {
        let Some(column) = &self.end else { return Ok(None) };
        Ok(match self.moment(column, row)? {
            Some(Moment::Time(end)) if end.date() > start.date() && end - start > TimeDelta::hours(25) => {
                Some((end - TimeDelta::seconds(1)).date())
            }
            _ => None,
        })
    }

    #[inline]
    fn month(&self, column: &Column, row: &impl Row) -> Result<Option<Month>, BillError> {
        Ok(self.moment(column, row)?.map(|moment| match moment {
            // A month that starts at midnight in Asia starts on the day before in UTC.
            Moment::Time(start) if start.hour() >= 10 => Month::of((start + TimeDelta::days(1)).date()),
            Moment::Time(start) => Month::of(start.date()),
            Moment::Month(month) => month,
        }))
    }

    #[inline(always)]
    fn moment(&self, column: &Column, row: &impl Row) -> Result<Option<Moment>, BillError> {
        let usual = match column.cell(row) {
            Cell::Time(seconds) => time(seconds),
            Cell::Text(text) | Cell::Quoted(text) => WrittenDate::usual(text),
            _ => None,
        };
        usual.map_or_else(|| self.unusual_moment(column, row), |time| Ok(Some(Moment::Time(time))))
    }

    #[inline(never)]
    fn unusual_moment(&self, column: &Column, row: &impl Row) -> Result<Option<Moment>, BillError> {
        let text = narrow(column.text(row));
        if text.is_empty() {
            return Ok(None);
        }
        // Every row of a Google bill has such a month, and it takes long to find that it is no day.
        if text.len() <= "2026-03".len()
            && let Some(month) = months::read(&text)
        {
            return Ok(Some(Moment::Month(month)));
        }
        match self.dates.read(&text) {
            Ok(date) if date.is_whole => Ok(Some(Moment::Time(date.start().naive_utc()))),
            Ok(_) => Err(column.fault(row, DateProblem::Clock)),
            Err(problem) => months::read(&text)
                .map(|month| Some(Moment::Month(month)))
                .ok_or_else(|| column.fault(row, problem)),
        }
    }
}

/// How the dates in some columns are written, from the `top` rows.
pub(crate) fn dates(
    columns: &[&Column],
    top: &[impl Row],
    is_month_first: bool,
    epoch: Option<Epoch>,
    settings: &Settings,
) -> Dates {
    let cells = || {
        top.iter().flat_map(|row| {
            let (Place::Line(line) | Place::Row(line)) = row.place();
            let is_text = |cell: &Cell<'_>| !matches!(cell, Cell::Time(_));
            columns.iter().map(|column| column.cell(row)).filter(is_text).map(move |cell| (line, cell.text()))
        })
    };
    // With points or dashes, a spreadsheet has written them anew.
    let usual = (is_month_first && cells().any(|(_, text)| text.contains('/'))).then_some(Order::Mdy);
    Dates::new(settings.date_format, epoch).settled_by(cells()).or(usual)
}

/// From seconds since 1970.
#[inline]
fn time(seconds: i64) -> Option<NaiveDateTime> {
    const DAY: i64 = 86_400;
    /// From 1900 to 9999.
    const DAYS: std::ops::Range<i32> = -25_567..2_932_897;
    let days = i32::try_from(seconds.div_euclid(DAY)).ok().filter(|days| DAYS.contains(days))?;
    let clock = NaiveTime::from_num_seconds_from_midnight_opt(seconds.rem_euclid(DAY) as u32, 0)?;
    Some(NaiveDate::from_epoch_days(days)?.and_time(clock))
}
