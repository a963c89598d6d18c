//! What Samba cannot be made to do.

use std::iter::{once, repeat_n};
use std::time::Duration;

use roster_core::Status::*;
use roster_core::{Fetch, FindingKind, Loss, Source, SourceError};
use roster_hr::active_directory::{ActiveDirectorySettings, ActiveDirectorySource};
use roster_testkit::directory::{Answer, ScriptedLdap};

use crate::{assert_fails, attributes, findings, person, request, statuses};

const PASSWORD: &str = "ldap-Passw0rd";

fn settings_for(url: &str) -> ActiveDirectorySettings {
    ActiveDirectorySettings::new(url.parse().unwrap(), "reader@corp.example.com", PASSWORD, ["DC=corp"])
}

fn settings(server: &ScriptedLdap) -> ActiveDirectorySettings {
    let mut settings = settings_for(server.url());
    settings.start_tls = false;
    settings
}

pub(crate) async fn fetch(settings: ActiveDirectorySettings) -> Result<Fetch, SourceError> {
    ActiveDirectorySource::new(settings)?.fetch().await
}

fn signed_in() -> Answer {
    Answer::bind(0, "")
}

/// A page that holds one enabled user, and has yet to be ended.
fn user(name: &str) -> Answer {
    let guid = format!("{name:16}");
    let attributes =
        [("objectGUID", guid.as_bytes()), ("cn", name.as_bytes()), ("userAccountControl", b"512")];
    Answer::default().entry(&format!("CN={name},DC=corp"), &attributes)
}

fn holds(request: &[u8], text: &str) -> bool {
    request.windows(text.len()).any(|window| window == text.as_bytes())
}

#[tokio::test]
async fn a_guid_is_read_as_bytes_and_names_are_matched_in_any_case() {
    let guid = b"\x88\x40\xad\x27\xeb\x31\x0e\x49\xbd\x8e\xf6\x97\xde\xc4\xc9\x8a";
    let page = Answer::default()
        .entry(
            "CN=Bo,DC=corp",
            &[("objectguid", guid), ("CN", b"Bo"), ("manager", "cn=ÅDA\\, O,dc=corp".as_bytes())],
        )
        .entry(
            "CN=åda\\, O,DC=corp",
            &[("objectGUID", b"0123456789abcdef"), ("whenChanged", b"20261225162336.0Z")],
        );
    let server = ScriptedLdap::start([signed_in(), page.done(0, None)]);

    let fetch = fetch(settings(&server)).await.unwrap();

    let bo = person(&fetch, "Bo");
    assert_eq!((bo.id.as_str(), bo.status), ("27ad4088-31eb-490e-bd8e-f697dec4c98a", Unknown));
    assert_eq!(bo.manager_id.as_deref(), Some("33323130-3534-3736-3839-616263646566"));
    assert_eq!(fetch.people[1].version, "2026-12-25T16:23:36Z".parse().ok());
    let [withheld] = findings(&fetch, FindingKind::WithheldField)[..] else { panic!("{fetch:?}") };
    assert!(withheld.contains("userAccountControl"));
}

#[tokio::test]
async fn neither_a_repeated_cookie_nor_an_empty_page_ends_the_search() {
    let empty = Answer::default().done(0, Some("same"));
    let server = ScriptedLdap::start([
        signed_in(),
        user("Ada").done(0, Some("same")),
        empty,
        user("Bo").done(0, Some("")),
    ]);
    assert_eq!(statuses(&fetch(settings(&server)).await.unwrap()), [("Ada", Active), ("Bo", Active)]);
    let with_cookie: Vec<_> = server.requests().iter().map(|request| holds(request, "same")).collect();
    assert_eq!(with_cookie, [false, false, true, true]);
}

#[tokio::test]
async fn a_referral_is_not_followed() {
    let elsewhere = ScriptedLdap::start([signed_in()]);
    let server = ScriptedLdap::start([signed_in(), user("Ada").referral(elsewhere.url()).done(0, Some(""))]);
    assert_eq!(fetch(settings(&server)).await.unwrap().people.len(), 1);
    assert!(elsewhere.requests().is_empty());
}

#[tokio::test]
async fn a_list_that_was_cut_short_fails_although_entries_arrived() {
    let server = ScriptedLdap::start([signed_in(), user("Ada").done(4, Some("")), signed_in()]);
    assert_fails!(fetch(settings(&server)).await, Invalid, "result 4", "DC=corp");
    assert_eq!(server.requests().len(), 2);
}

#[tokio::test]
async fn a_busy_server_is_asked_again_from_the_first_page() {
    let server = ScriptedLdap::start([
        Answer::bind(52, ""),
        signed_in(),
        user("Ada").done(0, Some("stale")),
        user("Bo").done(51, None),
        signed_in(),
        user("Ada").done(0, Some("")),
    ]);
    assert_eq!(statuses(&fetch(settings(&server)).await.unwrap()), [("Ada", Active)]);
    assert!(!holds(&server.requests()[5], "stale"));
}

#[tokio::test]
async fn a_refused_password_is_neither_tried_again_nor_printed() {
    let server = ScriptedLdap::start([Answer::bind(49, &format!("{PASSWORD}: data 52e\0")), signed_in()]);
    let error = assert_fails!(fetch(settings(&server)).await, Denied, "result 49", "[secret]: data 52e)");
    assert!(!format!("{error:?} {:?}", settings(&server)).contains(PASSWORD));
    assert_eq!(server.requests().len(), 1);
}

#[tokio::test]
async fn the_password_is_not_sent_to_a_server_that_declines_start_tls() {
    let server = ScriptedLdap::start([Answer::extended(2), signed_in()]);
    assert_fails!(fetch(settings_for(server.url())).await, Invalid, "could not connect");
    assert!(!server.requests().iter().any(|request| holds(request, PASSWORD)));
}

