//! Reaching the server, and its dialect.

use std::fmt;

use async_trait::async_trait;
use diesel_async::{AsyncPgConnection, SimpleAsyncConnection};
use roster_core::StoreError;
use roster_sql::server::{Deadlines, Remote};
use roster_sql::{Dialect, Driver, Kind, LOCK_WAIT, Session, failed};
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
    catalogue: CATALOGUE,
    cast,
    insert_if_new: ("INSERT", " ON CONFLICT DO NOTHING"),
    upsert: ("ON CONFLICT (id) DO UPDATE SET", |column| format!("excluded.{column}")),
    scrub: None,
    migrations: roster_sql::scripts!(
        "roster0001_roster",
        "roster0002_people",
        "roster0003_handles",
        "roster0004_ledger"
    ),
};

#[async_trait]
impl Driver for Server {
    fn dialect(&self) -> &'static Dialect {
        &DIALECT
    }

    async fn connect(&self) -> Result<Box<dyn Session>, StoreError> {
        let connecting = self.deadlines.connecting(async {
            let (client, socket) = self.config.connect(self.tls.connector()?).await?;
            let mut connection = AsyncPgConnection::try_from_client_and_connection(client, socket).await?;
            // By default a frozen writer keeps its locks for ever, and a locked table is awaited as long.
            let limits = ["idle_session_timeout", "idle_in_transaction_session_timeout", "lock_timeout"];
            let settings = limits.map(|limit| format!("SET {limit} = {};", LOCK_WAIT.as_millis()));
            connection.batch_execute(&settings.concat()).await?;
            Ok(connection)
        });
        let connection = connecting.await.map_err(failed(format!("connect to {self}")))?;
        Ok(Box::new(Connection(Remote { connection, deadlines: self.deadlines })))
    }
}

fn cast(expression: &str, kind: Kind) -> String {
    let name = match kind {
        Kind::Integer => "BIGINT",
        Kind::Real => "DOUBLE PRECISION",
        Kind::Text => "TEXT",
        Kind::Time => "TIMESTAMP",
        Kind::Date => "DATE",
    };
    format!("CAST({expression} AS {name})")
}

impl fmt::Display for Server {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.place.fmt(f)
    }
}
