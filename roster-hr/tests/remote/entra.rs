use roster_core::Status::*;
use roster_core::{Fetch, FindingKind, Loss, Source, SourceError};
use roster_hr::entra::{EntraSettings, EntraSource};
use roster_testkit::entra::{CLIENT_ID, CLIENT_SECRET, GITHUB_FIELD, TENANT, error, people, start};
use roster_testkit::{Canned, FakeHr};
use serde_json::{Value, json};

use crate::{assert_fails, attributes, bo, client, findings, person, request, statuses};

fn signed_in_as(fake: &FakeHr, client_id: &str, secret: &str) -> EntraSettings {
    let mut settings = EntraSettings::new(TENANT, client_id, secret);
    settings.login_url = fake.url().parse().unwrap();
    settings.graph_url = fake.url().parse().unwrap();
    settings
}

fn settings(fake: &FakeHr) -> EntraSettings {
    signed_in_as(fake, CLIENT_ID, CLIENT_SECRET)
}

async fn fetch(settings: EntraSettings) -> Result<Fetch, SourceError> {
    EntraSource::new(settings, client())?.fetch().await
}

fn crowd(size: usize) -> Vec<Value> {
    (0..size).map(|id| json!({"id": id.to_string(), "accountEnabled": true})).collect()
}

async fn assert_reads_the_crowd(fake: &FakeHr, size: usize) {
    let ids: Vec<_> =
        fetch(settings(fake)).await.unwrap().people.into_iter().map(|person| person.id).collect();
    assert_eq!(ids, (0..size).map(|id| id.to_string()).collect::<Vec<_>>());
}

fn sign_ins(fake: &FakeHr) -> usize {
    fake.requests().iter().filter(|path| path.ends_with("/token")).count()
}

fn empty_page(next_link: &str) -> Canned {
    Canned::new(200, json!({"value": [], "@odata.nextLink": next_link}))
}

#[tokio::test]
async fn members_come_with_every_mapped_property_and_guests_are_left_out() {
    let fake = start(people());
    let mut settings = settings(&fake);
    settings.github_field = Some(GITHUB_FIELD.into());

    let fetch = fetch(settings).await.unwrap();

    let mut bo = bo("27ad4088-31eb-490e-bd8e-f697dec4c98a");
    bo.manager_id = Some(person(&fetch, "Ada Okafor").id.clone());
    bo.other_names = vec!["bo@example.onmicrosoft.com".into()];
    bo.raw_status = Some("accountEnabled=true".into());
    bo.hired_at = Some("2022-03-14T08:00:00Z".parse().unwrap());
    assert_eq!(person(&fetch, "Bo Lindqvist"), &bo);
    assert_eq!(
        statuses(&fetch),
        [("Ada Okafor", Active), ("Bo Lindqvist", Active), ("Dana Moreau", Terminated)]
    );
    assert_eq!((fetch.departments.len(), fetch.findings.len()), (2, 0));
    assert_eq!(fetch.notes, ["Left out guests: 1."]);
}

#[tokio::test]
async fn the_login_can_be_any_property_or_a_member_of_one() {
    let fake = start(people());
    for (field, login) in
        [("onPremisesExtensionAttributes.extensionAttribute2", "blue"), ("jobTitle", "Engineer")]
    {
        let mut settings = settings(&fake);
        settings.github_field = Some(field.into());
        assert_eq!(person(&fetch(settings).await.unwrap(), "Bo Lindqvist").github.as_deref(), Some(login));
    }
}

#[tokio::test]
async fn the_leave_date_and_the_principal_name_are_used_only_if_asked_for() {
    let fake = start(vec![json!({"id": "1", "accountEnabled": true, "userPrincipalName": "eli@example.com",
        "employeeLeaveDateTime": "2024-08-30T16:00:00Z"})]);
    let eli = &fetch(settings(&fake)).await.unwrap().people[0];
    assert_eq!((eli.status, eli.termination_date, eli.email.as_deref()), (Active, None, None));

    let mut settings = settings(&fake);
    (settings.read_leave_date, settings.upn_as_email) = (true, true);
    let eli = &fetch(settings).await.unwrap().people[0];
    assert_eq!((eli.status, eli.termination_date), (Terminated, "2024-08-30".parse().ok()));
    assert_eq!(eli.email.as_deref(), Some("eli@example.com"));
}

