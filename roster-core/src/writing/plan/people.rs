//! Keeping `roster_people` at one row for each person, and every change in its history.

use std::borrow::Cow;
use std::collections::HashMap;

use crate::writing::snapshot::Sighting;
use crate::{Change, FieldChange, Person, PersonId, Plan, Status, Time};

/// What a source last said, by the id that it has for each person now.
pub(super) type LastSaid<'a> = HashMap<&'a PersonId, &'a Person>;

/// Gives those who are new to the source, for the caller to put into the plan.
pub(super) fn record<'a>(
    admitted: &[&'a Sighting],
    mut last_said: LastSaid<'_>,
    plan: &mut Plan,
) -> Vec<&'a Person> {
    let mut newcomers = Vec::new();
    plan.history.reserve(admitted.len().saturating_sub(last_said.len()));
    for Sighting { person, .. } in admitted {
        match last_said.remove(&person.source_person_id) {
            None => {
                plan.history.push(entry(
                    person,
                    "status",
                    None,
                    Some(person.status.to_string().into()),
                    plan.now,
                ));
                newcomers.push(person);
            }
            Some(before) if before != person => change(before, person.clone(), plan),
            Some(_) => {}
        }
    }

    let mut gone: Vec<_> = last_said.into_iter().collect();
    gone.retain(|&(id, person)| person.status != Status::Absent || *id != person.source_person_id);
    gone.sort_unstable_by_key(|&(id, _)| id);
    for (id, before) in gone {
        change(
            before,
            Person { source_person_id: id.clone(), status: Status::Absent, ..before.clone() },
            plan,
        );
    }
    newcomers
}

fn change(before: &Person, after: Person, plan: &mut Plan) {
    for ((field, old), (_, new)) in before.tracked_fields().into_iter().zip(after.tracked_fields()) {
        if old != new {
            plan.history.push(entry(&after, field, old, new, plan.now));
        }
    }
    plan.people.changed.push(Change { before: before.clone(), after });
}

fn entry(
    person: &Person,
    field: &str,
    old: Option<Cow<'_, str>>,
    new: Option<Cow<'_, str>>,
    now: Time,
) -> FieldChange {
    FieldChange {
        source: person.source.clone(),
        source_person_id: person.source_person_id.clone(),
        field: field.to_owned(),
        old_value: old.map(Cow::into_owned),
        new_value: new.map(Cow::into_owned),
        changed_at: now,
    }
}
