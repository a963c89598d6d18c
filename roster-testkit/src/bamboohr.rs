//! A fake of BambooHR's custom report. Its base URL is [`base_url`], and any company name will do.

use serde_json::{Map, Value, json};

use crate::hr::{Company, Request};
use crate::{Canned, FakeHr};

/// The key that the fake accepts.
pub const API_KEY: &str = "5eb1a7c0ffee5eb1a7c0ffee5eb1a7c0ffee5eb1";

/// The alias of the field in which [`people`] have their GitHub logins.
pub const GITHUB_FIELD: &str = "customGitHub";

/// The fields that every company has. It also has those that one of its people has.
const STANDARD_FIELDS: &str = "id status displayName firstName lastName preferredName workEmail bestEmail \
    employeeNumber jobTitle department division supervisor supervisorId supervisorEId employmentHistoryStatus \
    location hireDate originalHireDate terminationDate standardHoursPerWeek lastChanged";

/// Starts a company of these `people`.
pub fn start(people: Vec<Value>) -> FakeHr {
    FakeHr::start(people, answer)
}

/// What stands in for `https://{company}.bamboohr.com/api/`.
pub fn base_url(fake: &FakeHr) -> String {
    format!("{}/api/", fake.url())
}

/// Ada and her report Bo, who are employed, and Dana, who has left.
pub fn people() -> Vec<Value> {
    vec![
        json!({"id": "40", "displayName": "Ada Okafor", "workEmail": "ada@example.com", "status": "Active",
            "employeeNumber": "E-0001", "department": "Leadership", "hireDate": "2019-06-03"}),
        json!({"id": "41", "displayName": "Bo Lindqvist", "workEmail": "bo@example.com", "status": "Active",
            "employeeNumber": "E-0002", "department": "Platform", "hireDate": "2022-03-14",
            "jobTitle": "Engineer", "employmentHistoryStatus": "Full-Time", "location": "Malmo",
            "supervisorEId": "40", "supervisorId": "E-0001", "standardHoursPerWeek": "37.5",
            "customGitHub": "bo-l", "lastChanged": "2026-04-12T19:33:50+00:00"}),
        json!({"id": "42", "displayName": "Dana Moreau", "workEmail": "dana@example.com", "status": "Inactive",
            "employeeNumber": "E-0004", "department": "Platform", "hireDate": "2020-01-06",
            "employmentHistoryStatus": "Terminated", "terminationDate": "2024-08-30"}),
    ]
}

fn answer(company: &mut Company, request: &Request) -> Canned {
    let refuse = |status, reason| Canned::new(status, "").header("x-bamboohr-error-message", reason);
    if !request.signs_in_as(API_KEY, "x") {
        return refuse(401, "Invalid API key");
    }
    let wants_json =
        request.query("format").map_or(request.header("accept") == "application/json", |to| to == "JSON");
    if !request.is("POST", "/api/v1/reports/custom") || !wants_json {
        return Canned::new(404, "");
    }
    if request.header("content-type") != "application/json" {
        return refuse(400, "Malformed XML");
    }
    let body: Value = serde_json::from_slice(&request.body).unwrap_or_default();
    let Some(asked) = body["fields"].as_array().filter(|fields| fields.len() <= 400) else {
        return refuse(400, "Give at most 400 fields");
    };

    let exists = |field: &&str| {
        STANDARD_FIELDS.split(' ').any(|standard| standard == *field)
            || company.people.iter().any(|person| person.get(field).is_some())
    };
    let fields: Vec<_> = asked
        .iter()
        .filter_map(Value::as_str)
        .filter(exists)
        .filter(|id| !company.withheld.contains(*id))
        .collect();
    // A field that is asked for by number comes back as a part of itself.
    let id = |field: &str| if field.parse::<u32>().is_ok() { format!("{field}.0") } else { field.to_owned() };
    let row = |person: &Value| -> Map<_, _> {
        let unset = |field: &str| if field.ends_with("Date") { json!("0000-00-00") } else { Value::Null };
        fields
            .iter()
            .map(|&field| (id(field), person.get(field).cloned().unwrap_or_else(|| unset(field))))
            .collect()
    };
    let columns: Vec<_> =
        fields.iter().map(|field| json!({"id": id(field), "type": "text", "name": field})).collect();
    let employees: Vec<_> = company.people.iter().map(row).collect();
    Canned::new(200, json!({"title": "Report", "fields": columns, "employees": employees}))
}
