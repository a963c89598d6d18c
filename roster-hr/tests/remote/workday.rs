use roster_core::Status::*;
use roster_core::memory::MemoryStore;
use roster_core::{Fetch, FindingKind, Loss, PersonRecord, Reader, Source, SourceError, SyncOptions};
use roster_hr::workday::{SignIn, WorkdaySettings, WorkdaySource};
use roster_testkit::workday::*;
use roster_testkit::{Canned, FakeHr};
use serde_json::{Value, json};

use crate::{assert_fails, attributes, bo, client, findings, person, request, statuses};

fn signed_in(fake: &FakeHr, sign_in: SignIn) -> WorkdaySettings {
    WorkdaySettings::new(report_url(fake).parse().unwrap(), sign_in)
}

fn settings(fake: &FakeHr) -> WorkdaySettings {
    signed_in(fake, SignIn::basic(USER, PASSWORD))
}

fn oauth(fake: &FakeHr, refresh_token: &str) -> WorkdaySettings {
    signed_in(fake, SignIn::oauth(token_url(fake).parse().unwrap(), CLIENT_ID, CLIENT_SECRET, refresh_token))
}

async fn fetch(settings: WorkdaySettings) -> Result<Fetch, SourceError> {
    WorkdaySource::new(settings, client())?.fetch().await
}

/// Each department as `id: name < parent @ head`, which has to be the same with the rows reversed.
async fn tree(rows: Vec<Value>) -> Vec<String> {
    let fake = start(rows.clone());
    let departments = fetch(settings(&fake)).await.unwrap().departments;
    fake.set_people(rows.into_iter().rev().collect());
    assert_eq!(fetch(settings(&fake)).await.unwrap().departments, departments);
    let part = |mark, value: Option<String>| value.map(|value| format!("{mark} {value}")).unwrap_or_default();
    let lines = departments
        .into_iter()
        .map(|it| [it.id, part(":", it.name), part(" <", it.parent_id), part(" @", it.manager_id)].concat());
    lines.collect()
}

/// A worker whose name is `Name {id}`.
fn worker(id: &str, status: &str, manager: &str, [label, organisation, parent]: [&str; 3]) -> Value {
    json!({"Employee_ID": id, "Display_Name": format!("Name {id}"), "Worker_Status": status,
        "Manager_Employee_ID": manager, "Supervisory_Organization": label,
        "Supervisory_Organization_ID": organisation, "Superior_Organization_ID": parent})
}

#[tokio::test]
async fn every_row_is_passed_on_with_every_mapped_column() {
    let fake = start(people());

    let fetch = fetch(settings(&fake)).await.unwrap();

    let mut bo = bo("21002");
    bo.employee_no = Some("21002".into());
    bo.manager_id = Some("21001".into());
    bo.department_id = Some("SUP-12".into());
    bo.employment_type = Some("Employee, Full time".into());
    bo.weekly_hours = Some("37.5".into());
    bo.raw_status = Some("Active".into());
    bo.hired_at = Some("2022-03-14T00:00:00Z".parse().unwrap());
    bo.version = Some("2026-04-12T19:33:50Z".parse().unwrap());
    bo.employment = Some("2022-03-14 employee".into());
    bo.effective_date = "2025-02-01".parse().ok();
    assert_eq!(person(&fetch, "Bo Lindqvist"), &bo);
    assert_eq!(person(&fetch, "Dana Moreau").termination_date, "2024-08-30".parse().ok());
    assert_eq!(
        statuses(&fetch),
        [
            ("Ada Okafor", Active),
            ("Bo Lindqvist", Active),
            ("Bo Lindqvist", Terminated),
            ("Dana Moreau", Terminated)
        ]
    );
    assert_eq!(fetch.findings, []);
    assert_eq!(fetch.notes, ["Optional columns that no row has: First_Name, Last_Name, Country."]);
}

#[tokio::test]
async fn rows_are_one_employment_unless_the_hire_date_or_the_worker_type_differs() {
    let row = |hired, kind, primary| json!({"Employee_ID": 7, "Worker_Status": "Active", "Hire_Date": hired, "Worker_Type": kind, "Primary_Job": primary});
    let fake = start(vec![
        row("2022-03-14", "Employee", "1"),
        row("2022-03-14-07:00", "EMPLOYEE", "0"),
        row("2019-01-07", "Employee", ""),
        row("2022-03-14", "Contingent Worker", "1"),
    ]);

    let people = fetch(settings(&fake)).await.unwrap().people;

    let facts = people.iter().map(|row| (row.employment == people[0].employment, row.is_additional_job));
    assert_eq!(facts.collect::<Vec<_>>(), [(true, false), (true, true), (false, false), (false, false)]);
}

