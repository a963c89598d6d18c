//! From the custom report to records.

use chrono::NaiveTime;
use roster_core::{Fetch, Finding, FindingKind, Request, SourceError, Time};
use serde::Deserialize;
use serde_json::value::RawValue;

use super::BambooHrSettings;
use super::status::standing;
use crate::names::full_name;
use crate::remote::dates::{day, instant};
use crate::remote::json::{Cells, not_a_list};
use crate::remote::{self, Row, assemble};

const FIELDS: [&str; 17] = [
    "id",
    "status",
    "displayName",
    "firstName",
    "lastName",
    "preferredName",
    "workEmail",
    "employeeNumber",
    "jobTitle",
    "department",
    // `supervisorId` would be the manager's employee number.
    "supervisorEId",
    "employmentHistoryStatus",
    "location",
    "hireDate",
    "terminationDate",
    "standardHoursPerWeek",
    "lastChanged",
];

/// The fields to ask for, which are only those that are used.
pub(super) fn fields<'a>(settings: &'a BambooHrSettings, request: &'a Request) -> Vec<&'a str> {
    remote::fields(
        &FIELDS,
        settings.github_field.iter().chain(request.attributes.values()).map(String::as_str),
    )
}

pub(super) fn read(
    body: &[u8],
    settings: &BambooHrSettings,
    request: &Request,
    now: Time,
) -> Result<Fetch, SourceError> {
    let malformed = |_| not_a_list("BambooHR", "employees");
    let report: Report<'_> = serde_json::from_slice(body).map_err(malformed)?;

    // BambooHR answers 200 without a field that is forbidden or misspelt. Its list of fields can also leave out
    // one that the rows have, as it does the id.
    let listed: Vec<_> = report.fields.iter().filter_map(|field| field.text("id")).collect();
    let mut withheld = fields(settings, request);
    withheld.retain(|field| column(field, &listed).is_none());
    let mut rows = Vec::with_capacity(report.employees.len());
    for raw in report.employees {
        let cells: Cells = serde_json::from_str(raw.get()).map_err(malformed)?;
        withheld.retain(|field| cells.text(field).is_none());
        let mut row = row(&cells, settings, now);
        row.keep_attributes(request, |field| cells.text(column(field, &listed).unwrap_or(field)));
        rows.push(row);
    }
    if rows.is_empty() {
        return Ok(Fetch::default());
    }
    if let Some(field) = withheld.iter().find(|field| matches!(**field, "id" | "status")) {
        let problem = format!(
            "BambooHR left the field {field} out of the report, which is of no use without it; \
             give the API key's owner an access level that may view it"
        );
        return Err(SourceError::Denied(problem.into()));
    }

    let mut fetch = assemble(rows, &settings.exclusions);
    fetch.findings.extend(withheld.into_iter().map(|field| {
        let message = format!(
            "BambooHR left out the field {field}, so it is empty for everybody. \
             The API key's owner may not view it, or the company has no such field."
        );
        Finding::new(FindingKind::WithheldField, Vec::new(), message)
    }));
    Ok(fetch)
}

/// The listed column that answers `field`. One that is asked for by the number 4340 can come back as `4340.0`.
fn column<'a>(field: &str, listed: &'a [String]) -> Option<&'a str> {
    let mut listed = listed.iter().map(String::as_str);
    let is_a_part = |id: &&str| id.strip_prefix(field).is_some_and(|rest| rest.starts_with('.'));
    listed.clone().find(|&id| id == field).or_else(|| listed.find(is_a_part))
}

/// Rows are parsed one at a time, since a tree of them all would be many times the size of the reply.
#[derive(Deserialize)]
struct Report<'a> {
    #[serde(default)]
    fields: Vec<Cells>,
    #[serde(borrow)]
    employees: Vec<&'a RawValue>,
}

fn row(cells: &Cells, settings: &BambooHrSettings, now: Time) -> Row {
    let text = |field| cells.text(field);
    let name = text("displayName")
        .or_else(|| full_name(text("preferredName").or_else(|| text("firstName")), text("lastName")));
    let mut row = Row::new(text("id"), name);
    let hired = row.parse("hireDate", text("hireDate"), day);
    let left = row.parse("terminationDate", text("terminationDate"), day);
    row.record.version = row.parse("lastChanged", text("lastChanged"), instant);
    row.department_name = text("department");

    let record = &mut row.record;
    record.email = text("workEmail");
    record.github = settings.github_field.as_deref().and_then(text);
    record.employee_no = text("employeeNumber");
    record.title = text("jobTitle");
    record.manager_id = text("supervisorEId");
    record.employment_type = text("employmentHistoryStatus");
    record.location = text("location");
    record.weekly_hours = text("standardHoursPerWeek");
    record.hired_at = hired.map(|day| day.and_time(NaiveTime::MIN).and_utc());
    record.termination_date = left;
    record.raw_status = text("status");
    let standing = standing(record, settings);
    row.settle(standing, now);
    row
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;
    use serde_json::json;

    use super::*;
    use crate::remote::testing::{assert_read_or_refused, at, damaged, json_rows, seeded};

    fn read(body: &[u8]) -> Result<Fetch, SourceError> {
        super::read(body, &BambooHrSettings::new("acme", "key"), &Request::default(), at("2026-05-01"))
    }

    proptest! {
        #![proptest_config(seeded())]

        #[test]
        fn every_row_gives_one_record_which_is_employed_only_if_it_says_so(rows in json_rows(&FIELDS)) {
            let body = json!({"fields": [{"id": "id"}, {"id": "status"}, {"id": 4340}], "employees": rows});
            let people = read(body.to_string().as_bytes()).unwrap().people;
            prop_assert_eq!(people.len(), rows.as_array().unwrap().len());
            for person in people.iter().filter(|person| person.status.is_employed()) {
                prop_assert_eq!(person.raw_status.as_deref(), Some("Active"));
            }
        }

        #[test]
        fn a_damaged_reply_is_refused_or_gives_the_people_that_it_still_holds(
            body in damaged(r#"{"employees":[{"id":"1","status":"Active"},{"id":"2","status":"Inactive"}]}"#),
        ) {
            assert_read_or_refused(read(&body), &body, "employees", ["id", "status"]);
        }
    }
}
