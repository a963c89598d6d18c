use std::time::Duration;

use roster_core::Status::*;
use roster_core::{DepartmentRecord, Fetch, FindingKind, Loss, Source, SourceError};
use roster_hr::bamboohr::{BambooHrSettings, BambooHrSource};
use roster_testkit::bamboohr::{API_KEY, GITHUB_FIELD, base_url, people, start};
use roster_testkit::{Canned, FakeHr};
use serde_json::json;

use crate::{assert_fails, attributes, bo, client, findings, person, request, statuses};

fn settings(fake: &FakeHr) -> BambooHrSettings {
    let mut settings = BambooHrSettings::new("example", API_KEY);
    settings.base_url = Some(base_url(fake).parse().unwrap());
    settings
}

async fn fetch(settings: BambooHrSettings) -> Result<Fetch, SourceError> {
    BambooHrSource::new(settings, client())?.fetch().await
}

#[tokio::test]
async fn one_report_gives_everybody_with_every_mapped_field() {
    let fake = start(people());
    let mut settings = settings(&fake);
    settings.github_field = Some(GITHUB_FIELD.into());

    let fetch = fetch(settings).await.unwrap();

    let mut bo = bo("41");
    bo.manager_id = Some("40".into());
    bo.employment_type = Some("Full-Time".into());
    bo.weekly_hours = Some("37.5".into());
    bo.raw_status = Some("Active".into());
    bo.hired_at = Some("2022-03-14T00:00:00Z".parse().unwrap());
    bo.version = Some("2026-04-12T19:33:50Z".parse().unwrap());
    assert_eq!(person(&fetch, "Bo Lindqvist"), &bo);
    assert_eq!(person(&fetch, "Dana Moreau").termination_date, Some("2024-08-30".parse().unwrap()));
    assert_eq!(
        statuses(&fetch),
        [("Ada Okafor", Active), ("Bo Lindqvist", Active), ("Dana Moreau", Terminated)]
    );
    let groups =
        [DepartmentRecord::new("leadership", "Leadership"), DepartmentRecord::new("platform", "Platform")];
    assert_eq!(fetch.departments, groups);
    assert!(fetch.departments_are_implied);
    assert_eq!(fetch.findings, []);
    assert_eq!(fake.requests(), ["/api/v1/reports/custom?format=JSON&onlyCurrent=true"]);
}

#[tokio::test]
async fn a_forbidden_or_misspelt_field_is_reported() {
    let fake = start(people());
    fake.withhold("workEmail");
    let mut settings = settings(&fake);
    settings.github_field = Some("customGitHbu".into());

    let fetch = fetch(settings).await.unwrap();

    let [email, github] = findings(&fetch, FindingKind::WithheldField)[..] else { panic!("{fetch:?}") };
    assert!(email.contains("workEmail") && github.contains("customGitHbu"));
    assert_eq!(fetch.people.len(), 3);
}

#[tokio::test]
async fn a_report_without_the_id_or_the_status_fails() {
    for field in ["id", "status"] {
        let fake = start(people());
        fake.withhold(field);
        assert_fails!(fetch(settings(&fake)).await, Denied, &format!("the field {field} "), "access level");
    }
}

#[tokio::test]
async fn a_field_that_the_rows_have_need_not_be_in_the_list_of_fields() {
    let fake = start(people());
    let ada = json!({"id": "40", "status": "Active", "workEmail": "ada@example.com",
        "lastChanged": "0000-00-00T00:00:00+00:00"});
    fake.interrupt(0, Canned::new(200, json!({"fields": [{"id": "lastChanged"}], "employees": [ada]})));

    let fetch = fetch(settings(&fake)).await.unwrap();

    assert_eq!(
        (fetch.people[0].id.as_str(), fetch.people[0].status, fetch.people[0].version),
        ("40", Active, None)
    );
    let reported = |field| fetch.findings.iter().any(|finding| finding.message.contains(field));
    assert_eq!(["jobTitle", "workEmail", "lastChanged"].map(reported), [true, false, false]);
}

#[tokio::test]
async fn untidy_rows_are_passed_on_for_the_core_to_judge() {
    let fake = start(vec![
        json!({"id": 7, "firstName": "Chen", "lastName": "Wei", "status": "Active", "hireDate": "14/03/2022"}),
        json!({"id": "7", "preferredName": "C", "firstName": "Chen", "status": ""}),
        json!({"displayName": "No Id", "status": "Inactive", "hireDate": "2999-01-01"}),
    ]);

    let fetch = fetch(settings(&fake)).await.unwrap();

    assert_eq!(statuses(&fetch), [("C", Unknown), ("Chen Wei", Active), ("No Id", Pending)]);
    assert_eq!(fetch.people.iter().map(|person| &person.id).collect::<Vec<_>>(), ["7", "7", ""]);
    assert_eq!(person(&fetch, "Chen Wei").hired_at, None);
    assert_eq!(
        findings(&fetch, FindingKind::UnusableValue),
        ["Chen Wei (7) has the hireDate \"14/03/2022\", which cannot be read and was not used."]
    );
}

