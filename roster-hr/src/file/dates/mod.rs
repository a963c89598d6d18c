//! The date columns of a file, whose order of day and month is settled once all rows are in.

mod format;
mod written;

use chrono::{NaiveDate, NaiveTime};
use roster_core::{Fetch, PersonRecord};

pub use self::format::DateFormat;
pub(super) use self::format::Epoch;
use self::format::Order;
use self::written::Written;
use super::error::FileError;
use super::field::Field;
use super::people::unusable;
use super::text::quoted;

/// Whether the text is a date with something between its parts. Digits alone are more often an id.
pub(super) fn is_date(text: &str) -> bool {
    text.contains(['-', '/', '.', '年']) && Written::parse(text, None, None).is_some()
}

pub(super) struct Dates {
    order: Option<Order>,
    epoch: Option<Epoch>,
    columns: [Column; 3],
}

struct Column {
    field: Field,
    entries: Vec<Entry>,
}

struct Entry {
    person: usize,
    line: u64,
    text: Box<str>,
    written: Option<Written>,
}

impl Dates {
    /// A workbook knows its `epoch`, so its day numbers need no `format`.
    pub(super) fn new(format: Option<DateFormat>, epoch: Option<Epoch>) -> Self {
        let fields = [Field::HireDate, Field::TerminationDate, Field::UpdatedAt];
        Self {
            order: format.and_then(DateFormat::order),
            epoch: epoch.or(format.and_then(DateFormat::epoch)),
            columns: fields.map(|field| Column { field, entries: Vec::new() }),
        }
    }

    /// Keeps a cell of the person at that position in the fetch, if its field is a date.
    pub(super) fn add(&mut self, field: Field, person: usize, line: u64, text: &str) {
        if let Some(column) = self.columns.iter_mut().find(|column| column.field == field)
            && !text.starts_with("0000-00-00")
        {
            let written = Written::parse(text, self.order, self.epoch);
            column.entries.push(Entry { person, line, text: text.into(), written });
        }
    }

    /// Gives people their dates, and reports the cells that hold none.
    pub(super) fn settle(self, fetch: &mut Fetch) -> Result<(), FileError> {
        let fits_all = |order: &Order| self.columns.iter().all(|column| column.misfit(*order).is_none());
        let of_file: Vec<_> = Order::ALL.into_iter().filter(fits_all).collect();
        for column in &self.columns {
            let order = self.order.map_or_else(|| column.order(&of_file), Ok)?;
            column.apply(order, fetch);
        }
        Ok(())
    }
}

impl Column {
    fn dates(&self) -> impl Iterator<Item = (&Entry, &Written)> {
        self.entries.iter().filter_map(|entry| Some((entry, entry.written.as_ref()?)))
    }

    /// A date that cannot be read in this order.
    fn misfit(&self, order: Order) -> Option<&Entry> {
        self.dates().find(|(_, written)| written.day(order).is_none()).map(|(entry, _)| entry)
    }

    /// If no order fits, the date that rules out the last one, and an earlier date that it is at odds with.
    fn contradiction(&self) -> Option<(&Entry, &Entry)> {
        let misfits: Vec<_> =
            Order::ALL.into_iter().map(|order| self.misfit(order)).collect::<Option<_>>()?;
        let last = misfits.into_iter().max_by_key(|entry| entry.line)?;
        let own = Order::ALL
            .into_iter()
            .find(|&order| last.written.is_some_and(|date| date.day(order).is_some()))?;
        Some((last, self.misfit(own)?))
    }

    /// A date on which these orders disagree.
    fn ambiguity(&self, orders: &[Order]) -> Option<&Entry> {
        let differs =
            |written: &Written| orders.windows(2).any(|two| written.day(two[0]) != written.day(two[1]));
        self.dates().find(|(_, written)| differs(written)).map(|(entry, _)| entry)
    }

    /// The file's other columns help, since a few termination dates seldom settle their own order.
    fn order(&self, of_file: &[Order]) -> Result<Order, FileError> {
        let field = self.field;
        let own: Vec<_> = Order::ALL.into_iter().filter(|&order| self.misfit(order).is_none()).collect();
        if let Some((entry, other)) = self.contradiction() {
            let (line, value) = (entry.line, quoted(&entry.text));
            let (other_line, other_value) = (other.line, quoted(&other.text));
            return Err(FileError::MixedDates { line, field, value, other_line, other_value });
        }
        let orders = if of_file.is_empty() { &own } else { of_file };
        match self.ambiguity(orders) {
            Some(entry) => {
                Err(FileError::AmbiguousDate { line: entry.line, field, value: quoted(&entry.text) })
            }
            None => Ok(orders[0]),
        }
    }

    fn apply(&self, order: Order, fetch: &mut Fetch) {
        for entry in &self.entries {
            let person = &mut fetch.people[entry.person];
            match entry.written.and_then(|written| Some((written, written.day(order)?))) {
                Some((written, day)) => self.set(person, &written, day),
                None => fetch.findings.push(unusable(person, self.field, &entry.text, entry.problem())),
            }
        }
        let field = self.field;
        if self.ambiguity(&Order::ALL).is_some() {
            fetch.notes.push(format!("Dates in {field} were read as {order}."));
        }
        let has = |offset: bool| self.dates().any(|(_, written)| written.has_offset() == offset);
        if field == Field::UpdatedAt && has(true) && has(false) {
            fetch
                .notes
                .push(format!("Only some times in {field} have an offset; the rest were read as UTC."));
        }
        if field == Field::UpdatedAt
            && let Some((entry, _)) = self.dates().find(|(_, written)| !written.is_whole)
        {
            fetch.notes.push(format!(
                "Some times in {field}, such as {}, were read without their zone or clock.",
                quoted(&entry.text)
            ));
        }
    }

    /// A day is the one written, whatever zone follows it. Only a version is an instant.
    fn set(&self, person: &mut PersonRecord, written: &Written, day: NaiveDate) {
        match self.field {
            Field::HireDate => person.hired_at = Some(day.and_time(NaiveTime::MIN).and_utc()),
            Field::TerminationDate => person.termination_date = Some(day),
            _ => person.version = Some(written.instant(day)),
        }
    }
}

impl Entry {
    fn problem(&self) -> &'static str {
        if self.written.is_some() {
            "is not a date in the order that `--date-format` gives"
        } else if Written::parse(&self.text, None, Some(Epoch::From1900)).is_some() {
            "looks like a spreadsheet's day number; format the column as dates, or give `--date-format excel`"
        } else if Written::parse(&self.text, Some(Order::Ymd), None).is_some() {
            "is not a date, unless the year comes first, which takes `--date-format ymd`"
        } else {
            "is not a date"
        }
    }
}
