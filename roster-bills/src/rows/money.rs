//! What a row costs.

use roster_core::costs::Amount;
use roster_table::text::{quoted, word};

use super::condition::Condition;
use super::effective::Effective;
use crate::cells::amounts::{Amounts, mark_shown_by};
use crate::cells::currencies::split_currency;
use crate::cells::{Cell, Row, narrow, pairs};
use crate::header::{Column, Header};
use crate::layouts::{ANY, Layout};
use crate::{BillError, DecimalMark, Settings};

/// The columns of amounts.
pub(super) struct Money {
    format: Amounts,
    /// The one that is summed: that which the user chose, or else what was billed.
    column: Column,
    net: Option<Column>,
    discounts: Option<Condition>,
    way: Way,
}

enum Way {
    Invoice {
        credits: Option<Column>,
        effective: Effective,
    },
    /// `--amount`.
    Chosen {
        billed: Option<Column>,
        /// Whether the column is only for a commitment's rows, and has 0 in the others.
        is_partial: bool,
    },
}

pub(super) struct Cost {
    pub(super) amount: Amount,
    pub(super) prepaid: Amount,
    /// The currency beside the amount.
    pub(super) unit: Option<String>,
    pub(super) net: Net,
}

/// How a row stands to the amounts after discounts.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Net {
    Given,
    /// It is a discount without one, which those of the other rows include, if they have any.
    MayInclude,
    Absent,
}

impl Money {
    pub(super) fn find(
        header: &mut Header<'_>,
        layout: &Layout,
        settings: &Settings,
    ) -> Result<Self, BillError> {
        let net = header.known(layout.net)?;
        let discounts = layout.discounts.filter(|_| net.is_some()).map(|test| Condition::find(header, test));
        let discounts = discounts.transpose()?.flatten();
        let billed = header.known(&[layout.billed, ANY.billed].concat());
        let (column, way) = if let Some(name) = &settings.amount {
            let column = header.named(name, "--amount")?;
            let is_term = layout.term_columns().any(|term| word(term) == word(&column.header));
            // Only FOCUS gives every row an effective cost.
            (
                column,
                Way::Chosen {
                    billed: billed.ok().flatten(),
                    is_partial: is_term && !layout.cloud.is_empty(),
                },
            )
        } else {
            let column = billed?.or(net.clone()).or_else(|| in_a_currency(header));
            let column =
                column.ok_or_else(|| header.missing("of amounts that roster knows".into(), "--amount"))?;
            (
                column,
                Way::Invoice {
                    credits: credits(header, layout)?,
                    effective: Effective::find(header, layout)?,
                },
            )
        };
        Ok(Self { format: Amounts { mark: None }, column, net, discounts, way })
    }

    pub(super) fn column(&self) -> &Column {
        &self.column
    }

    pub(super) fn settle(&mut self, top: &[impl Row], is_english: bool, settings: &Settings) {
        let texts = || top.iter().map(|row| narrow(self.column.text(row)));
        let shown = || texts().find_map(|text| mark_shown_by(&text));
        let usual = || (is_english && !texts().any(|text| text.contains(','))).then_some(DecimalMark::Point);
        self.format.mark = settings.decimal_mark.or_else(shown).or_else(usual);
    }

    /// `None` if the row has no amount.
    #[inline]
    pub(super) fn read(&self, row: &impl Row) -> Result<Option<Cost>, BillError> {
        let own = self.format.with_unit(&self.column, row)?;
        let (gross, unit) = own.map_or((None, None), |(amount, unit)| (Some(amount), unit));
        let (credits, effective) = match &self.way {
            Way::Invoice { credits, effective } => (credits, effective),
            Way::Chosen { billed, is_partial } => {
                if gross.is_none_or(|amount| *is_partial && amount == Amount::ZERO) {
                    self.refuse_if_billed(row, billed.as_ref())?;
                }
                return Ok(gross.map(|amount| Cost {
                    amount,
                    prepaid: Amount::ZERO,
                    unit,
                    net: Net::Absent,
                }));
            }
        };
        let net = self.optional(self.net.as_ref(), row)?;
        let mut billed = net.or(gross);
        if let Some(credits) = credits.as_ref().map(|column| self.credits(column, row)).transpose()?.flatten()
        {
            billed = Some(billed.unwrap_or_default() + credits);
        }
        let (amount, prepaid) = match (effective.read(row, self.format, net.zip(gross))?, billed) {
            (Some(effective), billed) => (effective, billed.unwrap_or_default() - effective),
            (None, Some(billed)) => (billed, Amount::ZERO),
            (None, None) => return Ok(None),
        };
        let net = match net {
            Some(net) if net != Amount::ZERO => Net::Given,
            None if self.is_discount(row) => Net::MayInclude,
            _ => Net::Absent,
        };
        Ok(Some(Cost { amount, prepaid, unit, net }))
    }

    #[inline]
    fn optional(&self, column: Option<&Column>, row: &impl Row) -> Result<Option<Amount>, BillError> {
        column.map_or(Ok(None), |column| self.format.of(column, row))
    }

    fn is_discount(&self, row: &impl Row) -> bool {
        self.discounts.as_ref().is_some_and(|discounts| discounts.holds(row))
    }

    fn credits(&self, column: &Column, row: &impl Row) -> Result<Option<Amount>, BillError> {
        let text = match column.cell(row) {
            Cell::Number(sum) => return Ok(Some(sum)),
            cell => cell.text(),
        };
        if !text.starts_with('[') {
            return self.format.of(column, row);
        }
        let sum = pairs::sum_of_amounts(&text);
        sum.map(Some).ok_or_else(|| column.fault(row, "is not a list of credits that each have an amount"))
    }

    /// The chosen column has nothing for this row, so its sum is no total if the row was billed.
    fn refuse_if_billed(&self, row: &impl Row, billed: Option<&Column>) -> Result<(), BillError> {
        let billed = billed.filter(|_| self.net.is_none() || !self.is_discount(row));
        for column in self.net.iter().chain(billed) {
            match self.format.of(column, row)? {
                None => {}
                Some(amount) if amount == Amount::ZERO => break,
                Some(_) => {
                    let chosen = quoted(&self.column.header);
                    let problem = format!("was billed, but {chosen} leaves the row out; see `--amount`");
                    return Err(column.fault(row, problem));
                }
            }
        }
        Ok(())
    }
}

/// The only column such as `Cost (USD)`.
fn in_a_currency(header: &mut Header<'_>) -> Option<Column> {
    let is_cost = |name: &str| ANY.billed.iter().any(|known| word(known) == word(name));
    let mut columns = header.further();
    columns.retain(|column| split_currency(&column.header).is_some_and(|(name, _)| is_cost(name)));
    let [only] = &columns[..] else { return None };
    Some(header.take(only.position))
}

fn credits(header: &mut Header<'_>, layout: &Layout) -> Result<Option<Column>, BillError> {
    let (doubtful, doubt) = if layout.is_plain() {
        (&["credits"][..], "may or may not be in the costs; sum one column that has both with `--amount`")
    } else {
        (
            &["credits.name", "credits.type", "credits.id"][..],
            "shows a row for each credit, which repeats the cost; export `credits` whole, or see `--amount`",
        )
    };
    match header.known(doubtful)? {
        Some(column) => Err(BillError::Doubtful { header: column.header, doubt }),
        None => header.known(layout.credits),
    }
}
