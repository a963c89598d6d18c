//! Joining, moving, leaving and coming back.

use std::time::Duration;

use roster_core::EventKind::{GroupChange, Hire, Leave};
use roster_core::memory::MemoryStore;
use roster_core::testing::Scenario;
use roster_core::{Employee, EmployeeId, Status};

use crate::events;

#[tokio::test]
async fn somebody_leaves_once_the_grace_period_is_over_and_keeps_every_value() {
    let store = MemoryStore::new();
    let mut org = Scenario::small_company(&store);
    org.sync().await;
    let mut expected = org.employee("di").await;
    org.remove("di");
    org.remove("sales");

    org.wait_hours(48);
    assert_eq!(events(&org.sync().await), []);
    assert!(org.group("sales").await.is_active);
    org.wait_hours(1);
    assert_eq!(events(&org.sync().await), [(Leave, "di")]);
    (expected.is_active, expected.updated_at) = (false, org.now);
    assert_eq!(org.employee("di").await, expected);
    assert!(!org.group("sales").await.is_active);
    assert!(org.sync().await.plan.is_empty());
}

#[tokio::test]
async fn a_reported_termination_gets_the_same_grace() {
    let store = MemoryStore::new();
    let mut org = Scenario::small_company(&store);
    org.options.grace = Duration::from_hours(2);
    org.sync().await;
    (org.person("di").status, org.person("di").email) = (Status::Terminated, None);
    org.wait_hours(2);
    assert_eq!(events(&org.sync().await), []);
    org.wait_hours(1);
    assert_eq!(events(&org.sync().await), [(Leave, "di")]);
    assert_eq!(org.employee("di").await.email.as_deref(), Some("di@example.com"));
}

#[tokio::test]
async fn a_return_is_a_hire_only_after_a_leave() {
    let store = MemoryStore::new();
    let mut org = Scenario::small_company(&store);
    org.sync().await;
    for (hours_away, expected) in [(24, vec![]), (72, vec![(Hire, "di")])] {
        org.remove("di");
        org.wait_hours(hours_away);
        org.sync().await;
        org.hire("di", if hours_away == 24 { "storage" } else { "sales" }, None);
        assert_eq!(events(&org.sync().await), expected);
    }
    assert_eq!(org.employee("di").await.id, EmployeeId(4));
}

#[tokio::test]
async fn a_row_inserted_by_hand_never_leaves_and_new_ids_follow_it() {
    let store = MemoryStore::new();
    let mut bot = Employee::default();
    (bot.id, bot.lark_id, bot.name, bot.is_active) = (EmployeeId(700), "bot".into(), "CI".into(), true);
    store.edit(|rows, _| rows.push(bot.clone()));
    let mut org = Scenario::small_company(&store);
    org.sync().await;
    org.wait_hours(999);
    org.sync().await;
    assert_eq!(org.employee("bot").await, bot);
    assert_eq!(org.employee("ada").await.id, EmployeeId(701));
}

#[tokio::test]
async fn hires_and_moves_come_before_leaves_and_describe_the_person() {
    let store = MemoryStore::new();
    let mut org = Scenario::small_company(&store);
    org.sync().await;
    org.wait_hours(72);
    org.remove("cy");
    org.hire("ed", "storage", Some("bo")).email = Some("cy@example.com".into());
    org.person("di").department_id = Some("sales".into());
    org.person("ada").department_id = None;
    org.department("storage").name = Some("Data".into());

    let report = org.sync().await;
    assert_eq!(events(&report), [(GroupChange, "ada"), (GroupChange, "di"), (Hire, "ed"), (Leave, "cy")]);
    let (moved, left) = (&report.plan.events[1], &report.plan.events[3]);
    assert_eq!(
        (moved.previous_group_name.as_deref(), moved.group_name.as_deref()),
        (Some("Storage"), Some("Sales"))
    );
    assert_eq!(moved.previous_group_path, org.group("storage").await.path);
    assert_eq!(
        (left.employee_email.as_deref(), left.manager_name.as_deref()),
        (Some("cy@example.com"), Some("Bo"))
    );
    assert_eq!((left.event_at, &left.previous_group_name), (org.now, &None));
}

#[tokio::test]
async fn a_rename_a_new_parent_or_a_new_manager_is_no_event() {
    let store = MemoryStore::new();
    let mut org = Scenario::small_company(&store);
    org.sync().await;
    (org.department("storage").name, org.department("storage").parent_id) = (Some("Data".into()), None);
    org.person("di").manager_id = Some("ada".into());
    let report = org.sync().await;
    assert_eq!((events(&report), report.run.counts.changed), (vec![], 4));
}

#[tokio::test]
async fn with_no_grace_somebody_leaves_at_once() {
    let store = MemoryStore::new();
    let mut org = Scenario::small_company(&store);
    org.options.grace = Duration::ZERO;
    org.sync().await;
    org.remove("di");
    assert_eq!(events(&org.sync().await), [(Leave, "di")]);
}
