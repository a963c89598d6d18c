//! The reads of many tables at once. They bind no values, so each is one round trip.

use diesel::dsl::{exists, max, sql};
use diesel::{BoolExpressionMethods, ExpressionMethods, NullableExpressionMethods, QueryDsl, alias};
use roster_core::ledger::{Contents, Extent, Handle, Log, SourceRules, Span, Spans};
use roster_core::{Employee, Event, FieldChange, Group, Person, Roster, Run, Time};

use crate::Syntax;
use crate::records::{Numbered, Record, SpanRecord, each_span_table};
use crate::schema::{
    roster_employee_change_events as events, roster_employees as employees, roster_groups as groups,
    roster_people as people, roster_person_history as history, roster_sources as sources,
    roster_sync_runs as runs,
};
use crate::store::Read;

/// [`Contents`] while their rows arrive, in any order.
#[derive(Default)]
pub(super) struct Arriving {
    contents: Contents,
    employees: Vec<Employee>,
    groups: Vec<Group>,
}

impl Arriving {
    pub(super) fn sorted(self) -> Contents {
        let Self { mut contents, employees, groups } = self;
        contents.roster = Roster::new(employees, groups);
        contents.last_applied.sort_by_key(|run| std::cmp::Reverse((run.started_at, run.sequence)));
        each_span_table!(sort(&mut contents.spans));
        contents
    }
}

fn sort<S: SpanRecord>(spans: &mut Spans) {
    S::list_mut(spans).sort_unstable_by_key(S::id);
}

pub(super) fn contents(extent: Extent, syntax: Syntax) -> Read<Arriving> {
    let mut read = Read::<Arriving>::new(syntax);
    if extent.has_rules() {
        last_applied(&mut read, |all, run| all.contents.last_applied.push(run));
        spans::<Span<SourceRules>>(
            &mut read,
            if let Extent::Since(time) = extent { Some(time) } else { None },
        );
    }
    if extent.has_roster() {
        read.records(employees::table.select(Employee::columns()), |all, row| all.employees.push(row));
        read.records(groups::table.select(Group::columns()), |all, row| all.groups.push(row));
    }
    let everybody = people::table.select(Person::columns());
    let add = |all: &mut Arriving, person| all.contents.people.push(person);
    if extent.has_people() {
        read.records(everybody, add);
    }
    let active = employees::table.filter(employees::is_active.ne(sql("0"))).select(employees::lark_id);
    let is_leaving = people::status.eq(sql("'terminated'")).and(people::source_person_id.eq_any(active));
    if extent == Extent::Today {
        read.records(everybody.filter(is_leaving), add);
    } else if extent == Extent::Timeline {
        let any_fills = exists(sources::table.filter(sources::fills.ne(sql("'[]'"))).select(sources::id));
        read.records(everybody.filter(any_fills.or(is_leaving)), add);
    }
    match extent {
        Extent::Roster | Extent::Rules | Extent::Today | Extent::Sources => {}
        Extent::Since(time) => _ = each_span_table!(other_spans(&mut read, Some(time))),
        Extent::HandlesSince(time) => spans::<Span<Handle>>(&mut read, Some(time)),
        Extent::Timeline | Extent::All => {
            each_span_table!(other_spans(&mut read, None));
            spans::<Span<Handle>>(&mut read, None);
        }
    }
    read
}

/// Reads a table, unless it is one of the two that an extent names by themselves.
fn other_spans<S: SpanRecord>(read: &mut Read<Arriving>, since: Option<Time>) {
    if ![Span::<SourceRules>::SHAPE.table, Span::<Handle>::SHAPE.table].contains(&S::SHAPE.table) {
        spans::<S>(read, since);
    }
}

fn spans<S: SpanRecord>(read: &mut Read<Arriving>, since: Option<Time>) {
    read.statement(S::select(since, read.syntax), |all, row| {
        S::list_mut(&mut all.contents.spans).push(S::read(row)?);
        Ok(())
    });
}

/// For each source, the run with the highest sequence.
pub(super) fn last_applied<Out: Default + Send + 'static>(read: &mut Read<Out>, add: fn(&mut Out, Run)) {
    let all = alias!(runs as every_run);
    let highest = all.group_by(all.field(runs::source)).select(max(all.field(runs::sequence_no)));
    let query = runs::table.select(Numbered::<Run>::columns()).filter(runs::sequence_no.eq_any(highest));
    let query = query.order((runs::started_at.desc(), runs::started_micros.desc(), runs::id.desc()));
    read.records(query, move |out, run: Numbered<Run>| add(out, run.row));
}

pub(super) fn log(syntax: Syntax) -> Read<Log> {
    let mut read = Read::<Log>::new(syntax);
    let changes = history::table.select(Numbered::<FieldChange>::columns()).order(history::id);
    read.records(changes, |log, Numbered { id, row }: Numbered<FieldChange>| log.history.push((id, row)));
    let all = events::table.select(Numbered::<Event>::columns()).order(events::id);
    read.records(all, |log, Numbered { id, row }: Numbered<Event>| log.events.push((id, row)));
    let failed = runs::table.filter(runs::error.is_not_null()).order(runs::id);
    read.rows(failed.select((runs::id, runs::error.assume_not_null())), |log, error| log.errors.push(error));
    read
}
