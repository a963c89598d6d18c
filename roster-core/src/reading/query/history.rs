//! One person over time.

use std::collections::{HashMap, HashSet};
use std::ops::RangeInclusive;

use serde::Serialize;

use super::follow_links;
use super::lookup::is_among;
use crate::model::ledger::{self, DAWN, Extent, Link, OPEN, Span, Spans};
use crate::model::same_key;
use crate::model::state::State;
use crate::{
    Employee, EmployeeId, Event, EventFilter, FieldChange, Person, PersonId, Reader, StoreError, Time,
    Timeline,
};

/// Somebody whom the roster or any source knows.
#[derive(Clone, Debug, Default, PartialEq, Serialize)]
#[non_exhaustive]
pub struct Subject {
    /// Their row, unless they were never seen employed by the driving source.
    pub employee: Option<Employee>,
    /// What each source last said about them.
    pub people: Vec<Person>,
    /// The ids that have been theirs, or anybody else's, before a take-over.
    #[serde(skip)]
    former_ids: Vec<Span<Link>>,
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

/// An id that was a subject's for a time.
pub(crate) struct Tenure<'a> {
    /// The source whose history has it or, with `None`, the events.
    pub(crate) source: Option<&'a str>,
    pub(crate) id: &'a PersonId,
    pub(crate) period: RangeInclusive<Time>,
}

impl Subject {
    /// Everybody whom `who` could mean, as for [`Timeline::find_employees`].
    ///
    /// If that is nobody, the sources' own ids, names, e-mails and logins are tried.
    pub async fn find(store: &dyn Reader, who: &str) -> Result<Vec<Self>, StoreError> {
        let (mut state, ledger) = State::load(store, Extent::All).await?;
        state.mark_leaving();
        // No clock is needed to tell that everything which has been written is past.
        let rows = State { roster: state.roster.clone(), ..State::default() };
        let found = Timeline::new(rows, ledger.clone(), DAWN).find_employees(who, Some(OPEN));
        Ok(Self::among(&state, &ledger, &found, who))
    }

    /// The subjects whose rows are `found` or, if there are none, those whom a source knows as `who`.
    pub(crate) fn among(state: &State, ledger: &Spans, found: &[EmployeeId], who: &str) -> Vec<Self> {
        let links = &ledger.links;
        let others = state
            .other_sources()
            .into_values()
            .flat_map(|people| follow_links(&state.roster, &people, links));
        let rows: HashMap<_, _> = state.roster.employees().iter().map(|row| (&row.lark_id, row.id)).collect();
        // A record from an earlier time as the driving source is still linked.
        let earlier = ledger::open(links).filter(|(_, link)| state.driving_source() == Some(&link.source));
        let mut owners: HashMap<_, _> =
            earlier.filter_map(|(_, link)| Some((&link.source_person_id, link.employee_id?))).collect();
        owners.extend(&rows);
        let driven = state
            .driving_people()
            .filter_map(|person| Some((*owners.get(&person.source_person_id)?, person)));
        let known: Vec<_> = driven.chain(others.map(|pair| (pair.employee.id, pair.person))).collect();

        let mut found = found.to_vec();
        if found.is_empty() {
            let is_meant = |person: &Person| is_known_as(person, who.trim());
            found.extend(known.iter().filter(|(_, person)| is_meant(person)).map(|&(row, _)| row));
            found.sort_unstable();
            found.dedup();
        }
        if found.is_empty() {
            return without_a_row(
                state.people.iter().filter(|person| is_known_as(person, who.trim())).cloned().collect(),
            );
        }

        let mut people = HashMap::<_, Vec<_>>::new();
        for (row, person) in known.into_iter().filter(|(row, _)| found.binary_search(row).is_ok()) {
            people.entry(row).or_default().push(person.clone());
        }
        let subject = |employee: &Employee| {
            let people = people.remove(&employee.id).unwrap_or_default();
            let former = || links.iter().filter(|span| span.value.was_driving);
            let own = former()
                .filter(|span| span.value.employee_id == Some(employee.id))
                .map(|span| &span.value.source_person_id);
            let ids: HashSet<_> = own.chain([&employee.lark_id]).collect();
            let mut former_ids: Vec<_> =
                former().filter(|span| ids.contains(&span.value.source_person_id)).cloned().collect();
            // What the take-over itself wrote under a reused id is about its next holder.
            for span in former_ids.iter_mut().filter(|span| span.value.employee_id == Some(employee.id)) {
                let id = &span.value.source_person_id;
                let mut later = former()
                    .filter(|other| other.value.source_person_id == *id && other.ended_at > span.ended_at);
                if rows.get(id).is_some_and(|&row| row != employee.id)
                    || later.any(|other| other.value.employee_id != Some(employee.id))
                {
                    span.ended_at -= chrono::TimeDelta::seconds(1);
                }
            }
            Self { employee: Some(employee.clone()), people, former_ids }
        };
        found.iter().filter_map(|&id| state.roster.employee(id)).map(subject).collect()
    }

