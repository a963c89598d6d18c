//! What a bill says, whichever cloud wrote it.

mod amount;
mod calendar;
mod field;
mod item;

use chrono::NaiveDate;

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
}
