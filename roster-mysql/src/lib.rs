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
mod migrate;
mod read;
mod url;
mod write;

use std::fmt;
use std::path::PathBuf;

use roster_core::StoreError;

use crate::connection::Server;

/// A roster in one MySQL database.
///
/// It connects afresh for each call, so no connection sits idle through a long fetch, and a call that is
/// dropped takes its lock and its transaction with it.
#[derive(Clone)]
pub struct MysqlStore {
    server: Server,
}

impl MysqlStore {
    /// A store at `url`, which may be in SQLAlchemy's form, such as `mysql+pymysql://…?ssl_ca=ca.pem`.
    ///
    /// Nothing is connected to yet.
    pub fn new(url: &str) -> Result<Self, StoreError> {
        let server = url::parse(url)
            .map_err(|fault| StoreError::Settings(format!("the database URL {fault}").into()))?;
        Ok(Self { server })
    }

    /// Requires TLS with a certificate from this CA, unless the URL names its own CA or turns TLS off.
    #[must_use]
    pub fn with_ca_file(mut self, path: impl Into<PathBuf>) -> Self {
        self.server.tls.ca_file.get_or_insert(path.into());
        self
    }
}

/// Shows where the database is, and not the password.
impl fmt::Display for MysqlStore {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.server.fmt(f)
    }
}

impl fmt::Debug for MysqlStore {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_tuple("MysqlStore").field(&format_args!("{self}")).finish()
    }
}