#[tokio::test]
async fn a_sync_makes_one_person_of_a_workers_rows_in_either_order() {
    let job = |status, title, primary, updated| {
        json!({"Employee_ID": "21005", "Worker_Status": status, "Hire_Date": "2020-01-06",
            "Business_Title": title, "Primary_Job": primary, "Last_Functionally_Updated": updated})
    };
    let mut rows = people();
    rows.push(job("Active", "Stale", "1", "2025-01-01"));
    rows.push(job("Terminated", "Primary", "1", "2026-01-01"));
    rows.push(job("Terminated", "Additional", "0", "2026-01-01"));

    for rows in [rows.clone(), rows.into_iter().rev().collect()] {
        let (fake, store) = (start(rows), MemoryStore::new());
        let source = WorkdaySource::new(settings(&fake), client()).unwrap();
        roster_core::sync(&source, &store, &SyncOptions::default(), chrono::Utc::now).await.unwrap();

        let people = store.people(None).await.unwrap();
        let facts: Vec<_> = people.iter().map(|person| (person.status, person.title.as_deref())).collect();
        assert_eq!(
            facts,
            [(Active, None), (Active, Some("Engineer")), (Terminated, None), (Terminated, Some("Primary"))]
        );
    }
}

#[tokio::test]
async fn columns_and_status_words_can_be_the_customers_own() {
    let fake = start(vec![
        json!({"Worker": "007", "State": "Retired", "Email_-_Work": "eli@example.com", "Hub": "eli-h"}),
        json!({"Worker": "robot-1", "State": "Active"}),
    ]);
    let mut settings = settings(&fake);
    settings.columns = "id=Worker,status=State,email=Email_-_Work,github=Hub".parse().unwrap();
    settings.status_words = "retired=terminated".parse().unwrap();
    settings.exclusions.patterns = vec!["robot-?".into()];

    let [eli] = &fetch(settings).await.unwrap().people[..] else { panic!("the robot is still there") };

    assert_eq!((eli.id.as_str(), eli.employee_no.as_deref(), eli.status), ("007", Some("007"), Terminated));
    assert_eq!((eli.email.as_deref(), eli.github.as_deref()), (Some("eli@example.com"), Some("eli-h")));
}

#[tokio::test]
async fn a_reference_with_several_values_is_not_guessed_at_and_addresses_are_left_to_the_core() {
    let row = |id, manager| {
        json!({"Employee_ID": id, "Worker_Status": "Active", "Manager_Employee_ID": manager,
        "Work_Email": "a@example.com; b@example.com"})
    };
    let fake = start(vec![row("1", json!("7; 8")), row("2", json!([{"ID": "7"}, {"ID": "7"}]))]);

    let fetch = fetch(settings(&fake)).await.unwrap();

    assert_eq!(Vec::from_iter(fetch.people.iter().map(|row| row.manager_id.as_deref())), [None, Some("7")]);
    assert_eq!(findings(&fetch, FindingKind::UnusableValue).len(), 1);
    assert_eq!(fetch.people[0].email.as_deref(), Some("a@example.com; b@example.com"));
}

#[tokio::test]
async fn a_value_that_is_repeated_is_that_value() {
    let row = |status| json!({"Employee_ID": "1", "Worker_Status": status, "Hire_Date": ["2022-03-14", "2022-03-14"]});
    let fake = start(vec![row(["Active", "Active"]), row(["Active", "Terminated"])]);

    let people = fetch(settings(&fake)).await.unwrap().people;

    assert_eq!((people[0].status, people[1].status), (Active, Unknown));
    assert_eq!(people[0].hired_at, "2022-03-14T00:00:00Z".parse().ok());
}

#[tokio::test]
async fn organisations_form_a_tree_and_lose_only_a_managers_name() {
    let rows = vec![
        worker("1", "Active", "", ["Company (Name 1)", "S1", ""]),
        worker("2", "Active", "1", ["Company (Name 1)", "S1", ""]),
        worker("3", "Active", "2", ["Sales (EMEA)", "S2", "S1"]),
        worker("4", "Active", "2", ["Tools (Name 2 (Inherited))", "S3", "S1"]),
        worker("5", "Active", "2", ["Support (Name 4)", "S4", "S2"]),
    ];
    assert_eq!(
        tree(rows).await,
        ["S1: Company @ 1", "S2: Sales (EMEA) < S1", "S3: Tools < S1 @ 2", "S4: Support (Name 4) < S2"]
    );
}

