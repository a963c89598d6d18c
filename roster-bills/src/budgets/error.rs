//! Why a table gave no budgets.

use roster_core::costs::Mistake;
use roster_table::TableError;
use roster_table::text::{quoted, quoted_list};

/// Why a table gave no budgets. The message leaves naming the file to the caller.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum BudgetError {
    /// It could not be read, or is no table.
    #[error(transparent)]
    Table(#[from] TableError),
    /// A column that is needed is not there.
    #[error(
        "it has no column called {wanted}; budgets need team, period, amount and currency, and the columns seen are {}",
        quoted_list(columns)
    )]
    #[non_exhaustive]
    NoColumn {
        /// Its usual header.
        wanted: &'static str,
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
    /// It has more rows than this.
    #[error("it has more than {0} rows, which is the limit; split it into several files")]
    TooManyRows(usize),
    /// What is wrong in its rows, in order.
    #[error("{}", Mistake::list(.0))]
    Mistakes(Vec<Mistake>),
}
