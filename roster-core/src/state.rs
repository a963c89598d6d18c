//! What is stored when a sync is planned, and what follows from it.

use std::collections::{BTreeMap, HashSet};

use chrono::TimeDelta;

use crate::{Fetch, Person, PersonId, Reader, Roster, Run, RunFilter, StoreError, Time};

/// The source that filled every database which roster adopts.
const ADOPTED_SOURCE: &str = "lark";

/// A run that began further in the future than this had a wrong clock. Believing it would leave the roster
/// stale, and looking fresh, until that time came.
pub(crate) const MOST_CLOCK_SKEW: TimeDelta = TimeDelta::minutes(5);

#[derive(Debug, Default)]
pub(crate) struct State {
    pub(crate) roster: Roster,
    pub(crate) people: Vec<Person>,
    /// For each source.
    pub(crate) last_applied: Vec<Run>,
}

impl State {
    /// Reads the tables as one sync left them, with the people of `source` or, with `None`, of all.
    pub(crate) async fn load(store: &dyn Reader, source: Option<&str>) -> Result<Self, StoreError> {
        let mut last_applied = store.runs(RunFilter::LastApplied).await?;
        loop {
            let (roster, people) = (store.roster().await?, store.people(source).await?);
            let afterwards = store.runs(RunFilter::LastApplied).await?;
            if afterwards == last_applied {
                return Ok(Self { roster, people, last_applied });
            }
            last_applied = afterwards;
        }
    }

    /// The source whose ids the roster holds.
    pub(crate) fn driving_source(&self) -> Option<&str> {
        if let Some(run) = self.last_driving_run() {
            return Some(&run.source);
        }
        // Rows that were all inserted by hand bind the database to no source.
        let synced = self.roster.employees().iter().filter(|row| row.last_seen_at.is_some());
        let ids: HashSet<_> = synced.map(|row| &row.lark_id).collect();
        // If the log was emptied, the people still show whose ids these are.
        let mut unlogged = self.people.iter().filter(|person| self.last_run_of(&person.source).is_none());
        let owner = unlogged.find(|person| ids.contains(&person.source_person_id));
        (!ids.is_empty()).then(|| owner.map_or(ADOPTED_SOURCE, |person| &person.source))
    }

    /// Whether the rows were last synced by another job: the one that roster took over from.
    pub(crate) fn was_synced_elsewhere(&self) -> bool {
        self.last_driving_run()
            .map_or(self.people.is_empty(), |run| self.last_seen_at() > Some(run.started_at))
    }

    /// When any job last saw anybody.
    pub(crate) fn last_seen_at(&self) -> Option<Time> {
        self.roster.employees().iter().filter_map(|row| row.last_seen_at).max()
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
            self.roster
                .active_employees()
                .filter(|row| row.last_seen_at.is_some())
                .map(|row| row.lark_id.as_str())
                .collect()
        } else {
            let employed =
                self.people.iter().filter(|person| person.source == source && person.status.is_employed());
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
        self.last_applied.iter().find(|run| !run.people_only)
    }

    pub(crate) fn last_run_of(&self, source: &str) -> Option<&Run> {
        self.last_applied.iter().find(|run| run.source == source)
    }

    pub(crate) fn sequence(&self) -> i64 {
        self.last_applied.iter().filter_map(|run| run.sequence).max().unwrap_or_default()
    }

    pub(crate) fn revision(&self) -> i64 {
        self.last_applied.iter().filter_map(|run| run.revision).max().unwrap_or_default()
    }
}