#[tokio::test]
async fn a_server_that_falls_silent_is_given_up() {
    let scripts = [
        (true, vec![Answer::default()]),
        (false, vec![Answer::default()]),
        (false, vec![signed_in(), user("Ada")]),
    ];
    for (start_tls, answers) in scripts {
        let server = ScriptedLdap::start(answers);
        let mut settings = settings(&server);
        (settings.start_tls, settings.timeout) = (start_tls, Duration::from_millis(200));
        assert_fails!(fetch(settings).await, Unavailable, "within 200ms");
    }
}

#[tokio::test]
async fn a_server_that_goes_away_between_pages_fails_the_fetch() {
    let server = ScriptedLdap::start([signed_in(), user("Ada").done(0, Some("more"))]);
    assert_fails!(fetch(settings(&server)).await, Unavailable);
}

#[tokio::test]
async fn a_forgotten_cookie_or_a_dropped_connection_starts_the_listing_again() {
    let refusals = [2, 12, 53].map(|code| Answer::default().done(code, None));
    for trouble in refusals.into_iter().chain([Answer::hang_up()]) {
        let first_page = user("Ada").done(0, Some("more"));
        let last_page = user("Bo").done(0, Some(""));
        let server = ScriptedLdap::start([
            signed_in(),
            first_page.clone(),
            trouble,
            signed_in(),
            first_page,
            last_page,
        ]);
        assert_eq!(statuses(&fetch(settings(&server)).await.unwrap()), [("Ada", Active), ("Bo", Active)]);
    }
}

#[tokio::test]
async fn a_server_that_cannot_page_at_all_is_asked_once() {
    let server = ScriptedLdap::start([signed_in(), Answer::default().done(12, None), signed_in()]);
    assert_fails!(fetch(settings(&server)).await, Invalid, "result 12");
    assert_eq!(server.requests().len(), 2);
}

#[tokio::test]
async fn paging_that_never_ends_fails_the_fetch() {
    let server =
        ScriptedLdap::start(once(signed_in()).chain(repeat_n(user("Ada").done(0, Some("more")), 200)));
    assert_fails!(fetch(settings(&server)).await, Invalid, "does not end");
}

#[tokio::test]
async fn malformed_replies_fail_the_fetch() {
    let scripts = [
        vec![Answer::default().raw(vec![0x61, 0])],
        vec![signed_in(), Answer::default().raw(vec![0x64, 0]).done(0, Some(""))],
        vec![signed_in(), user("Ada").done(0, Some("more")), user("Bo").done(0, None)],
    ];
    for answers in scripts {
        assert_fails!(fetch(settings(&ScriptedLdap::start(answers))).await, Invalid, "malformed");
    }
}

#[tokio::test]
async fn an_attribute_is_asked_for_by_name_and_one_without_text_is_reported() {
    let values = [
        ("objectGUID", &[7; 16][..]),
        ("userAccountControl", b"512"),
        ("Division", b"Cloud"),
        ("photo", b"\xff"),
    ];
    let server = ScriptedLdap::start([signed_in(), Answer::default().entry("CN=Bo", &values).done(0, None)]);
    let source = ActiveDirectorySource::new(settings(&server)).unwrap();

    let fetch =
        source.fetch_with(&request([("a", "division"), ("b", "costCentre"), ("c", "photo")])).await.unwrap();

    assert!(holds(&server.requests()[1], "division"));
    assert_eq!(attributes(&fetch.people[0]), ["a=Cloud"]);
    let [unknown, binary] = findings(&fetch, FindingKind::WithheldField)[..] else { panic!("{fetch:?}") };
    assert!(unknown.contains("costCentre") && binary.contains("photo"));
    assert_fails!(source.fetch_with(&request([("a", "*")])).await, Settings, "\"*\"");
}

#[test]
fn settings_that_cannot_work_are_refused() {
    let new = ActiveDirectorySource::new;
    let with = |change: fn(&mut ActiveDirectorySettings)| {
        let mut settings = settings_for("ldap://dc.example");
        change(&mut settings);
        new(settings)
    };
    for url in ["https://dc.example", "ldaps:///", "ldaps://dc.example/DC=corp", "ldaps://a:b@dc.example"] {
        assert_fails!(new(settings_for(url)), Settings, "ldaps://HOST");
    }
    assert_fails!(new(settings_for("ldaps://dc.example:3269")), Settings, "global catalog");
    let url = || "ldaps://dc.example".parse().unwrap();
    assert_fails!(new(ActiveDirectorySettings::new(url(), "reader", "", ["DC=corp"])), Settings, "password");
    assert_fails!(new(ActiveDirectorySettings::new(url(), "reader", "p", [""; 0])), Settings, "bases");
    assert_fails!(with(|it| it.start_tls = false), Settings, "without TLS");
    assert_fails!(with(|it| it.filter = "(objectClass=user".into()), Settings, "filter");
    assert_fails!(with(|it| it.github_field = Some("*".into())), Settings, "GitHub field");
    assert_fails!(with(|it| it.page_size = 0), Settings, "page size");
    assert_fails!(with(|it| it.disabled_status = Active), Settings, "disabled");
    assert_fails!(with(|it| it.ca_file = Some("missing.pem".into())), Settings, "missing.pem");
    assert_fails!(with(|it| it.ca_file = Some("Cargo.toml".into())), Settings, "no certificate");
}

#[test]
fn a_loss_is_put_down_to_the_right_to_read_the_attribute() {
    let source = ActiveDirectorySource::new(settings_for("ldaps://dc.example")).unwrap();
    assert!(source.likely_cause(Loss::Email).unwrap().ends_with("read the attribute mail"));
    assert_eq!(source.kind(), "active-directory");
}
