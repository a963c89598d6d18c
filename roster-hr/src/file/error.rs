//! Why a file gave no people.

use std::path::PathBuf;

use roster_core::SourceError;
use roster_table::dates::OrderError;

use super::field::Field;
use super::{TableError, limits};

/// Text from the file is held here already quoted.
#[derive(Debug, thiserror::Error)]
pub(super) enum FileError {
    #[error(transparent)]
    Table(#[from] TableError),
    #[error(
        "{0}. The header needs an id (or employee number) and a name; \
         name their columns with `--map id=HEADER` and `--map name=HEADER`"
    )]
    NoHeader(TableError),
    #[error("it has more than {} rows, which is the limit; export one row for each person", limits::ROWS)]
    TooManyRows,
    #[error("`--map` gives {field} the column {header}, but the columns are {columns}")]
    NoSuchColumn { field: Field, header: String, columns: String },
    #[error(
        "the columns {headers} could each be {field}; choose one with `--map {field}=HEADER`, \
         after renaming it if they are spelt alike"
    )]
    RivalColumns { field: Field, headers: String },
    #[error("line {line} starts a second table with other columns; save each table as a file of its own")]
    SecondTable { line: u64 },
    #[error(
        "the file ends on line {line} after {found} of {expected} cells, so it seems to be cut off; \
         export it again, or end that line with a line break if it is whole"
    )]
    CutOff { line: u64, found: usize, expected: usize },
    #[error(
        "line {line}: the id {value} is a number that a spreadsheet has rounded; \
         export the file again with that column as text"
    )]
    RoundedId { line: u64, value: String },
    #[error("line {}: the {field} {cause}", cause.line())]
    DateOrder { field: Field, cause: OrderError },
}

impl FileError {
    /// Says which file it was, and whether a later sync could fare better.
    pub(super) fn in_file(self, path: PathBuf) -> SourceError {
        let kind = match self {
            Self::Table(TableError::Io(_)) => SourceError::Unavailable,
            _ => SourceError::Invalid,
        };
        kind(format!("cannot read {}: {self}", path.display()).into())
    }
}
