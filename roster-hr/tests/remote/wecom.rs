use roster_core::Status::*;
use roster_core::{Fetch, FindingKind, Progress, Source, SourceError};
use roster_hr::wecom::{WeComSettings, WeComSource};
use roster_testkit::wecom::{CORP_ID, EMAIL_FIELD, GITHUB_FIELD, SECRET, error, people, start};
use roster_testkit::{Canned, FakeHr};
use serde_json::{Value, json};

use crate::directories::{Directory, behaves_as_a_directory};
use crate::{assert_fails, bo, client, findings, person, statuses, tree};

struct WeCom;

impl Directory for WeCom {
    const COST_CENTRE: &str = "成本中心";
    const WRONG_SECRET: &str = "40001";
    const START: fn(Vec<Value>) -> FakeHr = start;
    const PEOPLE: fn() -> Vec<Value> = people;

    fn account(number: usize) -> Value {
        json!({"userid": format!("U{number}"), "status": 1, "department": [3, 4]})
    }

    fn troubles() -> (Canned, Canned, &'static str) {
        (error(45009, "Too many"), error(60020, "Not now, from ip: 203.0.113.7"), "60020")
    }

    fn source(
        fake: &FakeHr,
        is_right: bool,
        report: impl Fn(Progress) + Send + Sync + 'static,
    ) -> Box<dyn Source> {
        let settings = settings(fake, if is_right { SECRET } else { "wr0ng+" });
        Box::new(WeComSource::new(settings, client()).unwrap().on_progress(report))
    }
}

behaves_as_a_directory!(WeCom);
behaves_as_a_directory!(WeCom:
    a_token_is_renewed_once_for_each_call_and_never_shown,
    somebody_who_was_missed_is_found_by_a_second_look
);

fn settings(fake: &FakeHr, secret: &str) -> WeComSettings {
    let mut settings = WeComSettings::new(CORP_ID, secret);
    settings.base_url = fake.url().parse().unwrap();
    (settings.email_field, settings.github_field) = (Some(EMAIL_FIELD.into()), Some(GITHUB_FIELD.into()));
    settings
}

async fn fetch(fake: &FakeHr, change: fn(&mut WeComSettings)) -> Result<Fetch, SourceError> {
    let mut settings = settings(fake, SECRET);
    change(&mut settings);
    WeComSource::new(settings, client())?.fetch().await
}

#[tokio::test]
async fn members_come_once_with_every_mapped_field_in_a_tree_without_its_root() {
    let fetch = fetch(&start(people()), |_| {}).await.unwrap();

    let mut bo = bo("bo");
    (bo.employment_type, bo.location, bo.employee_no) = (None, None, None);
    (bo.manager_id, bo.department_id) = (Some("ada".into()), Some("3".into()));
    (bo.github, bo.raw_status) = (Some("https://github.com/bo-l".into()), Some("4".into()));
    assert_eq!(person(&fetch, "Bo Lindqvist"), &bo);
    assert_eq!(person(&fetch, "Ada Okafor").department_id, None);
    assert_eq!(
        statuses(&fetch),
        [("Ada Okafor", Active), ("Bo Lindqvist", Active), ("Dana Moreau", Terminated)]
    );
    assert_eq!(tree(&fetch), ["2 Engineering - ada", "3 Platform 2 -", "4 Sales - -"]);
    assert_eq!(fetch.findings, []);
}

#[tokio::test]
async fn an_address_is_the_custom_fields_then_wecoms_own_then_made_of_the_id() {
    let mut members = people();
    (members[1]["biz_mail"], members[2]["email"]) = ("b@example.org".into(), "d@example.org".into());
    let fetch = fetch(&start(members), |it| it.email_domain = Some("example.net".into())).await.unwrap();
    let addresses: Vec<_> = fetch.people.iter().filter_map(|person| person.email.as_deref()).collect();
    assert_eq!(addresses, ["ada@example.net", "bo@example.com", "d@example.org"]);
}

#[tokio::test]
async fn a_lack_of_addresses_or_a_misspelt_field_names_the_setting() {
    let changes: [fn(&mut WeComSettings); 2] = [
        |it| it.email_field = None,
        |it| (it.email_field, it.email_domain) = (Some("Mail".into()), Some("example.net".into())),
    ];
    for change in changes {
        let fetch = fetch(&start(people()), change).await.unwrap();
        let [finding] = findings(&fetch, FindingKind::WithheldField)[..] else { panic!("{fetch:?}") };
        assert!(finding.contains("ROSTER_WECOM_EMAIL_FIELD"));
    }
}

#[tokio::test]
async fn settings_that_cannot_work_are_refused() {
    let fake = start(people());
    assert_fails!(
        fetch(&fake, |it| it.email_domain = Some("@example.com".into())).await,
        Settings,
        "domain alone"
    );
    assert_fails!(fetch(&fake, |it| it.exclusions.require_employee_number = true).await, Settings, "numbers");
    assert_fails!(fetch(&fake, |it| it.disabled_status = Active).await, Settings, "disabled");
}
