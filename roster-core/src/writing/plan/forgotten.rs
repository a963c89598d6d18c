//! Keeping a source from bringing back somebody who has been forgotten.

use std::collections::{HashMap, HashSet};

use super::role::Role;
use crate::model::field;
use crate::model::ledger::{self, Digests, Mention, Spans};
use crate::model::state::State;
use crate::writing::snapshot::{Sighting, Snapshot, phrases, plain_name, readings};
use crate::{Employee, EmployeeId, FindingKind, JoinKey, Person, PersonId, Status};

/// The id that stands in for those of a forgotten row.
pub(crate) fn stand_in(row: EmployeeId) -> PersonId {
    format!("forgotten:{row}").into()
}

/// Drops every mention of them, unless the driving source employs them again.
pub(super) fn screen(snapshot: &mut Snapshot, role: &Role, state: &State, ledger: &Spans) {
    let (source, digests) = (role.source(), Digests::new(&ledger.forgotten));
    if digests.is_empty() {
        return;
    }
    let mut known: HashSet<_> =
        state.people_of(source).map(|person| person.source_person_id.clone()).collect();
    let is_hired = |person: &Person| role.drives() && person.status.is_employed();
    let is_safe = |person: &Person| is_hired(person) || known.contains(&person.source_person_id);

    // What this sync may give a row counts already, or the next would admit records that this one drops.
    let listed = || snapshot.people.iter().map(|sighting| &sighting.person);
    let hired = listed().filter(|person| is_hired(person)).map(Marks::of_person);
    let own_fills =
        listed().filter(|person| is_safe(person)).map(|person| Marks::filled_by(person, &role.rules.fills));
    let others = ledger::open(&ledger.sources).filter(|(_, rules)| rules.source != source);
    let other_fills = others.flat_map(|(_, rules)| {
        state.people_of(&rules.source).map(|person| Marks::filled_by(person, &rules.fills))
    });
    let rows = state.roster.employees().iter().map(Marks::of_row);
    let present = rows.chain(hired).chain(own_fills).chain(other_fills);
    let (mut held, mut held_numbers, mut returned) = (HashSet::new(), HashSet::new(), HashSet::new());
    let key = |value: &str| JoinKey::new(value).into_owned();
    let any_row_of = |mention: Mention<'_>| digests.find(mention).map(|span| span.value.employee_id);
    for marks in present {
        // A value that somebody has inherited is no longer a sign of its former holder.
        held.extend(marks.keys.into_iter().flatten().map(key));
        held_numbers.extend(marks.number.map(key));
        // Those who had no row all share the default id.
        returned.extend(marks.known_by_name(&any_row_of).filter(|&row| row != EmployeeId::default()));
    }
    let row_of = |mention: Mention<'_>| any_row_of(mention).filter(|row| !returned.contains(row));
    let is_theirs =
        |value: &str, mention: Mention<'_>| row_of(mention).is_some() && !held.contains(&key(value));

    let dropped = snapshot.people.extract_if(.., |sighting| {
        let (person, id) = (&sighting.person, sighting.person.source_person_id.as_str());
        let marks = Marks::of_person(person);
        let mut keys =
            marks.keys.into_iter().flatten().chain(sighting.other_emails.iter().map(String::as_str));
        let is_mention = marks.known_by_name(&row_of).is_some()
            || is_theirs(id, Mention::Id(source, id))
            || keys.any(|value| is_theirs(value, Mention::Key(value)));
        is_mention && !is_safe(person)
    });
    let id_of = |sighting: Sighting| sighting.person.source_person_id.to_string();
    let mut dropped: HashSet<_> = dropped.map(id_of).collect();

    // Another source may count its people afresh, so a number tells only where nothing else does.
    let kept = snapshot.people.iter().map(|sighting| &sighting.person);
    let described = kept.filter(|person| Marks::of_person(person).bare_number().is_none());
    held_numbers
        .extend(described.filter_map(|person| Marks::filled_by(person, &role.rules.fills).number).map(key));
    let numbered = snapshot.people.extract_if(.., |Sighting { person, .. }| {
        let number = Marks::of_person(person).bare_number().filter(|_| !is_safe(person));
        number.is_some_and(|number| {
            row_of(Mention::Number(number)).is_some() && !held_numbers.contains(&key(number))
        })
    });
    dropped.extend(numbered.map(id_of));
    snapshot.findings.retain(|finding| !finding.ids.iter().any(|id| dropped.contains(id)));
    // The finding that their id has a new holder would name them.
    let displaced =
        snapshot.displaced.iter().filter(|person| Marks::of_person(person).known_by_name(&row_of).is_some());
    let ids: HashSet<_> = displaced.map(|person| person.source_person_id.as_str()).collect();
    snapshot.findings.retain(|finding| {
        finding.kind != FindingKind::RepeatedId || !finding.ids.iter().any(|id| ids.contains(id.as_str()))
    });

    known.extend(snapshot.people.iter().map(|sighting| sighting.person.source_person_id.clone()));
    let row_named = |text: &str| {
        readings(text).iter().filter(|text| !held.contains(&key(text))).find_map(|text| {
            [Mention::Id(source, text), Mention::Key(text), Mention::Name(text), Mention::Number(text)]
                .into_iter()
                .find_map(row_of)
        })
    };
    let stand_in_for = |manager: &mut Option<PersonId>| {
        let row = manager.as_ref().filter(|id| !known.contains(id)).and_then(|id| row_named(id.as_str()))?;
        std::mem::replace(manager, state.roster.employee(row).map(|row| stand_in(row.id)))
    };
    snapshot.departments.iter_mut().for_each(|department| _ = stand_in_for(&mut department.manager_id));

    // A number is left alone, since a cost centre may well have the same.
    let is_mention = |text: &String| {
        let may_be_id = text.contains(char::is_alphabetic) && !known.contains(&text.as_str().into());
        is_theirs(text, Mention::Key(text))
            || is_theirs(text, Mention::Name(text))
            || may_be_id && is_theirs(text, Mention::Id(source, text))
    };
    let mut verdicts = HashMap::new();
    let mut names_them = |value: &str, is_title: bool| {
        *verdicts.entry((value.to_owned(), is_title)).or_insert_with(|| {
            phrases(value).iter().any(is_mention) || !is_title && readings(value).iter().any(is_mention)
        })
    };
    for Sighting { person, attributes, .. } in &mut snapshot.people {
        let manager = stand_in_for(&mut person.source_manager_id);
        person.title.take_if(|title| names_them(title, true));
        let is_kept = |value: &str| manager.as_ref().is_none_or(|id| id.as_str() != value);
        let all = std::mem::take(attributes).into_iter();
        *attributes = all.filter(|(_, value)| is_kept(value) && !names_them(value, false)).collect();
    }
}

