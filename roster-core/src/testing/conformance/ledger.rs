//! The cases for spans and edits. The plans are written out, so that they hold more than any one sync would.

use chrono::TimeDelta;

use super::spans::{every_kind, moment};
use crate::model::ledger::{Extent, Log, OPEN, Span, Spans};
use crate::testing::{Scenario, generated_company};
use crate::{Change, Changes, Employee, Plan, Run, RunFilter, Status, Store, StoreError};

/// Every column of every table survives the round trip, at its full width and with awkward text.
pub async fn every_span_comes_back_as_it_was_written(store: &dyn Store) {
    assert_eq!(spans(store, Extent::All).await, Spans::default());
    let mut expected = Spans::default();
    for character in ['😀', '\'', '\\', '?'] {
        open(store, every_kind(Some(character), 0), &mut expected).await;
    }
    open(store, every_kind(None, 0), &mut expected).await;
    assert_eq!(spans(store, Extent::All).await, expected);
}

/// An amendment reaches every column, whether to another value or to NULL, and no other span.
pub async fn an_amended_span_is_overwritten_and_keeps_its_id(store: &dyn Store) {
    let mut expected = Spans::default();
    for _ in 0..3 {
        open(store, every_kind(Some('a'), 0), &mut expected).await;
    }
    for character in [None, Some('新')] {
        let amended = every_kind(character, 2);
        expected.write(Spans::default(), amended.clone());
        apply(store, Plan { amended, ..Plan::default() }).await.expect("a write");
        assert_eq!(spans(store, Extent::All).await, expected);
    }
}

/// The open extents leave out what has ended, and each extent has only its own tables.
pub async fn each_extent_gives_its_spans(store: &dyn Store) {
    let mut all = Spans::default();
    for character in [Some('a'), None, Some('b')] {
        open(store, every_kind(character, 0), &mut all).await;
    }
    let mut open = every_kind(None, 2);
    let handles = std::mem::take(&mut open.handles);
    assert_eq!(spans(store, Extent::Since(OPEN)).await, open);
    assert_eq!(spans(store, Extent::HandlesSince(OPEN)).await, Spans { handles, ..Spans::default() });
    assert_eq!(spans(store, Extent::Sources).await, Spans { sources: all.sources, ..Spans::default() });
}

/// A question reads the few people who are leaving, and the rest only to tell which values are filled.
pub async fn each_extent_gives_its_people(store: &dyn Store) {
    let mut org = Scenario::small_company(store);
    org.hire("gone", "eng", None).status = Status::Terminated;
    org.sync().await;
    org.wait_hours(1);
    org.person("di").status = Status::Terminated;
    org.sync().await;
    let people = async |extent| {
        let people = store.load(extent).await.expect("contents").people;
        Vec::from_iter(people.into_iter().map(|person| person.source_person_id.to_string()))
    };
    assert_eq!([people(Extent::Today).await, people(Extent::Timeline).await], [["di"]; 2]);

    (org.options.name, org.options.fill) = (Some("logins".into()), Some(vec!["github".into()]));
    org.sync().await;
    assert_eq!(people(Extent::Today).await, ["di"; 2]);
    assert_eq!(people(Extent::Timeline).await.len(), people(Extent::All).await.len());
}

/// The numbers go on across batches and across plans, and each table has its own.
pub async fn spans_are_numbered_in_order_on_from_the_highest(store: &dyn Store) {
    let mut expected = Spans::default();
    let handle = every_kind(None, 0).handles.remove(0);
    let handles =
        (0..4501).map(|seconds| Span { began_at: moment() - TimeDelta::seconds(seconds), ..handle.clone() });
    open(store, Spans { handles: handles.collect(), ..Spans::default() }, &mut expected).await;
    open(store, every_kind(None, 0), &mut expected).await;
    assert_eq!((expected.handles[4501].id, expected.groups[0].id), (4502, 1));
    assert_eq!(spans(store, Extent::All).await, expected);
}

/// The spans are in the same transaction as the rows.
pub async fn a_failed_write_leaves_no_span_behind(store: &dyn Store) {
    let org = Scenario::small_company(store);
    org.sync().await;
    apply(store, Plan { opened: every_kind(None, 0), ..Plan::default() }).await.expect("a write");
    let before = spans(store, Extent::All).await;

    let (opened, amended) = (every_kind(None, 0), every_kind(Some('a'), 1));
    let employees = Changes { added: vec![org.employee("di").await], changed: vec![] };
    let result = apply(store, Plan { opened, amended, employees, ..Plan::default() }).await;
    assert!(matches!(result, Err(StoreError::Conflict(_))), "{result:?}");
    assert_eq!(spans(store, Extent::All).await, before);
}

