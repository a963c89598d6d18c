//! Charges, many at a time.

use std::sync::{Arc, OnceLock};

use chrono::NaiveDate;
use roster_core::costs::{Amount, Charge, Item, Mark, Month};

use crate::Place;

/// The charges of some rows. Rows that are for the same thing share their text, so that a row allocates nothing.
#[derive(Debug, Default)]
pub struct Batch {
    pub(crate) subjects: SubjectList,
    pub(crate) rows: Vec<Entry>,
    /// Rows that count only if the bill turns out to have no amounts after discounts.
    pub(crate) discounts: Vec<Entry>,
    pub(crate) prepaid: Vec<Amount>,
    pub(crate) has_net_amounts: bool,
    /// Where the last of `rows` is, in a table that may end in a total.
    pub(crate) last_place: Option<Place>,
}

/// One row.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Entry {
    /// Its place in the batch's list.
    pub(crate) subject: u32,
    pub(crate) when: When,
    pub(crate) amount: Amount,
    /// Its place in the batch's list. Most rows have none.
    pub(crate) prepaid: Option<u32>,
}

/// What many rows have in common.
#[derive(Clone, Debug)]
pub(crate) struct Subject {
    pub(crate) item: Item,
    /// Few differ, so equal ones are shared, and stay in the processor's cache.
    pub(crate) bill: Arc<str>,
    pub(crate) currency: Arc<str>,
    /// Of all that the row says, wanted or not, if files are being compared.
    pub(crate) mark: Mark,
}

#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct When {
    pub(crate) days: Option<(NaiveDate, NaiveDate)>,
    /// The second of the first day at which it starts.
    pub(crate) second: u32,
    pub(crate) month: Option<Month>,
}

/// A list to which one thread adds while others read what it had before. So no row needs a lock or a count.
#[derive(Clone, Debug, Default)]
pub(crate) struct SubjectList {
    pages: Arc<Vec<Arc<[OnceLock<Subject>]>>>,
    length: u32,
}

impl Batch {
    /// One for each row that has an amount.
    pub fn charges(&self) -> impl Iterator<Item = Charge<'_>> {
        self.rows.iter().map(|row| self.charge(row))
    }

    #[inline]
    pub(crate) fn subject(&self, row: &Entry) -> &Subject {
        self.subjects.get(row.subject)
    }

    #[inline]
    pub(crate) fn charge(&self, row: &Entry) -> Charge<'_> {
        let Entry { when: When { month, days, .. }, amount, prepaid, .. } = *row;
        let Subject { item, bill, currency, .. } = self.subject(row);
        let prepaid = prepaid.map_or(Amount::ZERO, |place| self.prepaid[place as usize]);
        Charge { item, bill, month, days, currency, amount, prepaid }
    }

    /// Adds a row of another batch.
    pub(crate) fn adopt(&mut self, other: &Self, row: Entry) {
        let subject = self.subjects.push(other.subject(&row).clone());
        let prepaid = self.keep_prepaid(other.charge(&row).prepaid);
        self.rows.push(Entry { subject, prepaid, ..row });
    }

    /// Gives what an [`Entry`] holds for it.
    #[inline]
    pub(crate) fn keep_prepaid(&mut self, amount: Amount) -> Option<u32> {
        (amount != Amount::ZERO).then(|| {
            self.prepaid.push(amount);
            self.prepaid.len() as u32 - 1
        })
    }
}

impl SubjectList {
    const PAGE: u32 = 1024;

    /// Gives the subject's place. Only one clone of a list may be added to.
    pub(crate) fn push(&mut self, subject: Subject) -> u32 {
        let place = self.length;
        if place.is_multiple_of(Self::PAGE) {
            Arc::make_mut(&mut self.pages).push((0..Self::PAGE).map(|_| OnceLock::new()).collect());
        }
        self.slot(place).get_or_init(|| subject);
        self.length += 1;
        place
    }

    #[inline]
    pub(crate) fn get(&self, place: u32) -> &Subject {
        self.slot(place).get().expect("a place that `push` gave")
    }

    #[inline]
    fn slot(&self, place: u32) -> &OnceLock<Subject> {
        &self.pages[(place / Self::PAGE) as usize][(place % Self::PAGE) as usize]
    }
}
