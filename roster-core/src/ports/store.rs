//! Where the roster is kept.

use std::ops::{Deref, Range};

use async_trait::async_trait;

use crate::model::ledger::{Contents, Extent, Log, Spans};
use crate::model::state::State;
use crate::{BoxError, Event, FieldChange, Person, PersonId, Plan, Roster, Run, Time};

/// The read-only half of a store, which is all that questions and dry runs need.
///
/// Reading never creates or migrates anything. A table that is missing or may not be read is an error, and
/// never an empty table.
#[async_trait]
pub trait Reader: Send + Sync {
    /// Whether there are tables of employees, groups and events, whoever made them.
    async fn exists(&self) -> Result<bool, StoreError>;

    /// The tables of `extent`, all as they were at one moment.
    async fn load(&self, extent: Extent) -> Result<Contents, StoreError>;

    /// All employees and groups, as the last sync or edit left them.
    ///
    /// It reads the whole timeline, so that its [resolver](Roster::resolver) knows aliases and former keys.
    async fn roster(&self) -> Result<Roster, StoreError> {
        let (state, mut spans) = State::of(self.load(Extent::Timeline).await?);
        let now = state.last_applied.iter().map(|run| run.started_at).max().unwrap_or_default();
        Ok(state.into_today(&mut spans, now))
    }

    /// What `source` last said about each person or, with `None`, what every source said. In any order.
    async fn people(&self, source: Option<&str>) -> Result<Vec<Person>, StoreError>;

    /// The changes to one person in one source, oldest first.
    async fn history(&self, source: &str, person: &PersonId) -> Result<Vec<FieldChange>, StoreError>;

    /// The matching events, oldest first, and in the order of writing within one second.
    async fn events(&self, filter: EventFilter) -> Result<Vec<Event>, StoreError>;

    /// The first `most` events whose id is above `id`, in order of id.
    async fn events_after(&self, id: i64, most: u16) -> Result<Vec<(i64, Event)>, StoreError>;

    /// The matching runs, the latest start first.
    async fn runs(&self, filter: RunFilter) -> Result<Vec<Run>, StoreError>;

    /// All history, events and errors, each in order of id.
    async fn log(&self) -> Result<Log, StoreError>;
}

/// A place that keeps the roster. It holds no rules: it writes what a [`Plan`] says.
///
/// The `testing` feature has a conformance suite with a case for each promise made here.
#[async_trait]
pub trait Store: Reader {
    /// Makes or updates the tables, and gives the names of the migrations that it applied.
    ///
    /// Rows that are older than their timeline get their past: see [`rebuild`](crate::rebuild()). With
    /// nothing to do it only reads, so an account that may only read and write rows can call it.
    ///
    /// # Errors
    ///
    /// [`StoreError::WrongShape`] if a table exists that roster cannot use, and
    /// [`StoreError::MigrationDenied`] if an administrator has to run the SQL for this account.
    async fn migrate(&self) -> Result<Vec<String>, StoreError>;

    /// Writes `plan` and logs `run`, all or nothing, also if the future is dropped or the process killed.
    ///
    /// Writers take turns. An address, a login or a source's id can pass from one row to another in one plan.
    ///
    /// # Errors
    ///
    /// [`StoreError::Conflict`] if a run with the same [`sequence`](Run::sequence) is already logged, or
    /// a row would break any other unique key.
    async fn apply(&self, plan: &Plan, run: &Run) -> Result<(), StoreError>;

    /// Logs a run that wrote nothing.
    async fn record(&self, run: &Run) -> Result<(), StoreError>;
}

impl State {
    pub(crate) async fn load(store: &dyn Reader, extent: Extent) -> Result<(Self, Spans), StoreError> {
        store.load(extent).await.map(Self::of)
    }
}

/// Whatever points to a reader is one, such as an `Arc<dyn Reader>`.
#[async_trait]
impl<P: Deref<Target: Reader> + Send + Sync> Reader for P {
    async fn exists(&self) -> Result<bool, StoreError> {
        (**self).exists().await
    }

    async fn load(&self, extent: Extent) -> Result<Contents, StoreError> {
        (**self).load(extent).await
    }

    async fn people(&self, source: Option<&str>) -> Result<Vec<Person>, StoreError> {
        (**self).people(source).await
    }

    async fn history(&self, source: &str, person: &PersonId) -> Result<Vec<FieldChange>, StoreError> {
        (**self).history(source, person).await
    }

    async fn events(&self, filter: EventFilter) -> Result<Vec<Event>, StoreError> {
        (**self).events(filter).await
    }

    async fn events_after(&self, id: i64, most: u16) -> Result<Vec<(i64, Event)>, StoreError> {
        (**self).events_after(id, most).await
    }

    async fn runs(&self, filter: RunFilter) -> Result<Vec<Run>, StoreError> {
        (**self).runs(filter).await
    }

    async fn log(&self) -> Result<Log, StoreError> {
        (**self).log().await
    }
}

#[async_trait]
impl<P: Deref<Target: Store> + Send + Sync> Store for P {
    async fn migrate(&self) -> Result<Vec<String>, StoreError> {
        (**self).migrate().await
    }

    async fn apply(&self, plan: &Plan, run: &Run) -> Result<(), StoreError> {
        (**self).apply(plan, run).await
    }

    async fn record(&self, run: &Run) -> Result<(), StoreError> {
        (**self).record(run).await
    }
}

/// Which events to read.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum EventFilter {
    /// Those whose `event_at` is in the range.
    During(Range<Time>),
    /// Those about one person.
    About(PersonId),
}

/// Which runs to read.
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
    /// A table that is needed is not there. The text names it, and the remedy.
    #[error("{0}")]
    MissingTable(String),
    /// This account may not read or write a table. The text has the `GRANT` that it needs.
    #[error("{0}")]
    MissingGrant(String),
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
