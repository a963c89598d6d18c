//! Counting a change from its own date, as far as no earlier sync has passed that day.

use std::collections::HashMap;
use std::time::Duration;

use chrono::{NaiveDate, NaiveTime, TimeDelta};

use super::draft::Draft;
use crate::model::ByKey;
use crate::model::field::Key;
use crate::model::ledger::record::Dating;
use crate::model::ledger::{DAWN, OPEN, Position};
use crate::model::likeness::Likeness;
use crate::model::state::State;
use crate::writing::snapshot::{Sighting, Snapshot};
use crate::{Employee, Person, PersonId, Status, Time};

/// No sync changes a span that ended before this. A leaving reaches back furthest, having waited out the `grace`.
pub(crate) fn horizon(state: &State, grace: Duration) -> Time {
    let last_sync = state.last_driving_run().map(|run| run.started_at);
    let reach = last_sync
        .zip(TimeDelta::from_std(grace).ok())
        .and_then(|(last, grace)| last.checked_sub_signed(grace));
    reach.map_or(DAWN, |time| start_of(time.date_naive()).max(DAWN))
}

/// Tells `dating` the dates that the driving source has for the rows of `draft`.
pub(super) fn apply(
    dating: &mut Dating,
    draft: &Draft<'_>,
    snapshot: &Snapshot,
    state: &State,
    grace: Duration,
) {
    // A first import is no change.
    let Some(last_sync) = state.last_driving_run().map(|run| run.started_at).max(state.last_seen_at()) else {
        return;
    };
    let open_days = start_of(last_sync.date_naive())..=dating.time;
    let (horizon, mut last_days) = (horizon(state, grace), None);

    for (at, (row, seen)) in draft.employees.rows.iter().zip(&draft.employees.seen).enumerate() {
        let stored = state.roster.employees().get(at);
        if let Some(sighting) = seen.and_then(|seen| snapshot.listed(&seen.source_person_id)) {
            let joined_at = sighting.join_time.filter(|_| stored.is_none_or(|stored| !stored.is_active));
            // Somebody may leave and come back between two syncs.
            let first_hired_at = stored.and_then(|stored| stored.join_time);
            let rehired_at =
                sighting.join_time.filter(|&time| first_hired_at.is_some_and(|first| first < time));
            let dates = [joined_at, sighting.effective_date.map(start_of), rehired_at].into_iter().flatten();
            dating
                .changed_at
                .extend(dates.filter(|time| open_days.contains(time)).take(1).map(|time| (row.id, time)));
            if dating.has_overrides(row.id) {
                dating.beneath.insert(row.id, (row.group_id, row.manager_id));
            }
        } else if let Some((stored, last_seen_at)) =
            stored.zip(row.last_seen_at).filter(|(stored, _)| stored.is_active)
        {
            let last_days = last_days.get_or_insert_with(|| LastDays::new(snapshot, state));
            let left_at = last_days.of(stored, row).and_then(|day| day.succ_opt()).map(start_of);
            let unseen_days = start_of(last_seen_at.date_naive()).max(horizon)..=dating.time;
            dating
                .left_at
                .extend(left_at.filter(|time| unseen_days.contains(time)).map(|time| (row.id, time)));
        }
    }
}

/// Where somebody's termination date may stand.
struct LastDays<'a> {
    snapshot: &'a Snapshot,
    displaced: ByKey<'a, &'a Person>,
    last_said: HashMap<&'a PersonId, &'a Person>,
}

impl<'a> LastDays<'a> {
    fn new(snapshot: &'a Snapshot, state: &'a State) -> Self {
        let displaced =
            snapshot.displaced.iter().map(|person| (Some(person.source_person_id.as_str()), person));
        let last_said = state.driving_people().map(|person| (&person.source_person_id, person)).collect();
        Self { snapshot, displaced: ByKey::new(displaced), last_said }
    }

    /// The `row` may have another id than when it was `stored`.
    fn of(&self, stored: &Employee, row: &Employee) -> Option<NaiveDate> {
        let is_theirs = |person: &&Person| Likeness::from(stored).has_the_name_of(&(*person).into());
        let said = self.snapshot.listed(&row.lark_id).map(|sighting| &sighting.person);
        let displaced = || self.displaced.get(stored.lark_id.as_str()).iter().copied().find(is_theirs);
        said.or_else(displaced).or_else(|| self.last_said.get(&stored.lark_id).copied())?.termination_date
    }
}

/// The keys that former employees had and that somebody else, who is `seen`, has now. Each comes with its end.
pub(super) fn departed(snapshot: &Snapshot, state: &State, seen: &[&Sighting]) -> Vec<(Position, Time)> {
    let listed = snapshot.people.iter().map(|sighting| &sighting.person).chain(&snapshot.displaced);
    // An export may list only recent leavers, and what it said of the others still holds.
    let unlisted = state.driving_people().filter(|person| {
        let has_left = person.status == Status::Terminated
            || person.status == Status::Absent && person.termination_date.is_some();
        has_left && snapshot.listed(&person.source_person_id).is_none()
    });
    let leavers: Vec<_> =
        listed.filter(|person| person.status == Status::Terminated).chain(unlisted).collect();
    let mut departed = Vec::new();
    for key in Key::BOTH.into_iter().filter(|_| !leavers.is_empty()) {
        let leavers = ByKey::new(leavers.iter().map(|&leaver| (key.said_by(leaver), leaver)));
        for Sighting { person: heir, .. } in seen {
            let is_another = |leaver: &&&Person| !Likeness::from(heir).has_the_name_of(&(**leaver).into());
            for leaver in leavers.few(key.said_by(heir)).iter().filter(is_another) {
                let mut keys = Position::default();
                keys.set_cells(key, [key.said_by(leaver), None]);
                departed.push((
                    keys,
                    leaver.termination_date.and_then(|day| day.succ_opt()).map_or(OPEN, start_of),
                ));
            }
        }
    }
    departed
}

fn start_of(day: NaiveDate) -> Time {
    day.and_time(NaiveTime::MIN).and_utc()
}
