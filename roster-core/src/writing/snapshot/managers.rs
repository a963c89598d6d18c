//! From a manager as written to a manager's id.

use std::collections::{HashMap, HashSet};

use super::clean::TEXT;
use super::labels::{Label, Labels};
use super::versions;
use crate::model::Who;
use crate::model::text::{excerpt, first_chars};
use crate::{Fetch, Finding, FindingKind, PersonRecord};

/// How many of the people whom a label fits are named.
const MOST_NAMED: usize = 3;

impl Fetch {
    /// For a source in which people name their manager as they please: turns each `manager_id` that fits one
    /// person into that person's id, and sets [`managers_are_named_freely`](Self::managers_are_named_freely).
    ///
    /// A label is tried as an id, an employee number, an e-mail and then a name, which may be written
    /// `Okafor, Ada`, `Ada Okafor (1001)` or `1001 - Ada`. `by_number` puts the number before the id. Somebody
    /// employed outranks the rest. A label that still fits several people is dropped and reported.
    pub fn find_managers(&mut self, by_number: bool) {
        self.managers_are_named_freely = true;
        let ids: HashSet<_> = self.people.iter().map(|person| person.id.as_str()).collect();
        let unsettled: Vec<_> = (self.people.iter().enumerate())
            .filter_map(|(at, person)| Some((at, person.manager_id.as_deref()?)))
            .filter(|(_, label)| by_number || !ids.contains(label))
            .collect();
        if unsettled.is_empty() {
            return;
        }

        let (people, labels) = index(&self.people, by_number);
        let mut answers = HashMap::new();
        let mut found = Vec::new();
        for (at, label) in unsettled {
            match &answers.entry(label).or_insert_with(|| likeliest(labels.find(label), &people))[..] {
                // The roster may know a manager who has left.
                [] => {}
                [only] => found.extend((!only.id.is_empty()).then(|| (at, Some(only.id.clone())))),
                several => {
                    self.findings.push(ambiguity(&self.people[at], label, several));
                    found.push((at, None));
                }
            }
        }
        for (at, manager_id) in found {
            self.people[at].manager_id = manager_id;
        }
    }
}

/// The record that stands for each person, and their places by the labels on any of their records.
fn index(records: &[PersonRecord], by_number: bool) -> (Vec<&PersonRecord>, Labels<usize>) {
    let mut records: Vec<_> = records.iter().collect();
    records.sort_unstable();
    let (mut people, mut labels) = (Vec::new(), Labels::new(by_number));
    for same_id in records.chunk_by(|a, b| a.id == b.id && !a.id.is_empty()) {
        let at = people.len();
        people.extend(versions::winner(same_id).copied());
        for record in same_id {
            labels.add(Label::Id, Some(&record.id), at);
            labels.add(Label::Number, record.employee_no.as_deref(), at);
            labels.add(Label::Email, record.email.as_deref(), at);
            for name in record.name.iter().chain(&record.en_name).chain(&record.other_names) {
                labels.add(Label::Name, Some(name), at);
            }
        }
    }
    (people, labels)
}

fn likeliest<'a>(places: &[usize], people: &[&'a PersonRecord]) -> Vec<&'a PersonRecord> {
    let mut candidates: Vec<_> = places.iter().map(|&at| people[at]).collect();
    if candidates.iter().any(|person| person.status.is_employed()) {
        candidates.retain(|person| person.status.is_employed());
    }
    candidates
}

fn ambiguity(report: &PersonRecord, label: &str, candidates: &[&PersonRecord]) -> Finding {
    let named: Vec<_> = candidates.iter().take(MOST_NAMED).map(|person| who(person).to_string()).collect();
    let more = if candidates.len() > MOST_NAMED { " or others" } else { "" };
    let (who, label, named) = (who(report), excerpt(label), named.join(" or "));
    let message =
        format!("{who} is read with no manager: {label} could be {named}{more}; write the manager's id.");
    let ids = Some(report.id.clone()).filter(|id| !id.is_empty());
    Finding::new(FindingKind::UnknownReference, ids.into_iter().collect(), message)
}

/// One person can be named in the findings of many others, so the length is bounded.
fn who(person: &PersonRecord) -> Who<'_> {
    let id = Some(&person.id).filter(|id| !id.is_empty()).or(person.email.as_ref());
    let name = person.name.as_deref().map(|name| first_chars(name, TEXT));
    Who { id: id.map_or("no id", |id| first_chars(id, TEXT)), name }
}
