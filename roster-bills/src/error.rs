//! Why a bill could not be read.

use std::{fmt, io};

use roster_table::TableError;
use roster_table::text::{quoted, quoted_list};

/// Why a bill could not be read. The message leaves naming the file to the caller.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum BillError {
    /// It could not be opened, or is no table.
    #[error(transparent)]
    Table(#[from] TableError),
    /// A column that is needed is not there.
    #[error("it has no column {wanted} (see {flag}); the columns seen are {}", quoted_list(columns))]
    #[non_exhaustive]
    NoColumn {
        /// What was looked for.
        wanted: String,
        /// The flag that names it.
        flag: &'static str,
        /// The headers that there are.
        columns: Vec<String>,
    },
    /// Two columns have the header that is needed.
    #[error("several columns are called {}; rename all but one", quoted(header))]
    #[non_exhaustive]
    SeveralColumns {
        /// That header.
        header: String,
    },
    /// An amount, a date or a currency could not be read.
    #[error("{place}: {} in {} {problem}", quoted(value), quoted(column))]
    #[non_exhaustive]
    Cell {
        /// Where its row is.
        place: Place,
        /// The column's header.
        column: String,
        /// The cell as it is written.
        value: String,
        /// What is wrong with it.
        problem: String,
    },
    /// A Parquet file is damaged, or uses something that is not read.
    #[error("it cannot be read as Parquet: {0}")]
    Parquet(String),
}

/// Where a row is, counted from 1.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Place {
    /// The line on which it starts, or its number in a sheet.
    Line(u64),
    /// Its number in a Parquet file.
    Row(u64),
}

impl fmt::Display for Place {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Line(line) => write!(f, "line {line}"),
            Self::Row(row) => write!(f, "row {row}"),
        }
    }
}

impl From<io::Error> for BillError {
    fn from(error: io::Error) -> Self {
        Self::Table(error.into())
    }
}
