//! From a table's rows to a fetch.

use std::io::Read;

use roster_core::{Fetch, PersonRecord, Status};
use roster_table::Rows;
use roster_table::text::{quoted, trim};

use super::cell::{Cell, is_rounded, with_plain_spaces};
use super::columns::Columns;
use super::dates::Dates;
use super::error::FileError;
use super::field::{Field, IS_EMPLOYED, MANAGER_NUMBER};
use super::findings::unusable;
use super::rows::Sieve;
use super::statuses::Statuses;
use super::{FileSettings, Row, departments};
use crate::names::full_name;

/// Reads every row, and then settles what takes all of them: dates, managers and departments.
pub(super) fn read(mut table: Rows<impl Read>, settings: &FileSettings) -> Result<Fetch, FileError> {
    let columns = Columns::new(&table.header().cells, &settings.columns)?;
    let statuses = Statuses::new(&settings.statuses, columns.is_headed(Field::Status, IS_EMPLOYED));
    let mut sieve = Sieve::new(&table, &columns, &statuses);
    let mut dates = Dates::new(settings.date_format, table.epoch());
    let mut fetch = Fetch::default();
    fetch.departments_are_implied = true;
    fetch.notes.extend(table.sheet().map(|sheet| format!("Sheet used: {}.", quoted(sheet))));
    fetch.notes.extend(columns.notes());

    let mut add = |row: Row| -> Result<(), FileError> {
        let cell = |field| Cell::read(field, columns.cell(field, &row.cells));
        let person = person(&row, &columns, &statuses)?;
        for field in Field::ALL {
            match cell(field) {
                Cell::Text(text) if field == Field::EmployeeNo && is_rounded(text) => {
                    fetch.findings.push(unusable(&person, field, text, "was rounded by a spreadsheet"));
                }
                Cell::Text(text) => dates.add(field, fetch.people.len(), row.line, text),
                Cell::Error(text) => {
                    fetch.findings.push(unusable(&person, field, text, "is a spreadsheet's error"));
                }
                Cell::Blank => {}
            }
        }
        fetch.people.push(person);
        Ok(())
    };
    while let Some(row) = table.next_row()? {
        sieve.sift(row)?.map_or(Ok(()), &mut add)?;
    }
    sieve.settle()?.into_iter().try_for_each(add)?;

    fetch.notes.extend(sieve.note());
    dates.settle(&mut fetch)?;
    fetch.find_managers(columns.is_headed(Field::Manager, MANAGER_NUMBER));
    departments::build(&mut fetch);
    if !columns.has(Field::Status) {
        fetch.notes.push(no_status_note(&fetch.people));
    }
    fetch.findings.sort_unstable();
    fetch.findings.dedup();
    Ok(fetch)
}

/// The manager and the department are as written for now, and the dates are unset.
fn person(row: &Row, columns: &Columns, statuses: &Statuses) -> Result<PersonRecord, FileError> {
    let text = |field| Cell::read(field, columns.cell(field, &row.cells)).text();
    let owned = |field| text(field).map(with_plain_spaces);
    if let Some(value) = text(Field::Id).filter(|value| is_rounded(value)) {
        return Err(FileError::RoundedId { line: row.line, value: quoted(value) });
    }
    let mut person = PersonRecord::default();
    person.id = owned(Field::Id).unwrap_or_default();
    person.name = owned(Field::Name).or_else(|| full_name(owned(Field::FirstName), owned(Field::LastName)));
    person.en_name = owned(Field::EnName);
    person.email = owned(Field::Email);
    person.github = owned(Field::Github);
    person.employee_no = owned(Field::EmployeeNo).filter(|number| !is_rounded(number));
    person.title = owned(Field::Title);
    person.department_id = owned(Field::Department);
    person.manager_id = owned(Field::Manager);
    person.employment_type = owned(Field::EmploymentType);
    person.location = owned(Field::Location);
    person.weekly_hours = owned(Field::WeeklyHours);
    // A dash may be a status that `--status` explains, so a placeholder counts here.
    let status = text(Field::Status).unwrap_or_else(|| trim(columns.cell(Field::Status, &row.cells)));
    person.status = if columns.has(Field::Status) { statuses.read(status) } else { Status::Active };
    person.raw_status = (!status.is_empty()).then(|| with_plain_spaces(status));
    Ok(person)
}

fn no_status_note(people: &[PersonRecord]) -> String {
    let note = "There is no status column, so everyone listed is active";
    match people.iter().filter(|person| person.termination_date.is_some()).count() {
        0 => format!("{note}."),
        leavers => format!("{note}, including {leavers} with a termination date."),
    }
}
