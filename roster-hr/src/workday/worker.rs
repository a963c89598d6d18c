//! From one row of a report to a record.

use std::collections::BTreeMap;

use chrono::NaiveTime;
use roster_core::Time;

use super::layout::Place;
use super::organisations::Worker;
use super::remarks::{bare_name, steady_label};
use super::status::standing;
use super::{Column, WorkdaySettings};
use crate::names::full_name;
use crate::remote::Row;
use crate::remote::dates::{day, instant};
use crate::remote::json::Cells;

/// Where the columns that the report has are.
pub(super) type Places<'a> = BTreeMap<Column, Place<'a>>;

pub(super) fn worker(cells: &Cells, places: &Places<'_>, settings: &WorkdaySettings, now: Time) -> Worker {
    let alias = |column| settings.columns.alias(column);
    let text = |column| value(*places.get(&column)?, cells);
    let id = text(Column::Id).as_deref().and_then(sole_value);
    let name = text(Column::Name).or_else(|| full_name(text(Column::FirstName), text(Column::LastName)));
    let name = name.map(|name| bare_name(&name, id.as_deref().unwrap_or_default()));
    let mut row = Row::new(id, name);

    let mut key = |column| row.parse(alias(column), text(column), sole_value);
    let [employee_no, manager_id, department_id, parent_id] =
        [Column::EmployeeNo, Column::Manager, Column::DepartmentId, Column::ParentDepartmentId].map(&mut key);
    let [hired, left, effective] = [Column::HireDate, Column::TerminationDate, Column::EffectiveDate]
        .map(|column| row.parse(alias(column), text(column), day));
    row.record.version = row.parse(alias(Column::UpdatedAt), text(Column::UpdatedAt), instant);
    row.department_name = text(Column::Department).as_deref().map(steady_label);

    let worker_type = text(Column::WorkerType);
    let record = &mut row.record;
    record.email = text(Column::Email);
    record.github = text(Column::Github);
    record.employee_no = employee_no;
    record.title = text(Column::Title);
    record.department_id = department_id;
    record.manager_id = manager_id;
    record.location = text(Column::Location).or_else(|| text(Column::Country));
    record.hired_at = hired.map(|day| day.and_time(NaiveTime::MIN).and_utc());
    record.termination_date = left;
    record.effective_date = effective;
    record.weekly_hours = text(Column::WeeklyHours);
    record.raw_status = text(Column::Status);
    record.is_additional_job =
        text(Column::PrimaryJob).is_some_and(|flag| flag == "0" || flag.eq_ignore_ascii_case("false"));
    let hire_date = hired.map(|day| day.to_string()).unwrap_or_default();
    record.employment =
        Some(format!("{hire_date} {}", worker_type.as_deref().unwrap_or_default().to_lowercase()));
    let types = worker_type.into_iter().chain(text(Column::TimeType));
    record.employment_type = types.reduce(|worker, time| format!("{worker}, {time}"));
    row.settle(standing(text(Column::Status).as_deref(), &settings.status_words), now);
    Worker { row, parent_id }
}

/// A column that is drawn from a worker's jobs repeats its value for each of them.
pub(super) fn value(place: Place<'_>, cells: &Cells) -> Option<String> {
    place.text(cells).map(|text| sole_value(&text).unwrap_or(text))
}

/// Workday joins the values of a column that has several. Of several ids or numbers, none is guessed at.
fn sole_value(text: &str) -> Option<String> {
    let mut values = text.split("; ").map(str::trim);
    let first = values.next()?;
    values.all(|value| value == first).then(|| first.to_owned())
}
