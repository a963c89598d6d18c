//! Keeping a source from bringing back somebody who has been forgotten.

use std::collections::HashSet;

use crate::ledger::{Digests, Mention, Spans};
use crate::snapshot::{Snapshot, plain_name, readings};
use crate::state::State;
use crate::{EmployeeId, JoinKey, Person, PersonId};

/// The id that stands in for those of a forgotten row.
pub(crate) fn stand_in(row: EmployeeId) -> PersonId {
    format!("forgotten:{row}").into()
}

/// Drops every mention of them, unless the driving source employs them again.
pub(crate) fn screen(snapshot: &mut Snapshot, source: &str, drives: bool, state: &State, ledger: &Spans) {
    let digests = Digests::new(&ledger.forgotten);
    if digests.is_empty() {
        return;
    }
    let mut known: HashSet<_> =
        state.people_of(source).map(|person| person.source_person_id.clone()).collect();
    let is_hired = |person: &Person| drives && person.status.is_employed();

    // An address or a login that somebody has inherited is no longer a sign of its former holder.
    let hired = snapshot.people.iter().map(|sighting| &sighting.person).filter(|person| is_hired(person));
    let stored = state.roster.employees().iter().flat_map(|row| [&row.email, &row.github_id]);
    let keys = stored.chain(hired.flat_map(|person| [&person.email, &person.github_id])).flatten();
    let held: HashSet<_> = keys.map(|key| JoinKey::new(key).into_owned()).collect();
    let row_of = |mention: Mention<'_>| digests.find(mention).map(|span| span.value.employee_id);
    let is_theirs = |value: &str, mention: Mention<'_>| {
        row_of(mention).is_some() && !held.contains(&JoinKey::new(value).into_owned())
    };

    let dropped = snapshot.people.extract_if(.., |sighting| {
        let (person, id) = (&sighting.person, sighting.person.source_person_id.as_str());
        let mut keys = [&person.email, &person.github_id].into_iter().flatten().chain(&sighting.other_emails);
        let name = person.name.as_deref().and_then(|name| row_of(Mention::Name(&plain_name(name))));
        let has_name_and_number = name.is_some()
            && name == person.employee_no.as_deref().and_then(|number| row_of(Mention::Number(number)));
        let is_mention = has_name_and_number
            || is_theirs(id, Mention::Id(source, id))
            || keys.any(|key| is_theirs(key, Mention::Key(key)));
        is_mention && !is_hired(person) && !known.contains(&person.source_person_id)
    });
    let dropped: HashSet<_> = dropped.map(|sighting| sighting.person.source_person_id.to_string()).collect();
    snapshot.findings.retain(|finding| !finding.ids.iter().any(|id| dropped.contains(id)));

    known.extend(snapshot.people.iter().map(|sighting| sighting.person.source_person_id.clone()));
    let row_named = |text: &str| {
        readings(text).iter().filter(|text| !held.contains(&JoinKey::new(text).into_owned())).find_map(
            |text| {
                [Mention::Id(source, text), Mention::Key(text), Mention::Name(text), Mention::Number(text)]
                    .into_iter()
                    .find_map(row_of)
            },
        )
    };
    let managers = snapshot.people.iter_mut().map(|sighting| &mut sighting.person.source_manager_id);
    for manager in
        managers.chain(snapshot.departments.iter_mut().map(|department| &mut department.manager_id))
    {
        if let Some(row) =
            manager.as_ref().filter(|id| !known.contains(id)).and_then(|id| row_named(id.as_str()))
        {
            *manager = state.roster.employee(row).map(|row| stand_in(row.id));
        }
    }
    for sighting in &mut snapshot.people {
        // A number is left alone, since a cost centre may well have the same.
        let is_mention = |value: &str| {
            readings(value)
                .iter()
                .any(|text| is_theirs(text, Mention::Key(text)) || is_theirs(text, Mention::Name(text)))
        };
        let attributes = std::mem::take(&mut sighting.attributes).into_iter();
        sighting.attributes = attributes.filter(|(_, value)| !is_mention(value)).collect();
    }
}
