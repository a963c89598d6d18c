//! Replaying who held each key: as in a sync, one seen person gets it, several get nothing, and whoever is
//! not seen keeps it until somebody brings it.

use std::collections::HashMap;

use crate::JoinKey;
use crate::model::ledger::Position;

/// A row's address and login.
pub(super) type Keys<'a> = [Option<&'a str>; 2];

pub(super) struct Claims<'a> {
    keys: Vec<Keys<'a>>,
    is_seen: Vec<bool>,
    /// The rows that claim each address, and each login.
    claimants: [HashMap<JoinKey<'a>, Vec<usize>>; 2],
    unsettled: Vec<(usize, JoinKey<'a>)>,
}

impl<'a> Claims<'a> {
    pub(super) fn new(rows: usize) -> Self {
        Self {
            keys: vec![[None; 2]; rows],
            is_seen: vec![false; rows],
            claimants: Default::default(),
            unsettled: Vec::new(),
        }
    }

    /// The row is seen, with these keys.
    pub(super) fn set(&mut self, row: usize, keys: Keys<'a>) {
        self.is_seen[row] = true;
        for (column, value) in keys.into_iter().enumerate() {
            self.release(row, column);
            self.keys[row][column] = value;
            if let Some(key) = value.map(JoinKey::new) {
                self.claimants[column].entry(key.clone()).or_default().push(row);
                self.unsettled.push((column, key));
            }
        }
    }

    /// The row is no longer seen. It keeps what it held, but not what it was denied.
    pub(super) fn unsee(&mut self, row: usize) {
        for column in 0..2 {
            if self.is_seen[row] && self.is_shared(row, column) {
                self.release(row, column);
            }
            self.unsettled.extend(self.keys[row][column].map(|value| (column, JoinKey::new(value))));
        }
        self.is_seen[row] = false;
    }

    /// Ends one sync, and gives the rows that it may have affected.
    pub(super) fn settle(&mut self) -> Vec<usize> {
        let mut unsettled = std::mem::take(&mut self.unsettled);
        unsettled.sort_unstable();
        unsettled.dedup();

        let mut touched = Vec::new();
        for (column, key) in unsettled {
            let Some(rows) = self.claimants[column].get_mut(&key) else { continue };
            touched.extend_from_slice(rows);
            if rows.len() > 1 {
                for row in rows.extract_if(.., |&mut row| !self.is_seen[row]) {
                    self.keys[row][column] = None;
                }
            }
        }
        touched
    }

    pub(super) fn describe(&self, row: usize, position: &mut Position) {
        let held_and_shared = |column: usize| {
            let value = self.keys[row][column].map(str::to_owned);
            if self.is_shared(row, column) { (None, value) } else { (value, None) }
        };
        (position.email, position.shared_email) = held_and_shared(0);
        (position.github_id, position.shared_github_id) = held_and_shared(1);
    }

    fn is_shared(&self, row: usize, column: usize) -> bool {
        let claimants =
            self.keys[row][column].and_then(|value| self.claimants[column].get(&JoinKey::new(value)));
        claimants.is_some_and(|rows| rows.iter().any(|&other| other != row && self.is_seen[other]))
    }

    fn release(&mut self, row: usize, column: usize) {
        if let Some(key) = self.keys[row][column].take().map(JoinKey::new) {
            self.claimants[column].entry(key.clone()).or_default().retain(|&other| other != row);
            self.unsettled.push((column, key));
        }
    }
}
