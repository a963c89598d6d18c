use std::time::Duration;

use roster_core::Status::*;
use roster_core::{Fetch, Progress, Source, SourceError};
use roster_hr::okta::{OktaSettings, OktaSource};
use roster_testkit::okta::{API_TOKEN, GITHUB_FIELD, error, people, start};
use roster_testkit::{Canned, FakeHr};
use serde_json::{Value, json};

use crate::directories::{Directory, behaves_as_a_directory};
use crate::{assert_fails, bo, client, person, statuses};

struct Okta;

impl Directory for Okta {
    const COST_CENTRE: &str = "costCenter";
    const WRONG_SECRET: &str = "E0000011";
    const START: fn(Vec<Value>) -> FakeHr = start;
    const PEOPLE: fn() -> Vec<Value> = people;

    fn account(number: usize) -> Value {
        json!({"id": format!("00u{number}"), "status": "ACTIVE"})
    }

    fn troubles() -> (Canned, Canned, &'static str) {
        (error(429, "E0000047", "Too many"), error(403, "E0000006", "Not now"), "E0000006")
    }

    fn source(
        fake: &FakeHr,
        is_right: bool,
        report: impl Fn(Progress) + Send + Sync + 'static,
    ) -> Box<dyn Source> {
        let settings =
            OktaSettings::new(fake.url().parse().unwrap(), if is_right { API_TOKEN } else { "wr0ng+" });
        Box::new(OktaSource::new(settings, client()).unwrap().on_progress(report))
    }
}

behaves_as_a_directory!(Okta);

async fn fetch(fake: &FakeHr, change: fn(&mut OktaSettings)) -> Result<Fetch, SourceError> {
    let mut settings = OktaSettings::new(fake.url().parse().unwrap(), API_TOKEN);
    change(&mut settings);
    OktaSource::new(settings, client())?.fetch().await
}

#[tokio::test]
async fn users_come_with_every_mapped_property_and_the_deprovisioned_with_their_day() {
    let fetch = fetch(&start(people()), |it| it.github_field = Some(GITHUB_FIELD.into())).await.unwrap();

    let mut bo = bo("00uBo");
    (bo.employment_type, bo.location) = (None, None);
    (bo.manager_id, bo.raw_status) = (Some("00uAda".into()), Some("LOCKED_OUT".into()));
    bo.other_names = vec!["bo@sso.example".into()];
    assert_eq!(person(&fetch, "Bo Lindqvist"), &bo);
    let dana = person(&fetch, "Dana Moreau");
    assert_eq!((dana.status, dana.termination_date), (Terminated, "2024-08-30".parse().ok()));
    assert_eq!(fetch.findings, []);
}

#[tokio::test]
async fn each_status_has_its_meaning_and_a_new_one_none() {
    let user = |status| json!({"id": status, "status": status, "profile": {"displayName": status}});
    let fake = start(["NEW", "PROVISIONED", "STAGED", "SUSPENDED"].map(user).into());
    let fetch = fetch(&fake, |it| it.disabled_status = OnLeave).await.unwrap();
    assert_eq!(
        statuses(&fetch),
        [("NEW", Unknown), ("PROVISIONED", Active), ("STAGED", Pending), ("SUSPENDED", OnLeave)]
    );
}

#[tokio::test]
async fn somebody_who_is_deprovisioned_between_the_lists_has_left() {
    let fake = start(people());
    fake.interrupt(0, Canned::new(200, json!([{"id": "00uDana", "status": "ACTIVE"}])));
    assert_eq!(statuses(&fetch(&fake, |_| {}).await.unwrap()), [("Dana Moreau", Terminated)]);
}

#[tokio::test]
async fn a_link_to_another_origin_or_a_full_page_without_links_fails_the_fetch() {
    let (fake, elsewhere) = (start(people()), start(people()));
    let link = format!(r#"<{}/api/v1/users>; rel="next""#, elsewhere.url());
    fake.interrupt(0, Canned::new(200, "[]").header("link", &link));
    fake.interrupt(1, Canned::new(200, Value::from_iter((0..200).map(Okta::account))));
    assert_fails!(fetch(&fake, |_| {}).await, Invalid, "not followed");
    assert_fails!(fetch(&fake, |_| {}).await, Invalid, "no Link header");
    assert_eq!(elsewhere.requests(), [""; 0]);
}

#[tokio::test]
async fn the_reset_is_awaited_by_the_servers_clock_within_a_bound() {
    let limited = |reset| {
        error(429, "E0000047", "Too many")
            .header("date", "Thu, 01 Jan 1970 00:00:00 GMT")
            .header("x-rate-limit-reset", reset)
    };
    let fake = start(people());
    fake.interrupt(0, limited("3600"));
    fake.interrupt(1, limited("60"));
    assert_fails!(fetch(&fake, |_| {}).await, Unavailable, "E0000047");
    assert!(tokio::time::timeout(Duration::from_millis(700), fetch(&fake, |_| {})).await.is_err());
}

#[tokio::test]
async fn settings_that_cannot_work_are_refused() {
    let new = |url: &str, token| OktaSource::new(OktaSettings::new(url.parse().unwrap(), token), client());
    assert_fails!(new("http://okta.example", API_TOKEN), Settings, "https://");
    assert_fails!(new("https://okta.example", "SSWS token"), Settings, "stray");
    assert!(!format!("{:?}", new("https://okta.example", API_TOKEN)).contains(API_TOKEN));
}
