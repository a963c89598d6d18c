//! What is stored when a sync is planned, and what follows from it.

use std::collections::{BTreeMap, HashSet};

use chrono::{SubsecRound, TimeDelta};

use crate::model::ledger::record;
use crate::model::ledger::{Extent, Spans};
use crate::writing::rebuild;
use crate::{Fetch, NoPast, Person, PersonId, Reader, Roster, Run, RunFilter, StoreError, Time};

/// The source that filled every database which roster adopts.
const ADOPTED_SOURCE: &str = "lark";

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
    /// The driving source, if the ledger names it.
    pub(crate) recorded_driver: Option<String>,
}

/// The spans that were read, or why the store has none to give.
pub(crate) type Loaded = Result<Spans, NoPast>;

impl State {
    /// Reads the tables as one run left them.
    pub(crate) async fn load(store: &dyn Reader, extent: Extent) -> Result<(Self, Loaded), StoreError> {
        Self::load_with(store, extent, |_| true).await
    }

    /// Like [`load`](Self::load), but reads the people only if the spans show a need for them.
    pub(crate) async fn load_with(
        store: &dyn Reader,
        extent: Extent,
        needs_people: fn(&Spans) -> bool,
    ) -> Result<(Self, Loaded), StoreError> {
        let mut last_applied = store.runs(RunFilter::LastApplied).await?;
        loop {
            let (roster, ledger) = (store.roster().await?, spans(store, extent).await?);
            let needs_people = needs_people(ledger.as_ref().unwrap_or(&Spans::default()));
            let people = if needs_people { store.people(None).await? } else { Vec::new() };
            let afterwards = store.runs(RunFilter::LastApplied).await?;
            if afterwards == last_applied {
                return Ok((Self { roster, people, ..Self::of_log(last_applied, &ledger) }, ledger));
            }
            last_applied = afterwards;
        }
    }

    /// All that can be known without reading the rows.
    pub(crate) fn of_log(last_applied: Vec<Run>, ledger: &Loaded) -> Self {
        let driver = ledger.iter().flat_map(|spans| &spans.sources).find(|rules| rules.value.is_driving);
        Self {
            last_applied,
            recorded_driver: driver.map(|rules| rules.value.source.clone()),
            ..Self::default()
        }
    }

    /// Gives a roster that is older than its timeline the past that its history and events show.
    pub(crate) async fn infer_past(
        &self,
        store: &dyn Reader,
        ledger: &mut Spans,
        now: Time,
    ) -> Result<(), StoreError> {
        let is_older = ledger.employees.is_empty() && !self.roster.employees().is_empty();
        if let Some(store) = store.ledger().filter(|_| is_older) {
            let time = self.span_time(ledger, now);
            rebuild::rebuild(ledger, self, &store.log().await?, time);
        }
        Ok(())
    }

    /// When the spans of a run that began at `now` begin: never before those of an earlier run.
    pub(crate) fn span_time(&self, ledger: &Spans, now: Time) -> Time {
        let runs =
            self.last_applied.iter().map(|run| run.started_at).filter(|&at| at - now <= MOST_CLOCK_SKEW);
        record::span_time(ledger, runs.fold(now, Time::max).trunc_subsecs(0))
    }

    /// The source whose ids the roster holds.
    pub(crate) fn driving_source(&self) -> Option<&str> {
        if let Some(source) = self.recorded_driver.as_ref().or(self.last_driving_run().map(|run| &run.source))
        {
            return Some(source);
        }
        // Rows that were all inserted by hand bind the database to no source.
        let synced = self.roster.employees().iter().filter(|row| row.last_seen_at.is_some());
        let ids: HashSet<_> = synced.map(|row| &row.lark_id).collect();
        // If the log was emptied, the people still show whose ids these are.
        let mut shared = BTreeMap::new();
        for person in self.people.iter().filter(|person| ids.contains(&person.source_person_id)) {
            *shared.entry(person.source.as_str()).or_insert(0) += 1;
        }
        shared.retain(|source, _| self.last_run_of(source).is_none());
        let owner = shared.into_iter().max_by_key(|&(_, people)| people);
        (!ids.is_empty()).then(|| owner.map_or(ADOPTED_SOURCE, |(source, _)| source))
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

    /// After a take-over the former driver's last run is still in the log.
    pub(crate) fn last_driving_run(&self) -> Option<&Run> {
        let is_driver = |run: &&Run| self.recorded_driver.as_ref().is_none_or(|driver| *driver == run.source);
        self.last_applied
            .iter()
            .filter(|run| !run.people_only)
            .filter(is_driver)
            .max_by_key(|run| run.sequence)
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

/// Reads the ledger alone. That there is none is no failure, since a store without one still syncs.
pub(crate) async fn spans(store: &dyn Reader, extent: Extent) -> Result<Loaded, StoreError> {
    let Some(ledger) = store.ledger() else {
        return Ok(Err(NoPast::NoLedger("this store keeps no timeline, aliases, overrides or fills".into())));
    };
    match ledger.spans(extent).await {
        Err(StoreError::NoLedger(why)) => Ok(Err(NoPast::NoLedger(why))),
        spans => spans.map(Ok),
    }
}
