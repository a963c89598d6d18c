//! What the books hold, in brief.

use std::collections::{BTreeMap, BTreeSet};

use chrono::NaiveDate;
use serde::Serialize;

use crate::Time;
use crate::costs::charge::Month;
use crate::costs::error::CostError;
use crate::costs::figure::Figure;
use crate::costs::questions::Budget;
use crate::costs::rules::Rules;
use crate::costs::sheet::named;

/// The setting that holds the rules.
pub(super) const RULES: &str = "rules";

/// All that the books hold, but for the charges and lines themselves.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Index {
    /// How many commits there have been.
    pub revision: i64,
    /// One for each bill and currency.
    pub bills: Vec<StoredBill>,
    /// Each closed month has its own, and one for each month that it adjusts.
    pub sheets: Vec<ClosedSheet>,
    /// The budgets.
    pub budgets: Vec<Budget>,
    /// The rules and other texts, by names of up to 32 characters.
    pub settings: BTreeMap<String, String>,
}

/// The name of some stored bytes.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Volume {
    /// The one revision that can bring it into the index. Once that has passed, it is in the index or is waste.
    pub revision: i64,
    /// Tells it from the others that were written for that revision.
    pub number: i64,
}

/// The charges of one bill in one currency. A bill is a name and a month, and its currencies share a volume.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct StoredBill {
    /// The invoice's month.
    pub month: Month,
    /// In up to 128 characters.
    pub name: String,
    /// Empty if the bill names none.
    pub currency: String,
    /// As invoiced.
    pub amount: Figure,
    /// How many rows it was read from.
    pub rows: i64,
    /// The day of the last row that lasts a day or less.
    pub last_day: Option<NaiveDate>,
    /// Its charges.
    pub volume: Volume,
    /// Of the volume's content, as 64 hexadecimal digits.
    pub digest: String,
    /// The revision that last gave it other charges. Forgetting somebody does not count.
    pub issued_in: i64,
    /// The deliveries that it and its earlier versions were read from, so that none is read again unchanged.
    pub sources: String,
}

/// The lines that were booked when a month was closed.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct ClosedSheet {
    /// The month that they are booked in.
    pub month: Month,
    /// The earlier month that they adjust, if they are not the month's own.
    pub adjusts: Option<Month>,
    /// The lines.
    pub volume: Volume,
    /// The revision that closed the month.
    pub closed_in: i64,
    /// When that was.
    pub closed_at: Time,
}

/// A stored bill in one currency, as it is listed.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct BillEntry {
    /// Its name.
    pub name: String,
    /// The invoice's month.
    pub month: Month,
    /// `None` if it names none.
    pub currency: Option<String>,
    /// As invoiced.
    pub amount: Figure,
    /// How many rows it was read from.
    pub rows: i64,
    /// The day of the last row that lasts a day or less.
    pub last_day: Option<NaiveDate>,
    /// Whether its month is closed.
    pub closed: bool,
}

/// A month that has a bill or adjustments, or was closed.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct MonthEntry {
    /// The month.
    pub month: Month,
    /// Whether it is closed.
    pub closed: bool,
    /// When it was.
    pub closed_at: Option<Time>,
    /// The names of its bills.
    pub bills: Vec<String>,
    /// The closed months whose later issues are booked in it.
    pub adjusts: Vec<Month>,
}

impl Index {
    /// The stored bills, by month and name.
    pub fn bill_entries(&self) -> Vec<BillEntry> {
        self.bills.iter().map(|bill| self.entry(bill)).collect()
    }

    /// The months that have a bill or adjustments, or were closed, in order.
    pub fn month_entries(&self) -> Vec<MonthEntry> {
        let adjusted = self.first_open().filter(|_| !self.reissued().is_empty());
        let months =
            self.bills.iter().map(|bill| bill.month).chain(self.sheets.iter().map(|sheet| sheet.month));
        let entry = |month| MonthEntry {
            month,
            closed: self.is_closed(month),
            closed_at: self.sheets.iter().find(|sheet| month <= sheet.month).map(|sheet| sheet.closed_at),
            bills: self.bills_of(month).map(|currencies| currencies[0].name.clone()).collect(),
            adjusts: match adjusted {
                Some(open) if open == month => self.reissued(),
                _ => self.sheets_in(month).filter_map(|sheet| sheet.adjusts).collect(),
            },
        };
        BTreeSet::from_iter(months.chain(adjusted)).into_iter().map(entry).collect()
    }

    /// The latest month that has a bill.
    pub fn latest_month(&self) -> Option<Month> {
        self.bills.iter().map(|bill| bill.month).max()
    }

    /// Whether `month` is closed. Every month before a closed one is.
    pub fn is_closed(&self, month: Month) -> bool {
        Some(month) <= self.last_closed()
    }

    /// The rules that were loaded last, or the default ones.
    pub(super) fn rules(&self) -> Result<Rules, CostError> {
        let stored = self.settings.get(RULES).map(|text| Rules::from_stored(text));
        stored.unwrap_or_else(|| Some(Rules::default())).ok_or(CostError::Unreadable("rules"))
    }

    /// The order that the rest of this module relies on.
    pub(super) fn sorted(mut self) -> Self {
        self.bills.sort();
        self.sheets.sort();
        self.budgets.sort();
        self
    }

    pub(super) fn entry(&self, bill: &StoredBill) -> BillEntry {
        BillEntry {
            name: bill.name.clone(),
            month: bill.month,
            currency: named(&bill.currency),
            amount: bill.amount.clone(),
            rows: bill.rows,
            last_day: bill.last_day,
            closed: self.is_closed(bill.month),
        }
    }

    pub(super) fn last_closed(&self) -> Option<Month> {
        self.sheets.last().map(|sheet| sheet.month)
    }

    /// Where adjustments are booked, once any month is closed.
    pub(super) fn first_open(&self) -> Option<Month> {
        self.last_closed().map(Month::next)
    }

    /// The rows of each bill of `month`.
    pub(super) fn bills_of(&self, month: Month) -> impl Iterator<Item = &[StoredBill]> {
        self.each_bill().filter(move |currencies| currencies[0].month == month)
    }

    pub(super) fn each_bill(&self) -> impl Iterator<Item = &[StoredBill]> {
        self.bills.chunk_by(|one, other| one.volume == other.volume)
    }

    pub(super) fn sheets_in(&self, month: Month) -> impl Iterator<Item = &ClosedSheet> {
        self.sheets.iter().filter(move |sheet| sheet.month == month)
    }

    /// What has been booked for the bills of `month`, the earliest first.
    pub(super) fn sheets_for(&self, month: Month) -> impl Iterator<Item = &ClosedSheet> {
        self.sheets.iter().filter(move |sheet| sheet.adjusts.unwrap_or(sheet.month) == month)
    }

    /// The closed months that have a bill which is newer than all that was booked for them.
    pub(super) fn reissued(&self) -> Vec<Month> {
        let is_unbooked =
            |bill: &&StoredBill| self.sheets_for(bill.month).all(|sheet| sheet.closed_in < bill.issued_in);
        let closed = self.bills.iter().filter(|bill| self.is_closed(bill.month));
        Vec::from_iter(BTreeSet::from_iter(closed.filter(is_unbooked).map(|bill| bill.month)))
    }

    pub(super) fn volumes(&self) -> BTreeSet<Volume> {
        self.bills
            .iter()
            .map(|bill| bill.volume)
            .chain(self.sheets.iter().map(|sheet| sheet.volume))
            .collect()
    }
}
