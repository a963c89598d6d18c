use std::time::{Duration, UNIX_EPOCH};

use roster_core::{Fetch, FindingKind, PersonRecord, Source, SourceError, Status};
use roster_hr::github::{GitHubSettings, GitHubSource};
use roster_testkit::github::*;
use roster_testkit::{Canned, FakeHr};
use serde_json::{Value, json};

use crate::{assert_fails, client, findings, person, request};

fn signed_in(fake: &FakeHr, token: &str) -> GitHubSettings {
    let mut settings = GitHubSettings::new(ORGANISATION, token);
    settings.url = url(fake).parse().unwrap();
    settings
}

fn settings(fake: &FakeHr) -> GitHubSettings {
    signed_in(fake, TOKEN)
}

async fn fetch(settings: GitHubSettings) -> Result<Fetch, SourceError> {
    GitHubSource::new(settings, client())?.fetch().await
}

fn emails(fetch: &Fetch) -> Vec<&str> {
    fetch.people.iter().map(|member| member.email.as_deref().unwrap_or("-")).collect()
}

fn crowd(size: usize) -> Vec<Value> {
    let member = |id| json!({"databaseId": id, "login": format!("u{id}"), "samlIdentity": {"nameId": format!("{id}@example.com")}});
    (0..size).map(member).collect()
}

fn page(total: usize, next: Option<&str>, nodes: Value) -> Value {
    let info = json!({"hasNextPage": next.is_some(), "endCursor": next});
    let members = json!({"totalCount": total, "pageInfo": info, "nodes": nodes});
    json!({"data": {"organization": {"viewerIsAMember": true, "membersWithRole": members}}})
}

/// Marks the hour's allowance as spent, until so many seconds from now.
fn spent(reply: Canned, seconds: u64) -> Canned {
    let renewed = UNIX_EPOCH.elapsed().unwrap().as_secs() + seconds;
    reply.header("x-ratelimit-remaining", "0").header("x-ratelimit-reset", &renewed.to_string())
}

#[tokio::test]
async fn a_member_has_the_numeric_id_and_addresses_from_scim_then_saml_then_verified() {
    let fake = start(people(), SignOn::Organisation);
    let source = GitHubSource::new(settings(&fake), client()).unwrap();

    let fetch = source.fetch().await.unwrap();

    let mut bo = PersonRecord::new("5000000102", "Bo Lindqvist", Status::Active);
    (bo.github, bo.other_names) = (Some("bo-l_acme".into()), vec!["bo-l_acme".into()]);
    bo.email = Some("bo@example.com".into());
    bo.other_emails = ["second", "saml", "verified"].map(|name| format!("{name}@example.com")).into();
    assert_eq!(person(&fetch, "Bo Lindqvist"), &bo);
    assert_eq!(person(&fetch, "ada-o").id, "101");
    assert_eq!(emails(&fetch), ["ada@example.com", "bo@example.com", "-"]);
    assert_eq!((source.kind(), source.lists_github_accounts()), ("github", true));
}

#[tokio::test]
async fn a_member_without_an_address_is_reported_unless_excluded() {
    let fake = start(people(), SignOn::Organisation);
    let reported = fetch(settings(&fake)).await.unwrap().findings;
    let [bot] = &reported[..] else { panic!("{reported:?}") };
    assert_eq!((bot.kind, &bot.ids[..]), (FindingKind::MissingAddress, &["103".to_owned()][..]));
    assert!(bot.message.contains("@acme-bot"));

    let mut settings = settings(&fake);
    settings.exclusions.patterns = vec!["*-bot".into()];
    let fetch = fetch(settings).await.unwrap();
    assert_eq!((fetch.people.len(), fetch.findings.len()), (2, 0));
}

#[tokio::test]
async fn without_single_sign_on_verified_addresses_serve_and_a_lack_of_any_is_reported() {
    let fake = start(people(), SignOn::Off);
    assert_eq!(
        emails(&fetch(settings(&fake)).await.unwrap()),
        ["ada@example.com", "verified@example.com", "-"]
    );
    fake.withhold("organizationVerifiedDomainEmails");
    assert_eq!(findings(&fetch(settings(&fake)).await.unwrap(), FindingKind::WithheldField).len(), 1);
}

