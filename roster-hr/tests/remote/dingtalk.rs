use roster_core::{Fetch, FindingKind, Progress, Source, SourceError};
use roster_hr::dingtalk::{DingTalkSettings, DingTalkSource};
use roster_testkit::dingtalk::{APP_KEY, APP_SECRET, GITHUB_FIELD, error, people, start, wrapped_error};
use roster_testkit::{Canned, FakeHr};
use serde_json::{Value, json};

use crate::directories::{Directory, behaves_as_a_directory};
use crate::{assert_fails, bo, client, findings, person, tree};

struct DingTalk;

impl Directory for DingTalk {
    const COST_CENTRE: &str = "成本中心";
    const WRONG_SECRET: &str = "invalidClientIdOrSecret";
    const START: fn(Vec<Value>) -> FakeHr = start;
    const PEOPLE: fn() -> Vec<Value> = people;

    fn account(number: usize) -> Value {
        json!({"userid": number.to_string(), "unionid": format!("u{number}"), "dept_id_list": [100]})
    }

    fn troubles() -> (Canned, Canned, &'static str) {
        (wrapped_error(90018, "Too many"), error(50004, "Not now"), "50004")
    }

    fn source(
        fake: &FakeHr,
        is_right: bool,
        report: impl Fn(Progress) + Send + Sync + 'static,
    ) -> Box<dyn Source> {
        let settings = settings(fake, if is_right { APP_SECRET } else { "wr0ng+" });
        Box::new(DingTalkSource::new(settings, client()).unwrap().on_progress(report))
    }
}

behaves_as_a_directory!(DingTalk);
behaves_as_a_directory!(DingTalk:
    a_token_is_renewed_once_for_each_call_and_never_shown,
    somebody_who_was_missed_is_found_by_a_second_look
);

fn settings(fake: &FakeHr, secret: &str) -> DingTalkSettings {
    let mut settings = DingTalkSettings::new(APP_KEY, secret);
    (settings.login_url, settings.base_url) = (fake.url().parse().unwrap(), fake.url().parse().unwrap());
    settings.github_field = Some(GITHUB_FIELD.into());
    settings
}

async fn fetch(fake: &FakeHr, read_managers: bool) -> Result<Fetch, SourceError> {
    let mut settings = settings(fake, APP_SECRET);
    settings.read_managers = read_managers;
    DingTalkSource::new(settings, client())?.fetch().await
}

#[tokio::test]
async fn members_come_once_with_every_mapped_field_in_a_tree_without_its_root() {
    let fetch = fetch(&start(people()), true).await.unwrap();

    let mut bo = bo("BoiEiE");
    (bo.employment_type, bo.location) = (None, None);
    (bo.manager_id, bo.department_id) = (Some("AdaiEiE".into()), Some("100".into()));
    bo.hired_at = "2022-03-14T00:00:00Z".parse().ok();
    assert_eq!(person(&fetch, "Bo Lindqvist"), &bo);
    assert_eq!(tree(&fetch), ["100 Platform 20 -", "20 Engineering - AdaiEiE", "30 Sales - -"]);
    assert_eq!((fetch.people.len(), fetch.findings.len()), (2, 0));
}

#[tokio::test]
async fn nobody_is_read_singly_unless_managers_are_asked_for() {
    let fake = start(people());
    let fetch = fetch(&fake, false).await.unwrap();
    let places: Vec<_> =
        fetch.people.iter().map(|it| (it.department_id.as_deref(), it.manager_id.as_deref())).collect();
    assert_eq!(places, [(Some("20"), None), (Some("30"), None)]);
    assert!(fetch.notes[0].contains("lowest id: 1."), "{:?}", fetch.notes);
    assert!(!fake.requests().iter().any(|url| url.contains("user/get")));
}

#[tokio::test]
async fn withheld_addresses_and_custom_fields_are_reported() {
    let fake = start(people());
    ["email", "org_email", "extension"].into_iter().for_each(|field| fake.withhold(field));
    assert_eq!(findings(&fetch(&fake, false).await.unwrap(), FindingKind::WithheldField).len(), 2);
}

#[tokio::test]
async fn a_spent_quota_is_final_and_a_busy_server_is_not() {
    for spent in [error(90020, "Spent"), wrapped_error(90020, "Spent")] {
        let fake = start(people());
        fake.interrupt(1, spent);
        assert_fails!(fetch(&fake, false).await, Denied, "90020", "monthly quota");
    }
    let fake = start(people());
    fake.interrupt(1, error(-1, "Busy"));
    assert_eq!(fetch(&fake, false).await.unwrap().people.len(), 2);
}
