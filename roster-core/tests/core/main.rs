//! The rules, as seen through the public API.

#![allow(clippy::unwrap_used, reason = "a test's helpers fail as the test does")]

mod audit;
mod costs;
mod dates;
mod depth;
mod edits;
mod fills;
mod forgetting;
mod guard;
mod hierarchy;
mod keys;
mod lifecycle;
mod managers;
mod properties;
mod questions;
mod rebuilding;
mod records;
mod reuse;
mod runs;
mod splitting;
mod take_over;
mod timeline;

use roster_core::memory::MemoryStore;
use roster_core::testing::Scenario;
use roster_core::{EventKind, FindingKind, Person, Report, Store, Time, Timeline};

mod memory_store {
    roster_core::store_conformance!(async { (roster_core::memory::MemoryStore::new(), ()) });
    roster_core::books_conformance!(async { (roster_core::memory::MemoryBooks::new(), ()) });
}

/// The ids in each finding of one kind, joined by spaces.
fn found(report: &Report, kind: FindingKind) -> Vec<String> {
    report
        .plan
        .findings
        .iter()
        .filter(|finding| finding.kind == kind)
        .map(|finding| finding.ids.join(" "))
        .collect()
}

fn messages(report: &Report) -> String {
    report.plan.findings.iter().map(|finding| format!("{}: {}\n", finding.kind, finding.message)).collect()
}

fn events(report: &Report) -> Vec<(EventKind, &str)> {
    report.plan.events.iter().map(|event| (event.event_type, event.employee_lark_id.as_str())).collect()
}

async fn said(store: &dyn Store, id: &str) -> Person {
    store
        .people(None)
        .await
        .unwrap()
        .into_iter()
        .find(|person| person.source_person_id.as_str() == id)
        .unwrap()
}

fn enter_login(store: &MemoryStore, id: &str, login: &str) {
    store.edit(|rows, _| {
        rows.iter_mut().find(|row| row.lark_id.as_str() == id).unwrap().github_id = Some(login.into())
    });
}

/// Noon on a day of 2026, such as `05-14`.
fn noon(day: &str) -> Time {
    format!("2026-{day}T12:00:00Z").parse().unwrap()
}

async fn sync_on(org: &mut Scenario<'_>, day: &str) -> Report {
    org.now = noon(day);
    org.sync().await
}

/// As [`owner`] at noon on each of `days`, without the match.
async fn owners<const N: usize>(org: &Scenario<'_>, label: &str, days: [&str; N]) -> [String; N] {
    let mut owners = Vec::new();
    for day in days {
        owners.push(owner(org, label, noon(day)).await.split_once(' ').unwrap_or_default().1.to_owned());
    }
    owners.try_into().unwrap()
}

async fn timeline(org: &Scenario<'_>) -> Timeline {
    Timeline::load(org.store, org.now).await.unwrap()
}

/// The match, the owner's name and their team at `time`, as far as there are any.
async fn owner(org: &Scenario<'_>, label: &str, time: Time) -> String {
    let (timeline, time) = (timeline(org).await, Some(time));
    let answer = timeline.resolve(label, time);
    let name = answer.employee.map(|id| timeline.employee(id, time).unwrap().name);
    let team = answer.group.map(|id| timeline.readable_path(id, time));
    Vec::from_iter([Some(answer.verdict.as_str().to_owned()), name, team].into_iter().flatten()).join(" ")
}
