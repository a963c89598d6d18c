//! What is stored when a sync is planned, and what follows from it.

use std::collections::{BTreeMap, HashSet};
use std::sync::Arc;

use chrono::{SubsecRound, TimeDelta};

use crate::model::ledger::record;
use crate::model::ledger::{Contents, Spans};
use crate::model::owners::Owners;
use crate::{Fetch, Person, PersonId, Roster, Run, Status, Time};

/// A run that began further in the future than this had a wrong clock. Believing it would leave the roster
/// stale, and looking fresh, until that time came.
pub(crate) const MOST_CLOCK_SKEW: TimeDelta = TimeDelta::minutes(5);

#[derive(Clone, Debug, Default)]
pub(crate) struct State {
    pub(crate) roster: Roster,
    /// Of every source.
    pub(crate) people: Vec<Person>,
    /// For each source.
    pub(crate) last_applied: Vec<Run>,
    pub(crate) driver: Option<String>,
}

impl State {
    /// The spans come apart, since a plan changes them in place.
    pub(crate) fn of(Contents { last_applied, roster, people, spans }: Contents) -> (Self, Spans) {
        let driver = spans.sources.iter().find(|rules| rules.value.is_driving);
        (Self { roster, people, last_applied, driver: driver.map(|rules| rules.value.source.clone()) }, spans)
    }

    /// When the spans of a run that began at `now` begin: never before those of an earlier run.
    pub(crate) fn span_time(&self, ledger: &Spans, now: Time) -> Time {
        let runs =
            self.last_applied.iter().map(|run| run.started_at).filter(|&at| at - now <= MOST_CLOCK_SKEW);
        record::span_time(ledger, runs.fold(now, Time::max).trunc_subsecs(0))
    }

    /// Sets [`leaving`](crate::Employee::leaving), which no store keeps and no plan may see.
    pub(crate) fn mark_leaving(&mut self) {
        let terminated = self.driving_people().filter(|person| person.status == Status::Terminated);
        let ids: HashSet<_> = terminated.map(|person| person.source_person_id.clone()).collect();
        for row in self.roster.employees_mut() {
            row.leaving = row.is_active && ids.contains(&row.lark_id);
        }
    }

    /// The rows as the moment `now` of their timeline, which takes the tables about labels out of `spans`.
    pub(crate) fn into_today(mut self, spans: &mut Spans, now: Time) -> Roster {
        self.mark_leaving();
        let now = self.span_time(spans, now);
        let owners = Owners::take(spans, self.roster.employees(), self.roster.groups(), now);
        self.roster.of(&Arc::new(owners), now)
    }

    /// The source whose ids the roster holds.
    pub(crate) fn driving_source(&self) -> Option<&str> {
        self.driver.as_deref()
    }

    /// Whether the rows were last synced by another job: the one that roster took over from.
    pub(crate) fn was_synced_elsewhere(&self) -> bool {
        match self.last_driving_run() {
            Some(run) => self.last_seen_at() > Some(run.started_at),
            None => self.driving_people().next().is_none(),
        }
    }

    /// When any job last saw anybody.
    pub(crate) fn last_seen_at(&self) -> Option<Time> {
        self.roster.employees().iter().filter_map(|row| row.last_seen_at).max()
    }

    /// When any source was last synced. Edits do not count.
    pub(crate) fn last_synced_at(&self) -> Option<Time> {
        let syncs = self.last_applied.iter().filter(|run| run.source != Run::EDIT);
        syncs.map(|run| run.started_at).chain(self.last_seen_at()).max()
    }

    pub(crate) fn people_of<'a>(&'a self, source: &str) -> impl Iterator<Item = &'a Person> {
        self.people.iter().filter(move |person| person.source == source)
    }

    pub(crate) fn driving_people(&self) -> impl Iterator<Item = &Person> {
        self.people_of(self.driving_source().unwrap_or_default())
    }

    /// The people of each source other than the driving one.
    pub(crate) fn other_sources(&self) -> BTreeMap<&str, Vec<&Person>> {
        let driver = self.driving_source();
        let mut sources = BTreeMap::<_, Vec<_>>::new();
        for person in self.people.iter().filter(|person| driver != Some(&person.source)) {
            sources.entry(person.source.as_str()).or_default().push(person);
        }
        sources
    }

    /// Who was employed at the last sync of `source` and is not in `fetch`, in order of id.
    pub(crate) fn missing_from(&self, source: &str, fetch: &Fetch) -> Vec<PersonId> {
        let mut expected: HashSet<_> = if self.driving_source() == Some(source) && self.was_synced_elsewhere()
        {
            let synced = self.roster.active_employees().filter(|row| row.last_seen_at.is_some());
            synced.map(|row| row.lark_id.as_str()).collect()
        } else {
            let employed = self.people_of(source).filter(|person| person.status.is_employed());
            employed.map(|person| person.source_person_id.as_str()).collect()
        };
        for record in &fetch.people {
            expected.remove(record.id.trim());
        }
        let mut missing: Vec<_> = expected.into_iter().map(PersonId::from).collect();
        missing.sort_unstable();
        missing
    }

    pub(crate) fn last_driving_run(&self) -> Option<&Run> {
        self.last_run_of(self.driving_source()?).filter(|run| !run.people_only)
    }

    pub(crate) fn last_run_of(&self, source: &str) -> Option<&Run> {
        self.last_applied.iter().find(|run| run.source == source)
    }

    pub(crate) fn revision(&self) -> i64 {
        self.last_applied.iter().filter_map(|run| run.revision).max().unwrap_or_default()
    }

    /// Gives `run` its place after all that have been applied.
    pub(crate) fn numbered(&self, run: Run, changes_content: bool) -> Run {
        let sequence = self.last_applied.iter().filter_map(|run| run.sequence).max().unwrap_or_default();
        let revision = self.revision().saturating_add(changes_content.into());
        Run { sequence: Some(sequence.saturating_add(1)), revision: Some(revision), ..run }
    }
}
