//! Roster's store for SQLite, which is built in and needs no server.
//!
//! ```
//! # use roster_core::{PersonRecord, Reader, Status, memory::MemorySource};
//! # #[tokio::main(flavor = "current_thread")]
//! # async fn main() -> Result<(), Box<dyn std::error::Error>> {
//! # let folder = tempfile::tempdir()?;
//! # let source = MemorySource::new(vec![PersonRecord::new("ada", "Ada", Status::Active)], vec![]);
//! let store = roster_sqlite::SqliteStore::new(folder.path().join("roster.db"));
//! store.migrate().await?;
//! roster_core::sync(&source, &store, &Default::default(), chrono::Utc::now).await?;
//! assert_eq!(store.roster().await?.employees().len(), 1);
//! # Ok(())
//! # }
//! ```

mod connection;
mod file;
mod patience;

use std::path::PathBuf;

use roster_core::StoreError;
use roster_sql::{Driver, SqlStore};

use crate::file::File;

/// A roster in one SQLite file.
///
/// The file keeps SQLite's default journal, so that a reader needs no right to write beside it.
#[derive(Clone)]
pub struct SqliteStore(SqlStore<File>);

roster_sql::impl_store!(SqliteStore);

impl SqliteStore {
    /// A store at `path`. Until [`migrate`](Self::migrate) creates the file, it reads as empty.
    pub fn new(path: impl Into<PathBuf>) -> Self {
        Self(SqlStore::new(File(path.into())))
    }

    /// Whether the file has the tables of employees, groups and events. Without them, reads are empty.
    pub async fn exists(&self) -> Result<bool, StoreError> {
        self.0.exists().await
    }

    /// Creates the file if need be, applies the pending migrations, and gives their versions.
    ///
    /// # Errors
    ///
    /// [`StoreError::WrongShape`] if a table exists that roster cannot use.
    pub async fn migrate(&self) -> Result<Vec<String>, StoreError> {
        self.0.migrate().await
    }

    /// The SQL that [`migrate`](Self::migrate) runs.
    pub fn migration_sql() -> String {
        File::DIALECT.migration_sql()
    }
}

/// Compiles the README's example along with the doctests.
#[cfg(doctest)]
#[doc = include_str!("../../README.md")]
struct Readme;
