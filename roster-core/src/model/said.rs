//! What every source says about everybody, and what operators have added.

use std::collections::HashMap;

use super::Changes;
use crate::model::field;
use crate::model::ledger::{self, Link, Override, PersonAttribute, SourceRules, Span};
use crate::{EmployeeId, Person, PersonId, Status};

type Key<'a> = (&'a str, &'a PersonId);

/// The latest word of each source on each person.
pub(crate) struct Said<'a> {
    people: HashMap<Key<'a>, &'a Person>,
    attributes: HashMap<Key<'a>, Vec<&'a PersonAttribute>>,
}

fn key(person: &Person) -> Key<'_> {
    (&person.source, &person.source_person_id)
}

impl<'a> Said<'a> {
    pub(crate) fn new(people: &'a [Person], attributes: &'a [Span<PersonAttribute>]) -> Self {
        let mut said = Self {
            people: people.iter().map(|person| (key(person), person)).collect(),
            attributes: HashMap::new(),
        };
        for (_, attribute) in ledger::open(attributes) {
            said.attributes
                .entry((&attribute.source, &attribute.source_person_id))
                .or_default()
                .push(attribute);
        }
        said
    }

    /// What will have been said once `changes` and the `newcomers` are written.
    pub(crate) fn after(mut self, changes: &'a Changes<Person>, newcomers: &[&'a Person]) -> Self {
        for change in &changes.changed {
            self.people.remove(&key(&change.before));
        }
        self.people
            .extend(newcomers.iter().copied().chain(changes.rewritten()).map(|person| (key(person), person)));
        self
    }

    pub(crate) fn person(&self, source: &str, id: &PersonId) -> Option<&'a Person> {
        let people: &HashMap<Key<'_>, &'a Person> = &self.people;
        people.get(&(source, id)).copied()
    }

    /// In no particular order.
    pub(crate) fn everybody(&self) -> impl Iterator<Item = &'a Person> {
        self.people.values().copied()
    }

    /// The value that `person` has for a key, the employee number or an attribute.
    pub(crate) fn value(&self, person: &'a Person, name: &str) -> Option<&'a str> {
        match name {
            field::GITHUB => person.github_id.as_deref(),
            _ => person
                .text(name)
                .or_else(|| self.mapped(person).find(|(mapped, _)| *mapped == name).map(|(_, value)| value)),
        }
    }

    /// The names and values of the attributes that `person` has.
    pub(crate) fn attributes(&self, person: &'a Person) -> impl Iterator<Item = (&'a str, &'a str)> {
        let built_in =
            field::BUILT_IN_ATTRIBUTES.into_iter().filter_map(|name| Some((name, person.text(name)?)));
        built_in.chain(self.mapped(person))
    }

    fn mapped(&self, person: &'a Person) -> impl Iterator<Item = (&'a str, &'a str)> {
        let attributes = self.attributes.get(&key(person)).into_iter().flatten();
        attributes.map(|&attribute| (attribute.name.as_str(), attribute.value.as_str()))
    }
}

/// A value that a second source has for a row.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Fill<'a> {
    pub(crate) field: &'a str,
    pub(crate) value: &'a str,
    pub(crate) source: &'a str,
}

/// The overrides and fills of each row.
pub(crate) struct Additions<'a> {
    overrides: HashMap<EmployeeId, Vec<&'a Override>>,
    /// Of several for one field the first counts, which is that of the source that was synced first.
    fills: HashMap<EmployeeId, Vec<Fill<'a>>>,
}

impl<'a> Additions<'a> {
    pub(crate) fn new(
        said: &Said<'a>,
        overrides: &'a [Span<Override>],
        sources: &'a [Span<SourceRules>],
        links: &[Span<Link>],
    ) -> Self {
        let mut additions = Self { overrides: HashMap::new(), fills: HashMap::new() };
        for (_, each) in ledger::open(overrides) {
            additions.overrides.entry(each.employee_id).or_default().push(each);
        }
        for (_, SourceRules { source, fills, .. }) in
            ledger::open(sources).filter(|(_, rules)| !rules.fills.is_empty())
        {
            let linked = ledger::open(links).filter(|(_, link)| link.source == *source);
            let mut people: Vec<_> = linked
                .filter_map(|(_, link)| {
                    Some((link.employee_id?, said.person(source, &link.source_person_id)?))
                })
                .collect();
            people.retain(|(_, person)| person.status != Status::Absent);
            people.sort_unstable_by_key(|(_, person)| (person.status, &person.source_person_id));
            for (row, person) in people {
                let offered = fills
                    .iter()
                    .filter_map(|field| Some(Fill { field, value: said.value(person, field)?, source }));
                additions.fills.entry(row).or_default().extend(offered);
            }
        }
        additions
    }

    pub(crate) fn overrides(&self, row: EmployeeId) -> &[&'a Override] {
        self.overrides.get(&row).map_or(&[], Vec::as_slice)
    }

    pub(crate) fn fills(&self, row: EmployeeId) -> &[Fill<'a>] {
        self.fills.get(&row).map_or(&[], Vec::as_slice)
    }

    pub(crate) fn overriding(&self, row: EmployeeId, field: &str) -> Option<&'a Override> {
        self.overrides(row).iter().copied().find(|each| each.field == field)
    }

    pub(crate) fn filling(&self, row: EmployeeId, field: &str) -> Option<Fill<'a>> {
        self.fills(row).iter().copied().find(|fill| fill.field == field)
    }
}
