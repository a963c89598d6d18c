//! From a table's rows to a fetch.

use chrono::Utc;
use roster_core::{Fetch, Request};
use roster_table::text::quoted;
use roster_table::{Grid, Row, Width};

use super::columns::Columns;
use super::dates::{DateColumns, drop_rows_ahead};
use super::departments::Departments;
use super::error::FileError;
use super::field::Field;
use super::footer::Footer;
use super::ids::{self, Spares};
use super::leavers;
use super::memory::Recalled;
use super::person::Reader;
use super::rows::Sieve;
use super::vocabulary::Holds;

/// Reads every row, and then settles what takes all of them: dates, departments and managers.
pub(super) fn read(grid: &Grid, recalled: &Recalled<'_>, request: &Request) -> Result<Fetch, FileError> {
    let (settings, mappings) = (&recalled.settings, recalled.mappings(&grid.header));
    let columns = Columns::new(grid, &mappings, request)?;
    if settings.exclusions.require_employee_number && !columns.has(Field::EmployeeNo) {
        return Err(FileError::NoEmployeeNumbers);
    }
    let reader = Reader::new(&columns, settings, request.only_fills);
    let mut sieve = Sieve::new(&columns, &reader);
    let mut dates = DateColumns::new(settings.date_format, grid.epoch);
    let mut departments = Departments::new(&columns, settings.department_separator.as_ref());
    let mut spares = Spares::new(&columns);
    let mut footer = Footer::new(&columns, &reader);
    let mut fetch = Fetch::default();
    fetch.ids_can_be_reused = true;
    fetch.remember = recalled.entries(&mappings, columns.choices());

    let width = Width::of(&grid.header);
    let mut add = |row: Row| -> Result<(), FileError> {
        row.check(width)?;
        let person = reader.read(&row, &mut fetch.findings)?;
        dates.add(&columns, &row, fetch.people.len());
        departments.add(&row, &person, &mut fetch.findings)?;
        spares.see(&row);
        fetch.people.push(person);
        Ok(())
    };
    for row in grid.rows() {
        sieve.sift(row)?.and_then(|row| footer.hold(row)).map_or(Ok(()), &mut add)?;
    }
    let (last_people, footer) = footer.split();
    footer.iter().for_each(|row| sieve.skip(row));
    last_people.into_iter().chain(sieve.settle()).try_for_each(add)?;

    fetch.notes.extend(grid.sheet.as_ref().map(|sheet| format!("Sheet used: {}.", quoted(sheet))));
    fetch.notes.extend(columns.notes().chain(columns.surprises(&mappings)).chain(sieve.notes()));
    ids::refuse_rounded(&fetch.people)?;
    dates.settle(&mut fetch)?;
    let now = request.as_of.unwrap_or_else(Utc::now);
    leavers::settle(&mut fetch, &columns, now);
    departments.settle(&mut fetch);
    drop_rows_ahead(&mut fetch.people, now.date_naive());
    let mut exclusions = settings.exclusions.clone();
    exclusions.patterns.extend_from_slice(&settings.also_excluded);
    exclusions.apply(&mut fetch);
    fetch.find_managers(columns.holds(Field::Manager, Holds::EmployeeNumbers));

    fetch.findings.extend(spares.advice(&fetch.people, &columns));
    fetch.notes.extend(leavers::unknown_words(&fetch.people, &columns));
    if !columns.has(Field::Status) && !request.only_fills {
        let unless = if columns.has(Field::TerminationDate) { " until their termination date" } else { "" };
        fetch.notes.push(format!("There is no status column, so everyone listed is active{unless}."));
    }
    if !request.only_fills && !mappings.names(Field::Status) && leavers::has_only_contracts(&fetch.people) {
        fetch.findings.extend(leavers::unread_columns(&columns));
    }
    fetch.findings.sort_unstable();
    fetch.findings.dedup();
    Ok(fetch)
}