#[tokio::test]
async fn a_heads_leave_changes_no_organisation_however_the_head_is_named() {
    for heads in ["Name 1{}", "1, Name{}", "Name 1{}, Name 9", "Name 9{}"] {
        for id in ["", "S1"] {
            let report = |remark: &str| {
                let mut head = worker("1", "Active", "", ["", "", ""]);
                head["Display_Name"] = format!("Name 1{remark}").into();
                let label = format!("Ops ({})", heads.replace("{}", remark));
                vec![head, worker("2", "Active", "1", [&label, id, ""])]
            };
            let before = tree(report("")).await;
            assert_eq!(before[0].contains('('), heads == "Name 9{}", "{before:?}");
            assert_eq!(tree(report(" (On Leave)")).await, before, "{heads}");
        }
    }
}

/// Bo's record and the findings about columns, if the fields of related objects come in groups.
async fn grouped(columns: &str) -> (PersonRecord, String) {
    let fake = start(vec![
        json!({"Employee_ID": "2", "Worker_Status": "Active", "Display_Name": "Bo [C] (On Leave)",
            "Manager_group": [{"Manager_Employee_ID": "1", "Work_Email": "ada@example.com", "Name": "Ada"}],
            "Job_group": [{"Business_Title": "Engineer"}], "Org_group": {"Code": "SUP-12"}}),
        json!({"Employee_ID": "3", "Worker_Status": "Active", "Org_group": [{"Name": "Ops"}]}),
    ]);
    let mut settings = settings(&fake);
    settings.columns = columns.parse().unwrap();
    let fetch = fetch(settings).await.unwrap();
    (person(&fetch, "Bo").clone(), findings(&fetch, FindingKind::WithheldField).concat())
}

#[tokio::test]
async fn a_field_is_found_inside_its_group_but_the_managers_are_not_the_workers() {
    let (bo, _) = grouped("department_id=Org_group.Code,location=Job_group").await;
    let found = [bo.manager_id, bo.title, bo.department_id, bo.location];
    assert_eq!(found.map(Option::unwrap), ["1", "Engineer", "SUP-12", "Engineer"]);
    assert_eq!(bo.email, None);
}

#[tokio::test]
async fn an_alias_that_could_mean_several_fields_is_reported_with_them() {
    let (bo, findings) = grouped("department=Org_group,location=Name").await;
    assert_eq!((bo.department_id, bo.location), (None, None));
    assert!(findings.contains("Name one of Org_group.Code, Org_group.Name."), "{findings}");
    assert!(findings.contains("Name one of Manager_group.Name, Org_group.Name."), "{findings}");
}

#[tokio::test]
async fn leavers_do_not_outvote_the_employed_on_an_organisation() {
    let rows = vec![
        worker("1", "Terminated", "", ["Old", "S1", "S8"]),
        worker("2", "Terminated", "", ["Old", "S1", "S8"]),
        worker("3", "On Leave", "", ["Renamed", "S1", "S9"]),
        worker("4", "Terminated", "", ["Closed", "S2", ""]),
        worker("5", "Terminated", "", ["Abolished", "S2", "S1"]),
    ];
    assert_eq!(tree(rows).await, ["S1: Renamed < S9", "S2: Abolished < S1"]);
}

#[tokio::test]
async fn without_ids_a_managers_name_stays_where_it_tells_organisations_apart() {
    let rows = vec![
        worker("1", "Active", "", ["", "", ""]),
        worker("2", "Active", "1", ["Platform (Name 1)", "", ""]),
        worker("3", "Active", "1", ["Sales (Name 1)", "", ""]),
        worker("4", "Active", "2", ["Sales (Name 2)", "", ""]),
    ];
    assert_eq!(
        tree(rows).await,
        ["platform: Platform", "sales (name 1): Sales (Name 1)", "sales (name 2): Sales (Name 2)"]
    );
}

#[tokio::test]
async fn without_ids_a_leavers_old_label_moves_nobody() {
    let rows = vec![
        worker("1", "Active", "", ["Ops (Name 2)", "", ""]),
        worker("2", "Active", "1", ["Sales (Name 1)", "", ""]),
        worker("3", "Terminated", "2", ["Sales (Name 2)", "", ""]),
        worker("4", "Terminated", "2", ["Ops (Name 2)", "", ""]),
    ];
    assert_eq!(
        tree(rows).await,
        ["ops (name 2): Ops (Name 2)", "sales: Sales", "sales (name 2): Sales (Name 2)"]
    );
}

#[tokio::test]
async fn a_column_that_no_row_has_and_a_report_without_leavers_are_reported() {
    let fake = start(people()[..2].to_vec());
    fake.withhold("Work_Email");
    let mut settings = settings(&fake);
    settings.columns = "title=Job".parse().unwrap();

    let fetch = fetch(settings).await.unwrap();

    let [email, title] = findings(&fetch, FindingKind::WithheldField)[..] else { panic!("{fetch:?}") };
    assert!(email.contains("Work_Email") && title.contains("column Job,"));
    assert_eq!(findings(&fetch, FindingKind::IncompleteSource).len(), 1);
}

