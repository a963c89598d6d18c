//! One bill's charges, by the day. Each item's text stands once.

use std::collections::BTreeMap;

use chrono::{Datelike, NaiveDate};
use foldhash::fast::RandomState;
use indexmap::IndexMap;
use serde::{Deserialize, Serialize};

use crate::costs::allocation::Allocation;
use crate::costs::charge::{Amount, Charge, Item, Month, Sort};
use crate::costs::error::{CostError, MOST_ITEMS};

/// Its fields are part of the stored format.
#[derive(Debug, Default, Serialize, Deserialize)]
pub(super) struct Bill {
    /// The day of the last row that lasts a day or less.
    pub(super) last_day: Option<NaiveDate>,
    pub(super) currencies: BTreeMap<String, Charges>,
}

#[derive(Debug, Default, Serialize, Deserialize)]
pub(super) struct Charges {
    pub(super) rows: i64,
    /// Each item's cells are in order.
    pub(super) items: IndexMap<Item, Vec<Cell>, RandomState>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(super) struct Cell {
    /// Counted from 1 January of the year 1, which is day 1.
    pub(super) day: i32,
    pub(super) sort: Sort,
    pub(super) amount: Amount,
}

impl Bill {
    pub(super) fn add(&mut self, charge: &Charge<'_>, month: Month) -> Result<(), CostError> {
        self.last_day =
            self.last_day.max(charge.days.filter(|(first, last)| last <= first).map(|(day, _)| day));
        if !self.currencies.contains_key(charge.currency) {
            self.currencies.insert(charge.currency.to_owned(), Charges::default());
        }
        let charges = self.currencies.get_mut(charge.currency).expect("a currency that is there");
        charges.rows += 1;
        let cells = charge.by_day(month.last_day());
        charges.add(
            charge.item,
            cells.map(|(day, sort, amount)| Cell { day: day.num_days_from_ce(), sort, amount }),
        )
    }

    /// Takes in another bill's charges, each under the item that `rename` gives for its own.
    pub(super) fn merge(
        &mut self,
        other: Self,
        mut rename: impl FnMut(Item) -> Item,
    ) -> Result<(), CostError> {
        self.last_day = self.last_day.max(other.last_day);
        for (currency, Charges { rows, items }) in other.currencies {
            let charges = self.currencies.entry(currency).or_default();
            charges.rows += rows;
            items.into_iter().try_for_each(|(item, cells)| charges.add(&rename(item), cells.into_iter()))?;
        }
        Ok(())
    }

    /// Makes equal charges give equal bytes, whatever the order of their rows.
    pub(super) fn sort(&mut self) {
        self.currencies.values_mut().for_each(|charges| charges.items.sort_unstable_keys());
    }

    pub(super) fn allocate(
        &self,
        name: &str,
        month: Month,
        allocation: &mut Allocation<'_>,
    ) -> Result<(), CostError> {
        for (currency, charges) in &self.currencies {
            let heading = allocation.heading(Some(month), name, currency)?;
            for (item, cells) in &charges.items {
                let item = allocation.item(item)?;
                for cell in cells {
                    let day = NaiveDate::from_num_days_from_ce_opt(cell.day)
                        .ok_or_else(|| CostError::Unreadable("bill"))?;
                    allocation.add_day(item, (heading, cell.sort), day, cell.amount);
                }
            }
        }
        Ok(())
    }

    /// Each item with its currency and its cells.
    pub(super) fn items(&self) -> impl Iterator<Item = (&str, &Item, &[Cell])> {
        (self.currencies.iter()).flat_map(|(currency, charges)| {
            charges.items.iter().map(move |(item, cells)| (&**currency, item, &**cells))
        })
    }
}

impl Charges {
    /// As invoiced.
    pub(super) fn amount(&self) -> Amount {
        self.items.values().flatten().map(|cell| cell.amount).sum()
    }

    fn add(&mut self, item: &Item, cells: impl Iterator<Item = Cell>) -> Result<(), CostError> {
        let mut cells = cells.peekable();
        // Many rows of a bill are free, and their text would be most of it.
        if cells.peek().is_none() {
            return Ok(());
        }
        let at = match self.items.get_index_of(item) {
            Some(at) => at,
            None if self.items.len() == MOST_ITEMS => return Err(CostError::TooManyItems),
            None => self.items.insert_full(item.clone(), Vec::with_capacity(1)).0,
        };
        let held = &mut self.items[at];
        for cell in cells {
            // Rows mostly come in the order of their days, so the place is at the end or near it.
            match held.iter().rposition(|each| (each.day, each.sort) <= (cell.day, cell.sort)) {
                Some(at) if (held[at].day, held[at].sort) == (cell.day, cell.sort) => {
                    held[at].amount += cell.amount
                }
                before => held.insert(before.map_or(0, |at| at + 1), cell),
            }
        }
        Ok(())
    }
}
