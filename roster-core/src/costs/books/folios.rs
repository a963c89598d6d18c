//! The lines of each month, read or worked out when they are first needed, and then kept.

use std::collections::BTreeMap;
use std::sync::{Arc, Mutex, MutexGuard, OnceLock, PoisonError};

use super::index::{Index, Volume};
use super::port::Books;
use super::shelf::Shelf;
use crate::Timeline;
use crate::costs::allocation::Allocation;
use crate::costs::charge::Month;
use crate::costs::error::CostError;
use crate::costs::payers::{Detail, Findings};
use crate::costs::questions::Ending;
use crate::costs::rules::Rules;
use crate::costs::sheet::Sheet;

/// All that is booked in one month.
pub(super) struct Folio {
    pub(super) sheets: Vec<Sheet>,
    /// A closed month has it stored. For an open one it is worked out when it is explained.
    pub(super) ending: OnceLock<Ending>,
    detail: Detail,
}

/// How months are come by.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Basis {
    /// Closed ones are as they were closed, and the first open one has their adjustments.
    Booked,
    /// Each is worked out from its bills, closed or not.
    Afresh,
    /// Likewise, with each owner where they stand today.
    Today,
}

pub(super) struct Folios {
    pub(super) books: Arc<dyn Books>,
    pub(super) timeline: Arc<Timeline>,
    pub(super) index: Index,
    pub(super) rules: Rules,
    pub(super) basis: Basis,
    pub(super) kept: Mutex<BTreeMap<Month, Arc<Folio>>>,
}

impl Folios {
    /// The months in which anything is booked.
    pub(super) fn months(&self) -> Vec<Month> {
        self.index.month_entries().into_iter().map(|entry| entry.month).collect()
    }

    /// Those of the [`months`](Self::months) that are `wanted`.
    pub(super) async fn each(
        &self,
        wanted: impl Fn(Month) -> bool,
        detail: Detail,
    ) -> Result<Vec<Arc<Folio>>, CostError> {
        let mut folios = Vec::new();
        for month in self.months() {
            if wanted(month) {
                folios.push(self.get(month, detail).await?);
            }
        }
        Ok(folios)
    }

    pub(super) async fn get(&self, month: Month, detail: Detail) -> Result<Arc<Folio>, CostError> {
        if let Some(known) = self.kept().get(&month).filter(|known| known.detail >= detail) {
            return Ok(Arc::clone(known));
        }
        let mut folio = if self.is_closed(month) {
            self.read(month).await?
        } else {
            self.work_out(month, detail).await?
        };
        folio.sheets.iter_mut().for_each(|sheet| sheet.findings = Findings::default());
        let folio = Arc::new(folio);
        // Askers choose the month, so only those that have something are kept.
        if folio.sheets.iter().any(|sheet| !sheet.headings.is_empty()) {
            self.kept().insert(month, Arc::clone(&folio));
        }
        Ok(folio)
    }

    /// Takes over the months of `earlier` that would come out the same.
    pub(super) fn inherit(&self, earlier: &Self) {
        let is_same_basis = Arc::ptr_eq(&self.timeline, &earlier.timeline)
            && self.rules == earlier.rules
            && self.index.sheets == earlier.index.sheets;
        let mut kept = earlier.kept().clone();
        kept.retain(|&month, _| {
            self.basis == earlier.basis
                && (is_same_basis || self.is_closed(month) && earlier.is_closed(month))
                && self.volumes_behind(month) == earlier.volumes_behind(month)
        });
        *self.kept() = kept;
    }

    pub(super) fn is_closed(&self, month: Month) -> bool {
        self.basis == Basis::Booked && self.index.is_closed(month)
    }

    pub(super) fn shelf(&self) -> Shelf<'_> {
        Shelf { books: &*self.books, index: &self.index, timeline: &self.timeline }
    }

    async fn read(&self, month: Month) -> Result<Folio, CostError> {
        let mut folio = Folio { sheets: Vec::new(), detail: Detail::Everything, ending: OnceLock::new() };
        for sheet in Vec::from_iter(self.index.sheets_in(month)) {
            let (sheet, ending) = self.shelf().closed(sheet).await?;
            folio.sheets.push(sheet);
            folio.ending = ending.map_or(folio.ending, OnceLock::from);
        }
        Ok(folio)
    }

    async fn work_out(&self, month: Month, detail: Detail) -> Result<Folio, CostError> {
        let allocation = Allocation::new(&self.timeline, self.rules.clone(), detail);
        let own = self.shelf().allocate(month, allocation).await?.finish();
        let sheets = match self.basis {
            Basis::Booked => {
                let adjustments = self.shelf().adjustments(month, &self.rules).await?;
                [own].into_iter().chain(adjustments.into_iter().map(|(_, sheet)| sheet)).collect()
            }
            Basis::Afresh => vec![own],
            Basis::Today => {
                vec![own.as_organised_on(self.timeline.now().date_naive(), &self.timeline, detail)]
            }
        };
        Ok(Folio { sheets, detail, ending: OnceLock::new() })
    }

    /// Those that a month's lines are made from, and for an open one also those that its ending is.
    fn volumes_behind(&self, month: Month) -> Vec<Volume> {
        if self.index.is_closed(month) {
            return self.index.sheets_in(month).map(|sheet| sheet.volume).collect();
        }
        let first = if self.index.first_open() == Some(month) { None } else { Some(month.previous()) };
        let bills = self.index.bills.iter().filter(|bill| first <= Some(bill.month) && bill.month <= month);
        bills.map(|bill| bill.volume).collect()
    }

    fn kept(&self) -> MutexGuard<'_, BTreeMap<Month, Arc<Folio>>> {
        self.kept.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

pub(super) fn sheets(folios: &[Arc<Folio>]) -> Vec<&Sheet> {
    folios.iter().flat_map(|folio| &folio.sheets).collect()
}
