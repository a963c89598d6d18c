//! A plan as statements, in an order that no unique key objects to.

use std::iter;

use roster_core::ledger::Spans;
use roster_core::{Change, Changes, Plan, Run, Time};

use crate::cell::Stored;
use crate::table::Table;
use crate::tables::{EMPLOYEES, ERRORS, EVENTS, GROUPS, HISTORY, LEDGER, PEOPLE, RUNS};
use crate::{Cell, Dialect, Statement, Steps};

/// This many of the widest rows fit well inside 4 MiB, the smallest `max_allowed_packet` in common use.
const ROWS_PER_INSERT: usize = 100;

/// A step is in memory all at once, and can cost a round trip.
const ROWS_PER_STEP: usize = 2000;

const IDS_PER_STATEMENT: usize = 30_000;

/// MySQL sets this column from its own clock, unless an update names it.
const UPDATED_AT: &str = "updated_at";

/// Columns, each with a value.
type Cells = Vec<(&'static str, Cell)>;

/// The writes of one transaction. `last` has the highest span of each table.
pub(crate) fn of_plan<'a>(plan: &'a Plan, run: &'a Run, last: &Spans, dialect: &Dialect) -> Steps<'a> {
    // The run goes first, so that a stale plan fails on its sequence before any work is done.
    let steps = [
        of_run(run),
        change(&EMPLOYEES, &plan.employees),
        confirm(EMPLOYEES.name, &plan.confirmed_employees, plan.now),
        change(&GROUPS, &plan.groups),
        confirm(GROUPS.name, &plan.confirmed_groups, plan.now),
        change(&PEOPLE, &plan.people),
        append(&HISTORY, &plan.history),
        append(&EVENTS, &plan.events),
        redact(&HISTORY, &plan.redacted.history),
        redact(&EVENTS, &plan.redacted.events),
        redact(&ERRORS, &plan.redacted.errors),
    ];
    let spans = Vec::from_iter(LEDGER.iter().map(|table| table.writes(plan, last, dialect)));
    Box::new(steps.into_iter().chain(spans).flatten())
}

pub(crate) fn of_run(run: &Run) -> Steps<'_> {
    append(&RUNS, std::slice::from_ref(run))
}

/// Unique keys are checked row by row, so every value that a row gives up is first parked out of the way.
/// None of these rows is written by an upsert, which could land on whoever holds one of its keys.
fn change<'a, R: Sync>(table: &'static Table<R>, changes: &'a Changes<R>) -> Steps<'a> {
    let numbered = || changes.changed.iter().enumerate();
    let parking = numbered().filter_map(move |(number, change)| {
        let before: Cells = table.cells(&change.before).collect();
        let parked = parked(table, number, change);
        (parked != before).then(|| transition(table, before, parked))?
    });
    let rewriting = numbered().filter_map(move |(number, change)| {
        transition(table, parked(table, number, change), table.cells(&change.after).collect())
    });
    let updates = batches(parking, ROWS_PER_STEP).chain(batches(rewriting, ROWS_PER_STEP));
    Box::new(updates.chain(append(table, &changes.added)))
}

/// The stored row, with a stand-in for each unique value that it gives up. No real one begins with a space.
fn parked<R>(table: &Table<R>, number: usize, change: &Change<R>) -> Cells {
    let park = |(name, before): (&'static str, Cell), after| match before {
        Cell::Text(_) if table.unique.contains(&name) && before != after => {
            (name, Cell::Text(format!(" {number}")))
        }
        _ => (name, before),
    };
    let pairs = table.cells(&change.before).zip(table.cells(&change.after));
    pairs.map(|(before, (_, after))| park(before, after)).collect()
}

/// Sets the columns that differ, if any does.
fn transition<R>(table: &Table<R>, mut from: Cells, to: Cells) -> Option<Statement> {
    let differing = to.into_iter().zip(&from).filter(|(to, from)| to != *from || to.0 == UPDATED_AT);
    let assignments: Cells = differing.map(|(to, _)| to).collect();
    from.retain(|(name, _)| table.key.contains(name));
    (!assignments.is_empty()).then(|| update(table.name, assignments, from))
}

