//! The first pass: finding or numbering a row for everybody seen, and copying their plain values.

use std::collections::HashMap;

use super::draft::{Draft, Table};
use super::{admission, heirs, references};
use crate::model::Who;
use crate::model::ledger::Spans;
use crate::writing::snapshot::{Department, Sighting};
use crate::{Employee, EmployeeId, Finding, FindingKind, Group, GroupId, Person, Roster, Time};

pub(super) fn match_up<'a>(
    stored: &Roster,
    ledger: &Spans,
    seen: &[&'a Sighting],
    departments: &'a [Department],
    now: Time,
    findings: &mut Vec<Finding>,
) -> Draft<'a> {
    let mut draft = Draft::of(stored, ledger);
    // This comes first, or a new row could take the very id that a dangling reference holds.
    references::drop_dangling(&mut draft, stored, findings);
    match_employees(&mut draft.employees, stored.employees(), seen, now, findings);
    match_groups(&mut draft.groups, stored, departments, now, findings);
    draft
}

/// The `stored` rows, of which those count as seen whom the driving source last `said` to be employed.
pub(super) fn recall<'a>(
    stored: &Roster,
    ledger: &Spans,
    said: impl Iterator<Item = &'a Person>,
) -> Draft<'a> {
    let employed: HashMap<_, _> = said
        .filter(|person| person.status.is_employed())
        .map(|person| (&person.source_person_id, person))
        .collect();
    let mut draft = Draft::of(stored, ledger);
    draft.employees.seen = stored
        .employees()
        .iter()
        .map(|row| employed.get(&row.lark_id).copied().filter(|_| row.is_active))
        .collect();
    draft
}

fn match_employees<'a>(
    table: &mut Table<'a, Employee, Person>,
    stored: &[Employee],
    seen: &[&'a Sighting],
    now: Time,
    findings: &mut Vec<Finding>,
) {
    let positions: HashMap<_, _> = stored.iter().enumerate().map(|(at, row)| (&row.lark_id, at)).collect();
    table.rows.reserve(seen.len().saturating_sub(stored.len()));
    for &sighting in seen {
        let person = &sighting.person;
        let at = positions.get(&person.source_person_id).copied().unwrap_or_else(|| {
            table.add(|id| Employee {
                id: EmployeeId(id),
                lark_id: person.source_person_id.clone(),
                last_seen_at: Some(now),
                created_at: now,
                updated_at: now,
                ..Employee::default()
            })
        });
        table.seen[at] = Some(person);
        let row = &mut table.rows[at];
        rename(&mut row.name, person.who(), person.en_name.as_deref(), findings);
        row.en_name.clone_from(&person.en_name);
        row.join_time = sighting.join_time;
        row.is_active = true;
    }
}

/// A department finds its row as a join key would, since a file's ids are names that people retype.
fn match_groups<'a>(
    table: &mut Table<'a, Group, Department>,
    roster: &Roster,
    departments: &'a [Department],
    now: Time,
    findings: &mut Vec<Finding>,
) {
    let stored = roster.groups();
    let mut positions: HashMap<_, _> =
        stored.iter().enumerate().map(|(at, row)| (row.lark_group_id.key(), at)).collect();
    for (at, heir) in heirs::of(roster, departments) {
        table.rows[at].lark_group_id = heir.id.clone();
        positions.insert(heir.id.key(), at);
    }
    let is_spelt_as_stored = |department: &&Department| {
        positions.get(&department.id.key()).is_some_and(|&at| stored[at].lark_group_id == department.id)
    };
    let (first_served, others): (Vec<_>, Vec<_>) = departments.iter().partition(is_spelt_as_stored);

    for department in first_served.into_iter().chain(others) {
        let at = *positions.entry(department.id.key()).or_insert_with(|| {
            table.add(|id| Group {
                id: GroupId(id),
                lark_group_id: department.id.clone(),
                last_seen_at: Some(now),
                created_at: now,
                updated_at: now,
                ..Group::default()
            })
        });
        if let Some(holder) = table.seen[at] {
            findings.push(admission::clash(department.who(), holder.who()));
            continue;
        }
        table.seen[at] = Some(department);
        let row = &mut table.rows[at];
        rename(&mut row.name, department.who(), None, findings);
        row.is_active = true;
    }
}

/// A missing name falls back to the stored one, then the English one, then the id.
fn rename(stored: &mut String, who: Who<'_>, en_name: Option<&str>, findings: &mut Vec<Finding>) {
    if let Some(name) = who.name {
        name.clone_into(stored);
        return;
    }
    // An id that stood in for a name yields to an English name that arrives later.
    if stored.trim().is_empty() || stored == who.id {
        en_name.unwrap_or(who.id).clone_into(stored);
    }
    let who = Who { name: Some(stored), ..who };
    let message = format!("{who} came without a name, and is listed as shown here");
    findings.push(Finding::about(FindingKind::MissingName, &[who], message));
}
