//! A fake of Okta's user list. [`FakeHr::url`] is the base URL.

use serde_json::{Value, json};

use crate::hr::{Company, Request};
use crate::{Canned, FakeHr};

/// The token that the fake knows.
pub const API_TOKEN: &str = "00okta-s3cret";
/// The property in which [`people`] have their GitHub logins.
pub const GITHUB_FIELD: &str = "githubLogin";

/// Starts an organisation of these `people`.
pub fn start(people: Vec<Value>) -> FakeHr {
    FakeHr::start(people, answer)
}

/// Ada and her report Bo, who are active, and Dana, who is deprovisioned.
pub fn people() -> Vec<Value> {
    vec![
        json!({"id": "00uAda", "status": "ACTIVE", "profile": {"displayName": "Ada Okafor", "login": "ada@sso.example",
            "email": "ada@example.com", "employeeNumber": "E-0001", "department": "Leadership"}}),
        json!({"id": "00uBo", "status": "LOCKED_OUT", "statusChanged": "2024-01-05T08:00:00.000Z", "profile": {
            "firstName": "Bo", "lastName": "Lindqvist", "login": "bo@sso.example", "email": "bo@example.com",
            "employeeNumber": "E-0002", "department": "Platform", "title": "Engineer", "manager": "Ada Okafor",
            "managerId": "ADA@sso.example", "githubLogin": "bo-l", "costCenter": "CC-1", "mobilePhone": null}}),
        json!({"id": "00uDana", "status": "DEPROVISIONED", "statusChanged": "2024-08-30T16:00:00.000Z",
            "profile": {"displayName": "Dana Moreau", "email": "dana@example.com", "department": "Platform"}}),
    ]
}

/// One of Okta's errors.
pub fn error(status: u16, code: &str, summary: &str) -> Canned {
    Canned::new(
        status,
        json!({"errorCode": code, "errorSummary": summary, "errorId": "oae1", "errorCauses": []}),
    )
}

fn answer(company: &mut Company, request: &Request) -> Canned {
    if !request.is("GET", "/api/v1/users") {
        return error(404, "E0000022", "The endpoint does not support the provided HTTP method");
    }
    let authorization = request.header("authorization");
    if authorization != format!("SSWS {API_TOKEN}") {
        // The summary echoes the request, so that a client that repeats it whole is caught.
        return error(401, "E0000011", &format!("Invalid token provided: {authorization}"));
    }
    let wants_the_deprovisioned = match request.query("filter").as_deref() {
        None => false,
        Some(r#"status eq "DEPROVISIONED""#) => true,
        Some(_) => return error(400, "E0000031", "Invalid search criteria."),
    };
    let listed =
        company.people.iter().filter(|user| (user["status"] == "DEPROVISIONED") == wants_the_deprovisioned);
    let size = request.number("limit").unwrap_or(200).min(200);
    let (page, next) = Company::page(listed, request.number("after").unwrap_or(0), size);

    let query = request.raw_query().split("&after=").next().unwrap_or_default();
    let url = format!("http://{}/api/v1/users?{query}", request.header("host"));
    let reply = Canned::new(200, json!(page)).header("link", &format!(r#"<{url}>; rel="self""#));
    next.into_iter()
        .fold(reply, |reply, next| reply.header("link", &format!(r#"<{url}&after={next}>; rel="next""#)))
}
