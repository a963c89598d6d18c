//! Ids that lost their leading zeros, as they do when a spreadsheet opens a CSV file and saves it.

use std::collections::{HashMap, HashSet};

use super::Reason;
use super::refusal::EXAMPLES;
use crate::model::{list, same_key};
use crate::snapshot::Sighting;
use crate::{Loss, Person};

/// A reason to refuse if anybody comes back under a new id that differs only in such zeros, be it one person.
pub(super) fn changed(stored: &[Person], returned: &[&Sighting]) -> Option<Reason> {
    let returned = || returned.iter().map(|sighting| &sighting.person);
    if !stored.iter().chain(returned()).any(|person| id(person).starts_with('0')) {
        return None;
    }
    let known: HashSet<_> = stored.iter().map(id).collect();
    let listed: HashSet<_> = returned().map(id).collect();
    let mut missing = HashMap::<_, Vec<_>>::new();
    for person in stored.iter().filter(|person| !listed.contains(id(person))) {
        missing.entry(id(person).trim_start_matches('0')).or_default().push(person);
    }

    let twins = returned().filter(|new| !known.contains(id(new))).filter_map(|new| {
        let is_same = |old: &&&Person| {
            same_key(old.name.as_deref(), new.name.as_deref())
                || same_key(old.email.as_deref(), new.email.as_deref())
        };
        let old = missing.get(id(new).trim_start_matches('0'))?.iter().find(is_same)?;
        Some(format!("{} as {}", old.who(), crate::printable(id(new))))
    });
    let twins: Vec<_> = twins.collect();
    let (affected, out_of) = (twins.len(), stored.len());
    (affected > 0).then(|| Reason {
        loss: Loss::People,
        affected,
        out_of,
        message: format!(
            "{affected} of {out_of} people would be added again, under an id that differs only in its leading zeros: {}",
            list(&twins, EXAMPLES)
        ),
        likely_cause: "a spreadsheet took the ids for numbers and dropped their zeros; \
                       sync the export as it came, or keep that column as text"
            .to_owned(),
    })
}

fn id(person: &Person) -> &str {
    person.source_person_id.as_str()
}
