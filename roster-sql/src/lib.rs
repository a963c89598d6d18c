//! Everything that roster's SQL stores share: the tables, the reading and the writing.
//!
//! A store supplies a [`Driver`], which is its connection, lock, dialect and migrations. [`SqlStore`] does
//! the rest. This crate serves roster's own stores alone, and its API is no promise to anybody else.

mod catalogue;
mod cell;
mod driver;
mod migrations;
mod query;
#[cfg(feature = "server")]
pub mod server;
mod statement;
mod store;
mod table;
mod tables;
mod writes;

use std::time::Duration;

use roster_core::{BoxError, StoreError};

pub use crate::catalogue::{Catalogue, Fact, Flaw};
pub use crate::cell::{Cell, Kind};
pub use crate::driver::{Dialect, Driver, Fault, Session, Steps};
pub use crate::statement::{Row, Statement};
pub use crate::store::SqlStore;

/// How long a writer waits for its turn.
pub const LOCK_WAIT: Duration = Duration::from_secs(120);

/// Makes the error for something that went wrong during `action`.
pub fn failed<E: Into<BoxError>>(action: impl Into<String>) -> impl FnOnce(E) -> StoreError {
    move |error| StoreError::Backend { action: action.into(), source: error.into() }
}
