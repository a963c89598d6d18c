//! Reading the volumes that one index names, and working months out from them.

use serde::de::DeserializeOwned;

use super::bill::Bill;
use super::envelope;
use super::index::{ClosedSheet, Index, Volume};
use super::port::Books;
use crate::Timeline;
use crate::costs::allocation::Allocation;
use crate::costs::charge::Month;
use crate::costs::error::CostError;
use crate::costs::questions::Ending;
use crate::costs::rules::Rules;
use crate::costs::sheet::Sheet;

/// What the volume of a [`ClosedSheet`] holds. Only a month's own has an ending.
pub(super) type Closed = (Sheet, Option<Ending>);

#[derive(Clone, Copy)]
pub(super) struct Shelf<'a> {
    pub(super) books: &'a dyn Books,
    pub(super) index: &'a Index,
    pub(super) timeline: &'a Timeline,
}

impl<'a> Shelf<'a> {
    pub(super) async fn bill(self, volume: Volume) -> Result<Bill, CostError> {
        self.open(volume, "bill").await
    }

    pub(super) async fn closed(self, sheet: &ClosedSheet) -> Result<Closed, CostError> {
        self.open(sheet.volume, "closed month").await
    }

    /// Adds the bills of `month`, one at a time.
    pub(super) async fn allocate(
        self,
        month: Month,
        mut allocation: Allocation<'a>,
    ) -> Result<Allocation<'a>, CostError> {
        for bill in Vec::from_iter(self.index.bills_of(month).map(|currencies| &currencies[0])) {
            self.bill(bill.volume).await?.allocate(&bill.name, month, &mut allocation)?;
        }
        Ok(allocation)
    }

    /// What was booked for the closed `month`, and the start of working it out afresh under its own rules.
    pub(super) async fn reopen(
        self,
        month: Month,
        later: &Rules,
    ) -> Result<(Vec<Sheet>, Allocation<'a>), CostError> {
        let mut booked = Vec::new();
        for sheet in Vec::from_iter(self.index.sheets_for(month)) {
            booked.push(self.closed(sheet).await?.0);
        }
        let allocation = match (booked.last(), self.index.sheets.first()) {
            (Some(last), _) => Allocation::resume(self.timeline, last, later),
            // It had no bill, and closed with the first month that had.
            (None, Some(first)) => {
                Allocation::resume(self.timeline, &Sheet::new(self.closed(first).await?.0.rules), later)
            }
            (None, None) => Allocation::resume(self.timeline, &Sheet::new(later.clone()), later),
        };
        Ok((booked, allocation))
    }

    /// What later issues add to `month`, which is nothing unless it is the first open one. Each is with the
    /// month that it adjusts.
    pub(super) async fn adjustments(
        self,
        month: Month,
        rules: &Rules,
    ) -> Result<Vec<(Month, Sheet)>, CostError> {
        let mut sheets = Vec::new();
        for closed in if self.index.first_open() == Some(month) { self.index.reissued() } else { Vec::new() }
        {
            let (booked, allocation) = self.reopen(closed, rules).await?;
            let afresh = self.allocate(closed, allocation).await?.finish_for_closing(closed);
            sheets.push((closed, afresh.less(&booked, month)));
        }
        Ok(sheets)
    }

    /// The days of `month` that count: all of them, or those billed so far if it is running.
    pub(super) fn days(self, month: Month) -> u32 {
        let billed = self.index.bills_of(month).filter_map(|currencies| currencies[0].last_day).max();
        match billed
            .filter(|&day| Month::of(day) == month && self.timeline.now().date_naive() <= month.last_day())
        {
            Some(day) => chrono::Datelike::day(&day),
            None => month.days(),
        }
    }

    async fn open<T: DeserializeOwned>(self, volume: Volume, what: &'static str) -> Result<T, CostError> {
        if let Some(value) = envelope::open(&self.books.read(volume).await?) {
            return Ok(value);
        }
        let has_moved_on = self.books.index().await?.revision > self.index.revision;
        Err(if has_moved_on { CostError::Changed } else { CostError::Unreadable(what) })
    }
}
