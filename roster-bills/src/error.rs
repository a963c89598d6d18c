//! Why a bill could not be read.

use std::{fmt, io};

use roster_table::TableError;
use roster_table::text::{quoted, quoted_list};

/// Why a bill could not be read.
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
    /// A row as a whole could not be read, or may be a total.
    #[error("{place} {problem}")]
    #[non_exhaustive]
    Row {
        /// Where it is.
        place: Place,
        /// What is wrong with it.
        problem: String,
    },
    /// A column that is not known may change the sums.
    #[error("its column {} {doubt}", quoted(header))]
    #[non_exhaustive]
    Doubtful {
        /// Its header.
        header: String,
        /// What it seems to hold, and the flags that settle it.
        doubt: &'static str,
    },
    /// Two files hold the same charges, as two issues of one month do.
    #[error("{one} and {other} repeat each other, so their cost would count twice")]
    #[non_exhaustive]
    Repeated {
        /// The name of the file or manifest that was read first.
        one: String,
        /// The name of the other.
        other: String,
    },
    /// A folder, a manifest or an archive does not hold a whole bill.
    #[error("{0}")]
    Delivery(String),
    /// One of the others, with the name of the file that has the fault.
    #[error("could not read {name}: {cause}")]
    #[non_exhaustive]
    In {
        /// The file's path or address.
        name: String,
        /// The fault.
        cause: Box<BillError>,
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

impl BillError {
    /// A stream has no name.
    pub(crate) fn within(self, name: &str) -> Self {
        match name {
            "" => self,
            _ => Self::In { name: name.to_owned(), cause: Box::new(self) },
        }
    }
}