/// What a row or a record can be recognised by.
struct Marks<'a> {
    name: Option<&'a str>,
    keys: [Option<&'a str>; 2],
    number: Option<&'a str>,
}

impl<'a> Marks<'a> {
    fn of_row(row: &'a Employee) -> Self {
        let keys = [row.email.as_deref(), row.github_id.as_deref()];
        Self { name: Some(&row.name), keys, number: row.employee_no.as_deref() }
    }

    fn of_person(person: &'a Person) -> Self {
        let keys = [person.email.as_deref(), person.github_id.as_deref()];
        Self { name: person.name.as_deref(), keys, number: person.employee_no.as_deref() }
    }

    /// What the record of `person` can give a row, if its source `fills` these fields.
    fn filled_by(person: &'a Person, fills: &[String]) -> Self {
        let Self { keys: [email, login], number, .. } = Self::of_person(person);
        let filled = |value: Option<&'a str>, field: &str| {
            value.filter(|_| person.status != Status::Absent && fills.iter().any(|fill| fill == field))
        };
        let keys = [filled(email, field::EMAIL), filled(login, field::GITHUB)];
        Self { name: None, keys, number: filled(number, field::EMPLOYEE_NO) }
    }

    fn bare_number(&self) -> Option<&'a str> {
        self.number.filter(|_| self.name.is_none() && self.keys == [None; 2])
    }

    /// The forgotten row that had this name and one of these values too. An heir has only the value.
    fn known_by_name(&self, row_of: &impl Fn(Mention<'_>) -> Option<EmployeeId>) -> Option<EmployeeId> {
        let row = row_of(Mention::Name(&plain_name(self.name?)))?;
        let keys = self.keys.into_iter().flatten().map(Mention::Key);
        keys.chain(self.number.map(Mention::Number))
            .any(|mention| row_of(mention) == Some(row))
            .then_some(row)
    }
}
