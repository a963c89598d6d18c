//! Where the roster is kept.

use std::ops::Range;

use async_trait::async_trait;

use crate::model::ledger::Ledger;
use crate::{BoxError, Event, FieldChange, Person, PersonId, Plan, Roster, Run, Time};

/// The read-only half of a store, which is all that questions and dry runs need.
///
/// Reading never creates or migrates anything, and a table that does not exist reads as empty.
#[async_trait]
pub trait Reader: Send + Sync {
    /// All employees and groups, as they were at one moment.
    async fn roster(&self) -> Result<Roster, StoreError>;

    /// What `source` last said about each person or, with `None`, what every source said. In any order.
    async fn people(&self, source: Option<&str>) -> Result<Vec<Person>, StoreError>;

    /// The changes to one person in one source, oldest first.
    async fn history(&self, source: &str, person: &PersonId) -> Result<Vec<FieldChange>, StoreError>;

    /// The matching events, oldest first, and in the order of writing within one second.
    async fn events(&self, filter: EventFilter) -> Result<Vec<Event>, StoreError>;

    /// The matching runs, the latest start first.
    async fn runs(&self, filter: RunFilter) -> Result<Vec<Run>, StoreError>;

    /// The timeline, aliases, overrides and links, if the store keeps them. Without them it still syncs.
    fn ledger(&self) -> Option<&dyn Ledger> {
        None
    }
}

/// A place that keeps the roster. It holds no rules: it writes what a [`Plan`] says.
///
/// The `testing` feature has a conformance suite with a case for each promise made here.
#[async_trait]
pub trait Store: Reader {
    /// Writes `plan` and logs `run`, all or nothing, also if the future is dropped or the process killed.
    ///
    /// Writers take turns. Where unique keys are checked row by row, first clear
    /// [`Plan::released_emails`] and [`Plan::released_logins`].
    ///
    /// A store with a [ledger](Reader::ledger) is also given rows whose `lark_id`, `lark_group_id` or
    /// `source_person_id` changes, even to one that another row gives up in the same plan.
    ///
    /// # Errors
    ///
    /// [`StoreError::Conflict`] if a run with the same [`sequence`](Run::sequence) is already logged, or
    /// a row would break any other unique key.
    async fn apply(&self, plan: &Plan, run: &Run) -> Result<(), StoreError>;

    /// Logs a run that wrote nothing.
    async fn record(&self, run: &Run) -> Result<(), StoreError>;
}

/// Which events to read. Every store answers every case, so a new query will be a provided method instead.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum EventFilter {
    /// Those whose `event_at` is in the range.
    During(Range<Time>),
    /// Those about one person.
    About(PersonId),
}

/// Which runs to read. Every store answers every case, so a new query will be a provided method instead.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum RunFilter {
    /// For each source, the applied run with the highest sequence.
    LastApplied,
    /// The run marked as the first import.
    FirstImport,
    /// At most this many of the latest runs, however they ended.
    Latest(u16),
}

/// Why a store could not do what was asked.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum StoreError {
    /// The tables changed after the plan was made. Nothing was written, and a new plan may succeed.
    #[error(
        "the roster changed while this sync was being planned, or has a unique key that roster does not know"
    )]
    Conflict(#[source] BoxError),
    /// Another writer did not finish in time.
    #[error("another writer has held the roster for too long; run again when it has finished")]
    Busy,
    /// Migrations are pending, and this account may not apply them.
    #[error("the database needs migrations that this account may not apply")]
    MigrationDenied(#[source] BoxError),
    /// The ledger's tables are missing, or may not be read. The text names the migration or the grant.
    #[error("{0}")]
    NoLedger(String),
    /// A table is not as roster needs it to be.
    #[error("table {table} has the wrong shape: {problem}")]
    WrongShape {
        /// The table's name.
        table: String,
        /// What is wrong with it, and how to mend that.
        problem: String,
    },
    /// The settings cannot work, as was clear before connecting.
    #[error(transparent)]
    Settings(BoxError),
    /// The database failed, or could not be reached.
    #[error("could not {action}")]
    Backend {
        /// What was being done.
        action: String,
        /// The driver's error.
        source: BoxError,
    },
}
