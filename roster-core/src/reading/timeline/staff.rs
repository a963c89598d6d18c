//! Everybody at once: who was employed where, and who headed each group.

use std::collections::HashMap;

use super::Timeline;
use crate::model::forest::Forest;
use crate::model::ledger::index;
use crate::{EmployeeId, GroupId, Time};

impl Timeline {
    /// The head of each group that has one.
    ///
    /// Where the source names nobody who is employed, that is the person at or under the group whom all the
    /// others there report up to, or else the head of the group above.
    pub fn heads(&self, time: Option<Time>) -> HashMap<GroupId, EmployeeId> {
        let time = self.instant(time);
        let people: Vec<_> = self.employee_ids().collect();
        let places: foldhash::HashMap<_, _> = people.iter().zip(0..).collect();
        let manager = |&person: &EmployeeId| places.get(&self.place(person, Some(time))?.manager?).copied();
        let spans = subtrees(&Forest::new(people.iter().map(manager).collect()), people.len());

        // Whoever comes first in the order of `subtrees` is above the rest if the last of them is in their subtree.
        let mut own = foldhash::HashMap::<_, Range>::default();
        for (at, &person) in people.iter().enumerate() {
            if let Some(group) = self.employed_in(person, time) {
                let range = Range { first: (spans[at].0, at), last: spans[at].0 };
                own.entry(group).and_modify(|known| known.widen(range)).or_insert(range);
            }
        }
        let mut under = foldhash::HashMap::<_, Range>::default();
        for (group, range) in own {
            for (above, _) in self.lineage(group, Some(time)) {
                under.entry(above).and_modify(|known| known.widen(range)).or_insert(range);
            }
        }

        let own_head = |group: GroupId| {
            let named = self.team(group, time)?.manager_id;
            let implied = under.get(&group).filter(|range| range.last < spans[range.first.1].1);
            let is_employed =
                |&head: &EmployeeId| self.place(head, Some(time)).is_some_and(|place| place.is_active);
            named.filter(is_employed).or(implied.map(|range| people[range.first.1]))
        };
        let head =
            |group| self.lineage(group, Some(time)).into_iter().rev().find_map(|(above, _)| own_head(above));
        self.group_ids().filter_map(|group| Some((group, head(group)?))).collect()
    }

    /// The instant that it takes for today.
    pub fn now(&self) -> Time {
        self.owners.now
    }

    /// Everybody who ever had a row, in no order.
    pub(crate) fn employee_ids(&self) -> impl Iterator<Item = EmployeeId> {
        self.owners.positions.keys().copied()
    }

    /// Every group that ever had a row, in no order.
    pub(crate) fn group_ids(&self) -> impl Iterator<Item = GroupId> {
        self.teams.keys().copied()
    }

    /// The group of somebody who had a row by `time`, and was then employed.
    pub(crate) fn employed_in(&self, employee: EmployeeId, time: Time) -> Option<GroupId> {
        let position = &index::begun(self.owners.positions.get(&employee)?, time).last()?.value;
        position.group_id.filter(|_| position.is_active)
    }

    /// Whether somebody joined the company after `time`, or came back to it.
    pub(crate) fn joined_after(&self, employee: EmployeeId, time: Time) -> bool {
        let latest = self.owners.positions.get(&employee).and_then(|spans| spans.last());
        latest.is_some_and(|span| time < span.value.joined_at) || self.left_at(employee, Some(time)).is_some()
    }

    /// The times at which somebody's place or attributes changed, in no order.
    pub(crate) fn changes_of(&self, employee: EmployeeId) -> impl Iterator<Item = Time> {
        let positions = self.owners.positions.get(&employee).into_iter().flatten().map(|span| span.began_at);
        let attributes = self.attributes.get(&employee).into_iter().flatten();
        positions.chain(attributes.flat_map(|span| [span.began_at, span.ended_at]))
    }

    /// Every value of an attribute that anybody ever had, with who did and the attribute's name.
    pub(crate) fn attribute_values(&self) -> impl Iterator<Item = (EmployeeId, &str, &str)> {
        let held = self.attributes.values().flatten().map(|span| &span.value);
        held.map(|attribute| (attribute.employee_id, attribute.name.as_str(), attribute.value.as_str()))
    }

    /// Somebody's name of today.
    pub(crate) fn name(&self, employee: EmployeeId) -> String {
        let name = self.today.employee(employee).map(|row| row.name.clone());
        name.or_else(|| Some(self.employee(employee, None)?.name)).unwrap_or_default()
    }
}

/// Some people, by their numbers in the order of [`subtrees`]. The first has their place too.
#[derive(Clone, Copy)]
struct Range {
    first: (usize, usize),
    last: usize,
}

impl Range {
    fn widen(&mut self, other: Self) {
        (self.first, self.last) = (self.first.min(other.first), self.last.max(other.last));
    }
}

/// Numbers the nodes so that each is followed by all those under it. Gives each one's number, and the one after
/// its subtree's. A node in a loop comes after all others, and has nobody under it.
fn subtrees(forest: &Forest, nodes: usize) -> Vec<(usize, usize)> {
    let sizes = forest.totals(vec![1; nodes]);
    let mut spans: Vec<_> = (nodes..2 * nodes).map(|number| (number, number + 1)).collect();
    let (mut free, mut free_at_top) = (vec![0; nodes], 0);
    for node in forest.top_down() {
        let next = forest.above(node).map_or(&mut free_at_top, |above| &mut free[above]);
        let number = std::mem::replace(next, *next + sizes[node]);
        (spans[node], free[node]) = ((number, number + sizes[node]), number + 1);
    }
    spans
}
