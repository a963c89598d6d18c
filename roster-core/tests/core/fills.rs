//! Second sources that fill gaps, their links, and attributes.

use async_trait::async_trait;
use chrono::TimeDelta;
use roster_core::memory::{MemorySource, MemoryStore};
use roster_core::testing::{Scenario, generated_company};
use roster_core::{
    DisagreementKind, Fetch, FindingKind, Loss, Origin, PersonRecord, Report, Source, SourceError, Status,
    SyncError, SyncOptions,
};

use crate::{found, owner, timeline};

fn record(id: &str, who: &str, login: &str) -> PersonRecord {
    let mut record = PersonRecord::new(id, "", Status::Active);
    (record.email, record.github) = (Some(format!("{who}@example.com")), Some(login.into()));
    record
}

/// Syncs a sheet that gives each `who` a login. `fill` is the flag, which the first sync needs.
async fn sheet(
    org: &Scenario<'_>,
    rows: &[(&str, &str)],
    fill: Option<&[&str]>,
) -> Result<Report, SyncError> {
    let people = rows.iter().map(|(who, login)| record(&format!("{who}@example.com"), who, login));
    let mut options = SyncOptions::default();
    (options.name, options.fill) =
        (Some("logins".into()), fill.map(|fields| fields.iter().map(|&field| field.into()).collect()));
    roster_core::sync(&MemorySource::new(people.collect(), Vec::new()), org.store, &options, || org.now).await
}

/// Only Ada's login is known.
async fn without_logins(store: &MemoryStore) -> Scenario<'_> {
    let mut org = Scenario::small_company(store);
    org.source.people[1..].iter_mut().for_each(|person| person.github = None);
    org.sync().await;
    org
}

async fn logins(org: &Scenario<'_>) -> Vec<String> {
    org.roster().await.employees().iter().map(|row| row.github_id.clone().unwrap_or("-".into())).collect()
}

#[tokio::test]
async fn a_fill_supplies_only_what_the_driver_lacks_until_it_is_ended() {
    let store = MemoryStore::new();
    let org = without_logins(&store).await;
    let report = sheet(&org, &[("ada", "other"), ("cy", "ADA-GH"), ("di", "filled")], Some(&["github"]))
        .await
        .unwrap();
    assert_eq!(
        (found(&report, FindingKind::OutrankedKey), report.run.revision),
        (vec!["cy ada".into()], Some(2))
    );
    org.sync().await;
    assert_eq!(logins(&org).await, ["ada-gh", "-", "-", "filled"]);
    assert_eq!(
        timeline(&org).await.origins(org.employee("di").await.id)["github"],
        Origin::Fill { source: "logins" }
    );

    sheet(&org, &[("di", "renamed")], None).await.unwrap();
    assert_eq!(logins(&org).await[3], "renamed");
    sheet(&org, &[("di", "renamed")], Some(&[])).await.unwrap();
    assert_eq!(logins(&org).await[3], "-");
}

#[tokio::test]
async fn a_hire_is_linked_by_the_drivers_sync() {
    let store = MemoryStore::new();
    let mut org = without_logins(&store).await;
    sheet(&org, &[("ed", "early")], Some(&["github"])).await.unwrap();
    org.hire("ed", "eng", None).github = None;
    org.sync().await;
    assert_eq!(logins(&org).await[4], "early");
}

#[tokio::test]
async fn a_record_follows_its_address_to_an_heir_only_once_it_changes() {
    for has_left in [true, false] {
        let store = MemoryStore::new();
        let mut org = without_logins(&store).await;
        sheet(&org, &[("di", "old")], Some(&["github"])).await.unwrap();
        (org.person("di").email, org.person("di").status) =
            (Some("dee@example.com".into()), if has_left { Status::Terminated } else { Status::Active });
        let heir = org.hire("dina", "eng", None);
        (heir.email, heir.github) = (Some("di@example.com".into()), None);
        org.wait_hours(72);
        org.sync().await;

        sheet(&org, &[("di", "old")], None).await.unwrap();
        assert_eq!(logins(&org).await[3..], ["old", "-"]);
        sheet(&org, &[("di", "OLD")], None).await.unwrap();
        assert_eq!(logins(&org).await[4], "-");
        sheet(&org, &[("di", "new")], None).await.unwrap();
        assert_eq!(logins(&org).await[3..], [if has_left { "OLD" } else { "-" }, "new"]);
    }
}

