//! Which database to use.

use std::fmt;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use anyhow::{Result, ensure};
use percent_encoding::{NON_ALPHANUMERIC, utf8_percent_encode};
use roster_core::costs::Books;
use roster_core::{Reader, Store, StoreError};
use roster_mysql::MysqlStore;
use roster_postgres::PostgresStore;
use roster_sql::SqlStore;
use roster_sqlite::SqliteStore;

use super::env;
use crate::failure::Usage;
use crate::output::overwriting;

const DEFAULT_FILE: &str = "roster.db";
const TIDB_PORT: u16 = 4000;

pub(crate) struct Database(SqlStore, Option<PathBuf>);

impl Database {
    /// The database that is configured, or else a file in the current directory.
    pub(crate) fn or_default(flag: Option<&str>) -> Result<Self> {
        Self::configured(flag)?.map_or_else(|| Self::in_file(DEFAULT_FILE), Ok)
    }

    /// In a scheduler's container, a default file would be written and thrown away without a sign.
    pub(crate) fn required(flag: Option<&str>) -> Result<Self> {
        let advice =
            "set ROSTER_DB_URL, or CI_DASHBOARD_DB_URL, or ROSTER_TIDB_HOST, _USER, _PASSWORD and _DB";
        Self::configured(flag)?.ok_or_else(|| Usage(format!("no database is configured; {advice}")).into())
    }

    fn configured(flag: Option<&str>) -> Result<Option<Self>> {
        let given = env::unless_given(flag.map(str::to_owned), "ROSTER_DB_URL")?;
        let url = match env::unless_given(given, "CI_DASHBOARD_DB_URL")? {
            Some(url) => Some(url),
            None => url_from_fields()?,
        };
        url.as_deref().map(Self::at).transpose()
    }

    fn at(url: &str) -> Result<Self> {
        let (scheme, rest) = url.split_once("://").unwrap_or_default();
        match scheme.split('+').next() {
            Some("sqlite") => {
                let path = rest.split_once('?').map_or(rest, |(path, _)| path);
                let names_a_file = !matches!(path.trim_start_matches('/'), "" | ":memory:");
                ensure!(
                    names_a_file,
                    Usage("the database URL names no file, as in sqlite://roster.db".into())
                );
                Self::in_file(path)
            }
            Some("mysql" | "mariadb") => {
                let mut store = MysqlStore::new(url)?;
                if let Some(ca_file) = field("SSL_CA")? {
                    store = store.with_ca_file(PathBuf::from(ca_file.trim()));
                }
                Ok(Self::of(&store))
            }
            Some("postgres" | "postgresql") => Ok(Self::of(&*PostgresStore::new(url)?)),
            _ => {
                Err(Usage("the database URL must be like sqlite://roster.db, mysql://user@host/db or postgres://user@host/db".into())
                    .into())
            }
        }
    }

    fn of(store: &SqlStore) -> Self {
        Self(store.clone(), None)
    }

    fn in_file(path: &str) -> Result<Self> {
        let database = Self(SqlStore::clone(&SqliteStore::new(path)), Some(path.into()));
        database.keep_out(None)?;
        Ok(database)
    }

    /// Refuses an `output`, or else a standard output, that is this database's file.
    pub(crate) fn keep_out(&self, output: Option<&Path>) -> Result<(), Usage> {
        self.1.iter().try_for_each(|file| overwriting::spare(file, "the database", output))
    }

    pub(crate) fn store(&self) -> &dyn Store {
        &self.0
    }

    pub(crate) fn books(&self) -> Arc<dyn Books> {
        Arc::new(self.0.clone())
    }

    /// For questions, to which a mistyped database must not give an empty answer.
    pub(crate) async fn existing(&self) -> Result<&dyn Reader> {
        ensure!(
            self.0.exists().await?,
            "there is no roster in {self}, or this account has no grant on its tables; run `roster sync`, or name another database with --db"
        );
        Ok(self.store())
    }

    pub(crate) async fn migrate(&self) -> Result<Vec<String>, StoreError> {
        self.0.migrate().await
    }

    pub(crate) fn migration_sql(&self) -> String {
        self.0.migration_sql()
    }
}

impl fmt::Display for Database {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.fmt(f)
    }
}

/// The separate fields as a URL, unless none at all is set.
fn url_from_fields() -> Result<Option<String>, Usage> {
    const NEEDED: [&str; 4] = ["HOST", "USER", "PASSWORD", "DB"];
    let (values, port) = (NEEDED.map(field).into_iter().collect::<Result<Vec<_>, _>>()?, port()?);
    if values.iter().all(Option::is_none) && port.is_none() && field("SSL_CA")?.is_none() {
        return Ok(None);
    }
    let [Some(host), Some(user), Some(password), Some(database)] = &values[..] else {
        let unset = NEEDED.iter().zip(&values).filter(|(_, value)| value.is_none());
        let names: Vec<_> = unset.map(|(name, _)| format!("ROSTER_TIDB_{name} (or TIDB_{name})")).collect();
        return Err(Usage(format!("the database is configured only in part; set {}", names.join(" and "))));
    };

    let [user, password, database] =
        [user.trim(), password, database.trim()].map(|text| utf8_percent_encode(text, NON_ALPHANUMERIC));
    let (host, port) = (host.trim(), port.unwrap_or(TIDB_PORT));
    let host = if host.parse::<std::net::Ipv6Addr>().is_ok() { format!("[{host}]") } else { host.to_owned() };
    Ok(Some(format!("mysql://{user}:{password}@{host}:{port}/{database}")))
}

/// Each field falls back on its own, since the secret that holds them may be shared with other programs.
fn field(name: &str) -> Result<Option<String>, Usage> {
    env::verbatim(&format!("ROSTER_TIDB_{name}"))?
        .map_or_else(|| env::verbatim(&format!("TIDB_{name}")), |own| Ok(Some(own)))
}

/// Unlike any other variable, an empty port is an error.
fn port() -> Result<Option<u16>, Usage> {
    let name = ["ROSTER_TIDB_PORT", "TIDB_PORT"].into_iter().find(|name| std::env::var_os(name).is_some());
    name.map(|name| {
        env::optional(name)?.ok_or_else(|| Usage(format!("{name} is empty; give a port, or unset it")))
    })
    .transpose()
}
