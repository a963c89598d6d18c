//! Roster's store for MySQL 8, MariaDB and TiDB. It has been run on the first two.
//!
//! ```no_run
//! # async fn example(source: &dyn roster_core::Source) -> Result<(), Box<dyn std::error::Error>> {
//! let store = roster_mysql::MysqlStore::new("mysql://roster:secret@db.example.com:4000/people")?
//!     .with_ca_file("/etc/ssl/db-ca.pem");
//! store.migrate().await?;
//! roster_core::sync(source, &store, &Default::default(), chrono::Utc::now).await?;
//! # Ok(())
//! # }
//! ```

mod connection;
mod inspect;
mod literal;
mod server;
mod url;

use std::path::PathBuf;

use roster_core::StoreError;
use roster_sql::{Driver, SqlStore};

use crate::server::Server;

/// A roster in one MySQL database.
///
/// It keeps one connection between calls, and opens another if that has been lost. A call that is dropped
/// takes its lock and its transaction with it.
#[derive(Clone)]
pub struct MysqlStore(SqlStore<Server>);

roster_sql::impl_store!(MysqlStore);

impl MysqlStore {
    /// A store at `url`, which may be in SQLAlchemy's form, such as `mysql+pymysql://…?ssl_ca=ca.pem`.
    ///
    /// Nothing is connected to yet.
    pub fn new(url: &str) -> Result<Self, StoreError> {
        Ok(Self(SqlStore::new(url::parse(url).map_err(roster_sql::server::unusable)?)))
    }

    /// Requires TLS with a certificate from this CA, unless the URL names its own CA or turns TLS off.
    #[must_use]
    pub fn with_ca_file(self, path: impl Into<PathBuf>) -> Self {
        let mut server = self.0.driver().clone();
        server.tls.ca_file.get_or_insert(path.into());
        Self(SqlStore::new(server))
    }

    /// Whether this account can see the tables of employees, groups and events. Without them, reads are empty.
    pub async fn exists(&self) -> Result<bool, StoreError> {
        self.0.exists().await
    }

    /// Applies the pending migrations, and gives their versions.
    ///
    /// With none pending it runs no DDL, so an account that may only read and write rows can call it.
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
