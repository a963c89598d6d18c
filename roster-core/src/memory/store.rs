//! The in-memory store.

use std::cmp::Reverse;
use std::collections::{HashMap, HashSet};
use std::hash::Hash;
use std::sync::{Mutex, MutexGuard, PoisonError};
use std::time::SystemTime;

use async_trait::async_trait;

use crate::model::Row;
use crate::model::ledger::{Contents, Extent, Log, Spans};
use crate::{
    Changes, Employee, Event, EventFilter, FieldChange, Group, JoinKey, Person, PersonId, Plan, Reader,
    Roster, Run, RunFilter, Status, Store, StoreError, Time,
};

/// A store that enforces the same unique keys as the SQL ones, and passes the same conformance suite.
#[derive(Debug, Default)]
pub struct MemoryStore {
    tables: Mutex<Tables>,
}

#[derive(Clone, Debug, Default)]
struct Tables {
    employees: Vec<Employee>,
    groups: Vec<Group>,
    people: Vec<Person>,
    history: Vec<FieldChange>,
    events: Vec<Event>,
    runs: Vec<Run>,
    spans: Spans,
}

impl MemoryStore {
    /// An empty store.
    pub fn new() -> Self {
        Self::default()
    }

    /// Changes employees and groups directly and unchecked, as an operator or another program might.
    pub fn edit(&self, change: impl FnOnce(&mut Vec<Employee>, &mut Vec<Group>)) {
        let Tables { employees, groups, .. } = &mut *self.tables();
        change(employees, groups);
    }

    fn tables(&self) -> MutexGuard<'_, Tables> {
        self.tables.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

#[async_trait]
impl Reader for MemoryStore {
    async fn exists(&self) -> Result<bool, StoreError> {
        Ok(true)
    }

    async fn load(&self, extent: Extent) -> Result<Contents, StoreError> {
        Ok(self.tables().contents(extent))
    }

    async fn people(&self, source: Option<&str>) -> Result<Vec<Person>, StoreError> {
        Ok(matching(&self.tables().people, |person| source.is_none_or(|source| person.source == source)))
    }

    async fn history(&self, source: &str, person: &PersonId) -> Result<Vec<FieldChange>, StoreError> {
        let mut changes =
            matching(&self.tables().history, |row| row.source == source && row.source_person_id == *person);
        changes.sort_by_key(|change| change.changed_at);
        Ok(changes)
    }

    async fn events(&self, filter: EventFilter) -> Result<Vec<Event>, StoreError> {
        let mut events = matching(&self.tables().events, |event| match &filter {
            EventFilter::During(period) => period.contains(&event.event_at),
            EventFilter::About(person) => event.employee_lark_id == *person,
        });
        events.sort_by_key(|event| event.event_at);
        Ok(events)
    }

    async fn runs(&self, filter: RunFilter) -> Result<Vec<Run>, StoreError> {
        Ok(self.tables().runs(filter))
    }

    async fn log(&self) -> Result<Log, StoreError> {
        Ok(self.tables().log())
    }

    async fn events_after(&self, id: i64, most: u16) -> Result<Vec<(i64, Event)>, StoreError> {
        Ok(numbered(&self.tables().events).skip_while(|(own, _)| *own <= id).take(most.into()).collect())
    }
}

#[async_trait]
impl Store for MemoryStore {
    async fn migrate(&self) -> Result<Vec<String>, StoreError> {
        let mut tables = self.tables();
        let opened = crate::rebuild(tables.contents(Extent::All), &tables.log(), SystemTime::now().into());
        tables.spans.write(opened, Spans::default());
        Ok(Vec::new())
    }

    async fn apply(&self, plan: &Plan, run: &Run) -> Result<(), StoreError> {
        let mut tables = self.tables();
        let mut next = tables.clone();
        write(&mut next.employees, &plan.employees, Row::id);
        write(&mut next.groups, &plan.groups, Row::id);
        write(&mut next.people, &plan.people, |person| {
            (person.source.clone(), person.source_person_id.clone())
        });
        confirm(&mut next.employees, &plan.confirmed_employees, plan.now);
        confirm(&mut next.groups, &plan.confirmed_groups, plan.now);
        next.spans.write(plan.opened.clone(), plan.amended.clone());
        redact(&mut next.history, &plan.redacted.history, FieldChange::clone_from);
        redact(&mut next.events, &plan.redacted.events, Event::clone_from);
        redact(&mut next.runs, &plan.redacted.errors, |run, error| run.error = Some(error.clone()));
        next.history.extend_from_slice(&plan.history);
        next.events.extend_from_slice(&plan.events);
        next.runs.push(run.clone());
        next.check_unique_keys()?;
        *tables = next;
        Ok(())
    }

