//! The roster as it will be, while the rules work on it.

use std::time::Duration;

use crate::model::Row;
use crate::model::ledger::Spans;
use crate::writing::snapshot::Department;
use crate::{Change, Changes, Employee, Group, Person, Roster, Time};

pub(super) struct Draft<'a> {
    pub(super) employees: Table<'a, Employee, Person>,
    pub(super) groups: Table<'a, Group, Department>,
}

impl Draft<'_> {
    /// The `stored` rows, with nobody seen. The spans remember the ids of rows that were deleted by hand.
    pub(super) fn of(stored: &Roster, ledger: &Spans) -> Self {
        Self {
            employees: Table::new(
                stored.employees(),
                ledger.employees.iter().map(|span| span.value.employee_id),
            ),
            groups: Table::new(stored.groups(), ledger.groups.iter().map(|span| span.value.group_id)),
        }
    }
}

/// The stored rows in their places and then the new ones, which keeps all in order of id.
///
/// The clock columns of stored rows are left alone until [`Table::diff`], so that equal means unchanged.
pub(super) struct Table<'a, R, S> {
    pub(super) rows: Vec<R>,
    /// For each row, what the source said about it, if it was seen.
    pub(super) seen: Vec<Option<&'a S>>,
    highest_id: i64,
}

impl<'a, R: Row, S> Table<'a, R, S> {
    fn new(stored: &[R], used: impl Iterator<Item = R::Id>) -> Self {
        let highest_id = stored.last().map(Row::id).into_iter().chain(used).map(Into::into).fold(0, i64::max);
        Self { rows: stored.to_vec(), seen: vec![None; stored.len()], highest_id }
    }

    /// Appends the row that `make` builds around the next id, and gives its position.
    pub(super) fn add(&mut self, make: impl FnOnce(i64) -> R) -> usize {
        self.highest_id = self.highest_id.saturating_add(1);
        self.rows.push(make(self.highest_id));
        self.seen.push(None);
        self.rows.len() - 1
    }

    pub(super) fn iter_mut(&mut self) -> impl Iterator<Item = (&mut R, Option<&'a S>)> {
        self.rows.iter_mut().zip(self.seen.iter().copied())
    }

    pub(super) fn get(&self, id: R::Id) -> Option<&R> {
        Some(&self.rows[self.position(id)?])
    }

    pub(super) fn position(&self, id: R::Id) -> Option<usize> {
        self.rows.binary_search_by_key(&id.into(), |row| row.id().into()).ok()
    }

    /// Deactivates what has gone unseen for longer than `grace`. A row inserted by hand was never seen,
    /// and stays.
    pub(super) fn expire(&mut self, now: Time, grace: Duration) {
        // Times are whole seconds, so with no grace at all even the last sync's own second is too long ago.
        let is_over = |unseen| unseen > grace || grace.is_zero();
        let is_stale = |last_seen_at: Time| (now - last_seen_at).to_std().is_ok_and(is_over);
        for (row, seen) in self.iter_mut() {
            if seen.is_none() && row.last_seen_at().is_some_and(is_stale) {
                row.deactivate();
            }
        }
    }

    /// Gives the rows to write, and the ids of those that need only their clock set.
    ///
    /// Without a `now` the clock columns stay as they are, since freshness alarms read them.
    pub(super) fn diff(self, stored: &[R], now: Option<Time>) -> (Changes<R>, Vec<R::Id>) {
        let mut rows = self.rows;
        let (mut changed, mut confirmed) = (Vec::new(), Vec::new());
        for ((before, mut after), seen) in stored.iter().zip(rows.drain(..stored.len())).zip(self.seen) {
            if after != *before {
                if let Some(now) = now {
                    after.stamp(if seen.is_some() { Some(now) } else { before.last_seen_at() }, now);
                }
                changed.push(Change { before: before.clone(), after });
            } else if seen.is_some() && now.is_some() {
                confirmed.push(after.id());
            }
        }
        rows.shrink_to_fit();
        (Changes { added: rows, changed }, confirmed)
    }
}
