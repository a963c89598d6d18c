//! A plan as statements, in an order that no unique key objects to.

use std::collections::HashMap;

use diesel::{ExpressionMethods, QueryDsl, update};
use roster_core::ledger::Log;
use roster_core::{Change, Changes, Employee, Event, FieldChange, Group, Person, Plan, Run, StoreError};

use super::rename::{self, stand_in};
use crate::records::{Numbered, Record, SpanRecord, each_span_table};
use crate::schema::{roster_employees as employees, roster_groups as groups, roster_sync_runs as runs};
use crate::store::{Read, Transaction};
use crate::{Dialect, Statement, Statements};

/// SQLite takes 32,766 values in one statement.
const IDS_PER_STATEMENT: usize = 30_000;

/// The highest id in each of the ledger's tables that gets new spans.
type HighestIds = HashMap<&'static str, i64>;

pub(super) async fn write(
    transaction: &mut Transaction<'_>,
    plan: &Plan,
    run: Option<&Run>,
    dialect: &Dialect,
) -> Result<(), StoreError> {
    // TiDB's `AUTO_INCREMENT` does not rise across its nodes, and the order of spans matters.
    let mut highest = Read::new(dialect.syntax);
    each_span_table!(ask_highest_id(&mut highest, plan));
    let highest = transaction.read(&highest).await?;

    // The run goes first, so that a stale plan fails on its sequence before any work is done.
    let rows = [
        dialect.insert::<Run>(run),
        change(&plan.employees, park_employee, dialect),
        change(&plan.groups, park_group, dialect),
        confirm(plan, dialect),
        rename::people(&plan.people.changed, dialect.syntax),
        dialect.overwrite::<Person>(plan.people.rewritten()),
        dialect.insert::<Person>(&plan.people.added),
        dialect.insert::<FieldChange>(&plan.history),
        dialect.insert::<Event>(&plan.events),
        redact(&plan.redacted, dialect),
    ];
    let spans = each_span_table!(write_spans(plan, &highest, dialect));
    let statements: Statements<'_> = Box::new(rows.into_iter().chain(spans).flatten());
    transaction.execute(statements).await
}

/// Unique keys are checked row by row, so every value that a row gives up is first parked out of the way.
fn change<'a, R: Record + Sync>(
    changes: &'a Changes<R>,
    park: fn(usize, &Change<R>) -> Option<R>,
    dialect: &'a Dialect,
) -> Statements<'a> {
    let parked = changes.changed.iter().enumerate().filter_map(move |(number, change)| park(number, change));
    let rewritten = changes.changed.iter().map(|change| &change.after);
    let updates = dialect.overwrite::<R>(parked).chain(dialect.overwrite::<R>(rewritten));
    Box::new(updates.chain(dialect.insert::<R>(&changes.added)))
}

fn park_employee(number: usize, Change { before, after, .. }: &Change<Employee>) -> Option<Employee> {
    let gives_up = |old: &Option<String>, new| old.is_some() && old != new;
    let keys = gives_up(&before.email, &after.email) || gives_up(&before.github_id, &after.github_id);
    (keys || before.lark_id != after.lark_id).then(|| {
        let mut parked = before.clone();
        (parked.lark_id, parked.email, parked.github_id) = (stand_in(number).into(), None, None);
        parked
    })
}

fn park_group(number: usize, Change { before, after, .. }: &Change<Group>) -> Option<Group> {
    (before.lark_group_id != after.lark_group_id).then(|| {
        let mut parked = before.clone();
        parked.lark_group_id = stand_in(number).into();
        parked
    })
}

/// Sets the clock columns of the rows that were seen and did not change.
fn confirm<'a>(plan: &'a Plan, &Dialect { syntax, .. }: &Dialect) -> Statements<'a> {
    let now = plan.now.naive_utc();
    let people = plan.confirmed_employees.chunks(IDS_PER_STATEMENT).map(move |ids| {
        let seen = employees::table.filter(employees::id.eq_any(ids.iter().map(|id| id.0)));
        Statement::new(
            &update(seen).set((employees::last_seen_at.eq(now), employees::updated_at.eq(now))),
            syntax,
        )
    });
    let teams = plan.confirmed_groups.chunks(IDS_PER_STATEMENT).map(move |ids| {
        let seen = groups::table.filter(groups::id.eq_any(ids.iter().map(|id| id.0)));
        Statement::new(&update(seen).set((groups::last_seen_at.eq(now), groups::updated_at.eq(now))), syntax)
    });
    Box::new(people.chain(teams))
}

fn redact<'a>(log: &'a Log, dialect: &'a Dialect) -> Statements<'a> {
    fn numbered<R: Clone>((id, row): &(i64, R)) -> Numbered<R> {
        Numbered { id: *id, row: row.clone() }
    }
    let history = dialect.overwrite::<Numbered<FieldChange>>(log.history.iter().map(numbered));
    let events = dialect.overwrite::<Numbered<Event>>(log.events.iter().map(numbered));
    let errors = log.errors.iter().map(|(id, error)| {
        Statement::new(&update(runs::table.find(id)).set(runs::error.eq(error)), dialect.syntax)
    });
    Box::new(history.chain(events).chain(errors))
}

fn ask_highest_id<S: SpanRecord>(read: &mut Read<HighestIds>, plan: &Plan) {
    if !S::list(&plan.opened).is_empty() {
        read.statement(S::select_highest_id(read.syntax), |highest, row| {
            highest.extend(row.first().and_then(|id| id.integer()).map(|id| (S::SHAPE.table, id)));
            Ok(())
        });
    }
}

fn write_spans<'a, S: SpanRecord>(
    plan: &'a Plan,
    highest: &HighestIds,
    dialect: &'a Dialect,
) -> Statements<'a> {
    let ids = highest.get(S::SHAPE.table).map_or(1, |id| id.saturating_add(1))..=i64::MAX;
    let opened = S::list(&plan.opened).iter().zip(ids).map(|(span, id)| span.with_id(id));
    Box::new(dialect.overwrite::<S>(S::list(&plan.amended)).chain(dialect.insert::<S>(opened)))
}
