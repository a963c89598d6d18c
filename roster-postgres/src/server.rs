//! Reaching the server, and its dialect.

use std::fmt;

use async_trait::async_trait;
use roster_core::StoreError;
use roster_sql::server::Deadlines;
use roster_sql::{Dialect, Driver, LOCK_WAIT, Session, Syntax, failed};
use tokio_postgres::Config;

use crate::connection::Connection;
use crate::tls::Tls;

/// Roster's own unique keys are on expressions, and are known by their names.
const CATALOGUE: &str = "
    WITH readable AS (
      SELECT oid, relname FROM pg_class
      WHERE relkind IN ('r', 'p') AND (relname LIKE 'roster%' OR relname LIKE '%diesel%')
        AND pg_table_is_visible(oid) AND has_table_privilege(oid, 'SELECT')
    )
    SELECT 'column' AS topic, relname AS table_name, attname AS name, NULL AS detail
    FROM readable JOIN pg_attribute ON attrelid = readable.oid AND attnum > 0 AND NOT attisdropped
    UNION ALL
    SELECT 'unique', readable.relname, own.relname,
      (SELECT STRING_AGG(attname, ',') FROM pg_attribute WHERE attrelid = indrelid AND attnum = ANY (indkey))
    FROM readable JOIN pg_index ON indrelid = readable.oid JOIN pg_class AS own ON own.oid = indexrelid
    WHERE indisunique AND own.relname NOT LIKE 'uk_roster%'";

#[derive(Clone)]
pub(crate) struct Server {
    pub(crate) config: Config,
    /// The database and where it is, without the password.
    pub(crate) place: String,
    pub(crate) deadlines: Deadlines,
    pub(crate) tls: Tls,
}

pub(crate) static DIALECT: Dialect = Dialect {
    name: "PostgreSQL",
    syntax: Syntax { quote: '"', numbers_values: true },
    values_per_statement: 2000,
    catalogue: CATALOGUE,
    insert_if_new: ("INSERT", " ON CONFLICT DO NOTHING"),
    on_conflict: |key| format!("ON CONFLICT ({key}) DO UPDATE SET"),
    inserted: |column| format!("excluded.{column}"),
    migrations: roster_sql::migrations!(),
};

#[async_trait]
impl Driver for Server {
    fn dialect(&self) -> &'static Dialect {
        &DIALECT
    }

    async fn connect(&self) -> Result<Box<dyn Session>, StoreError> {
        let connecting = self.deadlines.connecting(async {
            let (client, socket) = self.config.connect(self.tls.connector()?).await?;
            // A socket that fails shows as a failure of the next call.
            let socket = tokio::spawn(async { drop(socket.await) });
            // By default a frozen writer keeps its locks for ever, and a locked table is awaited as long.
            let limits = ["idle_session_timeout", "idle_in_transaction_session_timeout", "lock_timeout"];
            let settings = limits.map(|limit| format!("SET {limit} = {};", LOCK_WAIT.as_millis()));
            client.batch_execute(&(settings.concat() + "SET TIME ZONE 'UTC'")).await?;
            Ok(Connection::new(client, socket, self.deadlines))
        });
        let connection = connecting.await.map_err(failed(format!("connect to {self}")))?;
        Ok(Box::new(connection))
    }
}

impl fmt::Display for Server {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.place.fmt(f)
    }
}