#[tokio::test]
async fn the_guard_refuses_a_sheet_that_gives_every_login_to_two_people() {
    let store = MemoryStore::new();
    let mut org = Scenario::new(&store);
    org.source = generated_company(8, 2);
    org.source.people.iter_mut().for_each(|person| person.github = None);
    org.sync().await;
    let ids = ["p0", "p1", "p2", "p3", "p4", "p5", "p6", "p7"];
    sheet(&org, &ids.map(|id| (id, id)), Some(&["github"])).await.unwrap();

    let halves: Vec<_> = ids.iter().enumerate().map(|(at, id)| (*id, ids[at / 2 * 2])).collect();
    let Err(SyncError::Refused { refusal, .. }) = sheet(&org, &halves, None).await else {
        panic!("not refused")
    };
    assert_eq!((refusal.reasons[0].loss, refusal.reasons[0].affected), (Loss::GithubId, 8));
}

struct Github(Vec<PersonRecord>);

#[async_trait]
impl Source for Github {
    fn kind(&self) -> &str {
        "github"
    }
    fn lists_github_accounts(&self) -> bool {
        true
    }
    async fn fetch(&self) -> Result<Fetch, SourceError> {
        Ok(Fetch::new(self.0.clone(), Vec::new()))
    }
}

impl Github {
    async fn sync(&self, org: &mut Scenario<'_>) {
        org.wait_hours(1);
        roster_core::sync(self, org.store, &SyncOptions::default(), || org.now).await.unwrap();
    }
}

#[tokio::test]
async fn commits_follow_a_members_numeric_id_and_a_new_member_changes_no_past() {
    let store = MemoryStore::new();
    let mut org = without_logins(&store).await;
    let mut github = Github(vec![record("101", "private", "di-hub"), record("103", "stranger", "stranger")]);
    github.0[0].other_emails = vec!["di@example.com".into()];
    github.sync(&mut org).await;
    let before = org.now;
    github.0[0].github = Some("renamed".into());
    github.0.push(record("105", "nobody", "whoever"));
    github.sync(&mut org).await;

    let commit = |author: &str| format!("{author}@users.noreply.github.com");
    assert_eq!(owner(&org, &commit("101+long-ago"), org.now).await, "github Di Eng/Storage");
    assert_eq!(owner(&org, &commit("103+renamed"), org.now).await, "none");
    assert_eq!(owner(&org, &commit("105+ada-gh"), before).await, "github Ada Eng");
    assert_eq!(owner(&org, &commit("105+ada-gh"), org.now).await, "none");

    org.remove("di");
    org.wait_hours(72);
    org.sync().await;
    let disagreements = &roster_core::reconcile(&store).await.unwrap()[0].disagreements;
    assert!(
        disagreements
            .iter()
            .any(|each| (each.kind, each.name.as_str()) == (DisagreementKind::StillAMember, "Di"))
    );
    org.options.take_over = true;
    assert!(matches!(
        roster_core::sync(&github, &store, &org.options, || org.now).await,
        Err(SyncError::InvalidOption { .. })
    ));
}

#[tokio::test]
async fn a_leavers_account_and_that_of_the_heir_to_their_address_are_never_confused() {
    let store = MemoryStore::new();
    let mut org = without_logins(&store).await;
    let mut github = Github(vec![record("101", "di", "old")]);
    github.sync(&mut org).await;
    org.remove("di");
    org.wait_hours(72);
    org.sync().await;

    github.0.push(record("102", "di", "new"));
    github.sync(&mut org).await;
    org.sync().await;
    let heir = org.hire("dina", "eng", None);
    (heir.email, heir.github) = (Some("di@example.com".into()), None);
    org.sync().await;
    github.0[0].github = Some("renamed".into());
    github.sync(&mut org).await;
    assert_eq!(logins(&org).await[3..], ["renamed", "new"]);
}