#[tokio::test]
async fn both_lists_are_read_to_their_ends_wherever_single_sign_on_is() {
    let outsider = json!({"databaseId": 999, "login": "x", "outside": true, "samlIdentity": {"nameId": "x@example.com"}});
    for sign_on in [SignOn::Organisation, SignOn::Enterprise, SignOn::Oidc] {
        let fake = start([crowd(250), vec![outsider.clone()]].concat(), sign_on);
        let mut settings = signed_in(&fake, ENTERPRISE_TOKEN);
        settings.enterprise = Some(ENTERPRISE.into());
        let expected: Vec<_> = (0..250).map(|id| format!("{id}@example.com")).collect();
        assert_eq!(emails(&fetch(settings).await.unwrap()), expected, "{sign_on:?}");
    }
}

#[tokio::test]
async fn an_enterprises_single_sign_on_fails_the_fetch_until_it_is_named_or_waived() {
    let fake = start(people(), SignOn::Enterprise);
    assert_fails!(fetch(settings(&fake)).await, Denied, "is disabled", "ROSTER_GITHUB_ENTERPRISE");

    let mut settings = settings(&fake);
    settings.enterprise = Some(ENTERPRISE.into());
    assert_fails!(fetch(settings.clone()).await, Denied, "enterprise owner's token");
    settings.read_identities = false;
    assert_eq!(emails(&fetch(settings).await.unwrap())[1], "verified@example.com");
}

#[tokio::test]
async fn a_user_has_to_be_a_member_but_an_app_does_not() {
    let fake = start(people(), SignOn::Off);
    assert_fails!(fetch(signed_in(&fake, OUTSIDERS_TOKEN)).await, Denied, "not a member");
    assert_eq!(fetch(signed_in(&fake, APP_TOKEN)).await.unwrap().people.len(), 3);
}

#[tokio::test]
async fn an_error_beside_data_fails_the_fetch_on_any_page_of_either_list() {
    for number in 0..4 {
        let fake = start(crowd(150), SignOn::Organisation);
        let mut reply = page(0, None, json!([]));
        reply["errors"] = json!([{"type": "INSUFFICIENT_SCOPES", "message": format!("{TOKEN} may\nnot")}]);
        fake.interrupt(number, Canned::new(200, reply));
        assert_fails!(
            fetch(settings(&fake)).await,
            Denied,
            "INSUFFICIENT_SCOPES: [secret] may not",
            "read:org"
        );
    }
}

#[tokio::test]
async fn refusals_say_what_to_check_and_are_not_repeated() {
    let fake = start(people(), SignOn::Off);
    let error =
        assert_fails!(fetch(signed_in(&fake, "wr0ng")).await, Denied, "Bad credentials", "check the token");
    assert!(!format!("{error:?} {:?}", signed_in(&fake, "wr0ng")).contains("wr0ng"));
    assert_fails!(fetch(signed_in(&fake, UNAUTHORISED_TOKEN)).await, Denied, "authorise the token");

    let mut other = GitHubSettings::new("other", TOKEN);
    other.url = settings(&fake).url;
    assert_fails!(fetch(other.clone()).await, Invalid, "NOT_FOUND", "check the name");
    other.url.set_path("/api/v3");
    assert_fails!(fetch(other).await, Invalid, "404", "/graphql");
    assert_eq!(fake.requests().len(), 4);
}

#[tokio::test]
async fn limits_and_timeouts_are_waited_out_whatever_their_status() {
    let secondary = json!({"message": "You have exceeded a secondary rate limit."});
    for trouble in [
        spent(error("RATE_LIMITED", "Spent"), 1),
        spent(Canned::new(200, "{}"), 0),
        spent(Canned::new(403, ""), 0),
        error("RATE_LIMIT", "Slow down").header("retry-after", "0"),
        Canned::new(403, secondary).header("retry-after", "0"),
        Canned::new(502, "<html>"),
    ] {
        let fake = start(crowd(150), SignOn::Off);
        fake.interrupt(1, trouble);
        assert_eq!(fetch(settings(&fake)).await.unwrap().people.len(), 150);
        assert_eq!(fake.requests().len(), 4);
    }
}

