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

mod migrate;
mod read;
mod write;

use std::fmt;
use std::path::PathBuf;

use diesel::SqliteConnection;
use diesel_async::sync_connection_wrapper::SyncConnectionWrapper;
use diesel_async::{AsyncConnection, SimpleAsyncConnection};
use roster_core::{BoxError, StoreError};
use roster_sql::{LOCK_WAIT_SECONDS, failed};

type Connection = SyncConnectionWrapper<SqliteConnection>;

/// A roster in one SQLite file.
///
/// The file keeps SQLite's default journal, so that a reader needs no right to write beside it.
#[derive(Clone, Debug)]
pub struct SqliteStore {
    path: PathBuf,
}

impl SqliteStore {
    /// A store at `path`. Until [`migrate`](Self::migrate) creates the file, it reads as empty.
    pub fn new(path: impl Into<PathBuf>) -> Self {
        Self { path: path.into() }
    }

    /// Creates the file if there is none.
    async fn connect(&self) -> Result<Connection, StoreError> {
        let connecting = async {
            // A relative path could be taken for a URI, or for `:memory:`.
            let path = std::path::absolute(&self.path)?;
            let mut connection = Connection::establish(path.to_str().ok_or("the path is not UTF-8")?).await?;
            connection.batch_execute(&format!("PRAGMA busy_timeout = {}", LOCK_WAIT_SECONDS * 1000)).await?;
            Ok::<_, BoxError>(connection)
        };
        connecting.await.map_err(failed(format!("open {self}")))
    }
}

/// Shows the path.
impl fmt::Display for SqliteStore {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.path.display().fmt(f)
    }
}

/// Compiles the README's example along with the doctests.
#[cfg(doctest)]
#[doc = include_str!("../../README.md")]
struct Readme;
