//! Setting budgets.

use std::collections::{BTreeMap, BTreeSet};

use super::keeper::Bookkeeper;
use crate::costs::charge::{Amount, Period};
use crate::costs::error::{CostError, Mistake};
use crate::costs::questions::Budget;
use crate::costs::rules::find_team;

/// One row of a file of budgets.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct BudgetEntry {
    /// Its line, from 1.
    pub line: u64,
    /// The group's name or path.
    pub team: String,
    /// The period.
    pub period: Period,
    /// `None` ends the budget.
    pub amount: Option<Amount>,
    /// It may be empty if costs are reported in only one currency, or if the row ends the period's budgets.
    pub currency: String,
}

impl Bookkeeper<'_> {
    /// Replaces the budgets that have these teams, periods and currencies. The others stay.
    ///
    /// # Errors
    ///
    /// [`CostError::Mistakes`], with every row that names no one group, or could not be held against any cost.
    pub async fn set_budgets(self, entries: &[BudgetEntry]) -> Result<(), CostError> {
        self.change("import budgets", async |draft| {
            let rules = draft.index.rules()?;
            let billed = BTreeSet::from_iter(draft.index.bills.iter().map(|bill| bill.currency.as_str()));
            let only = rules
                .currency()
                .or(billed.first().copied().filter(|code| billed.len() == 1 && !code.is_empty()));

            let (mut teams, mut set, mut mistakes) = (BTreeMap::new(), BTreeMap::new(), Vec::new());
            for entry in entries {
                let team = teams
                    .entry(&entry.team)
                    .or_insert_with(|| find_team(draft.timeline, &entry.team))
                    .clone();
                let key = team
                    .map_err(|error| error.to_string())
                    .and_then(|team| Ok((team, entry.period, currency_of(entry, only, rules.currency())?)));
                let problem = match key.map(|key| *set.entry(key).or_insert(entry)) {
                    Ok(first) if first.amount == entry.amount => continue,
                    Ok(first) => format!("line {} gives this team and period another amount", first.line),
                    Err(problem) => problem,
                };
                mistakes.push(Mistake { line: entry.line, problem });
            }
            if !mistakes.is_empty() {
                return Err(CostError::Mistakes(mistakes));
            }

            let is_set =
                |old: &Budget, currency: &str| set.contains_key(&(old.team, old.period, currency.to_owned()));
            draft.index.budgets.retain(|old| !is_set(old, &old.currency) && !is_set(old, ""));
            let budget = |((team, period, currency), entry): (_, &BudgetEntry)| {
                Some(Budget { team, period, currency, amount: entry.amount? })
            };
            draft.index.budgets.extend(set.into_iter().filter_map(budget));
            draft.index.budgets.sort();
            Ok(())
        })
        .await
    }
}

/// `only` is the one currency that there is cost in, and `reported` the one that the rules convert to.
fn currency_of(entry: &BudgetEntry, only: Option<&str>, reported: Option<&str>) -> Result<String, String> {
    let currency = entry.currency.trim().to_uppercase();
    match (entry.amount, reported) {
        (None, _) => Ok(currency),
        (Some(amount), _) if amount < Amount::ZERO => Err(format!("{amount} is below zero")),
        _ if currency.is_empty() => {
            only.map(str::to_owned).ok_or_else(|| "this budget names no currency".to_owned())
        }
        (_, Some(reported)) if reported != currency => {
            Err(format!("this budget is in {currency}, and the rules report all cost in {reported}"))
        }
        _ => Ok(currency),
    }
}