    async fn record(&self, run: &Run) -> Result<(), StoreError> {
        self.tables().runs.push(run.clone());
        Ok(())
    }
}

impl Tables {
    fn contents(&self, extent: Extent) -> Contents {
        let spans = match extent {
            Extent::Roster => Spans::default(),
            Extent::Rules | Extent::Today | Extent::Sources => {
                Spans { sources: self.spans.sources.clone(), ..Spans::default() }
            }
            Extent::Since(time) => Spans { handles: Vec::new(), ..self.spans.since(time) },
            Extent::HandlesSince(time) => {
                Spans { handles: self.spans.since(time).handles, ..Spans::default() }
            }
            Extent::Timeline | Extent::All => self.spans.clone(),
        };
        let mut contents = Contents { spans, ..Contents::default() };
        if extent.has_rules() {
            contents.last_applied = self.runs(RunFilter::LastApplied);
        }
        if extent.has_roster() {
            contents.roster = Roster::new(self.employees.clone(), self.groups.clone());
        }
        let has_fills = self.spans.sources.iter().any(|rules| !rules.value.fills.is_empty());
        if extent.has_people() || extent == Extent::Timeline && has_fills {
            contents.people.clone_from(&self.people);
        } else if matches!(extent, Extent::Today | Extent::Timeline) {
            let active: HashSet<_> =
                self.employees.iter().filter(|row| row.is_active).map(|row| &row.lark_id).collect();
            contents.people = matching(&self.people, |person| {
                person.status == Status::Terminated && active.contains(&person.source_person_id)
            });
        }
        contents
    }

    fn runs(&self, filter: RunFilter) -> Vec<Run> {
        let mut runs: Vec<_> = self.runs.iter().rev().cloned().collect();
        let mut sources = HashSet::new();
        runs.retain(|run| match filter {
            RunFilter::LastApplied => run.sequence.is_some() && sources.insert(run.source.clone()),
            RunFilter::FirstImport => run.first_import,
            RunFilter::Latest(_) => true,
        });
        runs.sort_by_key(|run| Reverse(run.started_at));
        if let RunFilter::Latest(most) = filter {
            runs.truncate(most.into());
        }
        runs
    }

    fn log(&self) -> Log {
        Log {
            history: numbered(&self.history).collect(),
            events: numbered(&self.events).collect(),
            errors: numbered(&self.runs).filter_map(|(id, run)| Some((id, run.error?))).collect(),
        }
    }

    fn check_unique_keys(&self) -> Result<(), StoreError> {
        let Self { employees, groups, people, runs, .. } = self;
        unique("sequence", runs.iter().filter_map(|run| run.sequence))?;
        unique("employee id", employees.iter().map(|row| row.id))?;
        unique("lark_id", employees.iter().map(|row| row.lark_id.key()))?;
        unique("email", employees.iter().filter_map(|row| row.email.as_deref().map(JoinKey::new)))?;
        unique("github_id", employees.iter().filter_map(|row| row.github_id.as_deref().map(JoinKey::new)))?;
        unique("group id", groups.iter().map(|row| row.id))?;
        unique("lark_group_id", groups.iter().map(|row| row.lark_group_id.key()))?;
        unique("source_person_id", people.iter().map(|row| (&row.source, row.source_person_id.key())))
    }
}

fn unique<K: Eq + Hash>(column: &str, mut keys: impl Iterator<Item = K>) -> Result<(), StoreError> {
    let mut taken = HashSet::new();
    if keys.all(|key| taken.insert(key)) {
        Ok(())
    } else {
        Err(StoreError::Conflict(format!("duplicate {column}").into()))
    }
}

fn matching<T: Clone>(rows: &[T], is_wanted: impl Fn(&T) -> bool) -> Vec<T> {
    rows.iter().filter(|row| is_wanted(row)).cloned().collect()
}

fn write<T: Clone, K: Eq + Hash>(rows: &mut Vec<T>, changes: &Changes<T>, key: impl Fn(&T) -> K) {
    let rewritten: HashMap<_, _> =
        changes.changed.iter().map(|change| (key(&change.before), &change.after)).collect();
    for row in rows.iter_mut() {
        if let Some(after) = rewritten.get(&key(row)) {
            row.clone_from(after);
        }
    }
    rows.extend_from_slice(&changes.added);
}

/// A row's id is its place in its list, from 1.
fn numbered<T: Clone>(rows: &[T]) -> impl Iterator<Item = (i64, T)> {
    (1..).zip(rows.iter().cloned())
}

fn redact<R, T>(rows: &mut [R], redacted: &[(i64, T)], overwrite: fn(&mut R, &T)) {
    for (id, value) in redacted {
        if let Some(row) = usize::try_from(id - 1).ok().and_then(|at| rows.get_mut(at)) {
            overwrite(row, value);
        }
    }
}

fn confirm<R: Row>(rows: &mut [R], ids: &[R::Id], now: Time) {
    let ids: HashSet<_> = ids.iter().collect();
    for row in rows.iter_mut().filter(|row| ids.contains(&row.id())) {
        row.stamp(Some(now), now);
    }
}
