//! A fake of Entra ID's token endpoint and Graph's user list. [`FakeHr::url`] is both the login and the Graph URL.

use serde_json::{Map, Value, json};

use crate::hr::{Company, Request};
use crate::{Canned, FakeHr};

/// The fake's tenant.
pub const TENANT: &str = "example.onmicrosoft.com";
/// The app that the fake knows.
pub const CLIENT_ID: &str = "0c1d2e3f-4a5b-4c6d-8e7f-901a2b3c4d5e";
/// The app's secret.
pub const CLIENT_SECRET: &str = "8Q~entra+secret&1";
/// The attribute in which [`people`] have their GitHub logins.
pub const GITHUB_FIELD: &str = "extensionAttribute1";

/// What comes back without `$select`.
const DEFAULT_PROPERTIES: &str = "businessPhones,displayName,givenName,id,jobTitle,mail,mobilePhone,\
    officeLocation,preferredLanguage,surname,userPrincipalName";

/// Starts a tenant of these `people`. A person's `manager` is an object with an `id`.
pub fn start(people: Vec<Value>) -> FakeHr {
    FakeHr::start(people, answer)
}

/// Ada and her report Bo, who are enabled, Dana, who is disabled, and a guest.
pub fn people() -> Vec<Value> {
    let ada = "14f9969c-4512-440d-9f58-66795a89de01";
    vec![
        json!({"id": ada, "displayName": "Ada Okafor", "mail": "ada@example.com", "accountEnabled": true,
            "employeeId": "E-0001", "department": "Leadership"}),
        json!({"id": "27ad4088-31eb-490e-bd8e-f697dec4c98a", "displayName": "Bo Lindqvist",
            "mail": "bo@example.com", "userPrincipalName": "bo@example.onmicrosoft.com", "accountEnabled": true,
            "userType": "Member", "employeeId": "E-0002", "department": "Platform", "jobTitle": "Engineer",
            "employeeType": "Employee", "officeLocation": "Malmo", "employeeHireDate": "2022-03-14T08:00:00Z",
            "onPremisesExtensionAttributes": {"extensionAttribute1": "bo-l", "extensionAttribute2": "blue"},
            "manager": {"@odata.type": "#microsoft.graph.user", "id": ada}}),
        json!({"id": "3b0c6f52-7d1e-4f0a-9c55-0e2d8a41b7c3", "displayName": "Dana Moreau",
            "mail": "dana@example.com", "accountEnabled": false, "userType": "Member", "employeeId": "E-0004",
            "department": "Platform", "employeeLeaveDateTime": "2024-08-30T16:00:00Z"}),
        json!({"id": "4e8a1d97-02c4-4b6b-a1f3-5c9d7e60f2a8", "displayName": "Fay Vendor",
            "mail": "fay@vendor.example", "accountEnabled": true, "userType": "Guest", "department": "Vendor"}),
    ]
}

/// One of Graph's errors.
pub fn error(status: u16, code: &str) -> Canned {
    let inner = json!({"request-id": "9f1c2b3a-0d4e-4f5a-8b6c-7d8e9f0a1b2c"});
    Canned::new(status, json!({"error": {"code": code, "message": "See the code.", "innerError": inner}}))
}

fn answer(company: &mut Company, request: &Request) -> Canned {
    let origin = format!("http://{}", request.header("host"));
    if request.is("POST", &format!("/{TENANT}/oauth2/v2.0/token")) {
        sign_in(company, request, &origin)
    } else if !request.is("GET", "/v1.0/users") {
        error(400, "BadRequest")
    } else if !company.accepts_token(request) {
        error(401, "InvalidAuthenticationToken")
    } else {
        page(company, request, &origin)
    }
}

fn sign_in(company: &mut Company, request: &Request, origin: &str) -> Canned {
    let refuse = |status, error: &str, code: u32| {
        // The description echoes the request, so that a client that repeats it is caught.
        let echo = String::from_utf8_lossy(&request.body);
        Canned::new(status, json!({"error": error, "error_description": echo, "error_codes": [code]}))
    };
    if !request.form_has("grant_type", "client_credentials") {
        refuse(400, "unsupported_grant_type", 70003)
    } else if !request.form_has("client_id", CLIENT_ID) {
        refuse(400, "unauthorized_client", 700016)
    } else if !request.form_has("client_secret", CLIENT_SECRET) {
        refuse(401, "invalid_client", 7000215)
    } else if !request.form_has("scope", &format!("{origin}/.default")) {
        refuse(400, "invalid_scope", 70011)
    } else {
        company.issue_token()
    }
}

fn page(company: &Company, request: &Request, origin: &str) -> Canned {
    let expands = request.query("$expand").is_some_and(|expand| expand.starts_with("manager"));
    let size = request.number("$top").unwrap_or(100).min(if expands { 100 } else { 999 });
    let start = request.number("$skiptoken").unwrap_or(0);
    let select = request.query("$select").unwrap_or_else(|| DEFAULT_PROPERTIES.to_owned());
    if select.split(',').any(|property| property == "hireDate") {
        return error(400, "Request_UnsupportedQuery");
    }

    let user = |person: &Value| {
        let mut visible = company.visible(person);
        let manager = visible.remove_entry("manager").filter(|_| expands);
        let subtype = visible.remove_entry("@odata.type");
        let selected =
            select.split(',').map(|name| (name.to_owned(), visible.remove(name).unwrap_or_default()));
        selected.chain(manager).chain(subtype).collect::<Map<_, _>>()
    };
    let mut page =
        json!({"value": company.people.iter().skip(start).take(size).map(user).collect::<Vec<_>>()});
    // As with Graph, a full last page is followed by an empty one.
    if start + size <= company.people.len() {
        let query = request.raw_query().split("&$skiptoken").next().unwrap_or_default();
        page["@odata.nextLink"] = format!("{origin}/v1.0/users?{query}&$skiptoken={}", start + size).into();
    }
    Canned::new(200, page)
}
