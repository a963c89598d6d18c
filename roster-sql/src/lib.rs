//! What roster's SQL stores share: the tables, their rows, the queries and the order of the writes.
//!
//! This crate serves `roster-mysql` and `roster-sqlite` alone, and its API is no promise to anybody else.
//! diesel wants a concrete back end to run a statement, so each store runs what is built here.

mod catalogue;
mod migrations;
pub mod queries;
pub mod rows;
pub mod schema;
mod writes;

use diesel::result::{DatabaseErrorKind, Error};
use roster_core::{BoxError, StoreError};

pub use crate::catalogue::{Catalogue, CatalogueRow};
pub use crate::migrations::{MIGRATIONS_TABLE, migration_script, version_of};
pub use crate::writes::{ROWS_PER_STATEMENT, Write, writes};

/// How long a writer waits for its turn, in seconds.
pub const LOCK_WAIT_SECONDS: u32 = 120;

/// Makes the error for something that went wrong during `action`.
pub fn failed<E: Into<BoxError>>(action: impl Into<String>) -> impl FnOnce(E) -> StoreError {
    move |error| StoreError::Backend { action: action.into(), source: error.into() }
}

/// Every plan keeps the keys unique, so a violation means that the tables changed under it.
pub fn write_failed(error: Error) -> StoreError {
    match error {
        Error::DatabaseError(DatabaseErrorKind::UniqueViolation, _) => StoreError::Conflict(error.into()),
        _ => failed("write the roster")(error),
    }
}
