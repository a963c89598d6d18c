//! What a bill comes to.

use serde::Serialize;

use super::{Amount, Month};

/// The sums of a bill. In each currency, the rows add up to the total exactly.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct CostReport {
    /// By currency and month, and then the costliest first. Cost with no owner comes last in its month.
    pub rows: Vec<CostRow>,
    /// One for each currency.
    pub totals: Vec<Total>,
    /// The labels that found no owner, by currency, and then the costliest first.
    pub unowned: Vec<UnownedLabel>,
    /// False past 20,000 such labels in one currency. Then `unowned` holds only the costliest, and may lack
    /// some of their charges. The rows and totals are exact all the same.
    pub unowned_is_complete: bool,
}

/// One month's cost of one team, person, manager or value of an attribute.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct CostRow {
    /// `None` for charges without a date.
    pub month: Option<Month>,
    /// `None` if the bill names none.
    pub currency: Option<String>,
    /// The row id of the group or the person.
    pub id: Option<i64>,
    /// The readable path, the name or the value. It is `None` for cost with no owner, and empty when the
    /// owner has no such thing.
    pub key: Option<String>,
    /// The sum of the charges.
    pub amount: Amount,
}

/// The whole of a bill in one currency.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct Total {
    /// `None` if the bill names none.
    pub currency: Option<String>,
    /// The sum of all charges.
    pub amount: Amount,
    /// The sum of those that found an owner.
    pub owned: Amount,
}

/// What was charged to a label while it had no owner.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct UnownedLabel {
    /// Empty for charges that have none.
    pub label: String,
    /// `None` if the bill names none.
    pub currency: Option<String>,
    /// The sum of those charges.
    pub amount: Amount,
}