#[tokio::test]
async fn a_limit_that_names_no_wait_or_a_long_one_is_neither_given_up_nor_hurried() {
    let secondary = Canned::new(403, json!({"message": "You have exceeded a secondary rate limit."}));
    for trouble in [secondary, error("RATE_LIMITED", "No"), spent(error("RATE_LIMITED", "Spent"), 3600)] {
        let fake = start(people(), SignOn::Off);
        fake.interrupt(0, trouble);
        let outcome = tokio::time::timeout(Duration::from_millis(700), fetch(settings(&fake))).await;
        assert!(outcome.is_err(), "{outcome:?}");
    }
}

#[tokio::test]
async fn the_last_point_is_used_and_a_wait_of_hours_is_given_up() {
    let fake = start(people(), SignOn::Off);
    let ada = json!([{"databaseId": 101, "login": "ada-o"}]);
    fake.interrupt(0, spent(Canned::new(200, page(1, None, ada)), 86400));
    fake.interrupt(1, spent(error("RATE_LIMITED", "Spent"), 86400));
    assert_fails!(fetch(settings(&fake)).await, Unavailable, "RATE_LIMITED");
    assert_eq!(fake.requests().len(), 2);
}

#[tokio::test]
async fn a_list_that_is_shorter_than_its_count_is_read_once_more() {
    let short = || {
        Canned::new(
            200,
            page(3, None, json!([{"databaseId": 101}, {"databaseId": 101}, {"databaseId": 103}])),
        )
    };
    let fake = start(people(), SignOn::Off);
    for number in [0, 3, 4] {
        fake.interrupt(number, short());
    }
    assert_eq!(fetch(settings(&fake)).await.unwrap().people.len(), 3);
    assert_fails!(fetch(settings(&fake)).await, Unavailable, "fewer members");
}

#[tokio::test]
async fn a_reply_that_is_no_whole_list_is_not_an_empty_organisation() {
    let no_provider = json!({"data": {"organization": {"samlIdentityProvider": null}}});
    for (number, body, words) in [
        (0, json!("<html>"), "GraphQL API"),
        (0, json!({"data": {"organization": null}}), "membersWithRole"),
        (0, page(1, None, json!([null])), "nodes"),
        (0, page(1, None, json!([{"databaseId": null, "login": "a"}])), "nodes"),
        (0, page(1, Some(""), json!([])), "no page token"),
        (1, page(1, Some("Y3Vy=100"), json!([])), "repeats"),
        (2, json!({"data": {"organization": null}}), "organization"),
        (3, no_provider, "nodes"),
    ] {
        let fake = start(crowd(150), SignOn::Organisation);
        fake.interrupt(number, Canned::new(200, body));
        assert_fails!(fetch(settings(&fake)).await, Invalid, words);
    }
}

#[tokio::test]
async fn an_attribute_is_a_field_of_the_profile() {
    let fake = start(people(), SignOn::Off);
    let source = GitHubSource::new(settings(&fake), client()).unwrap();
    let fetch = source.fetch_with(&request([("employer", "company")])).await.unwrap();
    assert_eq!(person(&fetch, "Bo Lindqvist").attributes["employer"], "Acme");
    assert_fails!(source.fetch_with(&request([("a", "costCentre")])).await, Invalid, "costCentre");
    assert_fails!(source.fetch_with(&request([("a", "x}")])).await, Settings, "x}");
}

#[test]
fn settings_that_cannot_work_are_refused() {
    let new = |settings| GitHubSource::new(settings, client());
    let with = |change: fn(&mut GitHubSettings)| {
        let mut settings = GitHubSettings::new(ORGANISATION, TOKEN);
        change(&mut settings);
        new(settings)
    };
    assert_fails!(new(GitHubSettings::new("github.com/acme", TOKEN)), Settings, "name alone");
    assert_fails!(new(GitHubSettings::new(ORGANISATION, "a b")), Settings, "token");
    assert_fails!(with(|it| it.enterprise = Some("Acme Group".into())), Settings, "enterprise");
    assert_fails!(with(|it| it.url = "http://github.example/graphql".parse().unwrap()), Settings, "https://");
    assert_fails!(with(|it| it.exclusions.require_employee_number = true), Settings, "employee numbers");
}
