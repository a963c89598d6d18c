//! Groups, and whole rosters, on a date.

use std::collections::HashSet;

use super::Timeline;
use crate::model::forest::{Forest, upwards};
use crate::model::ledger::{Span, Team, index};
use crate::model::same_key;
use crate::{Group, GroupId, Roster, Time};

impl Timeline {
    /// The roster as it was at `time`. People have today's names, and groups those of the time.
    ///
    /// It is empty before the timeline begins, which [`require`](Self::require) tells apart.
    pub fn at(&self, time: Time) -> Roster {
        let time = self.instant(Some(time));
        if time >= self.owners.now {
            return self.today.clone().of(&self.owners, time);
        }
        let positions = self.owners.positions.values().filter_map(|spans| index::begun(spans, time).last());
        let mut employees: Vec<_> = positions.map(|span| self.row(&span.value)).collect();

        // An inferred past may put somebody into a group a little before its row was made.
        let begun = self.teams.iter().filter(|(_, spans)| !index::begun(spans, time).is_empty());
        let mut wanted: Vec<_> =
            begun.map(|(&id, _)| id).chain(employees.iter().filter_map(|row| row.group_id)).collect();
        let (mut groups, mut met) = (Vec::new(), HashSet::new());
        while let Some(id) = wanted.pop() {
            if let Some(team) = self.team(id, time).filter(|_| met.insert(id)) {
                wanted.extend(team.parent_id);
                groups.push(self.group(team));
            }
        }

        let forest = Forest::of(&employees);
        let paths = forest.paths(&employees);
        for (at, row) in employees.iter_mut().enumerate() {
            row.manager_path = forest.above(at).and_then(|manager| paths[manager].clone());
            row.group_path = row.group_id.and_then(|id| self.team(id, time)?.path.clone());
        }
        Roster::new(employees, groups).of(&self.owners, time)
    }

    /// The groups from the top down to `group`, with the names that they had.
    ///
    /// A group that is younger than `time` is given as it began.
    pub fn lineage(&self, group: GroupId, time: Option<Time>) -> Vec<(GroupId, &str)> {
        let time = self.instant(time);
        let teams =
            upwards(self.team(group, time), |team| team.group_id, |team| self.team(team.parent_id?, time));
        let mut lineage: Vec<_> = teams.map(|team| (team.group_id, team.name.as_str())).collect();
        lineage.reverse();
        lineage
    }

    /// The names of the [`lineage`](Self::lineage), such as `Engineering/Storage`.
    pub fn readable_path(&self, group: GroupId, time: Option<Time>) -> String {
        Vec::from_iter(self.lineage(group, time).into_iter().map(|(_, name)| name)).join("/")
    }

    /// Every group that `group` could mean today, as for [`Roster::find_groups`], or else that once had that name.
    pub fn find_groups(&self, group: &str) -> Vec<&Group> {
        let had_the_name = |row: &&Group| {
            self.group_spans(row.id).iter().any(|span| same_key(Some(&span.value.name), Some(group.trim())))
        };
        let found = self.today.find_groups(group);
        if found.is_empty() { self.today.groups().iter().filter(had_the_name).collect() } else { found }
    }

    /// Each name, parent and head that `group` has had, the oldest first.
    pub fn group_spans(&self, group: GroupId) -> &[Span<Team>] {
        self.teams.get(&group).map_or(&[], Vec::as_slice)
    }

    pub(super) fn team(&self, group: GroupId, time: Time) -> Option<&Team> {
        Some(&index::nearest(self.teams.get(&group)?, time)?.value)
    }

    fn group(&self, team: &Team) -> Group {
        let Team { group_id: id, name, parent_id, manager_id, path, is_active } = team.clone();
        Group {
            id,
            name,
            parent_id,
            manager_id,
            path,
            is_active,
            ..self.today.group(id).cloned().unwrap_or_default()
        }
    }
}
