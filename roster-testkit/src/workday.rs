//! A fake of one Workday report, with both ways of signing in.

use serde_json::{Value, json};

use crate::hr::{Company, Request};
use crate::{Canned, FakeHr};

/// The integration system user.
pub const USER: &str = "ISU_Roster";
/// That user's password.
pub const PASSWORD: &str = "workday-Passw0rd";
/// The API client.
pub const CLIENT_ID: &str = "roster-client";
/// The API client's secret.
pub const CLIENT_SECRET: &str = "workday-client-s3cret";
/// The API client's refresh token.
pub const REFRESH_TOKEN: &str = "workday-refresh-t0ken";

const REPORT: &str = "/ccx/service/customreport2/example/owner/Roster";
const TOKEN: &str = "/ccx/oauth2/example/token";

/// Starts a tenant whose report has these rows.
pub fn start(people: Vec<Value>) -> FakeHr {
    FakeHr::start(people, answer)
}

/// The report's URL, without a query.
pub fn report_url(fake: &FakeHr) -> String {
    format!("{}{REPORT}", fake.url())
}

/// The token endpoint.
pub fn token_url(fake: &FakeHr) -> String {
    format!("{}{TOKEN}", fake.url())
}

/// Ada and her report Bo, who are employed, a second row for Bo's time as a contractor, and Dana, who has left.
pub fn people() -> Vec<Value> {
    vec![
        json!({"Employee_ID": "21001", "Display_Name": "Ada Okafor", "Work_Email": "ada@example.com",
            "Worker_Status": "Active", "Worker_Type": "Employee", "Hire_Date": "2019-06-03",
            "Supervisory_Organization": "Leadership", "Supervisory_Organization_ID": "SUP-1"}),
        json!({"Employee_ID": "21002", "Display_Name": "Bo Lindqvist", "Work_Email": "bo@example.com",
            "Worker_Status": "Active", "Worker_Type": "Employee", "Time_Type": "Full time",
            "Hire_Date": "2022-03-14-07:00", "Effective_Date": "2025-02-01",
            "Manager_Employee_ID": "21001", "Business_Title": "Engineer",
            "Location": "Malmo", "Scheduled_Weekly_Hours": "37.5", "GitHub_Login": "bo-l", "Primary_Job": "1",
            "Supervisory_Organization": "Platform (Ada Okafor)", "Supervisory_Organization_ID": "SUP-12",
            "Superior_Organization_ID": "SUP-1", "Last_Functionally_Updated": "2026-04-12T12:33:50.000-07:00"}),
        json!({"Employee_ID": "21002", "Display_Name": "Bo Lindqvist", "Worker_Status": "Terminated",
            "Worker_Type": "Contingent Worker", "Hire_Date": "2021-01-04", "Termination_Date": "2022-03-13"}),
        json!({"Employee_ID": "21004", "Display_Name": "Dana Moreau", "Work_Email": "dana@example.com",
            "Worker_Status": "Terminated", "Worker_Type": "Employee", "Hire_Date": "2020-01-06",
            "Termination_Date": "2024-08-30"}),
    ]
}

fn answer(company: &mut Company, request: &Request) -> Canned {
    // Faults are XML whatever was asked for. These echo the credentials, so that a client that repeats one is caught.
    let fault = |status| Canned::new(status, format!("<Fault>{}</Fault>", request.header("authorization")));
    if request.is("POST", TOKEN) {
        let form = [
            ("grant_type", "refresh_token"),
            ("refresh_token", REFRESH_TOKEN),
            ("client_id", CLIENT_ID),
            ("client_secret", CLIENT_SECRET),
        ];
        if form.iter().all(|(name, value)| request.form_has(name, value)) {
            company.issue_token()
        } else {
            Canned::new(400, json!({"error": "invalid_grant"}))
        }
    } else if !request.signs_in_as(USER, PASSWORD) && !company.accepts_token(request) {
        fault(401)
    } else if !request.is("GET", REPORT) {
        fault(400)
    } else if request.query("format").as_deref() != Some("json") {
        Canned::new(200, "<wd:Report_Data/>")
    } else {
        let row = |person| {
            let mut cells = company.visible(person);
            cells.retain(|_, value| !value.is_null() && *value != "");
            cells
        };
        Canned::new(200, json!({"Report_Entry": company.people.iter().map(row).collect::<Vec<_>>()}))
    }
}
