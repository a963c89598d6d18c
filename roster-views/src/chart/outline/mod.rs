//! The two trees as flat lists, so that no depth of hierarchy can exhaust a stack here or in a browser.
//!
//! Every active person is in each list exactly once, whatever has been done to the tables by hand.

use std::borrow::Cow;
use std::collections::{HashMap, HashSet};

use roster_core::{Employee, EmployeeId, Group, Roster, name_order, printable};
use serde::{Serialize, Serializer};

use super::Mark;

/// The `Line` of `outline.js`. The lines under it follow it.
#[derive(Serialize)]
pub(super) struct Line<'a> {
    depth: usize,
    /// The active people under it at any depth.
    count: usize,
    #[serde(flatten)]
    subject: Subject<'a>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    marks: Vec<Mark>,
}

#[derive(Serialize)]
#[serde(tag = "kind", rename_all = "lowercase")]
enum Subject<'a> {
    Person {
        #[serde(rename = "id", serialize_with = "id_as_text")]
        person: &'a Employee,
    },
    Group {
        id: String,
        name: Cow<'a, str>,
        #[serde(skip_serializing_if = "Option::is_none")]
        head: Option<String>,
    },
    /// The heading over those who have no `group`, or no `manager`.
    Without { id: &'static str, name: String },
}

/// The name of the one group that all the others are under, if there is such a group.
pub(super) fn only_top<'a>(by_group: &'a [Line<'_>]) -> Option<&'a str> {
    let mut tops = by_group.iter().filter(|line| line.depth == 0).filter_map(|line| match &line.subject {
        Subject::Group { name, .. } => Some(&**name),
        Subject::Person { .. } | Subject::Without { .. } => None,
    });
    tops.next().filter(|_| tops.next().is_none())
}

/// Each group, followed by its subgroups and then by its own members.
pub(super) fn by_group(roster: &Roster) -> Vec<Line<'_>> {
    let mut members: HashMap<_, Vec<_>> = HashMap::new();
    for employee in in_order_of_name(roster.active_employees()) {
        members.entry(roster.group_of(employee).map(|group| group.id)).or_default().push(employee);
    }

    // The members of each group above the current one, who wait until its subgroups are done.
    let (mut lines, mut waiting) = (Vec::new(), Vec::new());
    for branch in roster.tree(None) {
        list_members(&mut lines, &mut waiting, branch.depth);
        lines.push(Line::group(roster, branch.group, branch.depth, branch.total));
        waiting.push(members.remove(&Some(branch.group.id)).unwrap_or_default());
    }
    list_members(&mut lines, &mut waiting, 0);

    // The tree leaves out the groups that are in or under a loop.
    for group in roster.groups() {
        if let Some(members) = members.remove(&Some(group.id)) {
            let mut line = Line::group(roster, group, 0, members.len());
            line.marks.push(Mark::Loop);
            lines.push(line);
            lines.extend(members.into_iter().map(|member| Line::person(member, 1)));
        }
    }
    list_under_heading(&mut lines, "group", members.remove(&None).unwrap_or_default());
    lines
}

/// Each person, followed by their reports. A leaver stays while anybody active is under them.
pub(super) fn by_manager(roster: &Roster) -> Vec<Line<'_>> {
    let mut shown = HashSet::new();
    for employee in roster.active_employees() {
        for link in std::iter::once(employee).chain(roster.managers_of(employee)) {
            if !shown.insert(link.id) {
                break;
            }
        }
    }
    let mut people = in_order_of_name(roster.employees().iter().filter(|person| shown.contains(&person.id)));
    let managers: HashSet<_> = people.iter().filter_map(|person| person.manager_id).collect();
    people.sort_by_key(|person| !managers.contains(&person.id));

    let mut reports: HashMap<_, Vec<_>> = HashMap::new();
    for &person in &people {
        reports.entry(roster.manager_of(person).map(|manager| manager.id)).or_default().push(person);
    }
    let (tops, alone): (Vec<_>, _) =
        reports.remove(&None).into_iter().flatten().partition(|top| managers.contains(&top.id));

    let mut lines = Vec::new();
    for top in tops {
        lines.extend(team(top, &mut reports));
    }
    // A manager whose reports are still unlisted is in or under a loop, which is opened where it closes.
    for person in people {
        if reports.contains_key(&Some(person.id))
            && let Some(top) = roster.manager_of(roster.managers_of(person).last().unwrap_or(person))
        {
            let mut team = team(top, &mut reports);
            team[0].marks.push(Mark::Loop);
            lines.extend(team);
        }
    }
    list_under_heading(&mut lines, "manager", alone);
    lines
}

