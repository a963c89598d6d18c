//! Bringing the open spans into line with the rows.
//!
//! The rows are held against the spans and not against their former selves, so whatever an older release,
//! another job or a hand did to them meanwhile is noticed too.

pub(crate) mod handles;

use std::collections::HashMap;

use crate::model::ledger::{self, DAWN, Position, Spans, Team, Update};
use crate::{Employee, EmployeeId, Group, Time};

/// What the planner knows about a row's keys that the row does not show.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub(crate) struct Hidden {
    pub(crate) shared_email: Option<String>,
    pub(crate) shared_github_id: Option<String>,
    pub(crate) entered_github_id: Option<String>,
}

impl Hidden {
    /// What held at the `open` position, unless the row's key has been changed since.
    fn carried_over(open: &Position, row: &Employee) -> Self {
        let has_same_login = open.has_login_of(row);
        Self {
            shared_email: open.shared_email.clone().filter(|_| open.email == row.email),
            shared_github_id: open.shared_github_id.clone().filter(|_| has_same_login),
            entered_github_id: if has_same_login { &open.entered_github_id } else { &row.github_id }.clone(),
        }
    }
}

/// Rows to make spans of.
pub(crate) struct Rows<'a> {
    pub(crate) employees: &'a [Employee],
    pub(crate) groups: &'a [Group],
    /// For each row that has anything hidden, if the keys have just been assigned.
    pub(crate) hidden: Option<HashMap<EmployeeId, Hidden>>,
}

/// Ends each span that no longer holds at `time`, and opens what does.
pub(crate) fn record(ledger: &mut Spans, rows: Rows<'_>, time: Time) {
    if record_rows(ledger, rows, time) {
        handles::record(ledger, time);
    }
}

/// Does that for all but the handles, and says whether they have to follow, since somebody's keys changed.
pub(crate) fn record_rows(ledger: &mut Spans, rows: Rows<'_>, time: Time) -> bool {
    teams(ledger, rows.groups, time);
    positions(ledger, rows, time)
}

/// The time at which the spans of a run that began at `now` begin, so that none runs backwards.
pub(crate) fn span_time(ledger: &Spans, now: Time) -> Time {
    let employees = ledger.employees.iter().map(|span| span.began_at);
    let groups = ledger.groups.iter().map(|span| span.began_at);
    employees.chain(groups).chain(ledger.attributes.iter().map(|span| span.began_at)).fold(now, Time::max)
}

/// Says whether anybody's keys changed.
fn positions(ledger: &mut Spans, Rows { employees, mut hidden, .. }: Rows<'_>, time: Time) -> bool {
    let mut open: HashMap<_, _> =
        ledger::open(&ledger.employees).map(|open| (open.1.employee_id, open)).collect();
    // Whoever the first import finds may have been there for years.
    let newcomers_joined_at = if open.is_empty() { DAWN } else { time };
    let (mut update, mut keys_changed) =
        (Update::with_capacity(employees.len().saturating_sub(open.len())), false);
    let mut set = |open: Option<(usize, &Position)>, mut position: Position| {
        keys_changed |= open.map_or([&None; 4], |(_, open)| keys(open)) != keys(&position);
        if !open.is_some_and(|(_, open)| open.is_continued_by(&mut position)) {
            update.set(open, Some(position), time);
        }
    };

    for row in employees {
        let open = open.remove(&row.id);
        let before = open.map(|(_, position)| position);
        let Hidden { shared_email, shared_github_id, entered_github_id } = match &mut hidden {
            Some(hidden) => hidden.remove(&row.id).unwrap_or_default(),
            None => before.map(|before| Hidden::carried_over(before, row)).unwrap_or_default(),
        };
        let joined_at = match (before, row.join_time) {
            (Some(before), hired_at) => {
                hired_at.map_or(before.joined_at, |hired_at| hired_at.min(before.joined_at))
            }
            (None, Some(hired_at)) => hired_at.min(time),
            (None, None) => newcomers_joined_at,
        };
        let position = Position {
            employee_id: row.id,
            is_active: row.is_active,
            group_id: row.group_id,
            manager_id: row.manager_id,
            email: row.email.clone(),
            github_id: row.github_id.clone(),
            shared_email,
            shared_github_id,
            entered_github_id,
            joined_at: joined_at.max(DAWN),
            is_first: before.is_none(),
        };
        set(open, position);
    }

    // A row that was deleted by hand keeps an open span, which is what keeps its id from being used again.
    let mut deleted: Vec<_> = open.into_values().collect();
    deleted.sort_unstable_by_key(|&(place, _)| place);
    for (place, before) in deleted {
        let &Position { employee_id, group_id, manager_id, joined_at, .. } = before;
        set(
            Some((place, before)),
            Position { employee_id, group_id, manager_id, joined_at, ..Position::default() },
        );
    }
    update.apply(&mut ledger.employees);
    keys_changed
}

fn keys(position: &Position) -> [&Option<String>; 4] {
    [&position.email, &position.github_id, &position.shared_email, &position.shared_github_id]
}

fn teams(ledger: &mut Spans, groups: &[Group], time: Time) {
    let mut open: HashMap<_, _> = ledger::open(&ledger.groups).map(|open| (open.1.group_id, open)).collect();
    let mut update = Update::new();
    for row in groups {
        update.set(open.remove(&row.id), Some(team(row)), time);
    }
    let mut deleted: Vec<_> = open.into_values().collect();
    deleted.sort_unstable_by_key(|&(place, _)| place);
    for (place, before) in deleted {
        update.set(Some((place, before)), Some(Team { is_active: false, ..before.clone() }), time);
    }
    update.apply(&mut ledger.groups);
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
