//! The cases for the rows, the people and the logs.

use chrono::{NaiveDate, TimeDelta};

use crate::testing::{Scenario, generated_company};
use crate::{
    Employee, EventFilter, EventKind, Outcome, Person, PersonRecord, Report, Roster, Run, RunFilter, Status,
    Store, StoreError,
};

/// Every column survives the round trip, at its full width and with awkward text.
pub async fn every_value_comes_back_as_it_was_written(store: &dyn Store) {
    let mut org = Scenario::small_company(store);
    org.now += TimeDelta::microseconds(700_001);
    fill(org.hire("𠮷'; --", "storage", Some("bo")), "😀");
    let Report { run, plan, .. } = org.sync().await;

    assert_eq!(org.roster().await, Roster::new(plan.employees.added, plan.groups.added));
    assert_eq!(people(store, None).await, plan.people.added);
    assert_eq!(store.events(EventFilter::During(plan.now..org.now)).await.expect("events"), plan.events);
    assert_eq!(runs(store, RunFilter::Latest(9)).await, [run]);
}

/// A change reaches every column, whether to another value or to NULL.
pub async fn a_changed_row_is_overwritten_and_keeps_its_id(store: &dyn Store) {
    let mut org = Scenario::small_company(store);
    org.sync().await;
    let id = org.employee("di").await.id;

    fill(org.person("di"), "新");
    (org.person("di").manager_id, org.person("di").department_id) =
        (Some("ada".into()), Some("sales".into()));
    let storage = org.department("storage");
    (storage.name, storage.parent_id, storage.manager_id) = (Some("Data".into()), None, None);
    assert_rewritten(&mut org).await;

    *org.person("di") = PersonRecord::new("di", "Di", Status::Active);
    org.remove("sales");
    org.remove("cy");
    assert_rewritten(&mut org).await;
    assert_eq!(org.employee("di").await.id, id);
}

/// A confirmed row gets `last_seen_at` and `updated_at`, and a row that was not seen gets neither.
pub async fn an_unchanged_row_gets_only_a_new_clock(store: &dyn Store) {
    let mut org = Scenario::small_company(store);
    org.sync().await;
    let (cy, di, sales) = (org.employee("cy").await, org.employee("di").await, org.group("sales").await);

    org.remove("di");
    org.remove("sales");
    org.wait_hours(24);
    org.sync().await;
    assert_eq!(org.employee("cy").await, Employee { last_seen_at: Some(org.now), updated_at: org.now, ..cy });
    let eng = org.group("eng").await;
    assert_eq!((eng.last_seen_at, eng.updated_at), (Some(org.now), org.now));
    assert_eq!((org.employee("di").await, org.group("sales").await), (di, sales));
}

/// No order of writing whole rows gets a swap past a unique key.
pub async fn two_people_swap_keys(store: &dyn Store) {
    let mut org = Scenario::small_company(store);
    org.sync().await;
    for (id, other) in [("cy", "di"), ("di", "cy")] {
        org.person(id).email = Some(format!("{other}@example.com"));
        org.person(id).github = Some(format!("{other}-gh"));
    }
    org.sync().await;
    let cy = org.employee("cy").await;
    assert_eq!((cy.email.as_deref(), cy.github_id.as_deref()), (Some("di@example.com"), Some("di-gh")));
}

/// An upsert would overwrite the leaver here, and give the newcomer no row.
pub async fn a_newcomer_takes_a_leavers_keys(store: &dyn Store) {
    let mut org = Scenario::small_company(store);
    org.sync().await;
    org.remove("di");
    let ed = org.hire("ed", "storage", None);
    (ed.email, ed.github) = (Some("DÍ@example.com".into()), Some("DI-GH".into()));
    org.sync().await;

    let (di, ed) = (org.employee("di").await, org.employee("ed").await);
    assert_eq!((di.name.as_str(), di.email, di.github_id), ("Di", None, None));
    assert_eq!(ed.email.as_deref(), Some("DÍ@example.com"));
}

/// A plan made before another sync landed is refused, even if it breaks no key of the roster.
pub async fn a_stale_plan_is_a_conflict(store: &dyn Store) {
    let mut org = Scenario::small_company(store);
    org.sync().await;
    org.person("di").department_id = Some("sales".into());
    let stale = preview(&org).await;
    org.sync().await;

    let result = store.apply(&stale.plan, &stale.run).await;
    assert!(matches!(result, Err(StoreError::Conflict(_))), "{result:?}");
    assert_eq!(kinds_of_event(store, "di").await, [EventKind::Hire, EventKind::GroupChange]);
}

/// A plan that breaks a unique key part of the way through changes no table.
pub async fn a_failed_write_leaves_nothing_behind(store: &dyn Store) {
    let mut org = Scenario::small_company(store);
    org.sync().await;
    let before = (org.roster().await, people(store, None).await, runs(store, RunFilter::Latest(9)).await);

    org.person("di").email = None;
    org.open("legal", None);
    org.hire("ed", "legal", None);
    let mut broken = preview(&org).await;
    broken.plan.employees.added[0].email = Some("ADA@example.com".into());

    let result = store.apply(&broken.plan, &broken.run).await;
    assert!(matches!(result, Err(StoreError::Conflict(_))), "{result:?}");
    assert_eq!(
        (org.roster().await, people(store, None).await, runs(store, RunFilter::Latest(9)).await),
        before
    );
    assert_eq!(kinds_of_event(store, "ed").await, []);
}

