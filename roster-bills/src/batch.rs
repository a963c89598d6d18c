//! Charges, many at a time.

use std::sync::Arc;

use chrono::NaiveDate;
use roster_core::costs::{Amount, Charge, Item, Mark, Month};

use crate::Place;

/// The charges of some rows. Rows that are for the same thing share their text, so that a row allocates nothing.
#[derive(Debug, Default)]
pub struct Batch {
    pub(crate) rows: Vec<Entry>,
    /// Rows that count only if the bill turns out to have no amounts after discounts.
    pub(crate) discounts: Vec<Entry>,
    pub(crate) has_net_amounts: bool,
    /// Where the last of `rows` is, in a table that may end in a total.
    pub(crate) last_place: Option<Place>,
}

/// One row.
#[derive(Clone, Debug)]
pub(crate) struct Entry {
    pub(crate) subject: Arc<Subject>,
    pub(crate) when: When,
    pub(crate) amount: Amount,
    pub(crate) prepaid: Amount,
}

/// What many rows have in common.
#[derive(Debug)]
pub(crate) struct Subject {
    pub(crate) item: Item,
    pub(crate) bill: Box<str>,
    pub(crate) currency: Box<str>,
    /// Of all that the row says, wanted or not, if files are being compared.
    pub(crate) mark: Mark,
}

#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct When {
    /// In seconds since 1970, or 0 without days.
    pub(crate) start: i64,
    pub(crate) days: Option<(NaiveDate, NaiveDate)>,
    pub(crate) month: Option<Month>,
}

impl Batch {
    /// One for each row that has an amount.
    pub fn charges(&self) -> impl Iterator<Item = Charge<'_>> {
        self.rows.iter().map(Entry::charge)
    }
}

impl Entry {
    #[inline]
    pub(crate) fn charge(&self) -> Charge<'_> {
        let Self { subject, when: When { month, days, .. }, amount, prepaid } = self;
        let Subject { item, bill, currency, .. } = &**subject;
        Charge { item, bill, month: *month, days: *days, currency, amount: *amount, prepaid: *prepaid }
    }
}
