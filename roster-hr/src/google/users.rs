//! From Google's users to records.

use std::collections::BTreeSet;

use roster_core::{Fetch, Request, SourceError, Standing, Status, Time};
use serde_json::Value;

use super::GoogleSettings;
use crate::remote::accounts::{link_managers, withheld, withheld_named};
use crate::remote::json::{items, text};
use crate::remote::{Row, assemble};

/// Only what is used, so that telephone numbers and home addresses stay with Google.
const FIELDS: &str = "kind,nextPageToken,users(id,primaryEmail,aliases,nonEditableAliases,name/fullName,suspended,\
                      archived,isGuestUser,orgUnitPath,organizations,externalIds,relations,customSchemas)";

/// The parameters of the listing.
pub(super) fn query(
    settings: &GoogleSettings,
    request: &Request,
) -> Result<Vec<(&'static str, String)>, SourceError> {
    let named = settings.github_field.iter().chain(request.attributes.values());
    let schemas: BTreeSet<_> =
        named.map(|field| Ok(custom_field(field)?.0)).collect::<Result<_, SourceError>>()?;
    let mut query =
        vec![("customer", "my_customer".into()), ("maxResults", "500".into()), ("fields", FIELDS.into())];
    if !schemas.is_empty() {
        query.extend([
            ("projection", "custom".into()),
            ("customFieldMask", Vec::from_iter(schemas).join(",")),
        ]);
    }
    Ok(query)
}

/// The two parts of `Schema.Field`.
pub(super) fn custom_field(field: &str) -> Result<(&str, &str), SourceError> {
    field.split_once('.').filter(|(schema, name)| !schema.is_empty() && !name.is_empty()).ok_or_else(|| {
        SourceError::Settings(
            format!("name a Google field by its custom schema, such as Work.GitHub, and not as {field:?}")
                .into(),
        )
    })
}

pub(super) fn row(user: &Value, settings: &GoogleSettings, request: &Request, now: Time) -> Row {
    let of_type = |list: &str, kind: &str| {
        items(&user[list])
            .iter()
            .filter(|entry| entry["type"] == kind)
            .find_map(|entry| text(&entry["value"]))
    };
    let jobs = items(&user["organizations"]);
    let jobs = || jobs.iter().find(|job| job["primary"] == true).into_iter().chain(jobs.first());

    let mut row = Row::new(text(&user["id"]), text(&user["name"]["fullName"]));
    row.marked_as = (user["isGuestUser"] == true).then_some("guests");
    row.department_name = jobs().find_map(|job| text(&job["department"]));
    row.keep_named(settings.github_field.as_deref(), request, |field| custom_value(user, field));

    let (standing, word) = match (user["archived"].as_bool(), user["suspended"].as_bool()) {
        (Some(true), _) => (Standing::Disabled(Status::Terminated), Some("archived")),
        (_, Some(true)) => (Standing::Disabled(settings.disabled_status), Some("suspended")),
        (_, Some(false)) => (Standing::Presumed(Status::Active), Some("active")),
        (_, None) => (Standing::Stated(Status::Unknown), None),
    };
    let record = &mut row.record;
    record.email = text(&user["primaryEmail"]);
    let aliases = items(&user["aliases"]).iter().chain(items(&user["nonEditableAliases"]));
    record.other_emails = aliases.filter_map(text).collect();
    record.other_names.extend(text(&user["orgUnitPath"]));
    record.employee_no = of_type("externalIds", "organization");
    record.title = jobs().next().and_then(|job| text(&job["title"]));
    record.manager_id = of_type("relations", "manager");
    record.raw_status = word.map(Into::into);
    row.settle(standing, now);
    row
}

/// Of a field with several values, the first.
fn custom_value(user: &Value, field: &str) -> Option<String> {
    let (schema, name) = field.split_once('.')?;
    match &user["customSchemas"][schema][name] {
        Value::Array(values) => values.iter().find_map(|each| text(&each["value"])),
        value => text(value),
    }
}

pub(super) fn into_fetch(rows: Vec<Row>, settings: &GoogleSettings, request: &Request) -> Fetch {
    let mut findings = withheld_named(&rows, settings.github_field.as_deref(), request);
    let advice = "Check that the administrator may read users.";
    findings.extend(withheld(&rows, "primaryEmail", advice, |record| record.email.is_some()));
    let mut fetch = assemble(rows, &settings.exclusions);
    link_managers(&mut fetch.people);
    fetch.findings.extend(findings);
    fetch
}
