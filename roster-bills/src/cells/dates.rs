//! The times of charges. A bare date is the end of its day, and a time without a zone is in UTC.

use roster_core::Time;
use roster_table::dates::{self, DateProblem};

use super::Cell;

#[cfg(feature = "parquet")]
pub(crate) const END_OF_DAY: chrono::NaiveTime =
    chrono::NaiveTime::from_hms_opt(23, 59, 59).expect("it is a time of day");

/// The dates of one file.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Dates(pub(crate) dates::Dates);

impl Dates {
    pub(crate) fn read(self, cell: Cell<'_>) -> Result<Time, DateProblem> {
        match cell {
            Cell::Time(time) => Ok(time),
            cell => self.0.read(&cell.text())?.end(),
        }
    }
}
