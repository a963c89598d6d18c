//! Ids that lost their leading zeros or gained a number format, as they do when a spreadsheet opens a CSV file and saves it.

use std::borrow::Cow;
use std::collections::{HashMap, HashSet};

use super::refusal::{EXAMPLES, Reason};
use crate::model::{list, same_key};
use crate::writing::snapshot::Sighting;
use crate::{Loss, Person};

/// A reason to refuse if anybody comes back under a new id that differs only so, be it one person.
pub(super) fn changed(stored: &[&Person], returned: &[&Sighting]) -> Option<Reason> {
    let returned = || returned.iter().map(|sighting| &sighting.person);
    if stored.iter().copied().chain(returned()).all(|person| unformatted(id(person)) == id(person)) {
        return None;
    }
    let known: HashSet<_> = stored.iter().copied().map(id).collect();
    let listed: HashSet<_> = returned().map(id).collect();
    let mut missing = HashMap::<_, Vec<_>>::new();
    for person in stored.iter().copied().filter(|person| !listed.contains(id(person))) {
        missing.entry(unformatted(id(person))).or_default().push(person);
    }

    let twins = returned().filter(|new| !known.contains(id(new))).filter_map(|new| {
        let is_same = |old: &&&Person| {
            same_key(old.name.as_deref(), new.name.as_deref())
                || same_key(old.email.as_deref(), new.email.as_deref())
        };
        let old = missing.get(&unformatted(id(new)))?.iter().find(is_same)?;
        Some(format!("{} as {}", old.who(), crate::printable(id(new))))
    });
    let twins: Vec<_> = twins.collect();
    let (affected, out_of) = (twins.len(), stored.len());
    (affected > 0).then(|| Reason {
        loss: Loss::People,
        affected,
        out_of,
        message: format!(
            "{affected} of {out_of} people would be added again, under an id that differs only in its leading zeros or its number format: {}",
            list(&twins, EXAMPLES)
        ),
        likely_cause: "a spreadsheet took the ids for numbers and dropped their zeros or reformatted them; \
                       sync the export as it came, or keep that column as text"
            .to_owned(),
        ids_have_changed: false,
    })
}

/// `1001` of `001001`, `1,001` or `1 001.00`.
fn unformatted(id: &str) -> Cow<'_, str> {
    const MARKS: [char; 4] = [',', '.', ' ', '\''];
    let id = id.trim_start_matches('0');
    if id.contains(MARKS) && id.chars().all(|c| c.is_ascii_digit() || MARKS.contains(&c)) {
        id.strip_suffix(".00").or(id.strip_suffix(",00")).unwrap_or(id).replace(MARKS, "").into()
    } else {
        id.into()
    }
}

fn id(person: &Person) -> &str {
    person.source_person_id.as_str()
}
