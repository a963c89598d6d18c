//! Everything that roster's SQL stores share: the tables, the reading and the writing.
//!
//! Each query is written once, with diesel, and becomes a [`Statement`] in the [`Dialect`] of whichever
//! database is in use. A store supplies a [`Driver`] that carries statements there, and [`SqlStore`] does the
//! rest. This crate serves roster's own stores, and the rest of its API is no promise to anybody else.

mod books;
mod catalogue;
mod dialect;
mod driver;
mod portable;
mod records;
mod roster;
mod schema;
#[cfg(feature = "server")]
pub mod server;
mod store;

use std::time::Duration;

use roster_core::{BoxError, StoreError};

pub use crate::catalogue::{Catalogue, Fact, Flaw};
pub use crate::dialect::Dialect;
pub use crate::driver::{Driver, Fault, OnRow, Purpose, Session, Statements};
pub use crate::portable::{Statement, Syntax, Value};
pub use crate::store::SqlStore;

/// How long a writer waits for its turn.
pub const LOCK_WAIT: Duration = Duration::from_secs(120);

/// Makes the error for something that went wrong during `action`.
pub fn failed<E: Into<BoxError>>(action: impl Into<String>) -> impl FnOnce(E) -> StoreError {
    move |error| StoreError::Backend { action: action.into(), source: error.into() }
}
