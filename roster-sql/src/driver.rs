//! What is particular to one database.

use std::fmt;
use std::time::Duration;

use async_trait::async_trait;
use diesel::result::{DatabaseErrorKind, Error};
use roster_core::{BoxError, StoreError};

use crate::{Catalogue, Flaw, Kind, Row, Statement, failed};

/// Where a database is, and how to reach it. It displays as its place, and never shows a password.
#[async_trait]
pub trait Driver: fmt::Display + Send + Sync {
    /// Its SQL.
    fn dialect(&self) -> &'static Dialect;

    /// Opens a connection.
    async fn connect(&self) -> Result<Box<dyn Session>, StoreError>;

    /// Whether there is no database yet, and connecting would make one.
    fn is_absent(&self) -> Result<bool, StoreError> {
        Ok(false)
    }

    /// What is wrong with the tables that another job made, beyond their columns and their extra keys.
    fn flaws(&self, _: &Catalogue) -> Vec<Flaw> {
        Vec::new()
    }
}

/// The SQL that differs between databases.
#[derive(Debug)]
pub struct Dialect {
    /// The databases that speak it.
    pub name: &'static str,
    /// A query for the [`Fact`](crate::Fact)s about the tables that this account can see.
    pub catalogue: &'static str,
    /// Gives a column or `NULL` a type that any other of its kind can share a `UNION` with.
    pub cast: fn(&str, Kind) -> String,
    /// What goes before `INTO` and after the values, to insert a row unless it is there already.
    pub insert_if_new: (&'static str, &'static str),
    /// What follows the values of an insert, to overwrite the row that has their id. Then, how to name a new value.
    pub upsert: (&'static str, fn(&str) -> String),
    /// What clears every overwritten value out of the database's files, if a client can have that done.
    pub scrub: Option<&'static str>,
    /// The name of each migration's directory, and its SQL.
    pub migrations: &'static [(&'static str, &'static str)],
}

/// Statements to run in order. They come in steps, each built when it is asked for and small enough to send at once.
pub type Steps<'a> = Box<dyn Iterator<Item = Vec<Statement>> + Send + 'a>;

/// One connection. Dropping it rolls back its writes and ends its turn, also in the middle of a call.
#[async_trait]
pub trait Session: Send {
    /// Runs a query, and hands over each row as it arrives.
    async fn load(&mut self, query: Statement, each: &mut (dyn FnMut(Row) + Send)) -> Result<(), Fault>;

    /// Waits until no other roster is writing, for up to [`LOCK_WAIT`](crate::LOCK_WAIT).
    async fn take_turn(&mut self) -> Result<(), Fault>;

    /// Lets the next writer in.
    async fn end_turn(&mut self) -> Result<(), Fault>;

    /// Begins a transaction, and makes these writes in it.
    async fn write(&mut self, steps: Steps<'_>) -> Result<(), Fault>;

    /// Runs SQL that has no values and gives no rows.
    async fn run(&mut self, sql: &'static str) -> Result<(), Fault>;

    /// Takes a turn to apply the pending migrations. Gives their versions, and itself back.
    async fn migrate(self: Box<Self>) -> Result<(Vec<String>, Box<dyn Session>), Fault>;

    /// Whether it is worth keeping for the next call.
    fn is_worth_keeping(&self) -> bool {
        true
    }
}

/// Why a [`Session`] failed.
#[derive(Debug, thiserror::Error)]
pub enum Fault {
    /// The database refused, or the connection broke.
    #[error(transparent)]
    Database(BoxError),
    /// The deadline passed. The connection is of no more use.
    #[error("no answer within {} seconds; if the database is only slow, raise {parameter} in its URL", waited.as_secs())]
    Silent {
        /// The deadline.
        waited: Duration,
        /// The parameter that sets it.
        parameter: &'static str,
    },
    /// What another connection would meet too.
    #[error(transparent)]
    Final(StoreError),
}

impl From<Error> for Fault {
    fn from(error: Error) -> Self {
        match error {
            // Every plan keeps the keys unique, so the tables changed under it.
            Error::DatabaseError(DatabaseErrorKind::UniqueViolation, _) => {
                Self::Final(StoreError::Conflict(error.into()))
            }
            _ => Self::Database(error.into()),
        }
    }
}

impl Fault {
    pub(crate) fn during(self, action: impl Into<String>) -> StoreError {
        match self {
            Self::Final(error) => error,
            _ => failed(action)(self),
        }
    }

    /// diesel passes on the server's words, and not its error number.
    pub(crate) fn is_denial(&self) -> bool {
        let words = self.to_string();
        matches!(self, Self::Database(_)) && (words.contains("denied") || words.contains("must be owner"))
    }
}
