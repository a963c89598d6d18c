//! Holding every budget against the months that it covers.

use std::collections::{BTreeMap, BTreeSet};

use super::folios::Folios;
use crate::costs::allocation::Allocation;
use crate::costs::charge::{Month, Months};
use crate::costs::error::CostError;
use crate::costs::figure::Figure;
use crate::costs::payers::Detail;
use crate::costs::questions::{Budget, BudgetState, Pace, Spending};
use crate::costs::sheet::Sheet;

/// The cost of the months that any budget covers.
#[derive(Default)]
struct Spent {
    booked: BTreeMap<Month, Spending>,
    /// By the first month of a period and then each of its months, had nobody moved since that began.
    unmoved: BTreeMap<(Month, Month), Spending>,
}

/// By team and period.
pub(super) async fn budget_states(folios: &Folios) -> Result<Vec<BudgetState>, CostError> {
    if folios.index.budgets.is_empty() {
        return Ok(Vec::new());
    }
    let (spent, paces) = (spent(folios).await?, paces(folios).await?);
    let state = |budget: &Budget| {
        let Months { first, last } = budget.period.months();
        let by_month = Vec::from_iter(
            spent.booked.range(first..=last).map(|(&month, spent)| (month, spent.against(budget))),
        );
        let unmoved =
            spent.unmoved.range((first, first)..=(first, last)).map(|(_, spent)| spent.against(budget)).sum();
        let spent: Figure = by_month.iter().map(|(_, spent)| spent).sum();
        let forecast = &spent + &paces.iter().map(|pace| pace.still_to_come(budget)).sum();
        BudgetState {
            id: budget.team,
            team: folios.timeline.readable_path(budget.team, None),
            period: budget.period,
            amount: budget.amount.into(),
            currency: budget.currency.clone(),
            reorganised: Some(&spent - &unmoved),
            over: forecast > budget.amount.into(),
            spent,
            forecast,
            by_month,
        }
    };
    let mut states: Vec<_> = folios.index.budgets.iter().map(state).collect();
    states.sort_by(|one, other| (&one.team, one.period).cmp(&(&other.team, other.period)));
    Ok(states)
}

async fn spent(folios: &Folios) -> Result<Spent, CostError> {
    let mut spent = Spent::default();
    let periods = Vec::from_iter(folios.index.budgets.iter().map(|budget| budget.period.months()));
    for month in folios.months() {
        for start in BTreeSet::from_iter(
            periods.iter().filter(|period| period.contains(month)).map(|period| period.first),
        ) {
            let sheets = &folios.get(month, Detail::Teams).await?.sheets;
            let relocate =
                |sheet: &Sheet| sheet.as_organised_on(start.first_day(), &folios.timeline, Detail::Teams);
            spent.booked.entry(month).or_insert_with(|| Spending::of(sheets));
            spent.unmoved.insert((start, month), Spending::of(&Vec::from_iter(sheets.iter().map(relocate))));
        }
    }
    Ok(spent)
}

/// Lines do not keep their days, so the last bills are allocated once more, cut where the means begin and end.
async fn paces(folios: &Folios) -> Result<Vec<Pace>, CostError> {
    let bills = folios.index.bills.iter().map(|bill| (bill.name.as_str(), bill.month, bill.last_day));
    let mut paces = Pace::of_arriving(bills);
    let cuts: Vec<_> = paces.iter().flat_map(Pace::cuts).collect();
    for month in folios.months().into_iter().rev() {
        if paces.iter().any(|pace| pace.needs(month)) {
            let allocation = match folios.is_closed(month) {
                true => folios.shelf().reopen(month, &folios.rules).await?.1,
                false => Allocation::new(&folios.timeline, folios.rules.clone(), Detail::Teams),
            };
            let sheet = folios.shelf().allocate(month, allocation.cut_at(cuts.clone())).await?.finish();
            paces.iter_mut().for_each(|pace| pace.add(&sheet));
        }
    }
    Ok(paces)
}
