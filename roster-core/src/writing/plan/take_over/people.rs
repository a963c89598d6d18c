//! Pairing the stored rows with a new source's people.

use std::collections::{HashMap, HashSet};

use crate::model::ledger::{Link, Span};
use crate::model::state::State;
use crate::model::{ByKey, same_key};
use crate::reading::query::{Pair, follow_links, pair_up};
use crate::{Employee, EmployeeId, JoinKey, PairedBy, Person};

pub(super) type Pairs<'a> = HashMap<EmployeeId, (&'a Person, PairedBy)>;

pub(super) fn pair<'a>(
    state: &State,
    people: &[&'a Person],
    is_same_source: bool,
    links: &[Span<Link>],
) -> Pairs<'a> {
    let (rows, said) = (state.roster.employees(), rows_as_said(state));
    let mut matching = Matching::default();

    // Those who are there on both sides go first, so that no leaver's record comes between them.
    for only_current in [true, false] {
        let is_due = |is_current: bool| is_current || !only_current;
        let free = |matching: &Matching<'a>| {
            Vec::from_iter(matching.free(people).filter(|person| is_due(person.status.is_employed())))
        };
        let stored = matching.unpaired(rows).filter(|row| is_due(row.is_active));
        matching.add(pair_up(stored, &free(&matching)));

        let said = Vec::from_iter(matching.unpaired(&said).filter(|row| is_due(row.is_active)));
        matching.add(by_sole_address(&said, &free(&matching)));
    }

    // Ids, and the links that are kept by them, may have been dealt out afresh. So they come last, and only
    // if nothing speaks against them.
    let free = Vec::from_iter(matching.free(people));
    let mut by_id = if is_same_source {
        let ids: HashMap<_, _> = free.iter().map(|&person| (person.source_person_id.key(), person)).collect();
        Vec::from_iter(said.iter().filter_map(|employee| {
            Some(Pair { employee, person: ids.get(&employee.lark_id.key())?, by: PairedBy::Id })
        }))
    } else {
        follow_links(&state.roster, &free, links)
    };
    by_id.retain(|pair| !pair.emails_differ() && !pair.numbers_differ());
    matching.add(by_id);
    matching.pairs
}

#[derive(Default)]
struct Matching<'a> {
    pairs: Pairs<'a>,
    /// Of ids that differ only in letter case, one will be set aside.
    taken: HashSet<JoinKey<'a>>,
}

impl<'a> Matching<'a> {
    fn add(&mut self, found: Vec<Pair<'_, 'a>>) {
        for Pair { employee, person, by } in found.into_iter().filter(|pair| !may_be_strangers(pair)) {
            if !self.pairs.contains_key(&employee.id) && self.taken.insert(person.source_person_id.key()) {
                self.pairs.insert(employee.id, (person, by));
            }
        }
    }

    fn unpaired<'r>(&self, rows: &'r [Employee]) -> impl Iterator<Item = &'r Employee> {
        rows.iter().filter(|row| !self.pairs.contains_key(&row.id))
    }

    fn free(&self, people: &[&'a Person]) -> impl Iterator<Item = &'a Person> {
        people.iter().copied().filter(|person| !self.taken.contains(&person.source_person_id.key()))
    }
}

/// A row's address may be overridden or handed on, and the new source may have the one that the old one gave.
fn rows_as_said(state: &State) -> Vec<Employee> {
    let said: HashMap<_, _> =
        state.driving_people().map(|person| (&person.source_person_id, person)).collect();
    let as_said = |row: &Employee| {
        let email = said.get(&row.lark_id).and_then(|said| said.email.clone());
        Employee { email: email.or_else(|| row.email.clone()), ..row.clone() }
    };
    state.roster.employees().iter().map(as_said).collect()
}

/// Pairs by the addresses that only one row and one person have.
fn by_sole_address<'r, 'p>(rows: &[&'r Employee], people: &[&'p Person]) -> Vec<Pair<'r, 'p>> {
    let ours = ByKey::new(rows.iter().map(|row| (row.email.as_deref(), ())));
    let theirs = ByKey::new(people.iter().map(|person| (person.email.as_deref(), ())));
    let is_sole = |row: &&Employee| {
        row.email.as_deref().is_some_and(|email| ours.get(email).len() == 1 && theirs.get(email).len() == 1)
    };
    pair_up(rows.iter().copied().filter(is_sole), people)
}

/// Addresses and ids are given out again. So a newcomer gets a leaver's past only if they have the number too,
/// and an active row is not ended by a former employee who has another.
fn may_be_strangers(pair: &Pair<'_, '_>) -> bool {
    let Pair { employee, person, .. } = pair;
    if employee.is_active {
        !person.status.is_employed() && pair.numbers_differ()
    } else {
        pair.is_reissued() && !same_key(employee.employee_no.as_deref(), person.employee_no.as_deref())
    }
}
