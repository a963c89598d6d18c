//! Setting aside ids that the database would take for somebody else's.

use std::collections::HashMap;

use crate::model::{Row, Who};
use crate::snapshot::Sighting;
use crate::{Employee, Finding, FindingKind, JoinKey, Person};

/// Of ids that differ only in what the collation ignores, admits the stored one, or else the first.
///
/// A stored id wins even when it was not returned. Taking the newcomer for the same person could hand
/// them somebody else's row, and every cost that was ever booked to it.
pub(super) fn admit<'a>(
    returned: &'a [Sighting],
    people: &[Person],
    rows: &[Employee],
    findings: &mut Vec<Finding>,
) -> Vec<&'a Sighting> {
    let in_roster: HashMap<_, _> = rows.iter().map(|row| (row.lark_id.key(), row.who())).collect();
    let mut in_people: HashMap<JoinKey<'_>, Who<'_>> =
        HashMap::with_capacity(people.len().max(returned.len()));
    in_people.extend(people.iter().map(|person| (person.source_person_id.key(), person.who())));

    let mut admitted = Vec::with_capacity(returned.len());
    for sighting in returned {
        let (who, key) = (sighting.person.who(), sighting.person.source_person_id.key());
        let rival = match in_roster.get(&key) {
            Some(holder) if holder.id != who.id => *holder,
            _ => *in_people.entry(key).or_insert(who),
        };
        if rival.id == who.id {
            admitted.push(sighting);
        } else {
            findings.push(clash(who, rival));
        }
    }
    admitted
}

pub(super) fn clash(set_aside: Who<'_>, kept: Who<'_>) -> Finding {
    let message = format!("{set_aside} was set aside: the database cannot tell that id from that of {kept}");
    Finding::about(FindingKind::ClashingId, &[set_aside, kept], message)
}
