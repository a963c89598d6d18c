//! The date columns of a file, whose order of day and month is settled once all rows are in.

use chrono::{NaiveDate, NaiveTime};
use roster_core::{Fetch, PersonRecord};
use roster_table::dates::{Clues, DateFormat, Epoch, Order, Written};
use roster_table::text::quoted;

use super::Row;
use super::columns::Columns;
use super::error::FileError;
use super::field::Field;
use super::findings::unusable;

/// Whether the text is a date with something between its parts. Digits alone are more often an id.
pub(super) fn is_date(text: &str) -> bool {
    text.contains(['-', '/', '.', '年']) && Written::parse(text, None, None).is_some()
}

/// The first day of MySQL's calendar, of .NET's and of Windows', by which each means "none".
fn is_never(text: &str) -> bool {
    ["0000-00-00", "0001-01-01", "1601-01-01"].iter().any(|day| text.starts_with(day))
}

pub(super) struct Dates {
    order: Option<Order>,
    epoch: Option<Epoch>,
    columns: [Column; 3],
    clues: Clues,
}

struct Column {
    field: Field,
    entries: Vec<Entry>,
    clues: Clues,
}

struct Entry {
    person: usize,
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
            columns: fields.map(|field| Column { field, entries: Vec::new(), clues: Clues::default() }),
            clues: Clues::default(),
        }
    }

    /// Keeps the dates in the row of the person at that position in the fetch.
    pub(super) fn add(&mut self, columns: &Columns<'_>, row: &Row, person: usize) {
        for column in &mut self.columns {
            let Some(text) = columns.text(column.field, row).filter(|text| !is_never(text)) else { continue };
            let written = Written::parse(&text, self.order, self.epoch);
            if let Some(written) = &written {
                column.clues.add(row.line, &text, written);
                self.clues.add(row.line, &text, written);
            }
            column.entries.push(Entry { person, text: text.into(), written });
        }
    }

    /// Gives people their dates, and reports the cells that hold none.
    pub(super) fn settle(self, fetch: &mut Fetch) -> Result<(), FileError> {
        for column in &self.columns {
            // The file's other columns help, since a few termination dates seldom settle their own order.
            let settled = || self.clues.order().or_else(|_| column.clues.order());
            let order = self.order.map_or_else(settled, Ok);
            let order = order.map_err(|cause| FileError::DateOrder { field: column.field, cause })?;
            column.apply(order, fetch);
        }
        Ok(())
    }
}

impl Column {
    fn dates(&self) -> impl Iterator<Item = (&Entry, &Written)> {
        self.entries.iter().filter_map(|entry| Some((entry, entry.written.as_ref()?)))
    }

    fn apply(&self, order: Order, fetch: &mut Fetch) {
        for entry in &self.entries {
            let person = &mut fetch.people[entry.person];
            match entry.written.and_then(|written| Some((written, written.day(order)?))) {
                Some((written, day)) => self.set(person, &written, day),
                None => {
                    fetch.findings.push(unusable(person, self.field.into(), &entry.text, entry.problem()))
                }
            }
        }
        let field = self.field;
        if self.clues.needs_order() {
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