#[tokio::test]
async fn a_mapped_attribute_is_kept_with_its_past_and_guarded_until_it_is_ended() {
    let store = MemoryStore::new();
    let mut org = Scenario::new(&store);
    org.source = generated_company(8, 2);
    let charge = |org: &mut Scenario<'_>, centre: &str| {
        org.source
            .people
            .iter_mut()
            .for_each(|person| person.attributes = [("centre".into(), centre.into())].into());
        org.wait_hours(1);
    };
    charge(&mut org, "CC-1");
    org.options.attributes = [("centre".into(), Some("Cost Centre".into()))].into();
    org.sync().await;
    org.options.attributes.clear();
    charge(&mut org, "CC-2");
    let report = org.sync().await;
    assert_eq!((report.plan.history[0].old_value.as_deref(), report.run.revision), (Some("CC-1"), Some(2)));

    charge(&mut org, " ");
    assert!(
        matches!(org.try_sync().await, Err(SyncError::Refused { refusal, .. }) if refusal.reasons[0].loss == Loss::Attribute)
    );
    org.options.attributes = [("centre".into(), None)].into();
    org.sync().await;
    let (timeline, id) = (timeline(&org).await, org.employee("p3").await.id);
    let values =
        [9, 2, 1, 0].map(|hours| timeline.attribute(id, "centre", Some(org.now - TimeDelta::hours(hours))));
    assert_eq!(values, [Some("CC-1"), Some("CC-1"), Some("CC-2"), None]);
}

#[tokio::test]
async fn a_second_source_that_deals_its_ids_out_afresh_is_linked_afresh() {
    let store = MemoryStore::new();
    let mut org = without_logins(&store).await;
    (org.options.name, org.options.fill) = (Some("hr".into()), Some(vec!["github".into()]));
    for [cy, di] in [["1", "2"], ["2", "1"]] {
        org.source =
            MemorySource::new(vec![record(cy, "cy", "of-cy"), record(di, "di", "of-di")], Vec::new());
        org.sync().await;
        assert_eq!(logins(&org).await[2..], ["of-cy", "of-di"]);
    }
}

#[tokio::test]
async fn a_leavers_record_that_is_missed_for_a_night_is_still_the_leavers() {
    let store = MemoryStore::new();
    let mut org = without_logins(&store).await;
    sheet(&org, &[("di", "old")], Some(&["github"])).await.unwrap();
    org.remove("di");
    let heir = org.hire("dina", "eng", None);
    (heir.email, heir.github) = (Some("di@example.com".into()), None);
    org.wait_hours(72);
    org.sync().await;

    sheet(&org, &[("cy", "other")], None).await.unwrap();
    sheet(&org, &[("di", "old")], None).await.unwrap();
    assert_eq!(logins(&org).await[3..], ["old", "-"]);
}

#[tokio::test]
async fn a_login_that_one_leaver_gives_up_goes_to_another_in_the_same_sync() {
    let store = MemoryStore::new();
    let mut org = Scenario::small_company(&store);
    org.source.people.iter_mut().for_each(|person| person.github = None);
    org.sync().await;
    org.source.people.truncate(2);
    org.wait_hours(72);
    org.sync().await;

    (org.options.name, org.options.fill) = (Some("logins".into()), Some(vec!["github".into()]));
    for (cy, di) in [(Some("gus"), None), (Some("joy"), Some("gus"))] {
        org.source.people.clear();
        org.hire("cy", "", None).github = cy.map(Into::into);
        org.hire("di", "", None).github = di.map(Into::into);
        org.sync().await;
        assert_eq!(org.employee("di").await.github_id.as_deref(), di);
    }
}
