//! The file, and SQLite's dialect.

use std::fmt;
use std::path::PathBuf;

use async_trait::async_trait;
use roster_core::StoreError;
use roster_sql::{Dialect, Driver, Session, failed};

use crate::connection::Connection;

const CATALOGUE: &str = "
    SELECT 'column' AS topic, t.name AS table_name, c.name AS name, NULL AS detail
    FROM sqlite_master AS t, pragma_table_info(t.name) AS c
    WHERE t.type = 'table' AND (t.name LIKE 'roster%' OR t.name LIKE '%diesel%')
    UNION ALL
    SELECT 'unique', t.name, k.name, (SELECT GROUP_CONCAT(name) FROM pragma_index_info(k.name))
    FROM sqlite_master AS t, pragma_index_list(t.name) AS k
    WHERE t.type = 'table' AND t.name LIKE 'roster%' AND k.`unique`";

#[derive(Clone)]
pub(crate) struct File(pub(crate) PathBuf);

pub(crate) static DIALECT: Dialect = Dialect {
    name: "SQLite",
    catalogue: CATALOGUE,
    cast: |expression, _| expression.to_owned(),
    insert_if_new: ("INSERT OR IGNORE", ""),
    upsert: ("ON CONFLICT (id) DO UPDATE SET", |column| format!("excluded.{column}")),
    // `secure_delete` would miss what was overwritten earlier. The checkpoint is for a file in WAL mode.
    scrub: Some("VACUUM; PRAGMA wal_checkpoint(TRUNCATE)"),
    migrations: roster_sql::scripts!(
        "roster0001_roster",
        "roster0002_people",
        "roster0003_handles",
        "roster0004_ledger"
    ),
};

#[async_trait]
impl Driver for File {
    fn dialect(&self) -> &'static Dialect {
        &DIALECT
    }

    async fn connect(&self) -> Result<Box<dyn Session>, StoreError> {
        Ok(Box::new(Connection::open(&self.0).await.map_err(failed(format!("open {self}")))?))
    }

    fn is_absent(&self) -> Result<bool, StoreError> {
        Ok(!self.0.try_exists().map_err(failed(format!("open {self}")))?)
    }
}

impl fmt::Display for File {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.display().fmt(f)
    }
}
