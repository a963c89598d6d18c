//! Whose a label was on a date, and in which team they were.

use chrono::TimeDelta;
use roster_core::memory::MemoryStore;
use roster_core::testing::Scenario;
use roster_core::{NoPast, Outcome, Reader, SyncError, Time};

use crate::{enter_login, owner, timeline};

/// Syncs a hundred hours later, and gives a time soon after that sync.
async fn later(org: &mut Scenario<'_>) -> Time {
    org.wait_hours(100);
    org.sync().await;
    org.wait_hours(2);
    org.now - TimeDelta::hours(1)
}

#[tokio::test]
async fn a_move_and_a_rename_leave_the_past_where_it_was() {
    let store = MemoryStore::new();
    let mut org = Scenario::small_company(&store);
    let before = later(&mut org).await;
    org.person("di").department_id = Some("sales".into());
    org.department("storage").name = Some("Data".into());
    let after = later(&mut org).await;

    assert_eq!(owner(&org, "di-gh", before).await, "github Di Eng/Storage");
    assert_eq!(owner(&org, "di-gh", after).await, "github Di Sales");
    assert_eq!(owner(&org, "cy", after).await, "local_part Cy Eng/Data");
}

#[tokio::test]
async fn the_roster_of_a_moment_is_the_one_that_was_stored_then() {
    let store = MemoryStore::new();
    let mut org = Scenario::small_company(&store);
    let first = later(&mut org).await;
    let stored = org.roster().await;
    org.open("legal", Some("eng"));
    org.hire("ed", "legal", None).email = Some("bo@example.com".into());
    org.person("di").manager_id = Some("ed".into());
    org.department("storage").parent_id = None;
    org.remove("bo");
    later(&mut org).await;

    let timeline = timeline(&org).await;
    let rebuilt = timeline.at(first);
    let joins = |row: &roster_core::Employee| {
        (row.id, row.email.clone(), row.manager_path.clone(), row.group_path.clone(), row.is_active)
    };
    assert_eq!(
        Vec::from_iter(rebuilt.employees().iter().map(joins)),
        Vec::from_iter(stored.employees().iter().map(joins))
    );
    assert!(
        stored
            .employees()
            .iter()
            .all(|row| joins(&timeline.employee(row.id, Some(first)).unwrap()) == joins(row))
    );
    assert_eq!(
        Vec::from_iter(rebuilt.groups().iter().map(|row| &row.path)),
        Vec::from_iter(stored.groups().iter().map(|row| &row.path))
    );
    assert_eq!(
        timeline.require(first - TimeDelta::days(1)),
        Err(NoPast::TooEarly(first - TimeDelta::hours(1)))
    );
}

#[tokio::test]
async fn a_key_of_another_time_is_a_former_or_a_later_one() {
    let store = MemoryStore::new();
    let mut org = Scenario::small_company(&store);
    let before = later(&mut org).await;
    (org.person("di").email, org.person("di").department_id) =
        (Some("di.novak@example.com".into()), Some("sales".into()));
    let between = later(&mut org).await;
    org.hire("dina", "eng", None).email = Some("di@example.com".into());
    let after = later(&mut org).await;

    assert_eq!(owner(&org, "di.novak@example.com", before).await, "later Di Eng/Storage");
    assert_eq!(owner(&org, "di@example.com", between).await, "former Di Sales");
    assert_eq!(owner(&org, "di@example.com", after).await, "email Dina Eng");
}

#[tokio::test]
async fn a_newcomer_owns_nothing_from_before_the_earliest_hire_date_ever_given() {
    let store = MemoryStore::new();
    let mut org = Scenario::small_company(&store);
    let (long_ago, first) = (org.now - TimeDelta::days(999), later(&mut org).await);
    org.hire("ed", "sales", None);
    later(&mut org).await;
    assert_eq!(owner(&org, "ed-gh", first).await, "none");
    assert_eq!(owner(&org, "di-gh", long_ago).await, "later Di Eng/Storage");

    for hired_at in [first, org.now] {
        org.person("ed").hired_at = Some(hired_at);
        later(&mut org).await;
        assert_eq!(owner(&org, "ed-gh", first).await, "later Ed Sales");
        assert_eq!(owner(&org, "ed-gh", first - TimeDelta::seconds(1)).await, "none");
    }
}

#[tokio::test]
async fn a_shared_login_is_ambiguous_and_no_third_persons_local_part() {
    let store = MemoryStore::new();
    let mut org = Scenario::small_company(&store);
    (org.person("cy").github, org.person("di").github) = (Some("bo".into()), Some("bo".into()));
    let shared = later(&mut org).await;
    assert_eq!(
        timeline(&org).await.candidates("bo"),
        [org.employee("cy").await.id, org.employee("di").await.id]
    );
    org.person("cy").github = None;
    let mended = later(&mut org).await;

    assert_eq!(owner(&org, "bo", shared).await, "ambiguous");
    assert_eq!(owner(&org, "bo", mended).await, "github Di Eng/Storage");
}

