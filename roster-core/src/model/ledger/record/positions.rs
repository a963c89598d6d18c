//! Bringing the spans of employees into line with their rows.

use std::collections::HashMap;

use super::dating::{Dating, Layer};
use super::handovers::{self, Handover, Step};
use crate::model::field::{self, Key};
use crate::model::ledger::{DAWN, Position, Span, Update, places_by};
use crate::{Employee, EmployeeId, Time};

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

/// Gives the earliest time at which anybody's keys changed, if any did.
pub(super) fn record(
    table: &mut Vec<Span<Position>>,
    rows: &[Employee],
    hidden: Option<HashMap<EmployeeId, Hidden>>,
    dating: &Dating,
) -> Option<Time> {
    let places = places_by(table, |position| position.employee_id);
    let steps = steps(table, &places, rows, hidden, dating);
    let [emails, logins] = Key::BOTH.map(|key| handovers::of(key, &steps, table, dating));

    let (mut update, mut keys_changed_at) = (Update::with_capacity(steps.len()), None);
    for ((step, email), login) in steps.into_iter().zip(emails).zip(logins) {
        let change = Change { step, handovers: [email, login], dating };
        // Nothing is said of the time before somebody's first span.
        let first = change.step.places.iter().map(|&place| table[place].began_at).min().unwrap_or(DAWN);
        let times = change.times().into_iter().map(|time| time.max(first)).collect();
        let from = update.restate(table, change.step.places, times, |time, held| Some(change.at(time, held)));
        keys_changed_at = keys_changed_at.into_iter().chain(from.filter(|_| email.or(login).is_some())).min();
    }
    update.apply(table);
    keys_changed_at
}

/// A step for each row whose spans may have to change.
fn steps<'a>(
    table: &'a [Span<Position>],
    places: &'a foldhash::HashMap<EmployeeId, Vec<usize>>,
    rows: &[Employee],
    mut hidden: Option<HashMap<EmployeeId, Hidden>>,
    dating: &Dating,
) -> Vec<Step<'a>> {
    let mut steps = Vec::with_capacity(rows.len().saturating_sub(places.len()));
    let mut add = |id, next: &mut dyn FnMut(Option<&Position>) -> Position| {
        let places = places.get(&id).map_or(&[][..], Vec::as_slice);
        let open =
            places.iter().map(|&place| &table[place]).find(|span| span.is_open()).map(|span| &span.value);
        let next = next(open);
        if open != Some(&next) || dating.has_overrides(id) {
            steps.push(Step { open, next, places });
        }
    };

    for row in rows {
        add(row.id, &mut |open| {
            let hidden = match &mut hidden {
                Some(hidden) => hidden.remove(&row.id),
                None => open.map(|open| Hidden::carried_over(open, row)),
            };
            let joined_at = match (open, row.join_time) {
                (Some(open), hired_at) => hired_at.into_iter().fold(open.joined_at, Time::min),
                // Whoever the first import finds may have been there for years.
                (None, None) if table.is_empty() => DAWN,
                (None, hired_at) => hired_at.into_iter().fold(dating.since(row.id), Time::min),
            };
            position(row, hidden.unwrap_or_default(), joined_at, open.is_none_or(|open| open.is_first))
        });
    }

    // A row that was deleted by hand keeps an open span, which is what keeps its id from being used again.
    let is_deleted = |open: &&Position| rows.binary_search_by_key(&open.employee_id, |row| row.id).is_err();
    for open in table.iter().filter(|span| span.is_open()).map(|span| &span.value).filter(is_deleted) {
        add(open.employee_id, &mut |_| Position { is_active: false, ..open.without_keys() });
    }
    steps
}

fn position(row: &Employee, hidden: Hidden, joined_at: Time, is_first: bool) -> Position {
    let Hidden { shared_email, shared_github_id, entered_github_id } = hidden;
    Position {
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
        is_first,
    }
}

/// One row's way from its open position to its next, on which each field has its own time.
struct Change<'a> {
    step: Step<'a>,
    /// Of the e-mail and of the login.
    handovers: [Option<Handover>; 2],
    dating: &'a Dating,
}

impl Change<'_> {
    fn times(&self) -> Vec<Time> {
        let (row, dating) = (self.step.next.employee_id, self.dating);
        let mut times = vec![dating.time, dating.since(row), self.joins_or_leaves_at()];
        times.extend(self.handovers.iter().flatten().flat_map(|each| [each.gives_at, each.takes_at]));
        if dating.has_overrides(row) {
            let fields = [field::GROUP, field::MANAGER, field::EMAIL, field::GITHUB];
            times.extend(fields.into_iter().flat_map(|field| dating.times(row, field)));
        }
        times
    }

    fn joins_or_leaves_at(&self) -> Time {
        let Position { employee_id, is_active, .. } = self.step.next;
        let left_at = self.dating.left_at.get(&employee_id).filter(|_| !is_active);
        left_at.copied().unwrap_or_else(|| self.dating.since(employee_id))
    }

    /// What holds at `time`, where the spans have `held` so far.
    fn at(&self, time: Time, held: Option<&Position>) -> Position {
        let (Step { open, next, .. }, dating) = (&self.step, self.dating);
        let row = next.employee_id;
        let mut position = held.cloned().unwrap_or_else(|| next.without_keys());
        let differs =
            |is_same: fn(&Position, &Position) -> bool| open.is_none_or(|open| !is_same(open, next));

        if differs(|a, b| a.is_active == b.is_active) && time >= self.joins_or_leaves_at() {
            position.is_active = next.is_active;
        }
        if time >= dating.time || open.is_none() {
            position.joined_at = next.joined_at;
            position.entered_github_id.clone_from(&next.entered_github_id);
        }

        let layer = |field, differs: bool| {
            let is_open_to_change = differs || dating.overrides(row, field).next().is_some();
            if is_open_to_change { dating.layer(row, field, time) } else { Layer::Recorded }
        };
        let (group, manager) = dating.beneath.get(&row).copied().unzip();
        let layers = (
            layer(field::GROUP, differs(|a, b| a.group_id == b.group_id)),
            layer(field::MANAGER, differs(|a, b| a.manager_id == b.manager_id)),
        );
        position.group_id = pick(layers.0, position.group_id, group, next.group_id);
        position.manager_id = pick(layers.1, position.manager_id, manager, next.manager_id);

        for (key, handover) in Key::BOTH.into_iter().zip(self.handovers) {
            let Some(Handover { gives_at, takes_at }) = handover else { continue };
            if dating.overrides(row, key.field()).any(|span| !span.is_open() && span.holds_at(time)) {
                continue;
            }
            if time >= takes_at {
                position.set_cells(key, next.cells(key));
            } else if time >= gives_at && open.is_some_and(|open| self.gives_up(key, open, &position)) {
                position.set_cells(key, [None; 2]);
            }
        }
        position
    }

    fn gives_up(&self, key: Key, open: &Position, held: &Position) -> bool {
        handovers::have_one_claim(key, open, held) && !handovers::have_one_claim(key, open, &self.step.next)
    }
}

fn pick<T>(layer: Layer, recorded: T, beneath: Option<T>, latest: T) -> T {
    match layer {
        Layer::Recorded => recorded,
        Layer::Beneath => beneath.unwrap_or(recorded),
        Layer::Latest => latest,
    }
}
