//! A store without a ledger, and the past that is rebuilt once it has one.

use std::sync::atomic::{AtomicBool, Ordering};

use async_trait::async_trait;
use chrono::TimeDelta;
use roster_core::ledger::{Extent, Ledger};
use roster_core::memory::MemoryStore;
use roster_core::testing::Scenario;
use roster_core::*;

use crate::{enter_login, owner, timeline};

/// Has only the methods of the first release, until it is upgraded.
#[derive(Default)]
struct Upgradable(MemoryStore, AtomicBool);

#[async_trait]
impl Reader for Upgradable {
    async fn roster(&self) -> Result<Roster, StoreError> {
        self.0.roster().await
    }
    async fn people(&self, source: Option<&str>) -> Result<Vec<Person>, StoreError> {
        self.0.people(source).await
    }
    async fn history(&self, source: &str, person: &PersonId) -> Result<Vec<FieldChange>, StoreError> {
        self.0.history(source, person).await
    }
    async fn events(&self, filter: EventFilter) -> Result<Vec<Event>, StoreError> {
        self.0.events(filter).await
    }
    async fn runs(&self, filter: RunFilter) -> Result<Vec<Run>, StoreError> {
        self.0.runs(filter).await
    }
    fn ledger(&self) -> Option<&dyn Ledger> {
        self.0.ledger().filter(|_| self.1.load(Ordering::Relaxed))
    }
}

#[async_trait]
impl Store for Upgradable {
    async fn apply(&self, plan: &Plan, run: &Run) -> Result<(), StoreError> {
        self.0.apply(plan, run).await
    }
    async fn record(&self, run: &Run) -> Result<(), StoreError> {
        self.0.record(run).await
    }
}

impl Upgradable {
    fn keep_a_ledger(&self, keeps: bool) {
        self.1.store(keeps, Ordering::Relaxed);
    }
}

/// Moves, a rename, a changed, a reused and a shared key, a leaver who returns, and a hire who waits.
const MONTHS: [fn(&mut Scenario<'_>); 6] = [
    |org| org.hire("gus", "sales", None).status = Status::Pending,
    |org| {
        let di = org.person("di");
        (di.email, di.department_id, di.manager_id) =
            (Some("di.novak@example.com".into()), Some("sales".into()), Some("ada".into()));
        di.title = Some("Lead".into());
        org.person("cy").status = Status::Terminated;
    },
    |org| {
        org.hire("cyrus", "eng", Some("ada")).email = Some("cy@example.com".into());
        org.department("storage").name = Some("Data".into());
        org.person("ada").github = Some("bo-gh".into());
    },
    |org| {
        (org.person("bo").github, org.person("gus").status) = (None, Status::Active);
        org.remove("di");
    },
    |org| {
        (org.person("cy").status, org.person("cy").email) =
            (Status::Active, Some("cy.marsh@example.com".into()))
    },
    |_| {},
];

#[tokio::test]
async fn a_rebuilt_past_answers_as_one_that_was_kept() {
    let (kept, rebuilt) = (MemoryStore::new(), Upgradable::default());
    let (mut twin, mut org) = (Scenario::small_company(&kept), Scenario::small_company(&rebuilt));
    let mut times = vec![org.now - TimeDelta::days(1)];
    for (month, change) in MONTHS.into_iter().enumerate() {
        rebuilt.keep_a_ledger(month == MONTHS.len() - 1);
        for each in [&mut twin, &mut org] {
            change(each);
            each.sync().await;
            each.wait_hours(720);
        }
        times.push(org.now - TimeDelta::days(1));
    }

    let (ours, theirs) = (timeline(&org).await, timeline(&twin).await);
    for time in times {
        for label in [
            "di@example.com",
            "di.novak",
            "cy@example.com",
            "cy.marsh",
            "cy-gh",
            "bo-gh",
            "ada-gh",
            "bo",
            "gus",
            "cyrus-gh",
        ] {
            assert_eq!(owner(&org, label, time).await, owner(&twin, label, time).await, "{label} at {time}");
            assert_eq!(
                ours.resolve(label, Some(time)),
                theirs.resolve(label, Some(time)),
                "{label} at {time}"
            );
        }
        assert_eq!(ours.at(time).employees(), theirs.at(time).employees(), "{time}");
        assert_eq!(
            ours.attributes(EmployeeId(4), Some(time)),
            theirs.attributes(EmployeeId(4), Some(time)),
            "{time}"
        );
    }
    assert!(rebuilt.0.spans(Extent::All).await.unwrap().employees.iter().all(|span| span.is_inferred));
    assert_eq!(health(&rebuilt).await.unwrap().sources, health(&kept).await.unwrap().sources);
}

#[tokio::test]
async fn a_login_entered_before_the_upgrade_is_kept() {
    let store = Upgradable::default();
    let mut org = Scenario::small_company(&store);
    org.sync().await;
    (org.person("cy").github, org.person("di").github) = (None, None);
    org.hire("ed", "eng", None).github = None;
    org.wait_hours(1);
    org.sync().await;
    enter_login(&store.0, "di", "di-by-hand");
    enter_login(&store.0, "ed", "ed-by-hand");

    store.keep_a_ledger(true);
    org.sync().await;
    org.sync().await;
    let logins = [org.employee("cy").await, org.employee("di").await, org.employee("ed").await]
        .map(|row| row.github_id);
    assert_eq!(logins, [None, Some("di-by-hand".into()), Some("ed-by-hand".into())]);
}

#[tokio::test]
async fn what_an_older_release_did_meanwhile_is_healed() {
    let store = Upgradable::default();
    let mut org = Scenario::small_company(&store);
    for keeps_a_ledger in [true, false, true] {
        store.keep_a_ledger(keeps_a_ledger);
        org.sync().await;
        org.person("di").department_id = Some("sales".into());
        org.wait_hours(24);
    }
    assert_eq!(owner(&org, "di", org.now - TimeDelta::hours(25)).await, "local_part Di Eng/Storage");
    assert_eq!(owner(&org, "di", org.now - TimeDelta::hours(23)).await, "local_part Di Sales");
}

#[tokio::test]
async fn without_a_ledger_a_store_syncs_and_what_needs_one_says_so() {
    let store = Upgradable::default();
    let mut org = Scenario::small_company(&store);
    let plan = org.sync().await.plan;
    assert!(plan.opened.is_empty() && plan.amended.is_empty());
    assert_eq!(owner(&org, "Di <di@example.com>", org.now).await, "email Di Eng/Storage");
    assert!(matches!(timeline(&org).await.require_past(), Err(NoPast::NoLedger(_))));

    let forget = Edit::Forget { who: "di".into() };
    assert!(matches!(
        edit(&store, &[forget], || org.now).await,
        Err(EditError::Store(StoreError::NoLedger(_)))
    ));
    org.options.take_over = true;
    assert!(matches!(org.try_sync().await, Err(SyncError::Store(StoreError::NoLedger(_)))));
}
