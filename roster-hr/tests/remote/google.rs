use roster_core::Status::*;
use roster_core::{Fetch, Progress, Source, SourceError};
use roster_hr::google::{GoogleSettings, GoogleSource};
use roster_testkit::google::{ADMIN_EMAIL, GITHUB_FIELD, error, key_file, people, start, token_url};
use roster_testkit::{Canned, FakeHr};
use serde_json::{Value, json};

use crate::directories::{Directory, behaves_as_a_directory};
use crate::{assert_fails, bo, client, person, statuses};

struct Google;

impl Directory for Google {
    const COST_CENTRE: &str = "Money.Centre";
    const WRONG_SECRET: &str = "invalid_grant";
    const START: fn(Vec<Value>) -> FakeHr = start;
    const PEOPLE: fn() -> Vec<Value> = people;

    fn account(number: usize) -> Value {
        json!({"id": number.to_string(), "suspended": false})
    }

    fn troubles() -> (Canned, Canned, &'static str) {
        (error(403, "quotaExceeded", "Too many"), error(403, "forbidden", "Not now"), "forbidden")
    }

    fn source(
        fake: &FakeHr,
        is_right: bool,
        report: impl Fn(Progress) + Send + Sync + 'static,
    ) -> Box<dyn Source> {
        let key = if is_right { key_file() } else { key_file().replace("roster@", "wr0ng+@") };
        Box::new(GoogleSource::new(settings(fake, key), client()).unwrap().on_progress(report))
    }
}

behaves_as_a_directory!(Google);
behaves_as_a_directory!(Google: a_token_is_renewed_once_for_each_call_and_never_shown);

fn settings(fake: &FakeHr, key: String) -> GoogleSettings {
    let mut settings = GoogleSettings::new(key, ADMIN_EMAIL);
    (settings.token_url, settings.base_url) = (token_url(fake).parse().unwrap(), fake.url().parse().unwrap());
    settings
}

async fn fetch(fake: &FakeHr, change: fn(&mut GoogleSettings)) -> Result<Fetch, SourceError> {
    let mut settings = settings(fake, key_file());
    change(&mut settings);
    GoogleSource::new(settings, client())?.fetch().await
}

#[tokio::test]
async fn users_come_with_every_mapped_field_and_guests_are_left_out() {
    let fetch = fetch(&start(people()), |it| it.github_field = Some(GITHUB_FIELD.into())).await.unwrap();

    let mut bo = bo("100000000000000000002");
    (bo.employment_type, bo.location) = (None, None);
    (bo.manager_id, bo.raw_status) = (Some("100000000000000000001".into()), Some("active".into()));
    bo.other_names = vec!["/Staff".into()];
    assert_eq!(person(&fetch, "Bo Lindqvist"), &bo);
    assert_eq!(
        statuses(&fetch),
        [("Ada Okafor", Active), ("Bo Lindqvist", Active), ("Dana Moreau", Terminated)]
    );
    assert_eq!((&fetch.findings[..], &fetch.notes[..]), (&[][..], &["Left out guests: 1.".to_owned()][..]));
}

#[tokio::test]
async fn archived_outranks_what_suspended_means_and_a_unit_can_be_excluded() {
    let mut users = people();
    (users[0]["suspended"], users[0]["archived"]) = (true.into(), true.into());
    let change = |it: &mut GoogleSettings| {
        (it.disabled_status, it.exclusions.patterns) = (OnLeave, vec!["/staff*".into()])
    };
    assert_eq!(
        statuses(&fetch(&start(users), change).await.unwrap()),
        [("Ada Okafor", Terminated), ("Dana Moreau", OnLeave)]
    );
}

#[tokio::test]
async fn a_page_without_users_that_says_what_it_is_is_empty() {
    assert_eq!(fetch(&start(Vec::new()), |_| {}).await.unwrap().people, []);
}

#[tokio::test]
async fn a_key_file_is_read_as_notepad_saves_it_and_a_bad_one_is_never_quoted() {
    let fake = start(people());
    let new = |key| GoogleSource::new(settings(&fake, key), client());
    let source = new(format!("\u{feff}{}", key_file().replace('\n', "\r\n"))).unwrap();
    assert_eq!(source.fetch().await.unwrap().people.len(), 3);
    assert!(!format!("{source:?}").contains("PRIVATE"));

    let cut = json!({"client_email": "a@example.com", "private_key": "s3cret"});
    for (key, words) in
        [(json!("s3cret"), "no client_email"), (json!({"web": {}}), "no client_email"), (cut, "RSA key")]
    {
        assert!(!format!("{:?}", assert_fails!(new(key.to_string()), Settings, words)).contains("s3cret"));
    }
    assert_fails!(new("{\n// s3cret".into()), Settings, "JSON at line 2;");
    assert_fails!(fetch(&fake, |it| it.github_field = Some("GitHub".into())).await, Settings, "Work.GitHub");
}
