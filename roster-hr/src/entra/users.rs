//! From Graph's users to records.

use roster_core::{Fetch, Request, Standing, Status, Time};

use super::EntraSettings;
use super::property::Property;
use crate::names::full_name;
use crate::remote::accounts::{withheld, withheld_named};
use crate::remote::dates::instant;
use crate::remote::json::Cells;
use crate::remote::{Row, assemble, fields};

const PROPERTIES: [&str; 15] = [
    "id",
    "accountEnabled",
    "userType",
    "displayName",
    "givenName",
    "surname",
    "mail",
    "userPrincipalName",
    "employeeId",
    "jobTitle",
    "department",
    "employeeType",
    "officeLocation",
    "country",
    "employeeHireDate",
];
const LEAVE_DATE: &str = "employeeLeaveDateTime";

/// The properties to select, which are only those that are used.
pub(super) fn properties<'a>(settings: &'a EntraSettings, request: &'a Request) -> Vec<&'a str> {
    let named = settings
        .github_field
        .iter()
        .chain(request.attributes.values())
        .map(|field| Property::new(field).name);
    fields(&PROPERTIES, settings.read_leave_date.then_some(LEAVE_DATE).into_iter().chain(named))
}

pub(super) fn row(user: &Cells, settings: &EntraSettings, request: &Request, now: Time) -> Row {
    let text = |property| user.text(property);
    let name = text("displayName").or_else(|| full_name(text("givenName"), text("surname")));
    let mut row = Row::new(text("id"), name);
    let hired = row.parse("employeeHireDate", text("employeeHireDate"), instant);
    let left = row.parse(LEAVE_DATE, text(LEAVE_DATE), instant);
    row.department_name = text("department");
    row.record.other_names.extend(text("userPrincipalName"));
    row.marked_as = mark(user);
    row.keep_named(settings.github_field.as_deref(), request, |field| Property::new(field).text(user));

    let record = &mut row.record;
    record.email = text("mail").or_else(|| text("userPrincipalName").filter(|_| settings.upn_as_email));
    record.employee_no = text("employeeId");
    record.title = text("jobTitle");
    record.manager_id = user.text_at("manager", Some("id"));
    record.employment_type = text("employeeType");
    record.location = text("officeLocation").or_else(|| text("country"));
    record.hired_at = hired;
    record.termination_date = left.map(|left| left.date_naive());
    let enabled = text("accountEnabled");
    let standing = match enabled.as_deref() {
        Some("true") => Standing::Presumed(Status::Active),
        Some("false") => Standing::Disabled(settings.disabled_status),
        _ => Standing::Stated(Status::Unknown),
    };
    record.raw_status = enabled.map(|enabled| format!("accountEnabled={enabled}"));
    row.settle(standing, now);
    row
}

/// What Entra calls users like this one, if they are not the company's people. Old accounts have no type.
fn mark(user: &Cells) -> Option<&'static str> {
    let says = |property, word| user.text(property).is_some_and(|kind| kind.to_lowercase().contains(word));
    // Graph names the type of any user that is of a subtype, whatever is selected.
    if says("@odata.type", "agent") {
        Some("agent users")
    } else {
        says("userType", "guest").then_some("guests")
    }
}

pub(super) fn into_fetch(rows: Vec<Row>, settings: &EntraSettings, request: &Request) -> Fetch {
    let advice = "The app needs the permission User.Read.All.";
    let mut findings =
        Vec::from_iter(withheld(&rows, "accountEnabled", advice, |record| record.raw_status.is_some()));
    if settings.read_leave_date {
        let advice = "Check that the app has the permission User-LifeCycleInfo.Read.All.";
        findings.extend(withheld(&rows, LEAVE_DATE, advice, |record| record.termination_date.is_some()));
    }
    findings.extend(withheld_named(&rows, settings.github_field.as_deref(), request));
    let mut fetch = assemble(rows, &settings.exclusions);
    fetch.findings.extend(findings);
    fetch
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;
    use serde::Deserialize;

    use super::*;
    use crate::remote::testing::{at, json_rows, seeded};

    proptest! {
        #![proptest_config(seeded())]

        #[test]
        fn every_user_gives_one_record_which_is_employed_only_if_enabled(
            users in json_rows(&[&PROPERTIES[..], &[LEAVE_DATE, "manager"]].concat()),
        ) {
            let settings = EntraSettings::new("tenant", "app", "secret");
            let users = Vec::<Cells>::deserialize(users).unwrap();
            let rows = users.iter().map(|user| row(user, &settings, &Request::default(), at("2026-05-01"))).collect();
            let people = into_fetch(rows, &settings, &Request::default()).people;
            prop_assert_eq!(people.len(), users.len());
            for person in people.iter().filter(|person| person.status.is_employed()) {
                prop_assert_eq!(person.raw_status.as_deref(), Some("accountEnabled=true"));
            }
        }
    }
}
