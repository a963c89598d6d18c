//! Each table's row, and its translation to and from the core's value.

mod log;
mod people;
mod roster;

use std::str::FromStr;

use chrono::NaiveDateTime;
use roster_core::{BoxError, StoreError, Time};

pub use self::log::{EventRow, RunRow};
pub use self::people::{HistoryRow, PersonRow};
pub use self::roster::{EmployeeRow, GroupRow};

/// A row as it is read.
pub trait Stored {
    /// The table that holds it.
    const TABLE: &'static str;

    /// What the core calls it.
    type Value;

    /// Translates the row. This fails only on a word that roster does not write.
    fn into_value(self) -> Result<Self::Value, BoxError>;
}

/// Translates the result of reading a table.
pub fn values<R: Stored>(rows: diesel::QueryResult<Vec<R>>) -> Result<Vec<R::Value>, StoreError> {
    let values = rows.map_err(BoxError::from).and_then(|rows| rows.into_iter().map(R::into_value).collect());
    values.map_err(crate::failed(format!("read {}", R::TABLE)))
}

fn word<T: FromStr>(column: &str, stored: &str) -> Result<T, BoxError> {
    stored.to_ascii_lowercase().parse().map_err(|_| format!("{stored:?} is no known {column}").into())
}

fn naive(time: Time) -> NaiveDateTime {
    time.naive_utc()
}

fn utc(time: NaiveDateTime) -> Time {
    time.and_utc()
}