#[tokio::test]
async fn a_report_without_ids_or_statuses_fails_and_lists_its_columns() {
    for alias in ["Employee_ID", "Worker_Status"] {
        let fake = start(people());
        fake.withhold(alias);
        assert_fails!(fetch(settings(&fake)).await, Invalid, &format!("column {alias};"), "Display_Name");
    }
}

#[tokio::test]
async fn prompts_are_kept_as_written_and_the_format_is_forced() {
    let fake = start(people());
    let url = format!("{}?Org%21WID=a1!b2&format=csv&Include_Terminated=1", report_url(&fake));
    fetch(WorkdaySettings::new(url.parse().unwrap(), SignIn::basic(USER, PASSWORD))).await.unwrap();
    assert!(fake.requests()[0].ends_with("/Roster?Org%21WID=a1!b2&Include_Terminated=1&format=json"));
}

#[tokio::test]
async fn oauth_outlasts_a_refused_token_and_a_throttle_that_names_no_wait() {
    let fake = start(people());
    fake.interrupt(1, Canned::new(401, ""));
    fake.interrupt(3, Canned::new(429, ""));
    assert_eq!(fetch(oauth(&fake, REFRESH_TOKEN)).await.unwrap().people.len(), 4);
    assert_eq!(fake.requests().len(), 5);
}

#[tokio::test]
async fn wrong_credentials_are_tried_once_and_never_printed() {
    let fake = start(people());
    for settings in [signed_in(&fake, SignIn::basic(USER, "wr0ng")), oauth(&fake, "wr0ng")] {
        let error = assert_fails!(fetch(settings.clone()).await, Denied, "check the");
        let printed = format!("{error:?} {settings:?}");
        assert!(
            !["wr0ng", CLIENT_SECRET, "Fault"].iter().any(|secret| printed.contains(secret)),
            "{printed}"
        );
    }
    assert_eq!(fake.requests().len(), 2);
}

#[tokio::test]
async fn an_unshared_report_and_a_maintenance_page_fail() {
    let fake = start(people());
    fake.interrupt(0, Canned::new(403, "<Fault/>"));
    fake.interrupt(1, Canned::new(200, "<html>Back soon</html>"));
    fake.interrupt(2, Canned::new(200, "{}"));
    assert_fails!(fetch(settings(&fake)).await, Denied, "share the report");
    assert_fails!(fetch(settings(&fake)).await, Invalid, "maintenance");
    assert_fails!(fetch(settings(&fake)).await, Invalid, "Report_Entry");
}

#[tokio::test]
async fn an_attribute_is_a_column_or_a_field_of_a_group_and_an_unknown_one_is_reported() {
    let fake = start(vec![json!({"Employee_ID": "1", "Worker_Status": "Active", "Company": "Acme; Acme",
        "Cost_Center_group": [{"Cost_Center_ID": "CC-1", "Name": "Cloud"}]})]);
    let request =
        request([("a", "Company"), ("b", "Cost_Center_ID"), ("c", "Cost_Center_group.Name"), ("d", "Grade")]);

    let fetch = WorkdaySource::new(settings(&fake), client()).unwrap().fetch_with(&request).await.unwrap();

    assert_eq!(attributes(&fetch.people[0]), ["a=Acme", "b=CC-1", "c=Cloud"]);
    assert!(findings(&fetch, FindingKind::WithheldField).concat().contains("column Grade, so d is empty"));
}

#[test]
fn settings_that_cannot_work_are_refused() {
    let new = |url: &str, sign_in| {
        WorkdaySource::new(WorkdaySettings::new(url.parse().unwrap(), sign_in), client())
    };
    let oauth = |url: &str, token| SignIn::oauth(url.parse().unwrap(), "id", "secret", token);
    assert_fails!(new("http://wd.example", SignIn::basic(USER, PASSWORD)), Settings, "report URL");
    assert_fails!(new("https://wd.example", SignIn::basic(USER, "")), Settings, "password");
    assert_fails!(new("https://wd.example", oauth("http://wd.example", "token")), Settings, "token URL");
    assert_fails!(new("https://wd.example", oauth("https://wd.example", "")), Settings, "refresh_token");
}

#[test]
fn a_loss_is_put_down_to_the_column_as_the_report_calls_it() {
    let mut settings =
        WorkdaySettings::new("https://wd.example".parse().unwrap(), SignIn::basic(USER, PASSWORD));
    settings.columns = "email=Mail".parse().unwrap();
    let source = WorkdaySource::new(settings, client()).unwrap();
    let cause = source.likely_cause(Loss::Email).unwrap();
    assert!(cause.contains("column Mail") && cause.contains("security group"));
    assert_eq!(source.kind(), "workday");
}
