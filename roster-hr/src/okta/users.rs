//! From Okta's users to records.

use roster_core::{Fetch, Request, Standing, Status, Time};
use serde_json::Value;

use super::OktaSettings;
use crate::names::full_name;
use crate::remote::accounts::{link_managers, withheld, withheld_named};
use crate::remote::dates::day;
use crate::remote::json::text;
use crate::remote::{Row, assemble};

pub(super) fn row(user: &Value, settings: &OktaSettings, request: &Request, now: Time) -> Row {
    let profile = |property: &str| text(&user["profile"][property]);
    let name = profile("displayName").or_else(|| full_name(profile("firstName"), profile("lastName")));
    let mut row = Row::new(text(&user["id"]), name);
    row.department_name = profile("department");
    row.keep_named(settings.github_field.as_deref(), request, profile);

    let status = text(&user["status"]);
    let standing = match status.as_deref().unwrap_or_default() {
        "ACTIVE" | "PROVISIONED" | "RECOVERY" | "LOCKED_OUT" | "PASSWORD_EXPIRED" => {
            Standing::Presumed(Status::Active)
        }
        "STAGED" => Standing::Stated(Status::Pending),
        "SUSPENDED" => Standing::Disabled(settings.disabled_status),
        "DEPROVISIONED" => {
            row.record.termination_date = row.parse("statusChanged", text(&user["statusChanged"]), day);
            Standing::Disabled(Status::Terminated)
        }
        _ => Standing::Stated(Status::Unknown),
    };

    let record = &mut row.record;
    record.email = profile("email");
    record.other_names.extend(profile("login"));
    record.employee_no = profile("employeeNumber");
    record.title = profile("title");
    record.manager_id = profile("managerId");
    record.raw_status = status;
    row.settle(standing, now);
    row
}

pub(super) fn into_fetch(rows: Vec<Row>, settings: &OktaSettings, request: &Request) -> Fetch {
    let mut findings = withheld_named(&rows, settings.github_field.as_deref(), request);
    let advice = "Check that the API token's maker may view profiles.";
    findings.extend(withheld(&rows, "email", advice, |record| record.email.is_some()));
    let mut fetch = assemble(rows, &settings.exclusions);
    link_managers(&mut fetch.people);
    fetch.findings.extend(findings);
    fetch
}
