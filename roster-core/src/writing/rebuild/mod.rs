//! Rebuilding the past of a roster that is older than its timeline, from the history and the events.

mod driver;
mod keys;
mod steps;

use std::collections::{BTreeMap, HashMap};

use chrono::SubsecRound;

use self::keys::Claims;
use self::steps::{Happening, Step};
use crate::model::ledger::record::{self, Hearsay, handles};
use crate::model::ledger::{
    Attribute, Contents, DAWN, Log, Position, SourceRules, Span, Spans, Successive, Team,
};
use crate::model::state::State;
use crate::{Employee, Time};

/// The rows of a first import that another job wrote were not all made in the same second.
const FIRST_IMPORT: chrono::TimeDelta = chrono::TimeDelta::minutes(1);

/// The spans that a store's [`migrate`](crate::Store::migrate) has to add to all of its `contents`.
///
/// Rows that have no spans were written before there was a timeline, or by another job. They get the past
/// that the `log` shows, and the source whose ids they hold is named as the driving one. Any other store
/// needs nothing.
pub fn rebuild(contents: Contents, log: &Log, now: Time) -> Spans {
    let (mut state, stored) = State::of(contents);
    let (mut opened, time) = (Spans::default(), last_written_at(&state, log).min(now).trunc_subsecs(0));
    state.driver = state.driver.take().or_else(|| driver::infer(&state));
    if stored.employees.is_empty() && !state.roster.employees().is_empty() {
        past(&mut opened, &state, log, time);
    }
    opened.sources = sources(&stored, &state, log, time);
    opened.into_writes().0
}

/// The past ends here and not at the migration, so that exports made since can still be replayed.
fn last_written_at(state: &State, log: &Log) -> Time {
    let rows = state.roster.employees().iter().map(|row| row.created_at).chain(state.last_seen_at());
    let runs = state.last_applied.iter().map(|run| run.started_at);
    rows.chain(runs).chain(log.events.iter().map(|(_, event)| event.event_at)).fold(DAWN, Time::max)
}

/// Fills the empty timeline of `ledger` with inferred spans, none of which begins after `time`.
fn past(ledger: &mut Spans, state: &State, log: &Log, time: Time) {
    let rows = state.roster.employees();
    let steps = steps::of(state, log, time);
    let imported_until = steps.first().map_or(time, |first| first.at + FIRST_IMPORT);

    let mut replay = Replay {
        rows,
        claims: Claims::new(rows.len()),
        positions: vec![None; rows.len()],
        open: HashMap::new(),
        open_attributes: HashMap::new(),
        imported_until,
    };
    for steps in steps.chunk_by(|a, b| a.at == b.at) {
        replay.advance(steps, ledger);
    }
    teams(ledger, state, log, time);
    handles::record(ledger, DAWN, time, &Hearsay::default());

    ledger.employees.iter_mut().for_each(|span| span.is_inferred = true);
    ledger.groups.iter_mut().for_each(|span| span.is_inferred = true);
    ledger.handles.iter_mut().for_each(|span| span.is_inferred = true);
    ledger.attributes.iter_mut().for_each(|span| span.is_inferred = true);
}

/// The roster as the steps so far have left it. Rows are known by their places.
struct Replay<'a> {
    rows: &'a [Employee],
    claims: Claims<'a>,
    positions: Vec<Option<Position>>,
    /// The places of the open spans in their tables.
    open: HashMap<usize, usize>,
    open_attributes: HashMap<(usize, &'a str), usize>,
    imported_until: Time,
}