/// Each row takes the next one's id, in another case, and one of them gives its id up to a new row.
pub async fn source_ids_can_pass_between_rows(store: &dyn Store) {
    let org = Scenario::small_company(store);
    org.sync().await;
    let (roster, people) = (org.roster().await, store.people(None).await.expect("people"));
    let mut plan = Plan {
        employees: rotate(roster.employees(), |row, next| row.lark_id = upper(&next.lark_id)),
        groups: rotate(roster.groups(), |row, next| row.lark_group_id = upper(&next.lark_group_id)),
        people: rotate(&people, |row, next| row.source_person_id = upper(&next.source_person_id)),
        ..Plan::default()
    };
    let lark_id = std::mem::replace(&mut plan.employees.changed[0].after.lark_id, "new".into());
    let (id, created_at, updated_at) = (crate::EmployeeId(99), org.now, org.now);
    plan.employees.added.push(Employee { id, lark_id, created_at, updated_at, ..Employee::default() });
    apply(store, plan.clone()).await.expect("a write");

    let (roster, people) = (org.roster().await, store.people(None).await.expect("people"));
    assert!(roster.employees().iter().eq(plan.employees.rewritten().chain(&plan.employees.added)));
    assert!(roster.groups().iter().eq(plan.groups.rewritten()));
    assert!(people.len() == 4 && plan.people.rewritten().all(|row| people.contains(row)), "{people:?}");
}

/// Freshness alarms read `updated_at`, so the database's own clock must not move it.
pub async fn an_edit_leaves_the_clock_columns_alone(store: &dyn Store) {
    let org = Scenario::small_company(store);
    org.sync().await;
    let before = org.roster().await;
    let plan = Plan {
        now: org.now + TimeDelta::days(1),
        employees: rotate(before.employees(), |row, next| row.email.clone_from(&next.email)),
        groups: rotate(before.groups(), |row, next| row.name.clone_from(&next.name)),
        ..Plan::default()
    };
    apply(store, plan.clone()).await.expect("a write");

    let after = org.roster().await;
    assert!(after.employees().iter().eq(plan.employees.rewritten()), "{after:?}");
    assert!(after.groups().iter().eq(plan.groups.rewritten()), "{after:?}");
}

/// Ids follow the order of writing, also across batches, and a redaction changes only the rows that it names.
pub async fn the_log_is_read_and_redacted_by_id(store: &dyn Store) {
    let mut org = Scenario::new(store);
    org.source = generated_company(2101, 6);
    let import = org.sync().await.plan;
    for error in ["first", "second"] {
        store.record(&Run::failed("memory", false, org.now, org.now, error)).await.expect("a logged run");
    }
    let mut log = store.log().await.expect("the log");
    assert!(log.history.iter().map(|(_, change)| change).eq(&import.history));
    assert!(log.events.iter().map(|(_, event)| event).eq(&import.events));
    assert!(log.errors.iter().map(|(_, error)| error).eq(["first", "second"]));
    assert_eq!(store.events_after(log.events[0].0, 2).await.expect("events"), log.events[1..3]);

    let (change, event) = (&mut log.history[1].1, &mut log.events[1].1);
    (change.source_person_id, change.new_value) = ("gone".into(), None);
    (event.employee_lark_id, event.employee_email, event.manager_name) = ("gone".into(), None, None);
    log.errors[1].1 = "gone".into();
    let Log { history, events, errors } = &log;
    let redacted =
        Log { history: history[1..2].into(), events: events[1..2].into(), errors: errors[1..].into() };
    apply(store, Plan { redacted, ..Plan::default() }).await.expect("a write");
    assert_eq!(store.log().await.expect("the log"), log);
}

/// Changes each row by the next, and the last by the first.
fn rotate<T: Clone>(rows: &[T], change: impl Fn(&mut T, &T)) -> Changes<T> {
    let changed = rows.iter().zip(rows.iter().cycle().skip(1)).map(|(before, next)| {
        let mut after = before.clone();
        change(&mut after, next);
        Change { before: before.clone(), after }
    });
    Changes { added: Vec::new(), changed: changed.collect() }
}

fn upper<T: ToString + From<String>>(id: &T) -> T {
    id.to_string().to_uppercase().into()
}

/// Opens these spans in the store, and in what is expected of it.
async fn open(store: &dyn Store, opened: Spans, expected: &mut Spans) {
    expected.write(opened.clone(), Spans::default());
    apply(store, Plan { opened, ..Plan::default() }).await.expect("a write");
}

async fn apply(store: &dyn Store, plan: Plan) -> Result<(), StoreError> {
    let last = store.runs(RunFilter::LastApplied).await?.iter().filter_map(|run| run.sequence).max();
    let run = Run::ended(crate::Outcome::Applied, "edit", true, moment(), moment());
    store.apply(&plan, &Run { sequence: Some(last.unwrap_or_default() + 1), ..run }).await
}

async fn spans(store: &dyn Store, extent: Extent) -> Spans {
    store.load(extent).await.expect("spans").spans
}