#[tokio::test]
async fn labels_are_unwrapped_and_respelt_but_never_matched_loosely() {
    let store = MemoryStore::new();
    let mut org = Scenario::small_company(&store);
    org.person("ada").email = Some("Ada.Okoro@example.com".into());
    org.person("cy").email = Some("c.y@example.com".into());
    org.person("di").email = Some("c-y@example.org".into());
    org.hire("ed", "eng", None).email = Some("c_y@example.com".into());
    let now = later(&mut org).await;

    let expected = [
        ("Ada <ada.okoro+ci@example.com>", "email Ada Eng"),
        ("7+ADA-gh@users.noreply.github.com", "github Ada Eng"),
        ("ada_okoro", "label Ada Eng"),
        ("ada-okoro-example-com", "label Ada Eng"),
        ("ada-dot-okoro-at-example-dot-com", "label Ada Eng"),
        ("c_y_at_example_com", "ambiguous"),
        ("7+bo@users.noreply.github.com", "none"),
        ("bo@gmail.com", "none"),
        ("@bo", "none"),
        ("Ada Okoro", "none"),
        ("adaokoro", "none"),
    ];
    for (label, expected) in expected {
        assert_eq!(owner(&org, label, now).await, expected, "{label}");
    }
}

#[tokio::test]
async fn a_new_login_does_not_take_the_past_of_a_label_that_is_spelt_alike() {
    let store = MemoryStore::new();
    let mut org = Scenario::small_company(&store);
    org.person("ada").email = Some("ada.okoro@example.com".into());
    let before = later(&mut org).await;
    org.person("di").github = Some("ada-okoro".into());
    org.wait_hours(1);
    let handles = org.sync().await.plan.opened.handles;

    assert_eq!(owner(&org, "ada-okoro", before).await, "label Ada Eng");
    assert!(!handles.iter().find(|span| span.value.handle == "ada-okoro").unwrap().value.reaches_back);
}

#[tokio::test]
async fn a_key_that_was_held_for_less_than_a_second_is_a_former_one() {
    let store = MemoryStore::new();
    let mut org = Scenario::small_company(&store);
    org.sync().await;
    org.person("di").github = None;
    org.sync().await;
    assert_eq!(owner(&org, "di-gh", org.now).await, "former Di Eng/Storage");
}

#[tokio::test]
async fn a_login_entered_in_sql_counts_at_once_and_raises_the_next_revision() {
    let store = MemoryStore::new();
    let mut org = Scenario::small_company(&store);
    org.person("di").github = None;
    later(&mut org).await;
    enter_login(&store, "di", "by-hand");

    assert_eq!(owner(&org, "by-hand", org.now).await, "github Di Eng/Storage");
    assert_eq!([org.sync().await.run.revision, org.sync().await.run.revision], [Some(2); 2]);
}

#[tokio::test]
async fn a_row_deleted_by_hand_keeps_its_past_and_its_id() {
    let store = MemoryStore::new();
    let mut org = Scenario::small_company(&store);
    let before = later(&mut org).await;
    let (di, storage) = (org.employee("di").await.id, org.group("storage").await.id);
    store.edit(|rows, groups| {
        rows.retain(|row| row.id != di);
        groups.retain(|row| row.id != storage);
    });
    org.remove("di");
    org.remove("storage");
    later(&mut org).await;
    org.open("legal", None);
    org.hire("ed", "legal", None);
    later(&mut org).await;

    assert!(org.employee("ed").await.id > di && org.group("legal").await.id > storage);
    assert_eq!(owner(&org, "di-gh", before).await, "github Deleted row 4 Eng/Storage");
}

#[tokio::test]
async fn a_leavers_successor_is_the_nearest_manager_who_is_still_there() {
    let store = MemoryStore::new();
    let mut org = Scenario::small_company(&store);
    let employed = later(&mut org).await;
    org.remove("di");
    let left = later(&mut org).await;
    org.remove("bo");
    later(&mut org).await;

    let (timeline, di) = (timeline(&org).await, org.employee("di").await.id);
    let successors = [Some(employed), Some(left), None].map(|time| timeline.successor(di, time));
    assert_eq!(successors, [None, Some(org.employee("bo").await.id), Some(org.employee("ada").await.id)]);
    assert_eq!(
        [Some(employed), None].map(|time| timeline.left_at(di, time)),
        [None, Some(left - TimeDelta::hours(1))]
    );
}

#[tokio::test]
async fn an_export_is_replayed_only_forwards_and_a_refusal_of_that_is_not_logged() {
    let store = MemoryStore::new();
    let mut org = Scenario::small_company(&store);
    let march = org.now - TimeDelta::days(60);
    org.options.as_of = Some(march);
    assert_eq!(org.sync().await.plan.events[0].event_at, march);
    assert_eq!(timeline(&org).await.began_at(), Some(march));

    for as_of in [march - TimeDelta::seconds(1), org.now + TimeDelta::seconds(1)] {
        org.options.as_of = Some(as_of);
        assert!(matches!(org.try_sync().await, Err(SyncError::InvalidOption { .. })), "{as_of}");
    }
    let runs = store.runs(roster_core::RunFilter::Latest(9)).await.unwrap();
    assert_eq!(Vec::from_iter(runs.iter().map(|run| run.outcome)), [Outcome::Applied]);
}

#[tokio::test]
async fn health_tells_when_a_source_last_said_anything_new() {
    let store = MemoryStore::new();
    let mut org = Scenario::small_company(&store);
    org.sync().await;
    org.wait_hours(24);
    org.person("di").title = Some("Lead".into());
    let changed_at = org.sync().await.plan.now;
    later(&mut org).await;
    assert_eq!(roster_core::health(&store).await.unwrap().sources[0].changed_at, changed_at);
}