/// The lines of `top` and of everybody under them, who are taken out of `reports`.
fn team<'a>(
    top: &'a Employee,
    reports: &mut HashMap<Option<EmployeeId>, Vec<&'a Employee>>,
) -> Vec<Line<'a>> {
    let (mut lines, mut links) = (Vec::new(), Vec::new());
    let mut stack = vec![(top, 0, None)];
    while let Some((person, depth, above)) = stack.pop() {
        let at = lines.len();
        lines.push(Line::person(person, depth));
        links.extend(above.map(|above: usize| (at, above, person.is_active)));
        let direct = reports.remove(&Some(person.id)).into_iter().flatten();
        stack.extend(direct.rev().filter(|next| next.id != top.id).map(|next| (next, depth + 1, Some(at))));
    }
    for (at, above, is_active) in links.into_iter().rev() {
        lines[above].count += lines[at].count + usize::from(is_active);
    }
    lines
}

/// Lists the members who are `waiting` at `depth` or deeper, the deepest first.
fn list_members<'a>(lines: &mut Vec<Line<'a>>, waiting: &mut Vec<Vec<&'a Employee>>, depth: usize) {
    for (below, members) in waiting.drain(depth..).enumerate().rev() {
        lines.extend(members.into_iter().map(|member| Line::person(member, depth + below + 1)));
    }
}

fn list_under_heading<'a>(lines: &mut Vec<Line<'a>>, lacking: &'static str, people: Vec<&'a Employee>) {
    if !people.is_empty() {
        let subject = Subject::Without { id: lacking, name: format!("No {lacking}") };
        lines.push(Line { depth: 0, count: people.len(), subject, marks: Vec::new() });
        lines.extend(people.into_iter().map(|person| Line::person(person, 1)));
    }
}

fn in_order_of_name<'a>(people: impl Iterator<Item = &'a Employee>) -> Vec<&'a Employee> {
    let mut people: Vec<_> = people.collect();
    people.sort_by_cached_key(|person| name_order(&person.name));
    people
}

impl<'a> Line<'a> {
    /// The person whom the line shows, if it shows one.
    pub(super) fn employee(&self) -> Option<&'a Employee> {
        match self.subject {
            Subject::Person { person } => Some(person),
            Subject::Group { .. } | Subject::Without { .. } => None,
        }
    }

    fn person(person: &'a Employee, depth: usize) -> Self {
        let marks = Vec::from_iter((!person.is_active).then_some(Mark::Left));
        Self { depth, count: 0, subject: Subject::Person { person }, marks }
    }

    fn group(roster: &'a Roster, group: &'a Group, depth: usize, count: usize) -> Self {
        let head = group.manager_id.and_then(|id| roster.employee(id)).filter(|head| head.is_active);
        let subject = Subject::Group {
            id: group.id.to_string(),
            name: printable(&group.name),
            head: head.map(|head| head.id.to_string()),
        };
        Self { depth, count, subject, marks: Vec::from_iter((!group.is_active).then_some(Mark::Closed)) }
    }
}

/// An id may be too large for a JavaScript number.
fn id_as_text<S: Serializer>(person: &&Employee, serializer: S) -> Result<S::Ok, S::Error> {
    serializer.collect_str(&person.id)
}

#[cfg(test)]
mod tests;
