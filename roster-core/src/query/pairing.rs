//! Telling which of another source's people is which row of the roster.

use std::collections::HashSet;

use crate::model::{ByKey, same_key};
use crate::{Employee, Person, Roster};

/// A row of the roster, and the same person in another source.
pub(crate) struct Pair<'a> {
    pub(crate) employee: &'a Employee,
    pub(crate) person: &'a Person,
}

/// Pairs by e-mail and then by employee number, never by name. Nobody is in two pairs.
pub(crate) fn pair_up<'a>(roster: &'a Roster, people: &[&'a Person]) -> Vec<Pair<'a>> {
    let by_email = ByKey::new(people.iter().map(|&person| (person.email.as_deref(), person)));
    let mut taken = HashSet::new();
    let (mut pairs, mut unpaired) = (Vec::new(), Vec::new());
    for employee in roster.employees() {
        // A rehire or a reused address gives several records one e-mail, and the current one counts.
        let best = by_email.get(employee.email.as_deref().unwrap_or_default()).iter().min_by_key(|person| {
            let has_same_number = same_key(person.employee_no.as_deref(), employee.employee_no.as_deref());
            (!person.status.is_employed(), !has_same_number, person.status, &person.source_person_id)
        });
        match best {
            Some(person) if taken.insert(&person.source_person_id) => {
                pairs.push(Pair { employee, person });
            }
            _ => unpaired.push(employee),
        }
    }

    let free = people.iter().copied().filter(|person| !taken.contains(&person.source_person_id));
    let theirs = ByKey::new(free.map(|person| (person.employee_no.as_deref(), person)));
    let ours = ByKey::new(unpaired.iter().map(|&employee| (employee.employee_no.as_deref(), employee)));
    for rows in ours.all() {
        let number = rows[0].employee_no.as_deref().unwrap_or_default();
        let employee = current(rows, |employee| employee.is_active);
        let person = current(theirs.get(number), |person| person.status.is_employed());
        let pair = employee.zip(person).map(|(employee, person)| Pair { employee, person });
        pairs.extend(pair.filter(|pair| !is_reissued(pair)));
    }
    pairs.sort_unstable_by_key(|pair| pair.employee.id);
    pairs
}

/// Numbers are reused, so one stands for its only current holder, or else for its only holder ever.
fn current<'a, T>(holders: &[&'a T], is_current: fn(&T) -> bool) -> Option<&'a T> {
    let current: Vec<_> = holders.iter().copied().filter(|holder| is_current(holder)).collect();
    match (&current[..], holders) {
        ([only], _) | ([], [only]) => Some(only),
        _ => None,
    }
}

/// Somebody employed who has a leaver's number, but another address, is taken for a newcomer.
fn is_reissued(Pair { employee, person }: &Pair<'_>) -> bool {
    !employee.is_active
        && person.status.is_employed()
        && !same_key(employee.email.as_deref(), person.email.as_deref())
}
