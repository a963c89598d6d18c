//! A file of rules.

use std::collections::{BTreeMap, BTreeSet};

use super::rule::{Gives, Rule};
use crate::costs::charge::{Field, Month};
use crate::costs::error::CostError;
use crate::costs::figure::Figure;

/// Rules in order, of which the first that gives an owner wins, and finance's exchange rates.
///
/// By default a charge goes to the owner of its tag `owner`, or else to the group that its tag `team` names.
#[derive(Clone, Debug, PartialEq)]
pub struct Rules {
    pub(in crate::costs) currency: Option<String>,
    /// What one unit of a currency was worth in `currency`.
    pub(in crate::costs) rates: BTreeMap<String, BTreeMap<Month, Figure>>,
    pub(in crate::costs) rules: Vec<Rule>,
}

impl Default for Rules {
    fn default() -> Self {
        Self::of(vec![
            Rule::named("Owner tag", Vec::new(), Gives::Owner(Field::tag("owner"))),
            Rule::named("Team tag", Vec::new(), Gives::Team(Field::tag("team"))),
        ])
    }
}

impl Rules {
    pub(in crate::costs) fn of(rules: Vec<Rule>) -> Self {
        Self { currency: None, rates: BTreeMap::new(), rules }
    }

    /// Gives a charge to the owner of the first of these fields whose label has one.
    pub fn owners(fields: impl IntoIterator<Item = Field>) -> Self {
        let rule = |field: Field| Rule::named(&field.to_string(), Vec::new(), Gives::Owner(field));
        Self::of(fields.into_iter().map(rule).collect())
    }

    /// The rules, in order.
    pub fn rules(&self) -> &[Rule] {
        &self.rules
    }

    /// The currency that everything is reported in, if there is one.
    pub fn currency(&self) -> Option<&str> {
        self.currency.as_deref()
    }

    /// The fields that the rules look at. No other needs to be read from a bill.
    pub fn fields(&self) -> BTreeSet<Field> {
        self.rules.iter().flat_map(Rule::fields).cloned().collect()
    }

    /// The currency in which charges in `billed` are reported, and the rate if that is another.
    pub(in crate::costs) fn conversion(
        &self,
        billed: &str,
        month: Option<Month>,
    ) -> Result<(String, Option<Figure>), CostError> {
        let Some(to) = self.currency.clone().filter(|to| to != billed) else {
            return Ok((billed.to_owned(), None));
        };
        match month.and_then(|month| self.rates.get(billed)?.get(&month)) {
            Some(rate) => Ok((to, Some(rate.clone()))),
            None => Err(CostError::MissingRate { from: billed.to_owned(), to, month }),
        }
    }

    /// Takes from `later` rules the rates that these lack, since a bill in a new currency may come after closing.
    pub(in crate::costs) fn add_missing_rates(&mut self, later: &Self) {
        for (currency, rates) in later.rates.iter().filter(|_| later.currency == self.currency) {
            let own = self.rates.entry(currency.clone()).or_default();
            for (&month, rate) in rates {
                own.entry(month).or_insert_with(|| rate.clone());
            }
        }
    }
}
