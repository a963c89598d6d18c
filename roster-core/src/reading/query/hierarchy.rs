//! Who is under whom.

use std::collections::{HashMap, HashSet};

use crate::model::Row;
use crate::model::forest::{Forest, upwards};
use crate::{Employee, EmployeeId, Group, GroupId, Roster, name_order};

/// One group in [`Roster::tree`].
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Branch<'a> {
    /// The group.
    pub group: &'a Group,
    /// How many levels it is below the top of the tree.
    pub depth: usize,
    /// Active people whose primary group it is.
    pub direct: usize,
    /// Active people in it or in any group under it.
    pub total: usize,
}

/// The first four give active rows in order of id, as the same queries do in SQL. They follow the references
/// and not the stored paths, so they also reach the rows whose path is too long to store.
impl Roster {
    /// Everybody who reports to `manager`, directly or not.
    pub fn reports(&self, manager: EmployeeId) -> impl Iterator<Item = &Employee> {
        self.team(manager).filter(move |employee| employee.id != manager)
    }

    /// `manager` and everybody who reports to them.
    pub fn team(&self, manager: EmployeeId) -> impl Iterator<Item = &Employee> {
        let team = at_or_under(manager, self.employees());
        self.active_employees().filter(move |employee| team.contains(&employee.id))
    }

    /// Everybody in `group` or in a group under it.
    pub fn members(&self, group: GroupId) -> impl Iterator<Item = &Employee> {
        let groups = at_or_under(group, self.groups());
        self.active_employees()
            .filter(move |employee| employee.group_id.is_some_and(|id| groups.contains(&id)))
    }

    /// `group` and the groups under it.
    pub fn subgroups(&self, group: GroupId) -> impl Iterator<Item = &Group> {
        let groups = at_or_under(group, self.groups());
        self.groups().iter().filter(move |group| group.is_active && groups.contains(&group.id))
    }

    /// Everybody active whose own manager is `manager`.
    pub fn direct_reports(&self, manager: EmployeeId) -> impl Iterator<Item = &Employee> {
        self.active_employees().filter(move |employee| employee.manager_id == Some(manager))
    }

    /// Everybody who has not left.
    pub fn active_employees(&self) -> impl Iterator<Item = &Employee> {
        self.employees().iter().filter(|employee| employee.is_active)
    }

    /// The managers of `employee` from the direct one up, those who have left included.
    pub fn managers_of(&self, employee: &Employee) -> impl Iterator<Item = &Employee> {
        let (own, direct) = (employee.id, self.manager_of(employee));
        upwards(direct, |row| row.id, |row| self.manager_of(row)).take_while(move |row| row.id != own)
    }

    /// The names from the top group down to `group`, such as `Engineering/Storage`.
    pub fn readable_path(&self, group: &Group) -> String {
        let mut names: Vec<_> = self.lineage(group).map(|group| group.name.as_str()).collect();
        names.reverse();
        names.join("/")
    }

    /// `group` and then those above it.
    pub(crate) fn lineage<'a>(&'a self, group: &'a Group) -> impl Iterator<Item = &'a Group> {
        upwards(Some(group), |group| group.id, |group| self.group(group.parent_id?))
    }

    /// The groups from `top` down, or all groups, each followed by its children in order of name.
    ///
    /// A closed group is left out once nothing active remains in or under it.
    pub fn tree(&self, top: Option<GroupId>) -> Vec<Branch<'_>> {
        let (groups, forest) = (self.groups(), Forest::of(self.groups()));
        let mut headcounts = HashMap::new();
        for employee in self.active_employees() {
            *headcounts.entry(employee.group_id).or_insert(0) += 1;
        }
        let direct: Vec<usize> =
            groups.iter().map(|group| headcounts.remove(&Some(group.id)).unwrap_or(0)).collect();
        let total = forest.totals(direct.clone());
        let open = forest.totals(groups.iter().map(|group| group.is_active.into()).collect());

        // Both lists are in reverse order of name, since the walk takes from the end of its stack.
        let mut shown = forest.top_down();
        shown.sort_by_cached_key(|&at| std::cmp::Reverse((name_order(&groups[at].name), at)));
        let (mut stack, mut children) = (Vec::new(), vec![Vec::new(); groups.len()]);
        for at in shown {
            match forest.above(at) {
                _ if top == Some(groups[at].id) => stack.push((at, 0)),
                _ if total[at] + open[at] == 0 => {}
                Some(parent) => children[parent].push(at),
                None => stack.extend(top.is_none().then_some((at, 0))),
            }
        }

        let mut branches = Vec::new();
        while let Some((at, depth)) = stack.pop() {
            branches.push(Branch { group: &groups[at], depth, direct: direct[at], total: total[at] });
            stack.extend(children[at].iter().map(|&child| (child, depth + 1)));
        }
        branches
    }
}

/// `top`, and the ids of all the rows whose references lead to it.
fn at_or_under<R: Row>(top: R::Id, rows: &[R]) -> HashSet<R::Id> {
    let mut children = HashMap::<_, Vec<_>>::new();
    for row in rows {
        children.entry(row.above()).or_default().push(row.id());
    }
    let (mut found, mut waiting) = (HashSet::new(), vec![top]);
    while let Some(id) = waiting.pop() {
        found.insert(id);
        // Each row's children are taken only once, so a loop that was written by hand ends.
        waiting.extend(children.remove(&Some(id)).unwrap_or_default());
    }
    found
}
