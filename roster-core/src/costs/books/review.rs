//! What to look at before a month is closed.

use chrono::NaiveDate;
use serde::Serialize;

use super::index::Index;
use crate::costs::charge::{Amount, Month};
use crate::costs::figure::Figure;
use crate::costs::questions::{Question, Total, report};
use crate::costs::scope::Part;
use crate::costs::sheet::{Sheet, To, named};

/// One month's bills beside its lines.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct Review {
    /// The month.
    pub month: Month,
    /// One for each bill and currency.
    pub bills: Vec<Tie>,
    /// All that is booked in the month, in each currency that it is reported in.
    pub totals: Vec<Total>,
    /// The part of each of `totals` that adjusts earlier months.
    pub adjustments: Vec<Figure>,
    /// The names of the bills that the month before had, and this one lacks.
    pub missing: Vec<String>,
}

/// A bill against its lines, in its own currency. The last four amounts add up to `invoiced`.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct Tie {
    /// The bill's name.
    pub name: String,
    /// `None` if it names none.
    pub currency: Option<String>,
    /// The sum of its rows, in its latest issue.
    pub invoiced: Figure,
    /// What went to people and teams.
    pub owned: Figure,
    /// What has no owner.
    pub unowned: Figure,
    /// What was billed for commitments, less their effective cost.
    pub prepaid: Figure,
    /// What later issues changed after the month was closed, which is booked in later months.
    pub reissued: Figure,
    /// Its last day, if that is before the month's.
    pub ends_early: Option<NaiveDate>,
}

impl Review {
    /// `sheets` are those that are booked in `month`.
    pub(super) fn of(month: Month, sheets: &[Sheet], index: &Index) -> Self {
        let own = sheets.iter().find(|sheet| sheet.booked_in.is_none());
        let mut sums = vec![[Amount::ZERO; 3]; own.map_or(0, |sheet| sheet.headings.len())];
        for line in own.into_iter().flat_map(|sheet| &sheet.lines) {
            let [owned, unowned, prepaid] = &mut sums[line.heading as usize];
            *match line.to {
                To::Payer { .. } | To::Pool(_) => owned,
                To::Nobody => unowned,
                To::Prepaid => prepaid,
            } += line.amount;
        }
        let bills = index.bills_of(month).flatten().map(|bill| {
            let mut headings = own.into_iter().flat_map(|sheet| &sheet.headings);
            let at =
                headings.position(|heading| heading.bill == bill.name && heading.billed_in == bill.currency);
            let sums = at.map(|at| sums[at]).unwrap_or_default();
            let [owned, unowned, prepaid] = sums.map(Figure::from);
            Tie {
                name: bill.name.clone(),
                currency: named(&bill.currency),
                invoiced: bill.amount.clone(),
                reissued: &bill.amount - &sums.into_iter().sum::<Amount>().into(),
                owned,
                unowned,
                prepaid,
                ends_early: bill.last_day.filter(|&day| day < month.last_day()),
            }
        });
        let bills: Vec<_> = bills.collect();
        let earlier = index.bills_of(month.previous()).map(|currencies| currencies[0].name.clone());
        let missing = earlier.filter(|name| !bills.iter().any(|tie| tie.name == *name)).collect();

        let sums = report(&Vec::from_iter(sheets), &Question::by([]), Part::WHOLE);
        let adjustments = sums.rows.into_iter().map(|row| row.adjustments).collect();
        Self { month, bills, totals: sums.totals, adjustments, missing }
    }
}
