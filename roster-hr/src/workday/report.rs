//! From a report to records.

use std::collections::BTreeMap;

use roster_core::{Fetch, Finding, FindingKind, Request, SourceError, Status, Time};
use serde::Deserialize;
use serde_json::value::RawValue;
use strum::VariantArray;

use super::layout::{Layout, Place};
use super::organisations;
use super::worker::{Places, value, worker};
use super::{Column, Columns, WorkdaySettings};
use crate::remote::assemble;
use crate::remote::json::{Cells, not_a_list};

/// The columns that are missed even if no setting names them.
const EXPECTED: [Column; 4] = [Column::Email, Column::Manager, Column::Department, Column::HireDate];

pub(super) fn read(
    body: &[u8],
    settings: &WorkdaySettings,
    request: &Request,
    now: Time,
) -> Result<Fetch, SourceError> {
    let malformed = |_| not_a_list("Workday", "Report_Entry");
    let report: Report<'_> = serde_json::from_slice(body).map_err(malformed)?;
    let columns = &settings.columns;

    if report.rows.is_empty() {
        return Ok(Fetch::default());
    }
    let rows = || report.rows.iter().map(|raw| serde_json::from_str::<Cells>(raw.get()).map_err(malformed));

    let mut layout = Layout::default();
    rows().try_for_each(|row| row.map(|row| layout.learn(row)))?;
    let places: Places<'_> = Column::VARIANTS
        .iter()
        .filter_map(|&column| Some((column, place(column, columns, &layout)?)))
        .collect();
    let mut missing = Column::VARIANTS.to_vec();
    missing.retain(|column| !places.contains_key(column));
    if let Some(&column) = missing.iter().find(|column| matches!(column, Column::Id | Column::Status)) {
        return Err(unusable(column, columns, &layout));
    }

    let attributes: BTreeMap<_, _> = request
        .attributes
        .values()
        .filter_map(|alias| Some((alias.as_str(), layout.find(alias, |_| true)?)))
        .collect();
    let mut workers = Vec::with_capacity(report.rows.len());
    for cells in rows() {
        let cells = cells?;
        let mut worker = worker(&cells, &places, settings, now);
        worker.row.keep_attributes(request, |alias| value(*attributes.get(alias)?, &cells));
        workers.push(worker);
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
    report_missing(missing, columns, &layout, &mut fetch);
    let unfound = request.attributes.iter().filter(|(_, alias)| !attributes.contains_key(alias.as_str()));
    fetch.findings.extend(unfound.map(|(name, alias)| absence(name, alias, &layout)));
    Ok(fetch)
}

/// Rows are parsed one at a time, since a tree of them all would be many times the size of the reply.
#[derive(Deserialize)]
struct Report<'a> {
    #[serde(borrow, rename = "Report_Entry")]
    rows: Vec<&'a RawValue>,
}

fn place<'a>(column: Column, columns: &Columns, layout: &'a Layout) -> Option<Place<'a>> {
    // The `Work_Email` in a manager's group is the manager's.
    let may_be_the_managers = column == Column::Manager || columns.is_set(column);
    layout
        .find(columns.alias(column), |group| may_be_the_managers || !group.to_lowercase().contains("manager"))
}

fn unusable(column: Column, columns: &Columns, layout: &Layout) -> SourceError {
    let problem = format!(
        "no row of the Workday report has the column {}; map the field {column} to one of its columns ({}), \
         or let the integration system user see it",
        columns.alias(column),
        layout.columns()
    );
    SourceError::Invalid(problem.into())
}

fn report_missing(missing: Vec<Column>, columns: &Columns, layout: &Layout, fetch: &mut Fetch) {
    let (expected, optional): (Vec<_>, Vec<_>) =
        missing.into_iter().partition(|&column| columns.is_set(column) || EXPECTED.contains(&column));
    fetch.findings.extend(
        expected.into_iter().map(|column| absence(&column.to_string(), columns.alias(column), layout)),
    );
    if !optional.is_empty() {
        let aliases: Vec<_> = optional.into_iter().map(|column| columns.alias(column)).collect();
        fetch.notes.push(format!("Optional columns that no row has: {}.", aliases.join(", ")));
    }
}

/// Says why `field` could not be read from the column `alias`.
fn absence(field: &str, alias: &str, layout: &Layout) -> Finding {
    let message = match layout.choices(alias) {
        Some(choices) => format!(
            "It is not clear which field of the Workday report {alias} means, so {field} is empty for everybody. \
             Name one of {choices}."
        ),
        None => format!(
            "No row of the Workday report has the column {alias}, so {field} is empty for everybody. \
             It has another alias, or the integration system user may not see it."
        ),
    };
    Finding::new(FindingKind::WithheldField, Vec::new(), message)
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;
    use serde_json::json;

    use super::*;
    use crate::remote::testing::{assert_read_or_refused, at, damaged, json_rows, seeded};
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
        super::read(body, &settings, &Request::default(), at("2026-05-01"))
    }

    proptest! {
        #![proptest_config(seeded())]

        #[test]
        fn rows_of_any_shape_give_a_record_each_and_the_same_fetch_in_either_order(rows in json_rows(&ALIASES)) {
            let mut rows = rows.as_array().unwrap().clone();
            for row in rows.iter_mut().filter_map(|row| row.as_object_mut()) {
                row.retain(|alias, value| !ALIASES[..2].contains(&alias.as_str()) || value.is_string());
            }
            rows.push(json!({"Employee_ID": "1", "Display_Name": "A", "Worker_Status": "Active"}));
            let forwards = read(json!({"Report_Entry": rows}).to_string().as_bytes()).unwrap();
            rows.reverse();
            let mut backwards = read(json!({"Report_Entry": rows}).to_string().as_bytes()).unwrap();
            backwards.people.reverse();
            prop_assert_eq!(forwards.people.len(), rows.len());
            prop_assert_eq!(forwards, backwards);
        }

        #[test]
        fn a_damaged_reply_is_refused_or_gives_the_people_that_it_still_holds(
            body in damaged(
                r#"{"Report_Entry":[{"Employee_ID":"1","Worker_Status":"Active"},{"Employee_ID":"2","Worker_Status":"Gone"}]}"#
            ),
        ) {
            assert_read_or_refused(read(&body), &body, "Report_Entry", ["Employee_ID", "Worker_Status"]);
        }
    }
}