    /// Their changes in every source and their events, oldest first.
    pub async fn history(&self, store: &dyn Reader) -> Result<Vec<Moment>, StoreError> {
        let mut moments = Vec::<Moment>::new();
        for Tenure { source, id, period } in self.tenures() {
            let found: Vec<_> = match source {
                Some(source) => store.history(source, id).await?.into_iter().map(Moment::Change).collect(),
                None => store
                    .events(EventFilter::About(id.clone()))
                    .await?
                    .into_iter()
                    .map(Moment::Event)
                    .collect(),
            };
            // Ids that differ only in letter case find each other's rows.
            let new =
                found.into_iter().filter(|moment| period.contains(&moment.at()) && !moments.contains(moment));
            moments.extend(Vec::from_iter(new));
        }
        moments.sort_by_key(|moment| (moment.at(), matches!(moment, Moment::Event(_))));
        Ok(moments)
    }

    /// The ids under which the history and the events speak of them.
    pub(crate) fn tenures<'a>(&'a self) -> Vec<Tenure<'a>> {
        let row = self.employee.as_ref().map(|row| row.id);
        let is_own = |span: &&Span<Link>| span.value.employee_id == row;
        // An id that a take-over passed on from somebody else is theirs only since then.
        let tenure = |source: Option<&'a str>, id: &'a PersonId, until: Time| {
            let passed_on = self.former_ids.iter().filter(|span| {
                let link = &span.value;
                !is_own(span)
                    && link.source_person_id == *id
                    && source.is_none_or(|source| link.source == source)
                    && span.ended_at < until
            });
            let since = passed_on.map(|span| span.ended_at).max();
            Tenure { source, id, period: since.unwrap_or(DAWN)..=until }
        };

        let former = self.former_ids.iter().filter(is_own).flat_map(|span| {
            [Some(span.value.source.as_str()), None]
                .map(|source| tenure(source, &span.value.source_person_id, span.ended_at))
        });
        let said =
            self.people.iter().map(|person| tenure(Some(&person.source), &person.source_person_id, OPEN));
        former.chain(said).chain(self.employee.iter().map(|row| tenure(None, &row.lark_id, OPEN))).collect()
    }
}

fn is_known_as(person: &Person, who: &str) -> bool {
    let Person { source_person_id: id, name, en_name, email, github_id, .. } = person;
    is_among(
        who,
        [Some(id.as_str()), name.as_deref(), en_name.as_deref(), email.as_deref(), github_id.as_deref()],
    )
}

fn without_a_row(mut people: Vec<Person>) -> Vec<Subject> {
    people.sort_unstable_by(|a, b| (&a.source, &a.source_person_id).cmp(&(&b.source, &b.source_person_id)));

    // One record in each of several sources, all with one e-mail, is one person.
    let is_same = |two: &[Person]| {
        two[0].source != two[1].source && same_key(two[0].email.as_deref(), two[1].email.as_deref())
    };
    if people.len() > 1 && people.windows(2).all(is_same) {
        return vec![Subject { people, ..Subject::default() }];
    }
    people.into_iter().map(|person| Subject { people: vec![person], ..Subject::default() }).collect()
}
