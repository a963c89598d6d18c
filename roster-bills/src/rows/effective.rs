//! What a commitment's rows really cost, whatever was billed on them.

use bigdecimal::{BigDecimal, RoundingMode};
use roster_core::costs::Amount;
use roster_table::text::quoted;

use super::condition::Condition;
use crate::BillError;
use crate::cells::Row;
use crate::cells::amounts::Amounts;
use crate::header::{Column, Header};
use crate::layouts::{self, Layout};

/// The rules of a layout that can fit this file's rows.
pub(super) struct Effective(Vec<Rule>);

struct Rule {
    conditions: Vec<Condition>,
    plus: Vec<Term>,
    less: Option<Term>,
}

struct Term {
    name: &'static str,
    gross: Option<Column>,
    net: Option<Column>,
}

impl Effective {
    pub(super) fn find(header: &mut Header<'_>, layout: &Layout) -> Result<Self, BillError> {
        let mut rules = Vec::new();
        for (tests, cost) in layout.effective {
            let conditions = tests.iter().map(|&test| Condition::find(header, test));
            let Some(conditions) = conditions.collect::<Result<_, _>>()? else { continue };
            let mut term = |&layouts::Term(name, net): &layouts::Term| {
                Ok::<_, BillError>(Term { name, gross: header.known(&[name])?, net: header.known(net)? })
            };
            let plus = cost.plus.iter().map(&mut term).collect::<Result<_, _>>()?;
            rules.push(Rule { conditions, plus, less: cost.less.as_ref().map(term).transpose()? });
        }
        Ok(Self(rules))
    }

    /// `None` if the row is not a commitment's. `discount` is its billed amount after and before discounts.
    #[inline]
    pub(super) fn read(
        &self,
        row: &impl Row,
        format: Amounts,
        discount: Option<(Amount, Amount)>,
    ) -> Result<Option<Amount>, BillError> {
        let rule = self.0.iter().find(|rule| rule.conditions.iter().all(|condition| condition.holds(row)));
        rule.map(|rule| rule.cost(row, format, discount)).transpose()
    }
}

impl Rule {
    fn cost(
        &self,
        row: &impl Row,
        format: Amounts,
        discount: Option<(Amount, Amount)>,
    ) -> Result<Amount, BillError> {
        let read = |column: Option<&Column>| column.map_or(Ok(None), |column| format.of(column, row));
        let (mut net, mut gross, mut is_given) = (Amount::ZERO, Amount::ZERO, false);
        for term in &self.plus {
            let (sum, amount) = match read(term.net.as_ref())? {
                None => (&mut gross, read(term.gross.as_ref())?),
                given => (&mut net, given),
            };
            *sum += amount.unwrap_or_default();
            is_given |= amount.is_some();
        }
        let lacking = self.plus.first().filter(|_| !is_given);
        if let Some(term) = lacking.or(self.less.as_ref().filter(|term| term.gross.is_none())) {
            let problem = format!(
                "marks a commitment, whose cost takes the column {}; export that too, or sum what was billed with \
                 `--amount`",
                quoted(term.name)
            );
            return Err(self.conditions[0].column.fault(row, problem));
        }
        gross = gross - read(self.less.as_ref().and_then(|term| term.gross.as_ref()))?.unwrap_or_default();
        Ok(net + discount.and_then(|discount| discounted(gross, discount)).unwrap_or(gross))
    }
}

/// For an amount that the bill gives only before discounts. What rounding leaves over is prepaid, so the total holds.
fn discounted(amount: Amount, (net, gross): (Amount, Amount)) -> Option<Amount> {
    const DECIMALS: i64 = 12;
    if amount == Amount::ZERO || gross == Amount::ZERO || net == gross {
        return None;
    }
    let [amount, net, gross] =
        [amount, net, gross].map(|amount| amount.to_string().parse::<BigDecimal>().ok());
    (amount? * net? / gross?).with_scale_round(DECIMALS, RoundingMode::HalfEven).to_string().parse().ok()
}
