//! From a report to records.

use std::collections::BTreeSet;

use chrono::{NaiveDate, NaiveTime};
use roster_core::{Fetch, Finding, FindingKind, SourceError, Status};
use serde::Deserialize;
use serde_json::value::RawValue;
use strum::VariantArray;

use super::organisations::{self, Worker};
use super::status::status;
use super::{Column, Columns, WorkdaySettings};
use crate::names::full_name;
use crate::remote::json::{Cells, day, instant, not_a_list};
use crate::remote::{Row, assemble};

/// The columns that are missed even if no setting names them.
const EXPECTED: [Column; 4] = [Column::Email, Column::Manager, Column::Department, Column::HireDate];

pub(super) fn read(body: &[u8], settings: &WorkdaySettings, today: NaiveDate) -> Result<Fetch, SourceError> {
    let malformed = |_| not_a_list("Workday", "Report_Entry");
    let report: Report<'_> = serde_json::from_slice(body).map_err(malformed)?;
    let columns = &settings.columns;

    // A row has no key for an empty or forbidden column, so it takes all rows to show the columns.
    let mut aliases = BTreeSet::new();
    let mut workers = Vec::new();
    for raw in report.rows {
        let cells: Cells = serde_json::from_str(raw.get()).map_err(malformed)?;
        workers.push(worker(&cells, settings, today));
        aliases.extend(cells.0.into_iter().map(|(alias, _)| alias));
    }
    if workers.is_empty() {
        return Ok(Fetch::default());
    }
    let mut missing = Column::VARIANTS.to_vec();
    missing.retain(|&column| !aliases.contains(columns.alias(column)));
    if let Some(&column) = missing.iter().find(|column| matches!(column, Column::Id | Column::Status)) {
        return Err(unusable(column, columns, &aliases));
    }

    let has_leavers = workers.iter().any(|worker| worker.row.record.status == Status::Terminated);
    let organisations = organisations::resolve(&mut workers);
    let mut fetch = assemble(workers.into_iter().map(|worker| worker.row).collect(), &settings.exclusions);
    fetch.departments.extend(organisations);
    if !has_leavers {
        let message = "No worker in the Workday report is terminated. Unless nobody has ever left, base it on a \
                       data source that includes terminated workers.";
        fetch.findings.push(Finding::new(FindingKind::IncompleteSource, Vec::new(), message));
    }
    report_missing(missing, columns, &mut fetch);
    Ok(fetch)
}

/// Rows are parsed one at a time, since a tree of them all would be many times the size of the reply.
#[derive(Deserialize)]
struct Report<'a> {
    #[serde(borrow, rename = "Report_Entry")]
    rows: Vec<&'a RawValue>,
}

fn worker(cells: &Cells, settings: &WorkdaySettings, today: NaiveDate) -> Worker {
    let alias = |column| settings.columns.alias(column);
    // A column that is drawn from a worker's jobs repeats its value for each of them.
    let text = |column| cells.text(alias(column)).map(|text| sole_value(&text).unwrap_or(text));
    let name = text(Column::Name).or_else(|| full_name(text(Column::FirstName), text(Column::LastName)));
    let mut row = Row::new(text(Column::Id).as_deref().and_then(sole_value), name);

    let mut key = |column| row.parse(alias(column), text(column), sole_value);
    let [email, employee_no, manager_id, department_id, parent_id] = [
        Column::Email,
        Column::EmployeeNo,
        Column::Manager,
        Column::DepartmentId,
        Column::ParentDepartmentId,
    ]
    .map(&mut key);
    let [hired, left] =
        [Column::HireDate, Column::TerminationDate].map(|column| row.parse(alias(column), text(column), day));
    row.record.version = row.parse(alias(Column::UpdatedAt), text(Column::UpdatedAt), instant);
    row.department_name = text(Column::Department);

    let worker_type = text(Column::WorkerType);
    let record = &mut row.record;
    record.email = email;
    record.github = text(Column::Github);
    record.employee_no = employee_no;
    record.title = text(Column::Title);
    record.department_id = department_id;
    record.manager_id = manager_id;
    record.location = text(Column::Location).or_else(|| text(Column::Country));
    record.hired_at = hired.map(|day| day.and_time(NaiveTime::MIN).and_utc());
    record.termination_date = left;
    record.weekly_hours = text(Column::WeeklyHours);
    record.raw_status = text(Column::Status);
    record.status = status(record.raw_status.as_deref(), hired, &settings.status_words, today);
    record.is_additional_job =
        text(Column::PrimaryJob).is_some_and(|flag| flag == "0" || flag.eq_ignore_ascii_case("false"));
    let hire_date = hired.map(|day| day.to_string()).unwrap_or_default();
    record.employment =
        Some(format!("{hire_date} {}", worker_type.as_deref().unwrap_or_default().to_lowercase()));
    let types = worker_type.into_iter().chain(text(Column::TimeType));
    record.employment_type = types.reduce(|worker, time| format!("{worker}, {time}"));
    Worker { row, parent_id }
}