#[tokio::test]
async fn settings_say_what_disabled_means_and_who_is_not_a_person() {
    let fake = start(people());
    let mut settings = settings(&fake);
    settings.disabled_status = OnLeave;
    settings.exclusions.patterns = vec!["*.onmicrosoft.com".into()];
    assert_eq!(statuses(&fetch(settings).await.unwrap()), [("Ada Okafor", Active), ("Dana Moreau", OnLeave)]);
}

#[tokio::test]
async fn properties_that_are_blank_for_everybody_are_reported() {
    let fake = start(people());
    for property in ["accountEnabled", "employeeLeaveDateTime", "onPremisesExtensionAttributes"] {
        fake.withhold(property);
    }
    let mut settings = settings(&fake);
    (settings.read_leave_date, settings.github_field) = (true, Some(GITHUB_FIELD.into()));

    let fetch = fetch(settings).await.unwrap();

    let [enabled, left, login] = findings(&fetch, FindingKind::WithheldField)[..] else {
        panic!("{fetch:?}")
    };
    assert!(
        enabled.contains("User.Read.All") && left.contains("LifeCycleInfo") && login.contains(GITHUB_FIELD)
    );
    assert!(fetch.people.iter().all(|person| person.status == Unknown));
}

#[tokio::test]
async fn every_page_is_read_through_throttles_on_one_token() {
    let fake = start(crowd(300));
    fake.interrupt(0, Canned::new(503, ""));
    fake.interrupt(3, Canned::throttle("0.128"));
    assert_reads_the_crowd(&fake, 300).await;
    assert_eq!((sign_ins(&fake), fake.requests().len()), (2, 7));
}

#[tokio::test]
async fn an_empty_page_with_a_link_is_not_the_end() {
    let fake = start(crowd(3));
    fake.interrupt(1, empty_page(&format!("{}/v1.0/users?$select=id", fake.url())));
    assert_reads_the_crowd(&fake, 3).await;
}

#[tokio::test]
async fn a_token_is_renewed_as_often_as_it_expires() {
    let fake = start(crowd(250));
    fake.expire_tokens_after(1);
    assert_reads_the_crowd(&fake, 250).await;
    assert_eq!(sign_ins(&fake), 3);
}

#[tokio::test]
async fn a_refused_token_earns_only_one_new_one() {
    let fake = start(people());
    fake.expire_tokens_after(0);
    assert_fails!(fetch(settings(&fake)).await, Denied, "InvalidAuthenticationToken");
    assert_eq!(sign_ins(&fake), 2);
}

#[tokio::test]
async fn a_page_token_that_has_expired_or_is_forgotten_starts_the_listing_again() {
    for (status, code) in [(400, "Directory_ExpiredPageToken"), (404, "DirectoryPageTokenNotFoundException")]
    {
        let fake = start(crowd(150));
        fake.interrupt(2, error(status, code));
        assert_reads_the_crowd(&fake, 150).await;
    }
}

#[tokio::test]
async fn agent_users_are_left_out() {
    let user =
        |id, kind| json!({"id": id, "accountEnabled": true, "userType": "Member", "@odata.type": kind});
    let fake = start(vec![user("1", "#microsoft.graph.user"), user("2", "#microsoft.graph.agentUser")]);
    let fetch = fetch(settings(&fake)).await.unwrap();
    assert_eq!((fetch.people.len(), fetch.people[0].id.as_str()), (1, "1"));
    assert_eq!(fetch.notes, ["Left out agent users: 1."]);
}

#[tokio::test]
async fn a_second_expired_page_token_fails_the_fetch() {
    let fake = start(crowd(150));
    fake.interrupt(2, error(400, "Directory_ExpiredPageToken"));
    fake.interrupt(4, error(400, "Directory_ExpiredPageToken"));
    assert_fails!(fetch(settings(&fake)).await, Invalid, "Directory_ExpiredPageToken");
}

#[tokio::test]
async fn a_later_page_that_is_refused_or_holds_no_list_fails_the_fetch() {
    let fake = start(crowd(150));
    fake.interrupt(2, error(403, "Authorization_RequestDenied"));
    fake.interrupt(5, Canned::new(200, "{}"));
    assert_fails!(
        fetch(settings(&fake)).await,
        Denied,
        "Authorization_RequestDenied, request 9f1c",
        "User.Read.All"
    );
    assert_fails!(fetch(settings(&fake)).await, Invalid, "\"value\"");
}