/// One id in two sources is two rows, and a change to one leaves the other alone.
pub async fn sources_keep_their_people_apart(store: &dyn Store) {
    let mut org = Scenario::small_company(store);
    org.sync().await;
    let driving = people(store, None).await;

    (org.options.name, org.options.people_only) = (Some("hr".into()), true);
    org.sync().await;
    org.person("di").status = Status::Terminated;
    org.sync().await;
    assert_eq!(people(store, Some("memory")).await, driving);
    assert_eq!(people(store, Some("hr")).await[3].status, Status::Terminated);
    assert_eq!(people(store, None).await.len(), 8);
    assert_eq!(store.history("memory", &"di".into()).await.expect("history").len(), 1);
}

/// A period includes its start and not its end, and the oldest comes first.
pub async fn events_and_history_are_filtered_and_ordered(store: &dyn Store) {
    let mut org = Scenario::small_company(store);
    let first = org.sync().await.plan;
    org.wait_hours(1);
    org.person("di").department_id = Some("sales".into());
    let second = org.sync().await.plan;

    let during = async |period| store.events(EventFilter::During(period)).await.expect("events");
    assert_eq!(during(first.now..second.now).await, first.events);
    assert_eq!(during(second.now..second.now + TimeDelta::seconds(1)).await, second.events);
    assert_eq!(kinds_of_event(store, "di").await, [EventKind::Hire, EventKind::GroupChange]);
    assert_eq!(
        store.history("memory", &"di".into()).await.expect("history"),
        [&first.history[3..], &second.history].concat()
    );
}

/// Each filter gives its runs, the latest start first.
pub async fn runs_are_filtered_and_ordered(store: &dyn Store) {
    let mut org = Scenario::small_company(store);
    let import = org.sync().await.run;
    org.now += TimeDelta::milliseconds(500);
    let repeat = org.sync().await.run;
    org.wait_hours(1);
    (org.options.name, org.options.people_only) = (Some("hr".into()), true);
    let beside = org.sync().await.run;
    org.wait_hours(1);
    let (outcome, error) = (Outcome::Failed, Some("无法连接".into()));
    let failed =
        Run { started_at: org.now, outcome, error, sequence: None, revision: None, ..beside.clone() };
    store.record(&failed).await.expect("a logged run");

    assert_eq!(runs(store, RunFilter::FirstImport).await, [import]);
    assert_eq!(runs(store, RunFilter::LastApplied).await, [beside.clone(), repeat.clone()]);
    assert_eq!(runs(store, RunFilter::Latest(3)).await, [failed, beside, repeat]);
}

/// Inserts, overwrites and released keys all span several batches.
pub async fn more_rows_than_one_statement_holds_are_written(store: &dyn Store) {
    let mut org = Scenario::new(store);
    org.source = generated_company(1201, 6);
    org.sync().await;
    for (number, person) in org.source.people.iter_mut().enumerate() {
        person.email = Some(format!("p{}@example.com", (number + 1) % 1201));
    }
    org.options.force = true;
    assert_rewritten(&mut org).await;
    assert_eq!(org.employee("p1200").await.email.as_deref(), Some("p0@example.com"));
}

/// Gives every field a value, and each text the full width of its column.
fn fill(person: &mut PersonRecord, character: &str) {
    let text = |start: &str, width: usize| Some(format!("{start}{}", character.repeat(width - start.len())));
    *person = PersonRecord {
        name: text("\"name\" \\ ", 255),
        en_name: text("en", 255),
        email: text("mail@", 255),
        github: Some("g".repeat(39)),
        employee_no: text("007", 64),
        title: text("title", 255),
        employment_type: text("type", 255),
        location: text("place", 255),
        hired_at: "1969-12-31T23:59:58.7Z".parse().ok(),
        termination_date: NaiveDate::from_ymd_opt(9999, 12, 31),
        weekly_hours: Some("38.33".into()),
        status: Status::OnLeave,
        raw_status: text("raw", 255),
        version: "2026-04-01T10:11:12.9Z".parse().ok(),
        ..person.clone()
    };
}

/// Syncs three days later, and holds the store to every row that the plan changed.
async fn assert_rewritten(org: &mut Scenario<'_>) {
    org.wait_hours(72);
    let plan = org.sync().await.plan;
    assert!(!plan.employees.changed.is_empty(), "the case has to change something");
    let (roster, people) = (org.roster().await, people(org.store, None).await);
    for expected in plan.employees.rewritten() {
        assert_eq!(roster.employee(expected.id), Some(expected));
    }
    for expected in plan.groups.rewritten() {
        assert_eq!(roster.group(expected.id), Some(expected));
    }
    for expected in plan.people.rewritten() {
        assert_eq!(
            people.iter().find(|person| person.source_person_id == expected.source_person_id),
            Some(expected)
        );
    }
}

async fn preview(org: &Scenario<'_>) -> Report {
    crate::preview(&org.source, org.store, &org.options, || org.now).await.expect("a preview")
}

async fn people(store: &dyn Store, source: Option<&str>) -> Vec<Person> {
    let mut people = store.people(source).await.expect("people");
    people.sort_by_key(|person| (person.source.clone(), person.source_person_id.clone()));
    people
}

async fn runs(store: &dyn Store, filter: RunFilter) -> Vec<Run> {
    store.runs(filter).await.expect("runs")
}

async fn kinds_of_event(store: &dyn Store, id: &str) -> Vec<EventKind> {
    let events = store.events(EventFilter::About(id.into())).await.expect("events");
    events.iter().map(|event| event.event_type).collect()
}
