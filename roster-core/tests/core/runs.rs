//! The use cases: roles, races, failures and the log.

use async_trait::async_trait;
use mockall::mock;
use roster_core::ledger::{Contents, Extent, Log};
use roster_core::memory::{MemorySource, MemoryStore};
use roster_core::testing::Scenario;
use roster_core::{
    Event, EventFilter, Fetch, FieldChange, Loss, Outcome, Person, PersonId, Plan, Reader, Run, RunFilter,
    Source, SourceError, Status, Store, StoreError, SyncError, SyncOptions, Time,
};

mock! {
    Directory {}
    #[async_trait]
    impl Source for Directory {
        fn kind(&self) -> &str;
        async fn fetch(&self) -> Result<Fetch, SourceError>;
        fn likely_cause(&self, loss: Loss) -> Option<String>;
    }
}

mock! {
    Database {}
    #[async_trait]
    impl Reader for Database {
        async fn exists(&self) -> Result<bool, StoreError>;
        async fn load(&self, extent: Extent) -> Result<Contents, StoreError>;
        #[mockall::concretize]
        async fn people(&self, source: Option<&str>) -> Result<Vec<Person>, StoreError>;
        async fn history(&self, source: &str, person: &PersonId) -> Result<Vec<FieldChange>, StoreError>;
        async fn events(&self, filter: EventFilter) -> Result<Vec<Event>, StoreError>;
        async fn events_after(&self, id: i64, most: u16) -> Result<Vec<(i64, Event)>, StoreError>;
        async fn runs(&self, filter: RunFilter) -> Result<Vec<Run>, StoreError>;
        async fn log(&self) -> Result<Log, StoreError>;
    }
    #[async_trait]
    impl Store for Database {
        async fn migrate(&self) -> Result<Vec<String>, StoreError>;
        async fn apply(&self, plan: &Plan, run: &Run) -> Result<(), StoreError>;
        async fn record(&self, run: &Run) -> Result<(), StoreError>;
    }
}

fn directory(kind: &str) -> MockDirectory {
    let mut source = MockDirectory::new();
    source.expect_kind().return_const(kind.to_owned());
    source
}

fn empty_database() -> MockDatabase {
    let mut store = MockDatabase::new();
    store.expect_load().returning(|_| Ok(Contents::default()));
    store
}

async fn outcomes(store: &MemoryStore) -> Vec<Outcome> {
    store.runs(RunFilter::Latest(99)).await.unwrap().iter().map(|run| run.outcome).collect()
}

#[tokio::test]
async fn a_failed_fetch_changes_nothing_and_is_logged_with_its_cause() {
    let store = MemoryStore::new();
    let mut org = Scenario::small_company(&store);
    org.sync().await;
    let before = org.roster().await;
    org.wait_hours(72);
    let mut source = directory("memory");
    source.expect_fetch().returning(|| Err(SourceError::Denied("code 10014".into())));

    let result = roster_core::sync(&source, &store, &org.options, || org.now).await;
    assert!(matches!(result, Err(SyncError::Source(SourceError::Denied(_)))));
    assert_eq!(org.roster().await, before);
    let run = store.runs(RunFilter::Latest(1)).await.unwrap().remove(0);
    assert_eq!((run.outcome, run.error.as_deref()), (Outcome::Failed, Some("the fetch failed: code 10014")));
}

#[tokio::test]
async fn a_refusal_gives_the_sources_own_likely_cause() {
    let mut source = directory("lark");
    source.expect_fetch().returning(|| Ok(Fetch::default()));
    source.expect_likely_cause().returning(|_| Some("the contact range was narrowed".into()));
    let error =
        roster_core::preview(&source, &MemoryStore::new(), &SyncOptions::default(), Time::default).await;
    assert!(error.unwrap_err().to_string().ends_with("Likely cause: the contact range was narrowed."));
}

#[tokio::test]
async fn a_conflict_is_planned_again_but_not_for_ever() {
    for (conflicts, is_applied) in [(2, true), (10, false)] {
        let mut store = empty_database();
        store.expect_apply().times(conflicts).returning(|_, _| Err(StoreError::Conflict("taken".into())));
        let is_whole = |plan: &Plan, _: &Run| plan.people.added.len() == 4 && plan.employees.added.len() == 4;
        store.expect_apply().withf(is_whole).times(usize::from(is_applied)).returning(|_, _| Ok(()));
        store.expect_record().times(usize::from(!is_applied)).returning(|_| Err(StoreError::Busy));

        let result = Scenario::small_company(&store).try_sync().await;
        assert_eq!(result.is_ok(), is_applied);
        assert!(is_applied || matches!(result, Err(SyncError::Store(StoreError::Conflict(_)))));
    }
}

#[tokio::test]
async fn a_fetch_never_overwrites_one_that_began_later() {
    let store = MemoryStore::new();
    let mut org = Scenario::small_company(&store);
    org.sync().await;
    org.now -= chrono::TimeDelta::microseconds(1);
    org.remove("di");

    let report = org.sync().await;
    assert!(report.run.outcome == Outcome::Superseded && report.plan.is_empty());
    assert_eq!(outcomes(&store).await, [Outcome::Applied, Outcome::Superseded]);
}

#[tokio::test]
async fn a_run_with_a_wrong_clock_does_not_stop_later_syncs() {
    let store = MemoryStore::new();
    let mut org = Scenario::small_company(&store);
    org.wait_hours(8760);
    org.sync().await;
    org.wait_hours(-8760);
    assert_eq!(org.sync().await.run.outcome, Outcome::Applied);
}

