//! What other rules would change.

use std::collections::BTreeMap;

use serde::Serialize;

use super::reading::Costs;
use crate::costs::allocation::Allocation;
use crate::costs::charge::Month;
use crate::costs::error::CostError;
use crate::costs::figure::Figure;
use crate::costs::payers::Detail;
use crate::costs::questions::Question;
use crate::costs::rules::Rules;

/// What other rules would do to one team's cost in one month.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct Move {
    /// The month.
    pub month: Month,
    /// `None` if the bill names none.
    pub currency: Option<String>,
    /// The team's path. It is `None` for cost with no owner.
    pub team: Option<String>,
    /// Under the stored rules.
    pub before: Figure,
    /// Under the others.
    pub after: Figure,
}

impl Costs {
    /// The teams whose cost in the open `month` would be another under `rules`, the largest change first.
    pub async fn moves(&self, month: Month, rules: &Rules) -> Result<Vec<Move>, CostError> {
        let mut teams = BTreeMap::<_, [Figure; 2]>::new();
        for (at, rules) in [self.rules(), rules].into_iter().enumerate() {
            let allocation = Allocation::new(self.timeline(), rules.clone(), Detail::Teams);
            let sheet = self.folios.shelf().allocate(month, allocation).await?.finish();
            for row in sheet.report(&Question::default()).rows {
                teams.entry((row.currency, row.key, row.id)).or_default()[at] = row.amount;
            }
        }
        let moved = teams.into_iter().filter(|(_, [before, after])| before != after);
        let mut moves: Vec<_> = moved
            .map(|((currency, team, _), [before, after])| Move { month, currency, team, before, after })
            .collect();
        moves.sort_by_cached_key(|each| (each.currency.clone(), -&(&each.after - &each.before).abs()));
        Ok(moves)
    }
}