#[tokio::test]
async fn neither_a_link_nor_a_redirect_leads_to_another_origin() {
    let (fake, elsewhere) = (start(people()), start(people()));
    fake.interrupt(1, empty_page(&format!("{}/v1.0/users", elsewhere.url())));
    fake.interrupt(2, Canned::new(307, "").header("location", elsewhere.url()));
    assert_fails!(fetch(settings(&fake)).await, Invalid, "was not followed");
    let error = assert_fails!(fetch(settings(&fake)).await, Invalid);
    assert!(format!("{error:?}").contains("Redirected"));
    assert_eq!(elsewhere.requests(), [""; 0]);
}

#[tokio::test]
async fn links_that_loop_or_never_end_fail_the_fetch() {
    for (distinct_links, words) in [(2, "read already"), (usize::MAX, "does not end")] {
        let fake = start(people());
        for number in 1..200 {
            fake.interrupt(
                number,
                empty_page(&format!("{}/v1.0/users?{}", fake.url(), number % distinct_links)),
            );
        }
        assert_fails!(fetch(settings(&fake)).await, Invalid, words);
    }
}

#[tokio::test]
async fn wrong_credentials_give_microsofts_code_and_no_secret() {
    let fake = start(people());
    let error = assert_fails!(fetch(signed_in_as(&fake, CLIENT_ID, "wr0ng")).await, Denied, "AADSTS7000215");
    assert_fails!(fetch(signed_in_as(&fake, "other", CLIENT_SECRET)).await, Denied, "unauthorized_client");
    let source = EntraSource::new(signed_in_as(&fake, CLIENT_ID, "wr0ng"), client()).unwrap();
    assert!(!format!("{error:?} {source:?}").contains("wr0ng"));
    assert_eq!(fake.requests().len(), 2);
}

#[tokio::test]
async fn a_sign_in_without_a_token_fails() {
    let fake = start(people());
    fake.interrupt(0, Canned::new(200, "<html>"));
    assert_fails!(fetch(settings(&fake)).await, Invalid, "no token");
}

#[tokio::test]
async fn an_attribute_is_a_property_or_a_member_and_one_that_nobody_has_is_reported() {
    let fake = start(vec![json!({"id": "1", "accountEnabled": true, "city": "Oslo",
        "employeeOrgData": {"costCenter": "CC-1", "division": "Cloud"},
        "onPremisesExtensionAttributes": {"extensionAttribute2": "blue"}})]);
    let source = EntraSource::new(settings(&fake), client()).unwrap();
    let asked = [
        ("a", "city"),
        ("b", "employeeOrgData.costCenter"),
        ("c", "extensionAttribute2"),
        ("d", "employeeOrgData"),
    ];

    let fetch = source.fetch_with(&request(asked)).await.unwrap();

    assert_eq!(attributes(&fetch.people[0]), ["a=Oslo", "b=CC-1", "c=blue"]);
    let [whole_object] = findings(&fetch, FindingKind::WithheldField)[..] else { panic!("{fetch:?}") };
    assert!(whole_object.contains("employeeOrgData"));
    assert_fails!(source.fetch_with(&request([("a", "Cost Centre")])).await, Settings, "Cost Centre");
}

#[test]
fn settings_that_cannot_work_are_refused() {
    let new = |settings| EntraSource::new(settings, client());
    let with = |change: fn(&mut EntraSettings)| {
        let mut settings = EntraSettings::new(TENANT, CLIENT_ID, CLIENT_SECRET);
        change(&mut settings);
        new(settings)
    };
    assert_fails!(new(EntraSettings::new("..", CLIENT_ID, CLIENT_SECRET)), Settings, "tenant");
    assert_fails!(new(EntraSettings::new(TENANT, "", CLIENT_SECRET)), Settings, "client id");
    assert_fails!(new(EntraSettings::new(TENANT, CLIENT_ID, "")), Settings, "secret");
    assert_fails!(with(|it| it.login_url = "http://login.example".parse().unwrap()), Settings, "login URL");
    assert_fails!(with(|it| it.graph_url = "http://graph.example".parse().unwrap()), Settings, "Graph URL");
    assert_fails!(with(|it| it.github_field = Some("id&$filter=x".into())), Settings, "GitHub field");
    assert_fails!(with(|it| it.disabled_status = Active), Settings, "disabled");
}

#[test]
fn a_loss_is_put_down_to_the_permission() {
    let source = EntraSource::new(EntraSettings::new(TENANT, CLIENT_ID, CLIENT_SECRET), client()).unwrap();
    let cause = source.likely_cause(Loss::EmployeeNo).unwrap();
    assert!(cause.contains("User.Read.All") && cause.contains("employeeId"));
    assert_eq!(source.kind(), "entra");
}
