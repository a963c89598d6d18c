//! The date columns of a file, whose order of day and month is settled once all rows are in.

use std::collections::HashSet;

use chrono::{NaiveDate, NaiveTime};
use roster_core::{Fetch, PersonRecord};
use roster_table::Row;
use roster_table::dates::{Date, DateFormat, DateProblem, Dates, Epoch};
use roster_table::text::quoted;

use super::columns::Columns;
use super::error::FileError;
use super::field::Field;
use super::findings::unusable;

/// Whether the text is a date with something between its parts. Digits alone are more often an id.
pub(super) fn is_date(text: &str) -> bool {
    text.contains(['-', '/', '.', '年'])
        && matches!(Dates::new(None, None).read(text), Ok(_) | Err(DateProblem::Ambiguous))
}

/// The first day of MySQL's calendar, of .NET's and of Windows', by which each means "none".
fn is_never(text: &str) -> bool {
    ["0000-00-00", "0001-01-01", "1601-01-01"].iter().any(|day| text.starts_with(day))
}

/// Drops the rows of a job history that do not hold yet, where an earlier row of the same person does.
pub(super) fn drop_rows_ahead(people: &mut Vec<PersonRecord>, today: NaiveDate) {
    let is_ahead = |person: &PersonRecord| person.effective_date > Some(today);
    if people.iter().any(is_ahead) {
        let who = |person: &PersonRecord| (person.id.clone(), person.name.clone());
        let in_force: HashSet<_> = people.iter().filter(|person| !is_ahead(person)).map(who).collect();
        people.retain(|person| !is_ahead(person) || !in_force.contains(&who(person)));
    }
}

pub(super) struct DateColumns {
    given: Dates,
    columns: Vec<Column>,
}

struct Column {
    field: Field,
    entries: Vec<Entry>,
}

struct Entry {
    person: usize,
    line: u64,
    text: Box<str>,
}

impl DateColumns {
    pub(super) fn new(format: Option<DateFormat>, epoch: Option<Epoch>) -> Self {
        let fields = [Field::HireDate, Field::TerminationDate, Field::EffectiveDate, Field::UpdatedAt];
        let columns = fields.map(|field| Column { field, entries: Vec::new() }).into();
        Self { given: Dates::new(format, epoch), columns }
    }

    /// Keeps the dates in the row of the person at that position in the fetch.
    pub(super) fn add(&mut self, columns: &Columns<'_>, row: &Row, person: usize) {
        for column in &mut self.columns {
            let text = columns.text(column.field, row).filter(|text| !is_never(text));
            column.entries.extend(text.map(|text| Entry { person, line: row.line, text: text.into() }));
        }
    }

    /// Gives people their dates, and reports the cells that hold none.
    pub(super) fn settle(self, fetch: &mut Fetch) -> Result<(), FileError> {
        let own = |column: &Column| {
            self.given.settled_by(column.entries.iter().map(|entry| (entry.line, &entry.text)))
        };
        let own: Vec<_> = self.columns.iter().map(own).collect();
        // A few termination dates seldom settle their own order, so they follow the other columns if those agree.
        let mut orders = own.iter().filter_map(|dates| dates.order());
        let usual = orders.next().filter(|&first| orders.all(|order| order == first));
        self.columns.iter().zip(own).try_for_each(|(column, dates)| column.apply(dates.or(usual), fetch))
    }
}

impl Column {
    fn apply(&self, dates: Dates, fetch: &mut Fetch) -> Result<(), FileError> {
        let (field, mut read) = (self.field, Vec::new());
        for Entry { person, line, text } in &self.entries {
            let person = &mut fetch.people[*person];
            match dates.read(text) {
                Ok(date) => {
                    self.set(person, date);
                    read.push((text, date));
                }
                Err(problem) if self.is_fatal(problem) => {
                    return Err(FileError::Date { line: *line, field, value: quoted(text), problem });
                }
                Err(problem) => {
                    fetch.findings.push(unusable(person, field.into(), text, &problem.to_string()))
                }
            }
        }
        if let Some(order) = dates.order().filter(|_| read.iter().any(|(_, date)| date.needs_order)) {
            fetch.notes.push(format!("Dates in {field} were read as {order}."));
        }
        if field == Field::UpdatedAt {
            let has = |offset: bool| read.iter().any(|(_, date)| date.has_offset == offset);
            if has(true) && has(false) {
                fetch
                    .notes
                    .push(format!("Only some times in {field} have an offset; the rest were read as UTC."));
            }
            fetch.notes.extend(read.iter().find(|(_, date)| !date.is_whole).map(|(text, _)| {
                format!(
                    "Some times in {field}, such as {}, were read without their zone or clock.",
                    quoted(text)
                )
            }));
        }
        Ok(())
    }

    /// A column of last days that is read as blank would keep its leavers employed.
    fn is_fatal(&self, problem: DateProblem) -> bool {
        match problem {
            DateProblem::Ambiguous | DateProblem::Mixed(_) => true,
            DateProblem::DayNumber => self.field == Field::TerminationDate,
            _ => false,
        }
    }

    /// A day is the one written, whatever zone follows it. Only a version is an instant.
    fn set(&self, person: &mut PersonRecord, date: Date) {
        match self.field {
            Field::HireDate => person.hired_at = Some(date.day.and_time(NaiveTime::MIN).and_utc()),
            Field::TerminationDate => person.termination_date = Some(date.day),
            Field::EffectiveDate => person.effective_date = Some(date.day),
            _ => person.version = Some(date.start()),
        }
    }
}
