//! The second pass: turning the source's ids into row ids.

use std::collections::{HashMap, HashSet};
use std::fmt::Display;
use std::hash::Hash;

use super::draft::{Draft, Table};
use crate::model::field;
use crate::model::ledger::Override;
use crate::model::{Row, Who};
use crate::writing::snapshot::{Label, Labels};
use crate::{Employee, EmployeeId, Finding, FindingKind, GroupId, Person, PersonId, Roster, printable};

/// Sets the references of seen rows. Any stored row will do as a target, active or not, so that the
/// reports of a departed manager stay in the tree.
pub(super) fn resolve(draft: &mut Draft<'_>, managers_are_named_freely: bool, findings: &mut Vec<Finding>) {
    let Draft { employees, groups } = draft;
    let mut people: HashMap<_, _> = employees.rows.iter().map(|row| (row.lark_id.clone(), row.id)).collect();
    if managers_are_named_freely {
        add_departed_managers(&mut people, employees);
    }
    // A department may be spelt otherwise than its row.
    let departments: HashMap<_, _> = (groups.rows.iter().zip(&groups.seen))
        .map(|(row, seen)| (seen.map_or(&row.lark_group_id, |department| &department.id).clone(), row.id))
        .collect();

    for (row, seen) in employees.iter_mut() {
        let Some(person) = seen else { continue };
        row.manager_id = look_up(&people, &person.source_manager_id, row.who(), "manager", findings);
        row.group_id = look_up(&departments, &person.source_department_id, row.who(), "department", findings);
    }
    for (row, seen) in groups.iter_mut() {
        let Some(department) = seen else { continue };
        row.parent_id = look_up(&departments, &department.parent_id, row.who(), "parent", findings);
        row.manager_id = look_up(&people, &department.manager_id, row.who(), "head", findings);
    }
}

/// Sets the references that `overrides` give, and returns the positions of the rows whose manager is one.
pub(super) fn apply_overrides<'a>(
    draft: &mut Draft<'_>,
    overrides: impl Iterator<Item = &'a Override>,
) -> HashSet<usize> {
    let (Draft { employees, groups }, mut managed) = (draft, HashSet::new());
    for each in overrides {
        let Some(at) = employees.position(each.employee_id) else { continue };
        // A row that has been deleted by hand is no target.
        let target = each.value.as_ref().and_then(|id| id.parse().ok());
        if each.field == field::MANAGER {
            employees.rows[at].manager_id = target.map(EmployeeId).filter(|&id| employees.get(id).is_some());
            managed.insert(at);
        } else if each.field == field::GROUP {
            employees.rows[at].group_id = target.map(GroupId).filter(|&id| groups.get(id).is_some());
        }
    }
    managed
}

/// Learns each reference that is no id, if it fits exactly one row that was not seen. Those who are listed were
/// found by [`Fetch::find_managers`](crate::Fetch::find_managers).
fn add_departed_managers(ids: &mut HashMap<PersonId, EmployeeId>, table: &Table<'_, Employee, Person>) {
    let labels =
        labels(table.rows.iter().zip(&table.seen).filter(|(_, seen)| seen.is_none()).map(|(row, _)| row));
    for label in table.seen.iter().flatten().filter_map(|seen| seen.source_manager_id.as_ref()) {
        if !ids.contains_key(label)
            && let &[only] = labels.find(label.as_str())
        {
            ids.insert(label.clone(), only);
        }
    }
}

/// The row that a source means by `manager`: the one with that id, or else the one leaver whom it fits.
pub(crate) fn find_manager(rows: &[Employee], manager: &PersonId) -> Option<EmployeeId> {
    let by_label = || match labels(rows.iter().filter(|row| !row.is_active)).find(manager.as_str()) {
        &[only] => Some(only),
        _ => None,
    };
    rows.iter().find(|row| row.lark_id == *manager).map(|row| row.id).or_else(by_label)
}

fn labels<'a>(rows: impl Iterator<Item = &'a Employee>) -> Labels<EmployeeId> {
    let mut labels = Labels::new(false);
    for row in rows {
        labels.add(Label::Id, Some(row.lark_id.as_str()), row.id);
        labels.add(Label::Number, row.employee_no.as_deref(), row.id);
        labels.add(Label::Email, row.email.as_deref(), row.id);
        labels.add(Label::Name, Some(&row.name), row.id);
        labels.add(Label::Name, row.en_name.as_deref(), row.id);
    }
    labels
}

fn look_up<Key: Eq + Hash + Display, Id: Copy>(
    rows: &HashMap<Key, Id>,
    reference: &Option<Key>,
    from: Who<'_>,
    role: &str,
    findings: &mut Vec<Finding>,
) -> Option<Id> {
    let reference = reference.as_ref()?;
    let id = rows.get(reference).copied();
    if id.is_none() {
        findings.push(unknown(from, role, &printable(&reference.to_string())));
    }
    id
}

/// Clears stored references to rows that do not exist. Only SQL written by hand makes those.
pub(super) fn drop_dangling(draft: &mut Draft<'_>, stored: &Roster, findings: &mut Vec<Finding>) {
    let mut report =
        |who, role, id: Option<i64>| findings.extend(id.map(|id| unknown(who, role, &format!("row {id}"))));
    for (row, before) in draft.employees.rows.iter_mut().zip(stored.employees()) {
        report(
            before.who(),
            "manager",
            row.manager_id.take_if(|id| stored.employee(*id).is_none()).map(i64::from),
        );
        report(before.who(), "group", row.group_id.take_if(|id| stored.group(*id).is_none()).map(i64::from));
    }
    for (row, before) in draft.groups.rows.iter_mut().zip(stored.groups()) {
        report(
            before.who(),
            "parent",
            row.parent_id.take_if(|id| stored.group(*id).is_none()).map(i64::from),
        );
        report(
            before.who(),
            "head",
            row.manager_id.take_if(|id| stored.employee(*id).is_none()).map(i64::from),
        );
    }
}

fn unknown(from: Who<'_>, role: &str, target: &str) -> Finding {
    let message = format!("The {role} of {from} is given as {target}, which is not in the roster");
    Finding::about(FindingKind::UnknownReference, &[from], message)
}