#[tokio::test]
async fn an_excluded_record_leaves_no_group_or_finding_behind() {
    let fake = start(people());
    let robot =
        json!({"id": "9", "displayName": "Payroll Robot", "department": "Robots", "hireDate": "never"});
    fake.set_people([people(), vec![robot]].concat());
    let mut settings = settings(&fake);
    settings.exclusions.require_employee_number = true;

    let fetch = fetch(settings).await.unwrap();

    assert_eq!((fetch.people.len(), fetch.departments.len(), fetch.findings.len()), (3, 2, 0));
    assert_eq!(fetch.notes, ["Left out accounts without an employee number: 1."]);
}

#[tokio::test]
async fn a_throttle_and_an_outage_are_waited_out() {
    let fake = start(people());
    fake.interrupt(0, Canned::throttle("0.01"));
    fake.interrupt(1, Canned::new(503, ""));
    assert_eq!(fetch(settings(&fake)).await.unwrap().people.len(), 3);
    assert_eq!(fake.requests().len(), 3);
}

#[tokio::test]
async fn a_throttle_too_long_to_wait_out_fails_at_once() {
    let fake = start(people());
    fake.interrupt(0, Canned::throttle("86400"));
    assert_fails!(fetch(settings(&fake)).await, Unavailable, "429");
}

#[tokio::test]
async fn a_wrong_key_is_tried_once_and_bamboohrs_reason_is_given() {
    let fake = start(people());
    let mut wrong = BambooHrSettings::new("example", "wrong");
    wrong.base_url = settings(&fake).base_url;
    assert_fails!(fetch(wrong).await, Denied, "401", "Invalid API key", "check the API key");
    assert_eq!(fake.requests().len(), 1);
}

#[tokio::test]
async fn the_key_is_not_printed_even_if_it_is_echoed() {
    let fake = start(people());
    fake.interrupt(0, Canned::new(403, API_KEY).header("x-bamboohr-message", &format!("{API_KEY} may not")));
    let error = assert_fails!(fetch(settings(&fake)).await, Denied, "[secret] may not");
    let source = BambooHrSource::new(settings(&fake), client()).unwrap();
    assert!(!format!("{error:?} {source:?}").contains(API_KEY));
}

#[tokio::test]
async fn a_success_without_a_list_of_people_is_not_an_empty_company() {
    let fields = json!([{"id": "id"}, {"id": "status"}]);
    for body in [json!("<html>"), json!({"fields": fields}), json!({"fields": fields, "employees": [null]})] {
        let fake = start(people());
        fake.interrupt(0, Canned::new(200, body));
        assert_fails!(fetch(settings(&fake)).await, Invalid, "\"employees\"");
    }
}

#[tokio::test]
async fn an_attribute_is_a_field_by_its_alias_or_number_and_an_unknown_one_is_reported() {
    let fake = start(vec![
        json!({"id": "1", "status": "Active", "division": "Cloud", "4340": "CC-1", "location": "Oslo"}),
    ]);
    let request = request([
        ("a", "division"),
        ("b", "4340"),
        ("c", "location"),
        ("d", "originalHireDate"),
        ("e", "434"),
    ]);

    let fetch = BambooHrSource::new(settings(&fake), client()).unwrap().fetch_with(&request).await.unwrap();

    assert_eq!(attributes(&fetch.people[0]), ["a=Cloud", "b=CC-1", "c=Oslo"]);
    let [unknown] = findings(&fetch, FindingKind::WithheldField)[..] else { panic!("{fetch:?}") };
    assert!(unknown.contains("field 434,"));
}

#[test]
fn settings_that_cannot_work_are_refused() {
    let new = |settings| BambooHrSource::new(settings, client());
    let with = |change: fn(&mut BambooHrSettings)| {
        let mut settings = BambooHrSettings::new("example", "key");
        change(&mut settings);
        new(settings)
    };
    assert_fails!(new(BambooHrSettings::new("other.example/", "key")), Settings, "subdomain");
    assert_fails!(new(BambooHrSettings::new("example", " ")), Settings, "key is empty");
    assert_fails!(with(|it| it.base_url = "http://hr.example/api".parse().ok()), Settings, "https://");
    assert_fails!(with(|it| it.base_url = "https://a:b@hr.example".parse().ok()), Settings, "password");
    assert_fails!(with(|it| it.github_field = Some("4340".into())), Settings, "alias");
    assert_fails!(with(|it| it.timeout = Duration::ZERO), Settings, "timeout");
}

#[test]
fn a_loss_is_put_down_to_the_access_level_for_the_field() {
    let source = BambooHrSource::new(BambooHrSettings::new("example", "key"), client()).unwrap();
    let cause = source.likely_cause(Loss::Email).unwrap();
    assert!(cause.contains("access level") && cause.contains("workEmail"));
    assert_eq!((source.kind(), source.likely_cause(Loss::ParentGroup)), ("bamboohr", None));
}
