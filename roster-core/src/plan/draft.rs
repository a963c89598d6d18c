//! The roster as it will be, while the rules work on it.

use std::time::Duration;

use super::{Change, Changes};
use crate::model::Row;
use crate::snapshot::Department;
use crate::{Employee, Group, Person, Time};

pub(super) struct Draft<'a> {
    pub(super) employees: Table<'a, Employee, Person>,
    pub(super) groups: Table<'a, Group, Department>,
}

/// The stored rows in their places and then the new ones, which keeps all in order of id.
///
/// The clock columns of stored rows are left alone until [`Table::diff`], so that equal means unchanged.
pub(super) struct Table<'a, R, S> {
    pub(super) rows: Vec<R>,
    /// For each row, what the source said about it, if it was seen.
    pub(super) seen: Vec<Option<&'a S>>,
}

impl<'a, R: Row, S> Table<'a, R, S> {
    pub(super) fn new(stored: &[R]) -> Self {
        Self { rows: stored.to_vec(), seen: vec![None; stored.len()] }
    }

    /// Appends the row that `make` builds around the next id, and gives its position.
    pub(super) fn add(&mut self, make: impl FnOnce(i64) -> R) -> usize {
        let highest = self.rows.last().map_or(0, |row| row.id().into().max(0));
        self.rows.push(make(highest.saturating_add(1)));
        self.seen.push(None);
        self.rows.len() - 1
    }

    pub(super) fn iter_mut(&mut self) -> impl Iterator<Item = (&mut R, Option<&'a S>)> {
        self.rows.iter_mut().zip(self.seen.iter().copied())
    }

    pub(super) fn get(&self, id: R::Id) -> Option<&R> {
        let position = self.rows.binary_search_by_key(&id.into(), |row| row.id().into()).ok()?;
        Some(&self.rows[position])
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
    pub(super) fn diff(self, stored: &[R], now: Time) -> (Changes<R>, Vec<R::Id>) {
        let mut rows = self.rows;
        let (mut changed, mut confirmed) = (Vec::new(), Vec::new());
        for ((before, mut after), seen) in stored.iter().zip(rows.drain(..stored.len())).zip(self.seen) {
            if after != *before {
                after.stamp(if seen.is_some() { Some(now) } else { before.last_seen_at() }, now);
                changed.push(Change { before: before.clone(), after });
            } else if seen.is_some() {
                confirmed.push(after.id());
            }
        }
        rows.shrink_to_fit();
        (Changes { added: rows, changed }, confirmed)
    }
}
