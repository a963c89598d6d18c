//! Keeping somebody employed until their last day, though the source calls them terminated already.

use std::collections::HashSet;

use chrono::Datelike;

use super::role::Role;
use crate::model::ByKey;
use crate::model::likeness::{Identity, Likeness};
use crate::model::state::State;
use crate::writing::snapshot::{Sighting, Snapshot};
use crate::{FindingKind, JoinKey, Status, Time};

/// From this year on, a termination date is a system's "never".
const NEVER: i32 = 2099;

pub(super) fn keep_employed(snapshot: &mut Snapshot, state: &State, role: &Role, now: Time) {
    let is_serving_notice = |Sighting { person, is_disabled, .. }: &Sighting| {
        let lies_ahead =
            person.termination_date.is_some_and(|day| day > now.date_naive() && day.year() < NEVER);
        lies_ahead && !person.status.is_employed() && !is_disabled
    };
    if !snapshot.people.iter().any(is_serving_notice) {
        return;
    }
    // A source that takes over has other ids, and one that is adopted has said nothing yet.
    let goes_by_rows = role.takes_over() || role.drives() && state.was_synced_elsewhere();
    let employed = if goes_by_rows {
        ByKey::new(state.roster.active_employees().map(|row| {
            let key = if role.takes_over() { row.email.as_deref() } else { Some(row.lark_id.as_str()) };
            (key, (Likeness::from(row), Status::Active))
        }))
    } else {
        let people = state.people_of(role.source()).filter(|person| person.status.is_employed());
        ByKey::new(
            people.map(|person| (Some(person.source_person_id.as_str()), (person.into(), person.status))),
        )
    };

    let present = snapshot.people.iter().filter(|each| role.takes_over() && each.person.status.is_employed());
    let in_use: HashSet<_> =
        present.filter_map(|each| Some(JoinKey::new(each.person.email.as_deref()?).into_owned())).collect();

    let mut kept = HashSet::new();
    for Sighting { person, .. } in snapshot.people.iter_mut().filter(|each| is_serving_notice(each)) {
        let key =
            if role.takes_over() { person.email.as_deref() } else { Some(person.source_person_id.as_str()) };
        let key = key.unwrap_or_default();
        let &[(before, status)] = employed.get(key) else { continue };
        let now = Likeness::from(&*person);
        let is_them = if role.takes_over() {
            // Two sources may spell a name differently, so the address will do unless something speaks against it.
            let is_in_doubt = in_use.contains(&JoinKey::new(key)) || before.has_another_hire_date_than(&now);
            !is_in_doubt || before.has_the_name_of(&now) || before.has_the_number_of(&now)
        } else {
            !snapshot.ids_can_be_reused || before.followed_by(&now, false) != Identity::Other
        };
        if is_them {
            person.status = status;
            kept.insert(person.source_person_id.to_string());
        }
    }
    snapshot.findings.retain(|finding| {
        finding.kind != FindingKind::UnknownStatus || !finding.ids.iter().any(|id| kept.contains(id))
    });
}
