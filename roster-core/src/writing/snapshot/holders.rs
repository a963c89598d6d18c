//! Telling apart the people whom one file lists under one id.

use std::cmp::Reverse;
use std::collections::{BTreeMap, HashSet};

use super::clean::TEXT;
use super::versions::winner;
use crate::model::Who;
use crate::model::likeness::{Identity, Likeness, words};
use crate::model::text::{excerpt, first_chars};
use crate::{Finding, FindingKind, PersonRecord, Status};

/// Two employed people have one id, so neither can be told which row is theirs.
#[derive(Clone, Debug, thiserror::Error)]
#[error("{} and {} are both employed and both have the id {id}; give each an id of their own", names[0], names[1])]
pub(crate) struct SharedId {
    id: String,
    names: [String; 2],
}

/// Leaves in the sorted `records` only those of each id's present holder, and gives one for everybody else.
pub(super) fn part(
    records: &mut Vec<PersonRecord>,
    findings: &mut Vec<Finding>,
) -> (Vec<PersonRecord>, Option<SharedId>) {
    let (mut displaced, mut dropped, mut shared_id) = (Vec::new(), HashSet::new(), None);
    for same_id in records.chunk_by(|a, b| a.id == b.id).filter(|same_id| same_id.len() > 1) {
        let people = people(same_id);
        let mut people: Vec<_> = people.iter().filter_map(|own| Some((*winner(own)?, own))).collect();
        people.sort_by_key(|(record, _)| (record.status, Reverse(record.hired_at), Reverse(record.version)));
        let Some((&(holder, _), others)) = people.split_first() else { continue };

        for &(other, own) in others {
            if other.status.is_employed() && shared_id.is_none() {
                let names = [holder, other].map(|record| excerpt(record.name.as_deref().unwrap_or_default()));
                shared_id = Some(SharedId { id: excerpt(&holder.id), names });
            }
            let message = format!("{} is somebody else than {}, who holds that id", who(other), who(holder));
            findings.push(Finding::about(FindingKind::RepeatedId, &[who(holder)], message));
            dropped.extend(own.iter().map(|record| (record.id.clone(), record.name.clone())));
            displaced.push(other.clone());
        }
    }
    if !dropped.is_empty() {
        records.retain(|record| !dropped.contains(&(record.id.clone(), record.name.clone())));
    }
    (displaced, shared_id)
}

/// The records of each person, the earliest person first. A record without a name is nobody else's.
fn people(same_id: &[PersonRecord]) -> Vec<Vec<&PersonRecord>> {
    let mut by_name = BTreeMap::<_, Vec<_>>::new();
    for record in same_id {
        by_name.entry(words(record.name.as_deref().unwrap_or_default())).or_default().push(record);
    }
    by_name.retain(|name, _| !name.is_empty());
    let mut named: Vec<_> = by_name.values().filter_map(|own| Some((*winner(own)?, own))).collect();
    let all_are_dated = named.iter().all(|(record, _)| record.hired_at.is_some());
    named.sort_by_key(|(record, _)| {
        (record.hired_at.filter(|_| all_are_dated), record.version, Reverse(record.status))
    });

    let is_one_person = |&(earlier, _): &(&PersonRecord, _), &(later, _): &(&PersonRecord, _)| {
        Likeness::from(earlier).followed_by(&later.into(), earlier.status == Status::Terminated)
            != Identity::Other
    };
    named
        .chunk_by(is_one_person)
        .map(|names| names.iter().flat_map(|(_, own)| own.iter().copied()).collect())
        .collect()
}

fn who(record: &PersonRecord) -> Who<'_> {
    Who { id: &record.id, name: record.name.as_deref().map(|name| first_chars(name.trim(), TEXT)) }
}
