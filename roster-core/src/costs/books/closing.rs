//! Closing and reopening months.

use super::draft::Draft;
use super::index::{ClosedSheet, Index};
use super::keeper::Bookkeeper;
use super::review::Review;
use crate::Time;
use crate::costs::allocation::Allocation;
use crate::costs::charge::{Month, Months};
use crate::costs::error::CostError;
use crate::costs::payers::Detail;
use crate::costs::questions::Ending;
use crate::costs::sheet::Sheet;

impl Bookkeeper<'_> {
    /// Closes `month`, and the open ones before it that have no bill. From then on it answers as it does now.
    ///
    /// # Errors
    ///
    /// If it is closed, or has not ended, or an earlier month that has a bill is open.
    pub async fn close(self, month: Month) -> Result<Review, CostError> {
        self.change(&format!("close {month}"), async |draft| {
            let months = to_close(month, &draft.index, self.now)?;
            let mut sheets = Vec::new();
            for sheet in Vec::from_iter(draft.index.sheets_in(months.first.previous())) {
                sheets.push(draft.shelf().closed(sheet).await?.0);
            }
            for month in months.iter() {
                sheets = close(draft, month, &sheets, self.now).await?;
            }
            Ok(Review::of(month, &sheets, &draft.index))
        })
        .await
    }

    /// Opens the last closed month again. The adjustments that closed with it are worked out anew.
    ///
    /// # Errors
    ///
    /// If `month` is not the last closed one.
    pub async fn reopen(self, month: Month) -> Result<(), CostError> {
        self.change(&format!("reopen {month}"), async |draft| {
            if draft.index.last_closed() != Some(month) {
                return Err(CostError::NotLastClosed(draft.index.last_closed()));
            }
            draft.index.sheets.retain(|sheet| sheet.month != month);
            Ok(())
        })
        .await
    }
}

fn to_close(month: Month, index: &Index, now: Time) -> Result<Months, CostError> {
    let first_billed = index.bills.iter().map(|bill| bill.month).find(|&billed| !index.is_closed(billed));
    match (index.first_open(), first_billed) {
        _ if index.is_closed(month) => Err(CostError::Closed(month)),
        _ if now.date_naive() <= month.last_day() => Err(CostError::Running(month)),
        (_, Some(billed)) if billed < month => Err(CostError::EarlierIsOpen(billed)),
        (None, billed) if billed != Some(month) => Err(CostError::NothingToClose(month)),
        (first, _) => Ok(Months { first: first.unwrap_or(month), last: month }),
    }
}

/// Books the first open month, and gives its sheets. `earlier` are those of the month before.
async fn close(
    draft: &mut Draft<'_>,
    month: Month,
    earlier: &[Sheet],
    now: Time,
) -> Result<Vec<Sheet>, CostError> {
    let (shelf, rules) = (draft.shelf(), draft.index.rules()?);
    let adjustments = shelf.adjustments(month, &rules).await?;
    let own = shelf
        .allocate(month, Allocation::new(draft.timeline, rules, Detail::Everything))
        .await?
        .finish_for_closing(month);
    let ending =
        Ending::of(month, month.days(), &Vec::from_iter(earlier.iter().chain([&own])), draft.timeline);

    let mut sheets = Vec::new();
    let adjustments = adjustments.into_iter().map(|(adjusts, sheet)| (Some(adjusts), (sheet, None)));
    for (adjusts, closed) in [(None, (own, Some(ending)))].into_iter().chain(adjustments) {
        let volume = draft.write_sheet(&closed).await?;
        draft.index.sheets.push(ClosedSheet {
            month,
            adjusts,
            volume,
            closed_in: draft.revision(),
            closed_at: now,
        });
        sheets.push(closed.0);
    }
    Ok(sheets)
}
