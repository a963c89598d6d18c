//! What a sync did, for people and as JSON.

use std::collections::HashSet;

use roster_core::{
    Change, Counts, Event, EventKind, Finding, FindingKind, Outcome, Person, Refusal, Report, RowDiff, Run,
    TakeOver,
};
use serde::Serialize;

use super::take_over;
use crate::failure;
use crate::output::{self, Page, count, or_dash};

/// How much of each list is shown.
const FOLD: usize = 10;

pub(super) fn write(page: &mut Page, report: &Report, database: &str) {
    let source = &report.run.source;
    match report.run.outcome {
        Outcome::Applied => {
            write_totals(page, report, &format!("Synced {source} into {database}"));
            report.take_over.iter().for_each(|pairings| take_over::write(page, pairings, false));
            write_news(page, report);
            write_remarks(page, report);
        }
        Outcome::Superseded => page.line(format_args!(
            "Nothing written: a fetch of {source} that began later is already in {database}."
        )),
        // The error gives the guard's reasons, and the findings may show what lies behind them.
        _ => {
            report.take_over.iter().for_each(|pairings| take_over::write(page, pairings, false));
            write_remarks(page, report);
        }
    }
}

pub(super) fn write_totals(page: &mut Page, report: &Report, headline: &str) {
    let Run { counts, people_only, first_import, .. } = report.run;
    let Counts { people, employed, departments, added, changed, hires, leaves, moves, findings, .. } = counts;
    let events = if first_import {
        "first import".to_owned()
    } else {
        format!("{hires} joined, {leaves} left, {moves} moved")
    };
    let mut totals = vec![
        (
            "Source",
            format!(
                "{}, {employed} employed, {}",
                output::people(people),
                count(departments, "department", "departments")
            ),
        ),
        (
            "Rows",
            format!(
                "{added} added, {changed} changed{}",
                if people_only { ", in roster_people" } else { "" }
            ),
        ),
    ];
    totals.extend((!people_only).then_some(("Events", events)));
    let filled = if people_only { filled_rows(report) } else { 0 };
    totals.extend((filled > 0).then(|| ("Filled", format!("{} changed", output::people(filled)))));
    totals.push(("Findings", findings.to_string()));
    page.heading(headline);
    page.table("  ", totals.into_iter().map(|(label, value)| [label.to_owned(), value]));
}

/// The people whose row or attributes a second source changes.
fn filled_rows(Report { plan, .. }: &Report) -> usize {
    let attributes =
        plan.opened.attributes.iter().chain(&plan.amended.attributes).filter(|span| !span.is_inferred);
    let rows = plan.employees.rewritten().map(|row| row.id);
    rows.chain(attributes.map(|span| span.value.employee_id)).collect::<HashSet<_>>().len()
}

fn write_news(page: &mut Page, report: &Report) {
    let Report { plan, run, .. } = report;
    let events = |kind| plan.events.iter().filter(|event| event.event_type == kind).collect::<Vec<_>>();
    let row = |event: &&Event| {
        let group = output::group_or_move(event, report.groups_of_move(event));
        [event.employee_name.clone(), or_dash(&event.employee_email), group]
    };
    if !run.first_import {
        page.section("Joined", &events(EventKind::Hire), FOLD, row);
    }
    page.section("Left", &events(EventKind::Leave), FOLD, row);
    page.section("Moved", &events(EventKind::GroupChange), FOLD, row);

    // These make no event until the grace period ends, but today is when somebody can still put it right.
    let left: HashSet<_> = events(EventKind::Leave).iter().map(|event| &event.employee_lark_id).collect();
    let is_going = |Change { before, after, .. }: &&Change<Person>| {
        before.status.is_employed() && !after.status.is_employed() && !left.contains(&after.source_person_id)
    };
    let going: Vec<_> = plan.people.changed.iter().filter(is_going).map(|change| &change.after).collect();
    let title = if run.people_only { "No longer employed" } else { "Leaving when the grace period ends" };
    page.section(title, &going, FOLD, |person| {
        [or_dash(&person.name), or_dash(&person.email), person.status.to_string()]
    });
}

pub(crate) fn write_findings(page: &mut Page, report: &Report) {
    for findings in report.plan.findings.chunk_by(|a, b| a.kind == b.kind) {
        page.section(format_args!("Finding: {}", findings[0].kind), findings, FOLD, |finding| {
            [finding.message.clone()]
        });
        page.table("  ", remedy(findings[0].kind).map(|remedy| [remedy.to_owned()]));
    }
}

fn remedy(kind: FindingKind) -> Option<&'static str> {
    match kind {
        FindingKind::ReusedId => Some("If it is one person after all, run `roster merge WHO WHO`."),
        FindingKind::DoubtfulName => Some("If they are two people, run `roster split WHO --from DATE`."),
        FindingKind::DoubtfulLink => {
            Some("To say whose a login is, run `roster override set WHO github LOGIN`.")
        }
        FindingKind::ClashingId => {
            Some("If only the spelling of an id has changed, sync once with --take-over.")
        }
        _ => None,
    }
}

pub(super) fn write_remarks(page: &mut Page, report: &Report) {
    write_findings(page, report);
    if !report.notes.is_empty() {
        page.heading("Notes");
        page.table("  ", report.notes.iter().map(|note| [note.clone()]));
    }
}

#[derive(Serialize)]
pub(crate) struct Json<'a> {
    outcome: String,
    dry_run: bool,
    source: &'a str,
    people_only: bool,
    first_import: bool,
    revision: Option<i64>,
    counts: Counts,
    refusal: Option<&'a Refusal>,
    changes: Vec<RowDiff>,
    events: &'a [Event],
    findings: &'a [Finding],
    notes: &'a [String],
    #[serde(skip_serializing_if = "Option::is_none")]
    take_over: Option<&'a TakeOver>,
}

impl<'a> Json<'a> {
    pub(crate) fn new(report: &'a Report, refusal: Option<&'a Refusal>, dry_run: bool) -> Self {
        let Report { run, plan, notes, .. } = report;
        Self {
            outcome: if dry_run && run.outcome == Outcome::Applied {
                "previewed".into()
            } else {
                run.outcome.to_string()
            },
            dry_run,
            source: &run.source,
            people_only: run.people_only,
            first_import: run.first_import,
            revision: run.revision,
            counts: run.counts,
            refusal,
            changes: report.diff(),
            events: &plan.events,
            findings: &plan.findings,
            notes,
            take_over: report.take_over.as_ref(),
        }
    }
}

#[derive(Serialize)]
pub(super) struct Failure {
    outcome: Outcome,
    error: String,
}

impl Failure {
    pub(super) fn new(error: &anyhow::Error) -> Self {
        Self { outcome: Outcome::Failed, error: failure::explain(error) }
    }
}
