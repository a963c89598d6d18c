//! Bringing the spans of groups into line with their rows.

use std::collections::HashMap;

use crate::model::ledger::{self, Position, Span, Team, Update, places_by};
use crate::{Group, GroupId, Time};

pub(super) fn record(
    table: &mut Vec<Span<Team>>,
    groups: &[Group],
    positions: &[Span<Position>],
    time: Time,
) {
    let (places, staffed_at) = (places_by(table, |team| team.group_id), staffed_at(groups, positions, time));
    let mut open: HashMap<_, _> = ledger::open(table).map(|(place, team)| (team.group_id, place)).collect();
    let mut update = Update::new();
    let mut set = |open: Option<&Span<Team>>, team: Team| {
        // A group opens no later than somebody's dated move into it.
        let opens = team.is_active && open.is_none_or(|open| !open.value.is_active);
        let since = staffed_at.get(&team.group_id).filter(|_| opens).map_or(time, |&since| since);
        if open.is_none_or(|open| open.value != team) {
            let since = open.map_or(since, |open| since.max(open.began_at.min(time)));
            let places = places.get(&team.group_id).map_or(&[][..], Vec::as_slice);
            update.restate(table, places, vec![since], |_, _| Some(team.clone()));
        }
    };
    for row in groups {
        set(open.remove(&row.id).map(|place| &table[place]), team(row));
    }
    let mut deleted: Vec<_> = open.into_values().collect();
    deleted.sort_unstable();
    for open in deleted.into_iter().map(|place| &table[place]) {
        set(Some(open), Team { is_active: false, ..open.value.clone() });
    }
    update.apply(table);
}

/// For each group that this run has put somebody in or under before `time`, the earliest such time.
fn staffed_at(groups: &[Group], positions: &[Span<Position>], time: Time) -> HashMap<GroupId, Time> {
    let parent = |id| groups[groups.binary_search_by_key(&id, |group| group.id).ok()?].parent_id;
    let mut times = HashMap::new();
    for span in positions.iter().filter(|span| span.id == 0 && span.began_at < time) {
        let mut next = span.value.group_id;
        while let Some(id) = next.filter(|id| times.get(id).is_none_or(|&known| known > span.began_at)) {
            times.insert(id, span.began_at);
            next = parent(id);
        }
    }
    times
}

pub(crate) fn team(row: &Group) -> Team {
    Team {
        group_id: row.id,
        name: row.name.clone(),
        parent_id: row.parent_id,
        manager_id: row.manager_id,
        path: row.path.clone(),
        is_active: row.is_active,
    }
}
