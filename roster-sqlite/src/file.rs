//! The file, and SQLite's dialect.

use std::fmt;
use std::path::PathBuf;

use async_trait::async_trait;
use roster_core::StoreError;
use roster_sql::{Dialect, Driver, Session, Syntax, failed};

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
    syntax: Syntax { quote: '`', numbers_values: false },
    values_per_statement: 2000,
    catalogue: CATALOGUE,
    insert_if_new: ("INSERT OR IGNORE", ""),
    on_conflict: |key| format!("ON CONFLICT ({key}) DO UPDATE SET"),
    inserted: |column| format!("excluded.{column}"),
    migrations: roster_sql::migrations!(),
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
