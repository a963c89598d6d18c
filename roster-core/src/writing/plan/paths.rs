//! Cutting cycles, and making every path follow from the references.

use std::collections::HashSet;

use super::draft::{Draft, Table};
use crate::model::forest::Forest;
use crate::model::{Row, Who, list};
use crate::{Finding, FindingKind, IdPath};

/// `overridden` holds the positions of the employees whose manager is an override's.
pub(super) fn rebuild(draft: &mut Draft<'_>, overridden: &HashSet<usize>, findings: &mut Vec<Finding>) {
    let Draft { employees, groups } = draft;

    let paths = without_cycles(groups, &HashSet::new(), findings).paths(&groups.rows);
    for (group, path) in groups.rows.iter_mut().zip(paths) {
        if path.is_none() {
            findings.push(too_long(group.who(), "path"));
        }
        group.path = path;
    }

    let forest = without_cycles(employees, overridden, findings);
    let paths = forest.paths(&employees.rows);
    for (at, employee) in employees.rows.iter_mut().enumerate() {
        employee.manager_path = forest.above(at).and_then(|manager| paths[manager].clone());
        if employee.manager_id.is_some() && employee.manager_path.is_none() {
            findings.push(too_long(employee.who(), "manager path"));
        }
        employee.group_path = employee.group_id.and_then(|id| groups.get(id)?.path.clone());
    }
}

/// Cuts each cycle at one edge. An override's goes first and then an unseen row's, since the source vouches
/// for neither. After that the lowest source id goes, which is the same on every run and in every database.
fn without_cycles<R: Row, S>(
    table: &mut Table<'_, R, S>,
    overridden: &HashSet<usize>,
    findings: &mut Vec<Finding>,
) -> Forest {
    let mut forest = Forest::of(&table.rows);
    for mut cycle in forest.cycles() {
        let weakness = |&at: &usize| {
            (
                !overridden.contains(&cycle[at]),
                table.seen[cycle[at]].is_some(),
                table.rows[cycle[at]].who().id,
            )
        };
        let weakest = (0..cycle.len()).min_by_key(weakness).unwrap_or_default();
        cycle.rotate_left(weakest);

        let members: Vec<_> = cycle.iter().map(|&at| table.rows[at].who()).collect();
        let (first, above) = (members[0], R::ABOVE);
        let mut message = match &members[1..] {
            [] => format!("{first} is given as their own {above}, and so has none"),
            others => {
                format!("{first} is in a loop with {}, and so has no {above}", list(others, Who::MOST_NAMED))
            }
        };
        if overridden.contains(&cycle[0]) {
            message += " until their override is cleared";
        }
        findings.push(Finding::about(FindingKind::Cycle, &members, message));
        forest.cut(cycle[0]);
        table.rows[cycle[0]].detach();
    }
    forest
}

fn too_long(who: Who<'_>, column: &str) -> Finding {
    let message =
        format!("The {column} of {who} is over {} characters and was stored as NULL", IdPath::MAX_LENGTH);
    Finding::about(FindingKind::PathTooLong, &[who], message)
}
