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
mod values;

use std::ops::Deref;

use roster_core::StoreError;
use roster_sql::SqlStore;

/// A roster in one PostgreSQL database, in the first schema of the account's `search_path`.
///
/// It keeps one connection between calls, and opens another if that has been lost. A call that is dropped
/// takes its lock and its transaction with it.
#[derive(Clone, Debug)]
pub struct PostgresStore(SqlStore);

impl PostgresStore {
    /// A store at a `postgres://` or `postgresql://` URL, whose `sslmode` means what it does to libpq.
    ///
    /// Nothing is connected to yet.
    pub fn new(url: &str) -> Result<Self, StoreError> {
        Ok(Self(SqlStore::new(url::parse(url).map_err(roster_sql::server::unusable)?)))
    }

    /// The SQL that [`migrate`](SqlStore::migrate) runs, for an administrator to run instead.
    pub fn migration_sql() -> String {
        server::DIALECT.migration_sql()
    }
}

/// This is what makes it a [`Store`](roster_core::Store).
impl Deref for PostgresStore {
    type Target = SqlStore;

    fn deref(&self) -> &SqlStore {
        &self.0
    }
}
