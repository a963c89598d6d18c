//! Pairing the stored rows with a new source's people.

use std::collections::{HashMap, HashSet};

use crate::model::ByKey;
use crate::model::ledger::{Link, Span};
use crate::model::likeness::{Identity, Likeness};
use crate::model::state::State;
use crate::reading::query::{Pair, follow_links, pair_up};
use crate::{Employee, EmployeeId, JoinKey, PairedBy, Person};

pub(super) type Pairs<'a> = HashMap<EmployeeId, (&'a Person, PairedBy)>;

pub(super) fn pair<'a>(
    state: &State,
    people: &[&'a Person],
    is_same_source: bool,
    ids_can_be_reused: bool,
    links: &[Span<Link>],
) -> Pairs<'a> {
    let (rows, said) = (state.roster.employees(), rows_as_said(state));
    let by_email = ByKey::new(people.iter().map(|&person| (person.email.as_deref(), person)));
    let mut matching = Matching { by_email: &by_email, pairs: Pairs::new(), taken: HashSet::new() };

    // Those who are there on both sides go first, so that no leaver's record comes between them.
    for only_current in [true, false] {
        let is_due = |is_current: bool| is_current || !only_current;
        let free = |matching: &Matching<'_, 'a>| {
            Vec::from_iter(matching.free(people).filter(|person| is_due(person.status.is_employed())))
        };
        if !only_current {
            let namesakes = matching.unpaired(&said).flat_map(|employee| {
                matching.namesakes(employee).map(move |person| Pair { employee, person, by: PairedBy::Email })
            });
            matching.add(namesakes.collect());
        }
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
    by_id.retain(|pair| {
        let identity =
            Likeness::from(pair.employee).followed_by(&pair.person.into(), !pair.employee.is_active);
        !(pair.emails_differ() || pair.numbers_differ() || ids_can_be_reused && identity == Identity::Other)
    });
    matching.add(by_id);
    matching.pairs
}

struct Matching<'m, 'a> {
    by_email: &'m ByKey<'a, &'a Person>,
    pairs: Pairs<'a>,
    /// Of ids that differ only in letter case, one will be set aside.
    taken: HashSet<JoinKey<'a>>,
}

impl<'a> Matching<'_, 'a> {
    fn add(&mut self, found: Vec<Pair<'_, 'a>>) {
        for pair @ Pair { employee, person, by } in found {
            if may_be_strangers(&pair, self.namesakes(employee).next().is_some()) {
                continue;
            }
            if !self.pairs.contains_key(&employee.id) && self.taken.insert(person.source_person_id.key()) {
                self.pairs.insert(employee.id, (person, by));
            }
        }
    }

    /// Those who have the address and the name of `row`, the most employed first.
    fn namesakes(&self, row: &Employee) -> impl Iterator<Item = &'a Person> + use<'a> {
        let mut people = self.by_email.few(row.email.as_deref()).to_vec();
        people.retain(|&person| Likeness::from(row).has_the_name_of(&person.into()));
        people.sort_by_key(|person| person.status);
        people.into_iter()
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

/// Addresses and ids are given out again, so only the same employee number outweighs a sign of two people.
fn may_be_strangers(pair: &Pair<'_, '_>, has_a_namesake: bool) -> bool {
    let Pair { employee, person, .. } = *pair;
    let (ours, theirs) = (Likeness::from(employee), Likeness::from(person));
    let is_named_otherwise =
        ours.has_another_name_than(&theirs) && (has_a_namesake || ours.has_another_hire_date_than(&theirs));
    let would_end_the_row = employee.is_active && !person.status.is_employed() && pair.numbers_differ();
    !ours.has_the_number_of(&theirs) && (is_named_otherwise || would_end_the_row || pair.is_reissued())
}
