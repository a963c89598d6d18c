//! Between what the sources said and what a row gets: picking each value, and remembering whence it came.

use strum::Display;

use crate::model::same_key;
use crate::{Employee, JoinKey, Person};

/// A column that no two rows may share a value of.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Display)]
pub(super) enum Key {
    #[strum(to_string = "e-mail")]
    Email,
    #[strum(to_string = "GitHub login")]
    Login,
}

impl Key {
    pub(super) fn of(self, row: &Employee) -> Option<&str> {
        match self {
            Self::Email => row.email.as_deref(),
            Self::Login => row.github_id.as_deref(),
        }
    }

    pub(super) fn cell(self, row: &mut Employee) -> &mut Option<String> {
        match self {
            Self::Email => &mut row.email,
            Self::Login => &mut row.github_id,
        }
    }

    fn said_by(self, person: &Person) -> Option<&str> {
        match self {
            Self::Email => person.email.as_deref(),
            Self::Login => person.github_id.as_deref(),
        }
    }
}

/// How good a row's claim to a key is, the best first.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Rank {
    /// The driving source gives it to somebody who is seen.
    Given,
    /// The row merely has it: it was entered in SQL, or the row is not seen.
    Kept,
}

#[derive(Clone, Copy, Debug)]
pub(super) struct Offer<'a> {
    pub(super) value: &'a str,
    pub(super) rank: Rank,
}

/// The value that a row should get, and the one that it falls back on.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Offers<'a>([Option<Offer<'a>>; 2]);

impl<'a> Offers<'a> {
    fn new(first: Option<Offer<'a>>, fallback: Option<Offer<'a>>) -> Self {
        let value = |offer: Option<Offer<'a>>| offer.map(|offer| offer.value);
        Self([first, fallback.filter(|_| !same_key(value(first), value(fallback)))])
    }

    pub(super) fn iter(&self) -> impl Iterator<Item = Offer<'a>> + use<'a> {
        self.0.into_iter().flatten()
    }
}

/// What is known of one row when its keys are picked.
pub(super) struct Sources<'a> {
    /// The row as it is stored, unless it is new.
    pub(super) stored: Option<&'a Employee>,
    /// What the driving source says, if the person is seen.
    pub(super) seen: Option<&'a Person>,
    /// The login that was entered in SQL.
    pub(super) entered: Option<&'a str>,
}

impl<'a> Sources<'a> {
    pub(super) fn offers(&self, key: Key) -> Offers<'a> {
        let offer = |value: Option<&'a str>, rank| {
            value.filter(|value| !JoinKey::new(value.trim()).is_blank()).map(|value| Offer { value, rank })
        };
        match self.seen {
            Some(person) => Offers::new(
                offer(key.said_by(person), Rank::Given),
                offer(self.entered.filter(|_| key == Key::Login), Rank::Kept),
            ),
            None => Offers::new(offer(self.stored.and_then(|row| key.of(row)), Rank::Kept), None),
        }
    }
}

/// A stored login was entered in SQL if it is not what the driving source last said.
pub(super) fn entered_login<'a>(row: &'a Employee, last_said: Option<&Person>) -> Option<&'a str> {
    let said = last_said.and_then(|person| person.github_id.as_deref());
    row.github_id.as_deref().filter(|&stored| !same_key(said, Some(stored)))
}
