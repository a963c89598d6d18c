//! Reaching the server, and taking turns on it.

use std::fmt;
use std::path::PathBuf;
use std::time::Duration;

use diesel::dsl::sql;
use diesel::sql_types::{BigInt, Nullable};
use diesel_async::{AsyncMysqlConnection, RunQueryDsl};
use mysql_async::{ClientIdentity, OptsBuilder, SslOpts};
use roster_core::{BoxError, StoreError};
use roster_sql::{LOCK_WAIT_SECONDS, failed};

/// Ends a turn now, rather than when the runtime gets round to closing its connection. It fails only if
/// the connection is gone, and then so is the lock.
pub(crate) const END_TURN: &str = "DO RELEASE_ALL_LOCKS()";

/// Has no `Debug`, since it holds the password.
#[derive(Clone, PartialEq, Eq)]
pub(crate) struct Server {
    pub(crate) host: String,
    pub(crate) port: u16,
    pub(crate) socket: Option<String>,
    pub(crate) user: String,
    pub(crate) password: Option<String>,
    pub(crate) database: String,
    pub(crate) connect_timeout: Duration,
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

impl Server {
    pub(crate) async fn connect(&self) -> Result<AsyncMysqlConnection, StoreError> {
        let connecting = async {
            let connection = mysql_async::Conn::new(self.options()?).await.map_err(innermost)?;
            Ok::<_, BoxError>(AsyncMysqlConnection::try_from(connection).await?)
        };
        let no_answer =
            |_| Err(format!("no answer within {} seconds", self.connect_timeout.as_secs()).into());
        let connection =
            tokio::time::timeout(self.connect_timeout, connecting).await.unwrap_or_else(no_answer);
        connection.map_err(failed(format!("connect to {self}")))
    }

    /// Connects, and waits until no other roster is writing. The turn ends with the connection at the latest.
    pub(crate) async fn take_turn(&self) -> Result<AsyncMysqlConnection, StoreError> {
        let mut connection = self.connect().await?;
        // Lock names are server-wide, and have at most 64 characters.
        let lock = format!("GET_LOCK(CONCAT('roster:', SHA2(DATABASE(), 224)), {LOCK_WAIT_SECONDS})");
        let locking =
            diesel::select(sql::<Nullable<BigInt>>(&lock)).get_result::<Option<i64>>(&mut connection);
        match locking.await.map_err(failed("lock the roster"))? {
            Some(1) => Ok(connection),
            _ => Err(StoreError::Busy),
        }
    }

    fn options(&self) -> Result<OptsBuilder, BoxError> {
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
            .init(vec![format!(
                "SET wait_timeout = {LOCK_WAIT_SECONDS}, lock_wait_timeout = {LOCK_WAIT_SECONDS}"
            )])
            // diesel keeps its own cache of statements.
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

/// Each of the driver's errors quotes its cause in full, so a printed chain would say everything thrice.
fn innermost(error: mysql_async::Error) -> BoxError {
    let chain = std::iter::successors(Some(&error as &dyn std::error::Error), |error| error.source());
    chain.last().unwrap_or(&error).to_string().into()
}
