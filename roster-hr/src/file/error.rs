//! Why a file gave no people.

use std::path::PathBuf;

use roster_core::SourceError;
use roster_table::TableError;
use roster_table::dates::DateProblem;
use roster_table::text::quoted_list;

use super::field::Field;

/// A single value from the file is held here already quoted.
#[derive(Debug, thiserror::Error)]
pub(super) enum FileError {
    #[error(transparent)]
    Table(#[from] TableError),
    #[error("{cause}. {advice}")]
    NoHeader { cause: TableError, advice: String },
    #[error("`{flag}` gives {name} the column {wanted}, but the columns are {}", quoted_list(header))]
    NoSuchColumn { flag: &'static str, name: String, wanted: String, header: Vec<String> },
    #[error(
        "earlier syncs read {field} from the column {wanted}, but the columns are {}; name another with \
         `--map {field}=HEADER`, or none with `--map {field}=`",
        quoted_list(header)
    )]
    GoneColumn { field: Field, wanted: String, header: Vec<String> },
    #[error(
        "the columns {} could each be {field}; choose one with {flags}, after renaming it if they are spelt alike",
        quoted_list(headers)
    )]
    RivalColumns { field: Field, headers: Vec<String>, flags: String },
    #[error("`--attribute` gives {name} the column {wanted}, but several are called so; rename all but one")]
    RivalAttributes { name: String, wanted: String },
    #[error(
        "an employee number is required, but no column holds one; name it with `--map employee_no=HEADER`"
    )]
    NoEmployeeNumbers,
    #[error(
        "the paths of its departments have more than {0} MiB, which is the limit; check `--map department`"
    )]
    TooManyDepartments(usize),
    #[error("line {line} starts a second table with other columns; save each table as a file of its own")]
    SecondTable { line: u64 },
    #[error(
        "{}the id {value} is a number that a spreadsheet has rounded; \
         export the file again with that column as text",
        line.map(|line| format!("line {line}: ")).unwrap_or_default()
    )]
    RoundedId { line: Option<u64>, value: String },
    #[error("line {line}: the {field} {value} {problem}")]
    Date { line: u64, field: Field, value: String, problem: DateProblem },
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
