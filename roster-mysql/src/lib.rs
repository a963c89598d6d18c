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
mod server;
mod url;
mod values;

use std::ops::Deref;
use std::path::PathBuf;

use roster_core::StoreError;
use roster_sql::SqlStore;

use crate::server::Server;

/// A roster in one MySQL database.
///
/// It keeps one connection between calls, and opens another if that has been lost. A call that is dropped
/// takes its lock and its transaction with it.
#[derive(Clone, Debug)]
pub struct MysqlStore {
    server: Server,
    store: SqlStore,
}

impl MysqlStore {
    /// A store at `url`, which may be in SQLAlchemy's form, such as `mysql+pymysql://…?ssl_ca=ca.pem`.
    ///
    /// Nothing is connected to yet.
    pub fn new(url: &str) -> Result<Self, StoreError> {
        Ok(Self::at(url::parse(url).map_err(roster_sql::server::unusable)?))
    }

    /// Requires TLS with a certificate from this CA, unless the URL names its own CA or turns TLS off.
    #[must_use]
    pub fn with_ca_file(self, path: impl Into<PathBuf>) -> Self {
        let mut server = self.server;
        server.tls.ca_file.get_or_insert(path.into());
        Self::at(server)
    }

    fn at(server: Server) -> Self {
        Self { store: SqlStore::new(server.clone()), server }
    }

    /// The SQL that [`migrate`](SqlStore::migrate) runs, for an administrator to run instead.
    pub fn migration_sql() -> String {
        server::DIALECT.migration_sql()
    }
}

/// This is what makes it a [`Store`](roster_core::Store).
impl Deref for MysqlStore {
    type Target = SqlStore;

    fn deref(&self) -> &SqlStore {
        &self.store
    }
}
