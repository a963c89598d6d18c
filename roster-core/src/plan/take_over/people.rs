//! Pairing the stored rows with a new source's people.

use std::collections::{HashMap, HashSet};

use crate::ledger::{Link, Span};
use crate::model::{ByKey, same_key};
use crate::query::{Pair, follow_links, pair_up};
use crate::state::State;
use crate::{Employee, EmployeeId, PairedBy, Person};

pub(super) type Pairs<'a> = HashMap<EmployeeId, (&'a Person, PairedBy)>;

pub(super) fn pair<'a>(
    state: &State,
    people: &[&'a Person],
    is_same_source: bool,
    links: &[Span<Link>],
) -> Pairs<'a> {
    let mut pairs = Pairs::new();
    let add = |pairs: &mut Pairs<'a>, found: Vec<Pair<'_, 'a>>| {
        // Of ids that differ only in letter case, one will be set aside.
        let mut taken: HashSet<_> = pairs.values().map(|(person, _)| person.source_person_id.key()).collect();
        for Pair { employee, person, by } in found.into_iter().filter(|pair| !may_be_an_heir(pair)) {
            if !pairs.contains_key(&employee.id) && taken.insert(person.source_person_id.key()) {
                pairs.insert(employee.id, (person, by));
            }
        }
        Vec::from_iter(
            people.iter().copied().filter(|person| !taken.contains(&person.source_person_id.key())),
        )
    };
    let free = add(&mut pairs, pair_up(state.roster.employees().iter(), people));

    // A row's address may be overridden or handed on, and the new source may have the one that the old one gave.
    let said: HashMap<_, _> =
        state.driving_people().map(|person| (&person.source_person_id, person)).collect();
    let as_said = |row: &Employee| {
        let email = said.get(&row.lark_id).and_then(|said| said.email.clone());
        Employee { email: email.or_else(|| row.email.clone()), ..row.clone() }
    };
    let rows: Vec<_> =
        state.roster.employees().iter().filter(|row| !pairs.contains_key(&row.id)).map(as_said).collect();
    let ours = ByKey::new(rows.iter().map(|row| (row.email.as_deref(), ())));
    let theirs = ByKey::new(free.iter().map(|person| (person.email.as_deref(), ())));
    let is_sole = |row: &&Employee| {
        row.email.as_deref().is_some_and(|email| ours.get(email).len() == 1 && theirs.get(email).len() == 1)
    };
    let free = add(&mut pairs, pair_up(rows.iter().filter(is_sole), &free));

    // Ids, and the links that are kept by them, may have been dealt out afresh. So they come last, and only
    // if nothing speaks against them.
    let mut by_id = if is_same_source {
        let ids: HashMap<_, _> = free.iter().map(|&person| (person.source_person_id.key(), person)).collect();
        Vec::from_iter(rows.iter().filter_map(|employee| {
            Some(Pair { employee, person: ids.get(&employee.lark_id.key())?, by: PairedBy::Id })
        }))
    } else {
        follow_links(&state.roster, &free, links)
    };
    by_id.retain(|pair| !pair.emails_differ() && !pair.numbers_differ());
    add(&mut pairs, by_id);
    pairs
}

/// Somebody employed who has a leaver's address or id gets the leaver's past only if they have the number too.
fn may_be_an_heir(pair: &Pair<'_, '_>) -> bool {
    pair.is_reissued() && !same_key(pair.employee.employee_no.as_deref(), pair.person.employee_no.as_deref())
}
