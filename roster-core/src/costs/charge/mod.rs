//! What a bill says, whichever cloud wrote it.

mod amount;
mod calendar;
mod field;
mod item;

use chrono::{Datelike, NaiveDate};
use serde::{Deserialize, Serialize};

pub use self::amount::{Amount, InvalidAmount};
pub use self::calendar::{InvalidPeriod, Month, Months, Period};
pub use self::field::{Field, Kind, UnknownField};
pub use self::item::{Fields, Item};

/// One row of a bill.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Charge<'a> {
    /// What it is for.
    pub item: &'a Item,
    /// The provider and the payer, as `aws-111122223333`, or as much of that as is known, or `focus`. It is
    /// empty in a plain table.
    pub bill: &'a str,
    /// The invoice's month, or else that of the first day. `None` only in a table without dates.
    pub month: Option<Month>,
    /// The first and the last UTC day of use. `None` if the row names none.
    pub days: Option<(NaiveDate, NaiveDate)>,
    /// Empty if the bill names none.
    pub currency: &'a str,
    /// What was billed, after discounts and credits. On a commitment's rows it is the effective cost.
    pub amount: Amount,
    /// What was billed, less `amount`. It belongs to no team, but keeps the total equal to the invoice.
    pub prepaid: Amount,
}

impl<'a> Charge<'a> {
    /// What the default rules take for its owner: the value of its tag `owner`, if it has one.
    pub fn labels(&self) -> impl Iterator<Item = &'a str> + use<'a> {
        Some(self.item.tag("owner")).filter(|label| !label.is_empty()).into_iter()
    }

    /// Its amounts that are not zero, by the day. A row that lasts several days is spread evenly over them, up to
    /// the end of the month in which it starts. One with no date at all falls on `today`.
    pub(super) fn by_day(&self, today: NaiveDate) -> impl Iterator<Item = (NaiveDate, Sort, Amount)> + use<> {
        let of_month = self.month.map(|month| (month.first_day(), month.last_day()));
        let (first, last) = self.days.or(of_month).unwrap_or((today, today));
        let days =
            if first < last { last.min(Month::of(first).last_day()).day() - first.day() + 1 } else { 1 };
        let (each, rest) = self.amount.spread(days);
        let sort = if self.amount < Amount::ZERO { Sort::Credit } else { Sort::Charge };
        let later = first.iter_days().skip(1).take(days as usize - 1).map(move |day| (day, sort, each));
        let all = [(first, Sort::Prepaid, self.prepaid), (first, sort, rest)].into_iter().chain(later);
        all.filter(|&(_, _, amount)| amount != Amount::ZERO)
    }
}

/// Credits are kept apart from charges, so that one cannot hide what has no owner.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
pub(super) enum Sort {
    Charge,
    Credit,
    Prepaid,
}
