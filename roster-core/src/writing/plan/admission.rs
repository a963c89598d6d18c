//! Setting aside ids that the database would take for somebody else's.

use std::collections::HashMap;

use super::people::LastSaid;
use crate::model::{Row, Who};
use crate::writing::snapshot::Sighting;
use crate::{Employee, Finding, FindingKind, JoinKey};

/// Of ids that differ only in what the collation ignores, admits the stored one, or else the first.
///
/// A stored id wins even when it was not returned. Taking the newcomer for the same person could hand
/// them somebody else's row, and every cost that was ever booked to it.
pub(super) fn admit<'a>(
    returned: &'a [Sighting],
    last_said: &LastSaid<'_>,
    rows: &[Employee],
    findings: &mut Vec<Finding>,
) -> Vec<&'a Sighting> {
    let in_roster: HashMap<_, _> = rows.iter().map(|row| (row.lark_id.key(), row.who())).collect();
    let mut in_people: HashMap<JoinKey<'_>, Who<'_>> =
        HashMap::with_capacity(last_said.len().max(returned.len()));
    in_people
        .extend(last_said.iter().map(|(id, person)| (id.key(), Who { id: id.as_str(), ..person.who() })));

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
            let mut finding = clash(who, rival);
            if returned.binary_search_by_key(&rival.id, |other| other.person.who().id).is_err() {
                finding.message += ". If they are one person, a take-over joins them";
            }
            findings.push(finding);
        }
    }
    admitted
}

pub(super) fn clash(set_aside: Who<'_>, kept: Who<'_>) -> Finding {
    let message = format!("{set_aside} was set aside: the database cannot tell that id from that of {kept}");
    Finding::about(FindingKind::ClashingId, &[set_aside, kept], message)
}