/// Workday joins the values of a column that has several. Others join on keys, so none of those is guessed at.
fn sole_value(text: &str) -> Option<String> {
    let mut values = text.split("; ").map(str::trim);
    let first = values.next()?;
    values.all(|value| value == first).then(|| first.to_owned())
}

fn unusable(column: Column, columns: &Columns, aliases: &BTreeSet<String>) -> SourceError {
    let present: Vec<_> =
        aliases.iter().take(50).map(|alias| format!("{:.80}", alias.escape_debug().to_string())).collect();
    let problem = format!(
        "no row of the Workday report has the column {}; map the field {column} to one of its columns ({}), \
         or let the integration system user see it",
        columns.alias(column),
        present.join(", ")
    );
    SourceError::Invalid(problem.into())
}

fn report_missing(missing: Vec<Column>, columns: &Columns, fetch: &mut Fetch) {
    let (expected, optional): (Vec<_>, Vec<_>) =
        missing.into_iter().partition(|&column| columns.is_set(column) || EXPECTED.contains(&column));
    fetch.findings.extend(expected.into_iter().map(|column| {
        let message = format!(
            "No row of the Workday report has the column {}, so {column} is empty for everybody. \
             It has another alias, or the integration system user may not see it.",
            columns.alias(column)
        );
        Finding::new(FindingKind::WithheldField, Vec::new(), message)
    }));
    if !optional.is_empty() {
        let aliases: Vec<_> = optional.into_iter().map(|column| columns.alias(column)).collect();
        fetch.notes.push(format!("Optional columns that no row has: {}.", aliases.join(", ")));
    }
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;
    use serde_json::json;

    use super::*;
    use crate::remote::testing::{at, damaged, json_rows, seeded};
    use crate::workday::SignIn;

    const ALIASES: [&str; 10] = [
        "Employee_ID",
        "Worker_Status",
        "Display_Name",
        "Work_Email",
        "Manager_Employee_ID",
        "Supervisory_Organization",
        "Supervisory_Organization_ID",
        "Superior_Organization_ID",
        "Hire_Date",
        "Last_Functionally_Updated",
    ];

    fn read(body: &[u8]) -> Result<Fetch, SourceError> {
        let settings =
            WorkdaySettings::new("https://workday.example".parse().unwrap(), SignIn::basic("u", "p"));
        super::read(body, &settings, at("2026-05-01").date_naive())
    }

    proptest! {
        #![proptest_config(seeded())]

        #[test]
        fn rows_of_any_shape_give_a_record_each_and_the_same_fetch_in_either_order(rows in json_rows(&ALIASES)) {
            let mut rows = rows.as_array().unwrap().clone();
            rows.push(json!({"Employee_ID": "1", "Display_Name": "A", "Worker_Status": "Active"}));
            let forwards = read(json!({"Report_Entry": rows}).to_string().as_bytes()).unwrap();
            rows.reverse();
            let mut backwards = read(json!({"Report_Entry": rows}).to_string().as_bytes()).unwrap();
            backwards.people.reverse();
            prop_assert_eq!(forwards.people.len(), rows.len());
            prop_assert_eq!(forwards, backwards);
        }

        #[test]
        fn a_damaged_reply_is_read_or_refused(
            body in damaged(r#"{"Report_Entry":[{"Employee_ID":"1","Worker_Status":"Active","Hire_Date":"2022-03-14"}]}"#),
        ) {
            prop_assert!(read(&body).is_err() || serde_json::from_slice::<serde::de::IgnoredAny>(&body).is_ok());
        }
    }
}
