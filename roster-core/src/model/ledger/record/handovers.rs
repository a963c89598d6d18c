//! When an e-mail or login changes hands: never before its holder has given it up.

use foldhash::HashMap;

use super::dating::Dating;
use crate::model::field::Key;
use crate::model::ledger::{DAWN, Position, Span};
use crate::model::same_key;
use crate::{EmployeeId, JoinKey, Time};

/// A row's open position, if it has one, and the one that it is to have.
pub(super) struct Step<'a> {
    pub(super) open: Option<&'a Position>,
    pub(super) next: Position,
    /// The places of all the row's spans.
    pub(super) places: &'a [usize],
}

/// When one row gives up the key that it has, and when it gets its next one.
#[derive(Clone, Copy)]
pub(super) struct Handover {
    pub(super) gives_at: Time,
    pub(super) takes_at: Time,
}

/// The handover of `key` for each of the `steps` that has one.
pub(super) fn of(
    key: Key,
    steps: &[Step<'_>],
    table: &[Span<Position>],
    dating: &Dating,
) -> Vec<Option<Handover>> {
    let due: Vec<_> = steps.iter().map(|step| due_at(key, step, dating)).collect();
    let changes = || steps.iter().zip(&due).filter_map(|(step, due)| Some((step, (*due)?)));
    let wanted: HashMap<_, _> = changes()
        .filter(|&(_, due)| due < dating.time)
        .filter_map(|(step, due)| Some((claim(key, &step.next)?, due)))
        .collect();

    // Whoever is no longer employed keeps a key until somebody wants it.
    let gives_at = |step: &Step<'_>, due: Time| {
        let wanted_at = step.open.and_then(|open| wanted.get(&claim(key, open)?));
        match wanted_at.zip(left_at(step, table, dating)) {
            Some((&wanted_at, left_at)) => wanted_at.max(left_at).min(due),
            None => due,
        }
    };
    let giving: HashMap<_, _> = changes()
        .filter(|(step, _)| step.open.is_some())
        .map(|(step, due)| (step.next.employee_id, (step, due)))
        .collect();
    let mut holders = HashMap::<_, Vec<(EmployeeId, Time)>>::default();
    for span in table.iter().filter(|span| !wanted.is_empty() && span.began_at <= dating.time) {
        let Some(held) = claim(key, &span.value).filter(|held| wanted.contains_key(held)) else { continue };
        let giver = giving
            .get(&span.value.employee_id)
            .filter(|(step, _)| step.open.and_then(|open| claim(key, open)).as_ref() == Some(&held));
        let until = giver.map_or(span.ended_at.min(dating.time), |&(step, due)| gives_at(step, due));
        holders.entry(held).or_default().push((span.value.employee_id, until));
    }

    let handover = |(step, due): (&Step<'_>, &Option<Time>)| {
        let due = (*due)?;
        let holders = claim(key, &step.next).and_then(|next| holders.get(&next)).into_iter().flatten();
        let others = holders.filter(|(holder, _)| *holder != step.next.employee_id);
        Some(Handover {
            gives_at: gives_at(step, due),
            takes_at: others.map(|&(_, until)| until).fold(due, Time::max),
        })
    };
    steps.iter().zip(&due).map(handover).collect()
}

/// When the row's own dates say that its key changes, if it does.
fn due_at(key: Key, Step { open, next, .. }: &Step<'_>, dating: &Dating) -> Option<Time> {
    let (before, after) = (open.map_or([None; 2], |open| open.cells(key)), next.cells(key));
    let overridden_from = dating.overridden_from(next.employee_id, key.field());
    // No one row's date says since when several have shared a key.
    let is_shared = before[1].is_some() || after[1].is_some();
    overridden_from.or_else(|| {
        (before != after).then(|| if is_shared { dating.time } else { dating.since(next.employee_id) })
    })
}

/// When somebody's employment ended, if it has and the time is known.
fn left_at(step: &Step<'_>, table: &[Span<Position>], dating: &Dating) -> Option<Time> {
    dating.left_at.get(&step.next.employee_id).copied().or_else(|| {
        let active = step.places.iter().map(|&place| &table[place]).filter(|span| span.value.is_active);
        (!step.next.is_active).then(|| active.map(|span| span.ended_at).fold(DAWN, Time::max))
    })
}

fn claim(key: Key, position: &Position) -> Option<JoinKey<'_>> {
    position.cells(key).into_iter().flatten().next().map(JoinKey::new)
}

/// Whether two positions hold or share the same `key`.
pub(super) fn have_one_claim(key: Key, one: &Position, other: &Position) -> bool {
    let first = |position| Position::cells(position, key).into_iter().flatten().next();
    same_key(first(one), first(other))
}
