//! One person over time.

use std::collections::{HashMap, HashSet};

use serde::Serialize;

use super::lookup::is_among;
use super::pair_up;
use crate::model::same_key;
use crate::state::State;
use crate::{Employee, Event, EventFilter, FieldChange, Person, Reader, StoreError, Time};

/// Somebody whom the roster or any source knows.
#[derive(Clone, Debug, Default, PartialEq, Serialize)]
#[non_exhaustive]
pub struct Subject {
    /// Their row, unless they were never seen employed by the driving source.
    pub employee: Option<Employee>,
    /// What each source last said about them.
    pub people: Vec<Person>,
}

/// One step in a [`Subject`]'s history.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "snake_case", tag = "type")]
#[non_exhaustive]
pub enum Moment {
    /// A source said something new.
    Change(FieldChange),
    /// The roster recorded a hire, a leave or a move.
    Event(Event),
}

impl Moment {
    /// The start of the sync that noticed.
    pub fn at(&self) -> Time {
        match self {
            Self::Change(change) => change.changed_at,
            Self::Event(event) => event.event_at,
        }
    }
}

impl Subject {
    /// Everybody whom `who` could mean, as for [`Roster::find_employees`](crate::Roster::find_employees).
    ///
    /// If that is nobody, the sources' own ids, names, e-mails and logins are tried.
    pub async fn find(store: &dyn Reader, who: &str) -> Result<Vec<Self>, StoreError> {
        let state = State::load(store, None).await?;
        let in_roster = in_roster(&state, who);
        Ok(if in_roster.is_empty() { in_sources(&state, who.trim()) } else { in_roster })
    }

    /// Their changes in every source and their events, oldest first.
    pub async fn history(&self, store: &dyn Reader) -> Result<Vec<Moment>, StoreError> {
        let mut moments = Vec::new();
        for person in &self.people {
            let changes = store.history(&person.source, &person.source_person_id).await?;
            moments.extend(changes.into_iter().map(Moment::Change));
        }
        if let Some(employee) = &self.employee {
            let events = store.events(EventFilter::About(employee.lark_id.clone())).await?;
            moments.extend(events.into_iter().map(Moment::Event));
        }
        moments.sort_by_key(Moment::at);
        Ok(moments)
    }
}

fn in_roster(state: &State, who: &str) -> Vec<Subject> {
    let employees = state.roster.find_employees(who);
    let wanted: HashSet<_> = employees.iter().map(|employee| &employee.lark_id).collect();

    let driver = state.driving_source();
    let driven = state.people.iter().filter(|person| driver == Some(&person.source));
    let paired = state.other_sources().into_values().flat_map(|people| pair_up(&state.roster, &people));
    let known = driven.map(|person| (&person.source_person_id, person));
    let known = known.chain(paired.map(|pair| (&pair.employee.lark_id, pair.person)));

    let mut people = HashMap::<_, Vec<_>>::new();
    for (id, person) in known.filter(|(id, _)| wanted.contains(id)) {
        people.entry(id).or_default().push(person.clone());
    }
    let subject = |employee: &Employee| Subject {
        employee: Some(employee.clone()),
        people: people.remove(&employee.lark_id).unwrap_or_default(),
    };
    employees.into_iter().map(subject).collect()
}

fn in_sources(state: &State, who: &str) -> Vec<Subject> {
    let is_meant = |person: &&Person| {
        let Person { source_person_id: id, name, en_name, email, github_id, .. } = person;
        is_among(
            who,
            [Some(id.as_str()), name.as_deref(), en_name.as_deref(), email.as_deref(), github_id.as_deref()],
        )
    };
    let mut people: Vec<_> = state.people.iter().filter(is_meant).cloned().collect();
    people.sort_unstable_by(|a, b| (&a.source, &a.source_person_id).cmp(&(&b.source, &b.source_person_id)));

    // One record in each of several sources, all with one e-mail, is one person.
    let is_same = |two: &[Person]| {
        two[0].source != two[1].source && same_key(two[0].email.as_deref(), two[1].email.as_deref())
    };
    if people.len() > 1 && people.windows(2).all(is_same) {
        return vec![Subject { employee: None, people }];
    }
    people.into_iter().map(|person| Subject { employee: None, people: vec![person] }).collect()
}
