//! Roster's store for PostgreSQL 14 and later. It needs no libpq.
//!
//! ```no_run
//! # async fn example(source: &dyn roster_core::Source) -> Result<(), Box<dyn std::error::Error>> {
//! let url = "postgres://roster:secret@db.example.com/people?sslmode=verify-full";
//! let store = roster_postgres::PostgresStore::new(url)?;
//! store.migrate().await?;
//! roster_core::sync(source, &store, &Default::default(), chrono::Utc::now).await?;
//! # Ok(())
//! # }
//! ```

mod connection;
mod server;
mod tls;
mod url;

use roster_core::StoreError;
use roster_sql::{Driver, SqlStore};

use crate::server::Server;

/// A roster in one PostgreSQL database, in the first schema of the account's `search_path`.
///
/// It keeps one connection between calls, and opens another if that has been lost. A call that is dropped
/// takes its lock and its transaction with it.
#[derive(Clone)]
pub struct PostgresStore(SqlStore<Server>);

roster_sql::impl_store!(PostgresStore);

impl PostgresStore {
    /// A store at a `postgres://` or `postgresql://` URL, whose `sslmode` means what it does to libpq.
    ///
    /// Nothing is connected to yet.
    pub fn new(url: &str) -> Result<Self, StoreError> {
        Ok(Self(SqlStore::new(url::parse(url).map_err(roster_sql::server::unusable)?)))
    }

    /// Whether this account can see the tables of employees, groups and events. Without them, reads are empty.
    pub async fn exists(&self) -> Result<bool, StoreError> {
        self.0.exists().await
    }

    /// Applies the pending migrations, and gives their versions. With none pending it only reads.
    ///
    /// # Errors
    ///
    /// [`StoreError::WrongShape`] if a table exists that roster cannot use, and
    /// [`StoreError::MigrationDenied`] if this account needs [`migration_sql`](Self::migration_sql) run for it.
    pub async fn migrate(&self) -> Result<Vec<String>, StoreError> {
        self.0.migrate().await
    }

    /// The SQL that [`migrate`](Self::migrate) runs, for an administrator to run instead.
    pub fn migration_sql() -> String {
        Server::DIALECT.migration_sql()
    }
}
