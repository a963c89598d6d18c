//! Telling which of another source's people is which row of the roster.

use std::collections::{HashMap, HashSet};

use serde::Serialize;
use strum::Display;

use crate::model::ledger::{self, Link, Span};
use crate::model::{ByKey, same_key};
use crate::{Employee, Person, Roster, Status};

/// What showed two records to be about one person, or one group. The text form is such as `employee_no`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Display, Serialize)]
#[serde(rename_all = "snake_case")]
#[strum(serialize_all = "snake_case")]
#[non_exhaustive]
pub enum PairedBy {
    /// A link that was stored while the source did not drive the roster.
    Link,
    /// The e-mail.
    Email,
    /// The employee number, where the e-mails do not differ.
    EmployeeNo,
    /// The source's own id, but for its letter case.
    Id,
    /// A group's names, from the top down.
    Path,
    /// Most of a group's members, or of the groups under it.
    Members,
}

/// A row of the roster, and the same person in another source.
#[derive(Clone, Copy)]
pub(crate) struct Pair<'r, 'p> {
    pub(crate) employee: &'r Employee,
    pub(crate) person: &'p Person,
    pub(crate) by: PairedBy,
}

/// Rows by their e-mail.
pub(crate) struct Directory<'a>(ByKey<'a, &'a Employee>);

impl<'a> Directory<'a> {
    pub(crate) fn new(rows: &'a [Employee]) -> Self {
        Self(ByKey::new(rows.iter().map(|row| (row.email.as_deref(), row))))
    }

    pub(crate) fn by_email(&self, email: &str) -> Option<&'a Employee> {
        self.0.get(email).first().copied()
    }
}

/// Follows the stored links of `people`, who are of one source, and pairs the rest up.
///
/// A row is in several pairs if several records are linked to it, the most employed first.
pub(crate) fn follow_links<'r, 'p>(
    roster: &'r Roster,
    people: &[&'p Person],
    links: &[Span<Link>],
) -> Vec<Pair<'r, 'p>> {
    let source = people.first().map(|person| &person.source);
    let links = ledger::open(links).map(|(_, link)| link).filter(|link| source == Some(&link.source));
    let rows: HashMap<_, _> = links
        .filter_map(|link| Some((&link.source_person_id, roster.employee(link.employee_id?)?)))
        .collect();

    let (mut pairs, mut unlinked) = (Vec::new(), Vec::new());
    for &person in people {
        match rows.get(&person.source_person_id) {
            Some(employee) => pairs.push(Pair { employee, person, by: PairedBy::Link }),
            None => unlinked.push(person),
        }
    }
    let taken: HashSet<_> = pairs.iter().map(|pair| pair.employee.id).collect();
    pairs.extend(pair_up(roster.employees().iter().filter(|row| !taken.contains(&row.id)), &unlinked));
    pairs.sort_unstable_by_key(|pair| (pair.employee.id, pair.person.status, &pair.person.source_person_id));
    pairs
}

/// Pairs by e-mail, and then by employee number unless the e-mails differ, never by name. Nobody is in
/// two pairs.
pub(crate) fn pair_up<'r, 'p>(
    rows: impl Iterator<Item = &'r Employee>,
    people: &[&'p Person],
) -> Vec<Pair<'r, 'p>> {
    let by_email = ByKey::new(people.iter().map(|&person| (person.email.as_deref(), person)));
    let mut taken = HashSet::new();
    let (mut pairs, mut unpaired) = (Vec::new(), Vec::new());
    for employee in rows {
        // A rehire or a reused address gives several records one e-mail, and the current one counts.
        let best = by_email.get(employee.email.as_deref().unwrap_or_default()).iter().min_by_key(|person| {
            let has_same_number = same_key(person.employee_no.as_deref(), employee.employee_no.as_deref());
            (!person.status.is_employed(), !has_same_number, person.status, &person.source_person_id)
        });
        match best {
            Some(person) if taken.insert(&person.source_person_id) => {
                pairs.push(Pair { employee, person, by: PairedBy::Email })
            }
            _ => unpaired.push(employee),
        }
    }

    let free = people.iter().copied().filter(|person| !taken.contains(&person.source_person_id));
    let by_number = sharing_a_number(unpaired, free);
    pairs.extend(by_number.into_iter().filter(|pair| !pair.emails_differ() && !pair.is_reissued()));
    pairs.sort_unstable_by_key(|pair| pair.employee.id);
    pairs
}

/// The rows and people who have one employee number, whatever their e-mails.
pub(crate) fn sharing_a_number<'r, 'p>(
    rows: impl IntoIterator<Item = &'r Employee>,
    people: impl Iterator<Item = &'p Person>,
) -> Vec<Pair<'r, 'p>> {
    let theirs = ByKey::new(people.map(|person| (person.employee_no.as_deref(), person)));
    let ours = ByKey::new(rows.into_iter().map(|employee| (employee.employee_no.as_deref(), employee)));
    let pair = |rows: &[&'r Employee]| {
        let employee = current(rows, |employee| employee.is_active)?;
        let person =
            current(theirs.get(employee.employee_no.as_deref()?), |person| person.status.is_employed())?;
        Some(Pair { employee, person, by: PairedBy::EmployeeNo })
    };
    ours.all().filter_map(pair).collect()
}

/// Numbers are reused, so one stands for its only current holder, or else for its only holder ever.
fn current<'a, T>(holders: &[&'a T], is_current: fn(&T) -> bool) -> Option<&'a T> {
    let current: Vec<_> = holders.iter().copied().filter(|holder| is_current(holder)).collect();
    match (&current[..], holders) {
        ([only], _) | ([], [only]) => Some(only),
        _ => None,
    }
}

impl Pair<'_, '_> {
    /// Whether both have an e-mail, and not the same one.
    pub(crate) fn emails_differ(&self) -> bool {
        differ(&self.employee.email, &self.person.email)
    }

    pub(crate) fn numbers_differ(&self) -> bool {
        differ(&self.employee.employee_no, &self.person.employee_no)
    }

    /// Somebody employed or about to be, who has no more than a leaver's number, is taken for a newcomer.
    pub(crate) fn is_reissued(&self) -> bool {
        !self.employee.is_active
            && (self.person.status.is_employed() || self.person.status == Status::Pending)
    }
}

/// Whether both values are present, and not equal as keys.
pub(crate) fn differ(ours: &Option<String>, theirs: &Option<String>) -> bool {
    ours.is_some() && theirs.is_some() && !same_key(ours.as_deref(), theirs.as_deref())
}