#[tokio::test]
async fn the_revision_rises_only_when_the_roster_changes() {
    let store = MemoryStore::new();
    let mut org = Scenario::small_company(&store);
    let first = org.sync().await.run;
    org.wait_hours(1);
    org.person("di").title = Some("Lead".into());
    let second = org.sync().await.run;
    org.person("di").name = Some("Diane".into());
    let third = org.sync().await.run;
    let numbers =
        [first, second, third].map(|run| (run.sequence.unwrap(), run.revision.unwrap(), run.first_import));
    assert_eq!(numbers, [(1, 1, true), (2, 1, false), (3, 2, false)]);
}

#[tokio::test]
async fn only_the_first_source_drives_and_another_is_not_even_fetched() {
    let store = MemoryStore::new();
    let mut org = Scenario::small_company(&store);
    org.sync().await;
    let result = roster_core::sync(&directory("hr"), &store, &org.options, || org.now).await;
    assert!(matches!(result, Err(SyncError::NotDriving { driver, .. }) if driver == "memory"));

    org.options.people_only = true;
    assert!(matches!(org.try_sync().await, Err(SyncError::Driving { .. })));

    let before = org.roster().await;
    org.options.name = Some("HR".into());
    org.wait_hours(72);
    org.remove("di");
    org.sync().await;
    assert_eq!((org.roster().await, store.people(Some("hr")).await.unwrap().len()), (before, 3));
}

#[tokio::test]
async fn an_adopted_database_is_driven_by_lark() {
    let (elsewhere, store) = (MemoryStore::new(), MemoryStore::new());
    let rows = Scenario::small_company(&elsewhere).sync().await.plan.employees.added;
    store.edit(|employees, _| *employees = rows);
    store.migrate().await.unwrap();
    let result = Scenario::small_company(&store).try_sync().await;
    assert!(matches!(result, Err(SyncError::NotDriving { driver, .. }) if driver == "lark"));
}

#[tokio::test]
async fn a_name_that_cannot_be_stored_is_refused() {
    let store = MemoryStore::new();
    let mut org = Scenario::small_company(&store);
    for name in ["", "two words", "é", &"n".repeat(65)] {
        org.options.name = Some(name.into());
        assert!(matches!(org.try_sync().await, Err(SyncError::InvalidName { .. })), "{name}");
    }
}

#[tokio::test]
async fn a_preview_writes_nothing_and_shows_the_plan_that_a_sync_applies() {
    let store = MemoryStore::new();
    let mut org = Scenario::small_company(&store);
    org.sync().await;
    org.hire("ed", "sales", None);
    (org.person("di").email, org.person("di").manager_id) =
        (Some("dee@example.com".into()), Some("ed".into()));

    let preview = roster_core::preview(&org.source, &store, &org.options, || org.now).await.unwrap();
    assert_eq!(outcomes(&store).await, [Outcome::Applied]);
    assert_eq!(preview.plan, org.sync().await.plan);

    let diff = preview.diff();
    let fields = diff[1]
        .fields
        .iter()
        .map(|each| (each.field, each.old.as_deref().unwrap(), each.new.as_deref().unwrap()));
    assert_eq!((diff[0].name.as_str(), diff[0].added), ("Ed", true));
    assert_eq!(
        Vec::from_iter(fields),
        [
            ("email", "di@example.com", "dee@example.com"),
            ("manager", "Bo (bo)", "Ed (ed)"),
            ("manager_path", "/1/2/", "/5/")
        ]
    );
}

#[tokio::test]
async fn implied_departments_need_somebody_employed() {
    let store = MemoryStore::new();
    let mut org = Scenario::small_company(&store);
    org.person("ada").department_id = None;
    org.hire("ed", "sales", None).status = Status::Terminated;
    let mut fetch = org.source.fetch().await.unwrap();
    fetch.departments_are_implied = true;
    let mut source = directory("file");
    source.expect_fetch().return_once(|| Ok(fetch));

    let plan = roster_core::sync(&source, &store, &org.options, || org.now).await.unwrap().plan;
    assert_eq!(Vec::from_iter(plan.groups.added.iter().map(|group| group.name.as_str())), ["Eng", "Storage"]);
    assert_eq!(crate::said(&store, "ed").await.department.as_deref(), Some("Sales"));
}

#[tokio::test]
async fn a_sync_can_be_spawned() {
    let task = tokio::spawn(async {
        roster_core::sync(
            &MemorySource::default(),
            &MemoryStore::new(),
            &SyncOptions::default(),
            Time::default,
        )
        .await
    });
    assert!(matches!(task.await.unwrap(), Err(SyncError::Refused { .. })));
}

#[tokio::test]
async fn a_patch_is_written_only_if_it_changes_something_and_follows_its_own_fetch() {
    let store = MemoryStore::new();
    let mut org = Scenario::small_company(&store);
    org.options.patch_of = org.sync().await.run.sequence;
    org.wait_hours(1);
    let before = org.roster().await;
    assert_eq!((org.sync().await.run.sequence, org.roster().await), (None, before));

    for expected in [Outcome::Applied, Outcome::Superseded] {
        org.person("di").name = Some(expected.to_string());
        assert_eq!(org.sync().await.run.outcome, expected);
    }
    assert_eq!(outcomes(&store).await, [Outcome::Applied; 2]);
}
