//! From a table's rows to a fetch.

use chrono::Utc;
use roster_core::{Fetch, Request};
use roster_table::Grid;
use roster_table::text::quoted;

use super::columns::Columns;
use super::dates::DateColumns;
use super::departments::Departments;
use super::error::FileError;
use super::field::Field;
use super::ids::{self, Spares};
use super::person::Reader;
use super::rows::Sieve;
use super::vocabulary::Holds;
use super::{FileSettings, Row, leavers};

/// Reads every row, and then settles what takes all of them: dates, departments and managers.
pub(super) fn read(grid: &Grid, settings: &FileSettings, request: &Request) -> Result<Fetch, FileError> {
    let columns = Columns::new(grid, &settings.columns, request)?;
    if settings.exclusions.require_employee_number && !columns.has(Field::EmployeeNo) {
        return Err(FileError::NoEmployeeNumbers);
    }
    let reader = Reader::new(&columns, settings, request.only_fills);
    let mut sieve = Sieve::new(&columns, &reader);
    let mut dates = DateColumns::new(settings.date_format, grid.epoch);
    let mut departments = Departments::new(&columns, settings.department_separator.as_ref());
    let mut spares = Spares::new(&columns);
    let mut fetch = Fetch::default();

    let mut add = |row: Row| -> Result<(), FileError> {
        let person = reader.read(&row, &mut fetch.findings)?;
        dates.add(&columns, &row, fetch.people.len());
        departments.add(&row, &person, &mut fetch.findings)?;
        spares.see(&row);
        fetch.people.push(person);
        Ok(())
    };
    for row in grid.rows() {
        sieve.sift(row)?.map_or(Ok(()), &mut add)?;
    }
    sieve.settle()?.into_iter().try_for_each(add)?;

    fetch.notes.extend(grid.sheet.as_ref().map(|sheet| format!("Sheet used: {}.", quoted(sheet))));
    fetch.notes.extend(columns.notes().chain(sieve.notes()));
    ids::refuse_rounded(&fetch.people)?;
    dates.settle(&mut fetch)?;
    leavers::weigh_dates(&mut fetch, request.as_of.unwrap_or_else(Utc::now));
    departments.settle(&mut fetch);
    settings.exclusions.apply(&mut fetch);
    fetch.find_managers(columns.holds(Field::Manager, Holds::EmployeeNumbers));

    fetch.findings.extend(spares.advice(&fetch.people, &columns));
    fetch.notes.extend(ids::stand_in(&columns));
    fetch.notes.extend(leavers::unknown_words(&fetch.people, &columns));
    if !columns.has(Field::Status) && !request.only_fills {
        let unless = if columns.has(Field::TerminationDate) { " until their termination date" } else { "" };
        fetch.notes.push(format!("There is no status column, so everyone listed is active{unless}."));
    }
    if !request.only_fills && !settings.maps(Field::Status) && leavers::has_only_contracts(&fetch.people) {
        fetch.findings.extend(leavers::unread_columns(&columns));
    }
    fetch.findings.sort_unstable();
    fetch.findings.dedup();
    Ok(fetch)
}
