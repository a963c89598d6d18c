//! Giving the stored rows the ids of another source, so that the sync which follows finds them as its own.

mod groups;
mod people;
mod report;

use std::collections::{HashMap, HashSet};

pub use self::report::{Pairing, TakeOver};
use super::forgotten;
use super::succession::{Spares, Succession, former_id};
use crate::model::ledger::{self, Link, Span, Spans};
use crate::model::state::State;
use crate::writing::snapshot::Snapshot;
use crate::{Employee, JoinKey, Person, PersonId, Roster, Time};

/// Pairs the rows with `snapshot`, and leaves the old ids in the links so that history can follow them.
pub(super) fn pair(
    snapshot: &Snapshot,
    state: &State,
    source: &str,
    ledger: &mut Spans,
    time: Time,
) -> (TakeOver, Succession) {
    let old_source = state.driving_source().unwrap_or(source);
    let people: Vec<_> = snapshot.people.iter().map(|sighting| &sighting.person).collect();
    let pairs = people::pair(state, &people, old_source == source, snapshot.ids_can_be_reused, &ledger.links);
    // If no id changes but for its letter case, the leavers' ids are still good too.
    let keeps_ids = |row: &Employee, person: &Person| row.lark_id.key() == person.source_person_id.key();
    let is_respelling = old_source == source
        && !pairs.is_empty()
        && state
            .roster
            .employees()
            .iter()
            .all(|row| pairs.get(&row.id).is_none_or(|(person, _)| keeps_ids(row, person)));

    let returned: HashSet<_> = people.iter().map(|person| person.source_person_id.key()).collect();
    let stored = state
        .roster
        .employees()
        .iter()
        .map(|row| &row.lark_id)
        .chain(state.people_of(source).map(|person| &person.source_person_id));
    let mut spares = Spares(stored.map(PersonId::key).chain(returned.iter().cloned()).collect());
    let may_stay = |id: &PersonId| {
        (is_respelling || id.as_str().starts_with("former:")) && !returned.contains(&id.key())
    };

    let (mut employees, mut report) = (state.roster.employees().to_vec(), TakeOver::default());
    for row in &mut employees {
        let pair = pairs.get(&row.id);
        let new_id = match pair {
            Some((person, _)) => person.source_person_id.clone(),
            None if may_stay(&row.lark_id)
                || row.lark_id == forgotten::stand_in(row.id)
                || row.merged_into().is_some() =>
            {
                row.lark_id.clone()
            }
            None => spares.take(row.id).into(),
        };
        let old_id = std::mem::replace(&mut row.lark_id, new_id).to_string();
        if pair.is_some() || row.is_active {
            let (id, name, new_id) = (row.id.0, row.name.clone(), row.lark_id.to_string());
            report.people.push(Pairing { id, name, old_id, new_id, paired_by: pair.map(|&(_, by)| by) });
        }
    }

    let renamed = || state.roster.employees().iter().zip(&employees);
    let mut new_ids = HashMap::new();
    if old_source == source {
        new_ids.extend(renamed().map(|(old, new)| (old.lark_id.clone(), new.lark_id.clone())));
        // Those who never had a row cannot be paired, so they make way for whoever has their id now.
        let mut rowless: Vec<_> = state.people_of(source).map(|person| &person.source_person_id).collect();
        rowless.retain(|id| !new_ids.contains_key(*id) && !is_respelling && returned.contains(&id.key()));
        rowless.sort_unstable();
        let spare = |(id, number): (&PersonId, u64)| {
            (id.clone(), spares.take(format_args!("record-{number}")).into())
        };
        new_ids.extend(rowless.into_iter().zip(1..).map(spare));
    }
    relink(&mut ledger.links, renamed(), &returned, [old_source, source], time);

    let (groups, paired) = groups::pair(&state.roster, &snapshot.departments, &pairs, old_source == source);
    report.groups = paired;
    let succession = Succession { roster: Roster::new(employees, groups), new_ids };
    succession.carry_over(&mut ledger.person_attributes, source);
    (report, succession)
}

/// The new source's people need links no longer, unless it has stopped listing them. The old one's do from now on.
fn relink<'a>(
    links: &mut Vec<Span<Link>>,
    rows: impl Iterator<Item = (&'a Employee, &'a Employee)>,
    returned: &HashSet<JoinKey<'_>>,
    [old_source, source]: [&str; 2],
    time: Time,
) {
    links
        .iter_mut()
        .filter(|span| {
            span.is_open()
                && span.value.source == source
                && returned.contains(&span.value.source_person_id.key())
        })
        .for_each(|span| span.end(time));
    let linked = ledger::open(links).filter(|(_, link)| link.source == old_source);
    let linked: HashSet<_> = linked.map(|(_, link)| link.source_person_id.clone()).collect();
    for (old, _) in rows.filter(|(old, new)| old_source != source || old.lark_id != new.lark_id) {
        let link = Link {
            source: old_source.to_owned(),
            source_person_id: old.lark_id.clone(),
            employee_id: Some(old.id),
            was_driving: false,
        };
        links.push(former_id(old_source, &old.lark_id, Some(old.id), time));
        links.extend((old_source != source && !linked.contains(&old.lark_id)).then(|| Span::new(time, link)));
    }
}
