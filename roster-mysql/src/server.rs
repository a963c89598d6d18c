//! Reaching the server, and its dialect.

use std::fmt;
use std::path::PathBuf;
use std::time::Duration;

use async_trait::async_trait;
use mysql_async::{ClientIdentity, OptsBuilder, SslOpts};
use roster_core::{BoxError, StoreError};
use roster_sql::server::Deadlines;
use roster_sql::{Catalogue, Dialect, Driver, Flaw, LOCK_WAIT, Session, Syntax, failed};

use crate::connection::Connection;
use crate::inspect;
use crate::values::innermost;

#[derive(Clone, PartialEq, Eq)]
pub(crate) struct Server {
    pub(crate) host: String,
    pub(crate) port: u16,
    pub(crate) socket: Option<String>,
    pub(crate) user: String,
    pub(crate) password: Option<String>,
    pub(crate) database: String,
    pub(crate) deadlines: Deadlines,
    pub(crate) tls: Tls,
}

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub(crate) struct Tls {
    /// If the URL does not say, TLS is on when there is a certificate to use.
    pub(crate) is_on: Option<bool>,
    pub(crate) check: CertificateCheck,
    pub(crate) ca_file: Option<PathBuf>,
    pub(crate) client_certificate: Option<PathBuf>,
    pub(crate) client_key: Option<PathBuf>,
    pub(crate) server_name: Option<String>,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) enum CertificateCheck {
    #[default]
    Always,
    IfThereIsACa,
    Never,
}

pub(crate) static DIALECT: Dialect = Dialect {
    name: "MySQL, MariaDB and TiDB",
    syntax: Syntax { quote: '`', numbers_values: false },
    // Each statement is a round trip.
    values_per_statement: 30_000,
    catalogue: inspect::CATALOGUE,
    insert_if_new: ("INSERT IGNORE", ""),
    on_conflict: |_| "ON DUPLICATE KEY UPDATE".into(),
    inserted: |column| format!("VALUES({column})"),
    migrations: roster_sql::migrations!(),
};

#[async_trait]
impl Driver for Server {
    fn dialect(&self) -> &'static Dialect {
        &DIALECT
    }

    async fn connect(&self) -> Result<Box<dyn Session>, StoreError> {
        let connecting = self.deadlines.connecting(async {
            Ok(mysql_async::Conn::new(self.options()?).await.map_err(|error| innermost(&error))?)
        });
        let connection = connecting.await.map_err(failed(format!("connect to {self}")))?;
        Ok(Box::new(Connection::new(connection, self.deadlines)))
    }

    fn flaws(&self, catalogue: &Catalogue) -> Vec<Flaw> {
        inspect::flaws(catalogue)
    }
}

impl Server {
    fn options(&self) -> Result<OptsBuilder, BoxError> {
        let seconds = LOCK_WAIT.as_secs();
        Ok(OptsBuilder::default()
            .ip_or_hostname(&self.host)
            .tcp_port(self.port)
            .socket(self.socket.as_ref())
            .user(Some(&self.user))
            .pass(self.password.as_ref())
            .db_name(Some(&self.database))
            .ssl_opts(self.tls.options()?)
            // Otherwise the driver moves to whatever Unix socket the server names, and leaves TLS behind.
            .prefer_socket(false)
            .tcp_keepalive(Some(Duration::from_secs(30)))
            // By default a frozen writer keeps its locks for hours, and a locked table is awaited for longer.
            // Without autocommit, a connection that is kept would go on seeing what it first read.
            .init(vec![format!(
                "SET NAMES utf8mb4; \
                 SET time_zone = '+00:00', wait_timeout = {seconds}, lock_wait_timeout = {seconds}, autocommit = 1; \
                 SET SESSION TRANSACTION ISOLATION LEVEL REPEATABLE READ"
            )])
            // Given these two, the driver does not spend a round trip on asking for them.
            .wait_timeout(usize::try_from(seconds).ok())
            .max_allowed_packet(Some(16 << 20))
            // A large statement is costly to keep, so the connection closes each itself.
            .stmt_cache_size(0))
    }
}

impl fmt::Display for Server {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match &self.socket {
            Some(socket) => write!(f, "database {} at {socket}", self.database),
            None => write!(f, "database {} at {}:{}", self.database, self.host, self.port),
        }
    }
}

/// Leaves out the password.
impl fmt::Debug for Server {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(self, f)
    }
}

impl Tls {
    fn options(&self) -> Result<Option<SslOpts>, BoxError> {
        if !self.is_on.unwrap_or(self.ca_file.is_some() || self.client_certificate.is_some()) {
            return Ok(None);
        }
        // The driver's own error would not say which file it missed.
        let read =
            |path: &PathBuf| std::fs::read(path).map_err(|error| format!("{}: {error}", path.display()));
        let ca = self.ca_file.as_ref().map(read).transpose()?;
        let trusts_anybody = match self.check {
            CertificateCheck::Always => false,
            CertificateCheck::IfThereIsACa => ca.is_none(),
            CertificateCheck::Never => true,
        };
        let identity = match &self.client_certificate {
            Some(certificate) => {
                let key = self.client_key.as_ref().unwrap_or(certificate);
                Some(ClientIdentity::new(read(certificate)?.into(), read(key)?.into()))
            }
            None => None,
        };
        Ok(Some(
            SslOpts::default()
                .with_disable_built_in_roots(ca.is_some())
                .with_root_certs(ca.into_iter().map(Into::into).collect())
                .with_client_identity(identity)
                .with_danger_accept_invalid_certs(trusts_anybody)
                .with_danger_tls_hostname_override(self.server_name.clone()),
        ))
    }
}
