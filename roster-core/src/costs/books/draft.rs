//! One change to the books, while it is being made.

use std::hash::{BuildHasher, RandomState};

use super::envelope;
use super::index::{Index, StoredBill, Volume};
use super::intake::Packed;
use super::port::{Books, ClosedCost};
use super::shelf::{Closed, Shelf};
use crate::costs::charge::Field;
use crate::costs::error::CostError;
use crate::costs::questions::{By, CostRow, tally};
use crate::costs::scope::Part;
use crate::{EmployeeId, GroupId, Timeline};

pub(super) struct Draft<'a> {
    pub(super) books: &'a dyn Books,
    pub(super) timeline: &'a Timeline,
    /// As it is to be. Its revision is still the stored one.
    pub(super) index: Index,
    pub(super) is_dry_run: bool,
    pub(super) written: Vec<Volume>,
}

impl Draft<'_> {
    /// The revision that it is to become.
    pub(super) fn revision(&self) -> i64 {
        self.index.revision + 1
    }

    pub(super) fn shelf(&self) -> Shelf<'_> {
        Shelf { books: self.books, index: &self.index, timeline: self.timeline }
    }

    /// Writes a bill, and puts it in place of any that has its name and month.
    pub(super) async fn put_bill(&mut self, bill: &Packed, issued_in: i64) -> Result<(), CostError> {
        let volume = self.write(&bill.bytes, &[]).await?;
        let StoredBill { month, name, .. } = &bill.rows[0];
        self.index.bills.retain(|stored| (&stored.month, &stored.name) != (month, name));
        self.index.bills.extend(bill.rows.iter().map(|row| StoredBill { volume, issued_in, ..row.clone() }));
        self.index.bills.sort();
        Ok(())
    }

    /// Writes a closed sheet, with its rows for `roster_costs`.
    pub(super) async fn write_sheet(&mut self, closed: &Closed) -> Result<Volume, CostError> {
        let fields = [Field::Provider, Field::Account, Field::Service].map(By::Field);
        let by = [[By::Team, By::Person, By::Rule], fields].concat();
        let costs: Vec<_> = tally([&closed.0], &by, &[], Part::WHOLE).into_iter().map(closed_cost).collect();
        self.write(&envelope::seal(closed), &costs).await
    }

    async fn write(&mut self, bytes: &[u8], costs: &[ClosedCost]) -> Result<Volume, CostError> {
        // At random, so that two processes which write for one revision do not meet.
        let number = (RandomState::new().hash_one(self.written.len()) >> 1).cast_signed();
        let volume = Volume { revision: self.revision(), number };
        if !self.is_dry_run {
            self.written.push(volume);
            self.books.write(volume, bytes, costs).await?;
        }
        Ok(volume)
    }
}

fn closed_cost(row: CostRow) -> ClosedCost {
    let mut texts = row.keys.into_iter().skip(2).map(|key| key.filter(|text| !text.is_empty()));
    let [rule, provider, account, service] = std::array::from_fn(|_| texts.next().flatten());
    let (group_id, employee_id) = (row.ids[0].map(GroupId), row.ids[1].map(EmployeeId));
    ClosedCost {
        currency: row.currency,
        group_id,
        employee_id,
        rule,
        provider,
        account,
        service,
        amount: row.amount,
    }
}
