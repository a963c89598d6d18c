//! What is particular to one database.

use std::fmt;
use std::time::Duration;

use async_trait::async_trait;
use roster_core::{BoxError, StoreError};

use crate::{Catalogue, Dialect, Flaw, Statement, Value};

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

/// Statements to run in order. Each is built when it is asked for, so few are in memory at once.
pub type Statements<'a> = Box<dyn Iterator<Item = Statement> + Send + 'a>;

/// Takes a row as it arrives, with the place of the query that it answers.
pub type OnRow<'a> = dyn FnMut(usize, &[Value]) + Send + 'a;

/// What a transaction is for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Purpose {
    /// To change rows.
    Writing,
    /// To forget somebody, so that the database's files keep no copy of any old value, if a client can see to that.
    Erasing,
}

/// One connection. Dropping it rolls back its writes and ends its turn, also in the middle of a call.
#[async_trait]
pub trait Session: Send {
    /// Runs queries in order, in the open transaction or else in one of their own, so that they see one moment.
    async fn load(&mut self, queries: &[Statement], each: &mut OnRow<'_>) -> Result<(), Fault>;

    /// Waits until no other roster is writing, for up to [`LOCK_WAIT`](crate::LOCK_WAIT), and begins a transaction.
    async fn begin(&mut self, purpose: Purpose) -> Result<(), Fault>;

    /// Runs statements that give no rows.
    async fn execute(&mut self, statements: Statements<'_>) -> Result<(), Fault>;

    /// Runs a script.
    async fn run(&mut self, script: &str) -> Result<(), Fault>;

    /// Commits, and lets the next writer in.
    async fn commit(&mut self) -> Result<(), Fault>;

    /// Rolls back, and lets the next writer in.
    async fn roll_back(&mut self) -> Result<(), Fault>;

    /// How many values a statement of this turn should carry at most, if that is fewer than its dialect allows.
    fn most_values(&self) -> Option<usize> {
        None
    }

    /// Whether it is worth keeping for the next call.
    fn is_worth_keeping(&self) -> bool {
        true
    }
}

/// Why a [`Session`] failed.
#[derive(Debug, thiserror::Error)]
pub enum Fault {
    /// This account lacks a right. MySQL also says so of a table that is not there.
    #[error(transparent)]
    Denied(BoxError),
    /// A table or a column is not there.
    #[error(transparent)]
    Missing(BoxError),
    /// The database refused for another reason, or the connection broke.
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
    /// What needs no more explaining.
    #[error(transparent)]
    Final(StoreError),
}

impl Fault {
    /// A unique key was broken. Every plan keeps the keys unique, so the tables changed under it.
    pub fn duplicate(error: BoxError) -> Self {
        Self::Final(StoreError::Conflict(error))
    }

    pub(crate) fn during(self, action: impl Into<String>) -> StoreError {
        match self {
            Self::Final(error) => error,
            _ => StoreError::Backend { action: action.into(), source: self.into() },
        }
    }
}