/// Sets every column of the rows with these ids.
fn redact<'a, R: Sync>(table: &'static Table<R>, rows: &'a [(i64, R)]) -> Steps<'a> {
    let updates = rows
        .iter()
        .map(|(id, row)| update(table.name, table.cells(row).collect(), vec![("id", id.to_cell())]));
    Box::new(batches(updates, ROWS_PER_STEP))
}

/// Overwrites many rows in each statement. It is safe only for a table whose one unique key is `id`.
pub(crate) fn overwrite<'a, R: Sync>(
    table: &'static Table<R>,
    rows: &'a [R],
    dialect: &Dialect,
) -> Steps<'a> {
    let (clause, new_value) = dialect.upsert;
    let names = table.columns.iter().map(|column| column.name).filter(|name| *name != "id");
    let assignments = Vec::from_iter(names.map(|name| format!("{name} = {}", new_value(name)))).join(", ");
    Box::new(append(table, rows).map(move |mut step| {
        step.iter_mut().for_each(|insert| insert.sql += &format!(" {clause} {assignments}"));
        step
    }))
}

fn update(table: &str, assignments: Cells, key: Cells) -> Statement {
    let list = |cells: &Cells, between| {
        Vec::from_iter(cells.iter().map(|(name, _)| format!("{name} = ?"))).join(between)
    };
    let sql = format!("UPDATE `{table}` SET {} WHERE {}", list(&assignments, ", "), list(&key, " AND "));
    Statement::new(sql, Vec::from_iter(assignments.into_iter().chain(key).map(|(_, cell)| cell)))
}

/// Sets the clock columns of these rows.
fn confirm<'a>(table: &'static str, ids: &'a [impl Copy + Into<i64> + Sync], now: Time) -> Steps<'a> {
    Box::new(ids.chunks(IDS_PER_STATEMENT).map(move |ids| {
        let ids = Vec::from_iter(ids.iter().map(|id| (*id).into().to_string())).join(",");
        let sql = format!("UPDATE `{table}` SET last_seen_at = ?, {UPDATED_AT} = ? WHERE id IN ({ids})");
        vec![Statement { is_one_off: true, ..Statement::new(sql, [now.to_cell(), now.to_cell()]) }]
    }))
}

fn append<'a, R: Sync>(table: &'static Table<R>, rows: &'a [R]) -> Steps<'a> {
    append_from(table, rows, None)
}

/// Inserts rows. With `next_id`, they are numbered from it in place of their own ids.
pub(crate) fn append_from<'a, R: Sync>(
    table: &'static Table<R>,
    rows: &'a [R],
    next_id: Option<i64>,
) -> Steps<'a> {
    let mut ids = next_id.into_iter().flat_map(|first| first..=i64::MAX);
    let inserts = rows.chunks(ROWS_PER_INSERT).map(move |rows| {
        let cells = rows.iter().flat_map(|row| table.cells(row)).map(|(name, cell)| match name {
            "id" => ids.next().map_or(cell, Cell::Integer),
            _ => cell,
        });
        insert(table, cells.collect())
    });
    Box::new(batches(inserts, ROWS_PER_STEP / ROWS_PER_INSERT))
}

fn insert<R>(table: &Table<R>, values: Vec<Cell>) -> Statement {
    let names = Vec::from_iter(table.columns.iter().map(|column| column.name));
    let (row, rows) = (format!("({})", vec!["?"; names.len()].join(",")), values.len() / names.len());
    let sql =
        format!("INSERT INTO `{}` ({}) VALUES {}", table.name, names.join(", "), vec![row; rows].join(","));
    Statement { is_one_off: rows < ROWS_PER_INSERT, ..Statement::new(sql, values) }
}

fn batches<T>(mut items: impl Iterator<Item = T>, size: usize) -> impl Iterator<Item = Vec<T>> {
    iter::repeat_with(move || Vec::from_iter(items.by_ref().take(size))).take_while(|batch| !batch.is_empty())
}
