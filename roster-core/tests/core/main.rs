//! The rules, as seen through the public API.

#![allow(clippy::unwrap_used, reason = "a test's helpers fail as the test does")]

mod audit;
mod costs;
mod depth;
mod guard;
mod hierarchy;
mod keys;
mod lifecycle;
mod managers;
mod notices;
mod properties;
mod questions;
mod records;
mod runs;

use roster_core::{EventKind, FindingKind, Person, Report, Store};

mod memory_store {
    roster_core::store_conformance!(async { (roster_core::memory::MemoryStore::new(), ()) });
    roster_core::ledger_conformance!(async { (roster_core::memory::MemoryStore::new(), ()) });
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
