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
mod values;

use std::ops::Deref;
use std::path::PathBuf;

use roster_sql::SqlStore;

use crate::file::File;

/// A roster in one SQLite file.
///
/// The file keeps SQLite's default journal, so that a reader needs no right to write beside it.
#[derive(Clone, Debug)]
pub struct SqliteStore(SqlStore);

impl SqliteStore {
    /// A store at `path`. Only [`migrate`](SqlStore::migrate) creates the file.
    pub fn new(path: impl Into<PathBuf>) -> Self {
        Self(SqlStore::new(File(path.into())))
    }

    /// The SQL that [`migrate`](SqlStore::migrate) runs.
    pub fn migration_sql() -> String {
        file::DIALECT.migration_sql()
    }
}

/// This is what makes it a [`Store`](roster_core::Store).
impl Deref for SqliteStore {
    type Target = SqlStore;

    fn deref(&self) -> &SqlStore {
        &self.0
    }
}

/// Compiles the README's example along with the doctests.
#[cfg(doctest)]
#[doc = include_str!("../../README.md")]
struct Readme;
