//! What bills come to.

use std::cmp::Reverse;

use foldhash::HashMap;
use serde::Serialize;

use super::question::Question;
use super::tally::{CostRow, keeps, keeps_payer, tally_up_to};
use crate::costs::charge::Amount;
use crate::costs::figure::Figure;
use crate::costs::rules::Gives;
use crate::costs::scope::Part;
use crate::costs::sheet::{Sheet, To, named};

/// The labels with no owner that are listed for each currency.
const MOST_LABELS: usize = 20_000;

/// Sums of cost. In each currency, the rows add up to the total exactly.
#[derive(Clone, Debug, Default, PartialEq, Serialize)]
#[cfg_attr(feature = "openapi", derive(utoipa::ToSchema))]
#[non_exhaustive]
pub struct CostReport {
    /// By currency and month, and then the costliest first. Cost with no owner comes last in its month.
    pub rows: Vec<CostRow>,
    /// One for each currency.
    pub totals: Vec<Total>,
    /// The labels that found no owner, by currency, and then the costliest first.
    pub unowned: Vec<UnownedLabel>,
    /// False past 20,000 such labels in one currency. Then `unowned` holds only the costliest.
    pub unowned_is_complete: bool,
}

/// All the rows in one currency.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[cfg_attr(feature = "openapi", derive(utoipa::ToSchema))]
#[non_exhaustive]
pub struct Total {
    /// `None` if the bill names none.
    pub currency: Option<String>,
    /// The sum of all charges, which without a filter is what was invoiced.
    pub amount: Figure,
    /// The sum of those that found an owner.
    pub owned: Figure,
    /// What was billed for commitments, less their effective cost. It is in the row with no owner.
    pub prepaid: Figure,
    /// The share of the positive cost that has an owner, from 0 to 1.
    pub coverage: f64,
}

/// What was charged to a label while it had no owner.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[cfg_attr(feature = "openapi", derive(utoipa::ToSchema))]
#[non_exhaustive]
pub struct UnownedLabel {
    /// Empty for charges that have none.
    pub label: String,
    /// Whether it was to name a team, and not an owner.
    #[serde(skip)]
    pub is_of_team: bool,
    /// `None` if the bill names none.
    pub currency: Option<String>,
    /// The sum of those charges.
    pub amount: Figure,
}

impl Sheet {
    /// Answers `question` from these lines alone.
    pub fn report(&self, question: &Question) -> CostReport {
        report(&[self], question, Part::WHOLE.under(question.team))
    }
}

pub(in crate::costs) fn report(sheets: &[&Sheet], question: &Question, part: Part<'_>) -> CostReport {
    report_up_to(usize::MAX, sheets, question, part).unwrap_or_default()
}

pub(in crate::costs) fn report_up_to(
    most_rows: usize,
    sheets: &[&Sheet],
    question: &Question,
    part: Part<'_>,
) -> Option<CostReport> {
    let mut rows = tally_up_to(most_rows, sheets.iter().copied(), &question.by, &question.filters, part)?;
    rows.sort_unstable_by(|one, other| rank(one).cmp(&rank(other)));
    if question.cents {
        rows.chunk_by_mut(|one, other| (&one.currency, one.month) == (&other.currency, other.month))
            .for_each(round);
    }
    let totals = rows.chunk_by(|one, other| one.currency == other.currency).map(total).collect();

    let labels = if keeps_payer(None, &question.filters, part) {
        unowned_labels(sheets, question)
    } else {
        Vec::new()
    };
    let by_currency = || labels.chunk_by(|one, other| one.currency == other.currency);
    Some(CostReport {
        rows,
        totals,
        unowned: by_currency().flat_map(|labels| labels.iter().take(MOST_LABELS)).cloned().collect(),
        unowned_is_complete: by_currency().all(|labels| labels.len() <= MOST_LABELS),
    })
}

fn rank(row: &CostRow) -> impl Ord {
    (&row.currency, row.month, row.keys.contains(&None), Reverse(&row.amount), &row.keys, &row.ids)
}

fn round(rows: &mut [CostRow]) {
    let amounts = Figure::round_together(&Vec::from_iter(rows.iter().map(|row| row.amount.clone())), 2);
    for (row, amount) in rows.iter_mut().zip(amounts) {
        for part in [&mut row.shared, &mut row.adjustments, &mut row.unowned, &mut row.prepaid] {
            *part = if *part == row.amount { amount.clone() } else { part.rounded(2) };
        }
        row.amount = amount;
    }
}

fn total(rows: &[CostRow]) -> Total {
    let sum = |part: fn(&CostRow) -> &Figure| rows.iter().map(part).sum::<Figure>();
    let (amount, positive) = (sum(|row| &row.amount), sum(|row| &row.positive));
    let covered = &positive - &sum(|row| &row.positive_unowned);
    Total {
        currency: rows[0].currency.clone(),
        owned: &amount - &sum(|row| &row.unowned),
        amount,
        prepaid: sum(|row| &row.prepaid),
        coverage: if positive.is_zero() { 1.0 } else { covered.share_of(&positive).to_f64() },
    }
}

/// Each line with no owner counts under the first label that a rule read from it.
fn unowned_labels(sheets: &[&Sheet], question: &Question) -> Vec<UnownedLabel> {
    let mut labels = HashMap::<_, Figure>::default();
    for sheet in sheets {
        let readers: Vec<_> = (sheet.rules.rules.iter())
            .filter_map(|rule| match &rule.gives {
                Gives::Owner(field) => Some((rule, field, false)),
                Gives::Team(field) => Some((rule, field, true)),
                _ => None,
            })
            .collect();
        let mut sums = HashMap::<_, Amount>::default();
        for line in
            sheet.lines.iter().filter(|line| line.to == To::Nobody && keeps(sheet, line, &question.filters))
        {
            let item = sheet.item(line);
            let fitting = readers.iter().filter(|(rule, ..)| rule.when.iter().all(|when| when.fits(item)));
            let mut read = fitting.map(|&(_, field, is_of_team)| (item.get(field), is_of_team));
            let label = read.find(|(label, _)| !label.is_empty()).unwrap_or_default();
            *sums.entry((line.heading, label)).or_default() += line.amount;
        }
        for ((heading, label), amount) in sums {
            let heading = sheet.heading(heading);
            *labels.entry((&heading.currency, label)).or_default() += &heading.convert(amount);
        }
    }
    let mut labels: Vec<_> =
        labels.into_iter().map(|((currency, label), amount)| (currency, Reverse(amount), label)).collect();
    labels.sort_unstable();
    let listed = |(currency, Reverse(amount), (label, is_of_team)): (&String, _, (&str, bool))| {
        UnownedLabel { label: label.to_owned(), is_of_team, currency: named(currency), amount }
    };
    labels.into_iter().map(listed).collect()
}
