//! Between what the sources said and what a row gets: picking each value, and remembering whence it came.
//!
//! A value comes from the first of an override, the driving source, a fill and a login entered in SQL.

use crate::model::field::{self, Key};
use crate::model::ledger::Position;
use crate::model::said::Additions;
use crate::model::same_key;
use crate::{Employee, EmployeeId, JoinKey, Person};

/// How good a row's claim to a key is, the best first.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Rank {
    /// An override or the driving source gives it to somebody who is seen.
    Given,
    /// An override gives it to somebody who is not seen.
    Pinned,
    /// The driving source gave it to somebody who is no longer seen.
    Retained,
    /// A fill gives it to somebody who is seen.
    Filled,
    /// The row merely has it: it was entered in SQL, or was filled while the person was seen.
    Kept,
    /// A fill gives it to somebody who is not seen.
    Backfilled,
    /// It was entered in SQL, and has been hidden since.
    Remembered,
}

#[derive(Clone, Copy, Debug)]
pub(super) struct Offer<'a> {
    pub(super) value: &'a str,
    pub(super) rank: Rank,
    /// Whether it is an override's or a fill's.
    pub(super) is_added: bool,
}

/// The value that a row should get, and the one that it falls back on.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Offers<'a>([Option<Offer<'a>>; 2]);

impl<'a> Offers<'a> {
    fn new(first: Option<Offer<'a>>, fallback: Option<Offer<'a>>) -> Self {
        match (first, fallback) {
            (Some(first), Some(fallback)) if same_key(Some(first.value), Some(fallback.value)) => {
                Self([Some(Offer { rank: first.rank.min(fallback.rank), ..first }), None])
            }
            _ => Self([first, fallback]),
        }
    }

    pub(super) fn iter(&self) -> impl Iterator<Item = Offer<'a>> + use<'a> {
        self.0.into_iter().flatten()
    }
}

/// What is known of one row when its values are picked.
#[derive(Clone, Copy)]
pub(super) struct Known<'a> {
    pub(super) id: EmployeeId,
    /// The row as it is stored, unless it is new.
    pub(super) stored: Option<&'a Employee>,
    /// The driving source's latest word on the person, employed or not.
    pub(super) said: Option<&'a Person>,
    pub(super) is_seen: bool,
    /// The login that was entered in SQL.
    pub(super) entered: Option<&'a str>,
    /// A second source's record that was linked to the row until this run, and may never have been theirs.
    pub(super) withdrawn: Option<&'a Person>,
}

impl<'a> Known<'a> {
    pub(super) fn offers(&self, key: Key, additions: &Additions<'a>) -> Offers<'a> {
        let offer = |value: Option<&'a str>, rank, is_added| {
            let value = value.filter(|value| !JoinKey::new(value.trim()).is_blank())?;
            Some(Offer { value, rank, is_added })
        };
        if let Some(overriding) = additions.overriding(self.id, key.field()) {
            let rank = if self.is_seen { Rank::Given } else { Rank::Pinned };
            return Offers::new(offer(overriding.value.as_deref(), rank, true), None);
        }

        let (stored, said) =
            (self.stored.and_then(|row| key.of(row)), self.said.and_then(|said| key.said_by(said)));
        let filled =
            additions.filling(self.id, key.field()).map(|fill| fill.value).filter(|_| said.is_none());
        if self.is_seen {
            let entered = self.entered.filter(|_| key == Key::Login);
            let rank = if same_key(entered, stored) { Rank::Kept } else { Rank::Remembered };
            let first = offer(said, Rank::Given, false).or(offer(filled, Rank::Filled, true));
            return Offers::new(first, offer(entered, rank, false));
        }
        let is_withdrawn = !same_key(said, stored)
            && same_key(self.withdrawn.and_then(|record| key.said_by(record)), stored);
        let stored = stored.filter(|_| !is_withdrawn);
        // A row that the driving source has no word on was synced by its predecessor.
        let was_synced = self.stored.is_some_and(|row| row.last_seen_at.is_some());
        if same_key(said, stored) || self.said.is_none() && was_synced && stored.is_some() {
            return Offers::new(offer(stored, Rank::Retained, false), None);
        }
        Offers::new(offer(filled, Rank::Backfilled, true), offer(stored, Rank::Kept, false))
    }

    /// Whoever is not seen keeps the number that they have.
    pub(super) fn employee_no(&self, additions: &Additions<'a>) -> Option<&'a str> {
        let said = self.said.filter(|_| self.is_seen).map(|said| &said.employee_no);
        let own = said.or(self.stored.map(|row| &row.employee_no)).and_then(Option::as_deref);
        own.or_else(|| Some(additions.filling(self.id, field::EMPLOYEE_NO)?.value))
    }

    /// The entered login, for as long as the `row` has it or something that an operator added hides it.
    pub(super) fn remembered_login(&self, row: &Employee, additions: &Additions<'a>) -> Option<&'a str> {
        let given = self.said.filter(|_| self.is_seen).and_then(|said| said.github_id.as_deref());
        let is_hidden = additions.overriding(self.id, field::GITHUB).is_some()
            || given.is_none() && additions.filling(self.id, field::GITHUB).is_some();
        self.entered.filter(|&entered| {
            is_hidden || same_key(row.github_id.as_deref(), Some(entered)) && !same_key(given, Some(entered))
        })
    }
}

/// The login of `row` that was entered in SQL.
///
/// The open position knows, unless the login has been changed since. Then it was entered if it is not what
/// the driving source last said.
pub(super) fn entered_login<'a>(
    row: &'a Employee,
    open: Option<&'a Position>,
    last_said: Option<&Person>,
) -> Option<&'a str> {
    match open {
        Some(open) if open.has_login_of(row) => open.entered_github_id.as_deref(),
        _ => row.github_id.as_deref().filter(|_| !is_given(row, last_said)),
    }
}

/// Whether the login of `row` is the one that a source `said`.
pub(super) fn is_given(row: &Employee, said: Option<&Person>) -> bool {
    same_key(said.and_then(|person| person.github_id.as_deref()), row.github_id.as_deref())
}