impl<'a> Replay<'a> {
    /// Takes all the steps of one second.
    fn advance(&mut self, steps: &[Step<'a>], ledger: &mut Spans) {
        let time = steps[0].at;
        for Step { row, what, .. } in steps {
            let Employee { id, join_time, .. } = self.rows[*row];
            let position = self.positions[*row].get_or_insert_with(|| {
                let unknown = if time <= self.imported_until { DAWN } else { time };
                let joined_at = join_time.map_or(unknown, |hired_at| hired_at.clamp(DAWN, time));
                Position { employee_id: id, is_active: true, joined_at, ..Position::default() }
            });
            match *what {
                Happening::Active(is_active) => position.is_active = is_active,
                Happening::Group(group) => position.group_id = group,
                Happening::Manager(manager) => position.manager_id = manager,
                Happening::Keys(claim) => self.claims.set(*row, claim),
                Happening::Entered(login) => position.entered_github_id = login.map(str::to_owned),
                Happening::Unseen => self.claims.unsee(*row),
                Happening::Attribute(name, value) => self.attribute(*row, name, value, time, ledger),
            }
        }

        let mut touched = self.claims.settle();
        touched.extend(steps.iter().map(|step| step.row));
        touched.sort_unstable();
        touched.dedup();
        for row in touched {
            let Some(position) = &mut self.positions[row] else { continue };
            self.claims.describe(row, position);
            let open = self.open.get(&row).map(|&place| &mut ledger.employees[place]);
            if !open.as_ref().is_some_and(|span| span.value.as_sequel() == position.as_sequel()) {
                let is_first = open.map(|span| span.end(time)).is_none();
                self.open.insert(row, ledger.employees.len());
                ledger.employees.push(Span::new(time, Position { is_first, ..position.clone() }));
            }
        }
    }

    fn attribute(&mut self, row: usize, name: &'a str, value: Option<&str>, time: Time, ledger: &mut Spans) {
        let spans = &mut ledger.attributes;
        let open = self.open_attributes.get(&(row, name)).copied();
        if open.map(|place| spans[place].value.value.as_str()) == value {
            return;
        }
        if let Some(place) = self.open_attributes.remove(&(row, name)) {
            spans[place].end(time);
        }
        if let Some(value) = value {
            self.open_attributes.insert((row, name), spans.len());
            let attribute =
                Attribute { employee_id: self.rows[row].id, name: name.to_owned(), value: value.to_owned() };
            spans.push(Span::new(time, attribute));
        }
    }
}

/// Rules for the sources that have none. The history shows when each last said anything new.
fn sources(stored: &Spans, state: &State, log: &Log, time: Time) -> Vec<Span<SourceRules>> {
    let mut changed = BTreeMap::from_iter(state.driving_source().map(|driver| (driver, time)));
    changed.extend(log.history.iter().map(|(_, change)| (change.source.as_str(), change.changed_at)));
    changed.retain(|source, _| stored.sources.iter().all(|rules| rules.value.source != *source));
    let rules = changed.into_iter().map(|(source, changed_at)| SourceRules {
        source: source.to_owned(),
        is_driving: state.driving_source() == Some(source),
        changed_at,
        ..SourceRules::default()
    });
    rules.map(|rules| Span::new(time, rules)).collect()
}

/// A rename shows in its members' history. Nothing recorded a group's former parents or heads.
fn teams(ledger: &mut Spans, state: &State, log: &Log, time: Time) {
    let renames = steps::renames(state, log);
    for group in state.roster.groups() {
        let began_at = group.created_at.min(time);
        let closed_at = (!group.is_active).then(|| group.updated_at.clamp(began_at, time));
        let mut team = Team { is_active: true, ..record::team(group) };
        let mut from = began_at;
        for (&at, old_name) in renames.get(&group.lark_group_id.key()).into_iter().flatten() {
            let until = at.clamp(from, closed_at.unwrap_or(time));
            let mut span = Span::new(from, Team { name: (*old_name).to_owned(), ..team.clone() });
            span.end(until);
            ledger.groups.push(span);
            from = until;
        }
        if let Some(closed_at) = closed_at {
            let mut span = Span::new(from, team.clone());
            span.end(closed_at);
            ledger.groups.push(span);
            (from, team.is_active) = (closed_at, false);
        }
        ledger.groups.push(Span::new(from, team));
    }
}
