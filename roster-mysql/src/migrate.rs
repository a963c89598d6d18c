//! Making the tables, or adopting those that exist.

use diesel::QueryDsl;
use diesel::connection::SimpleConnection;
use diesel_async::async_connection_wrapper::AsyncConnectionWrapper;
use diesel_async::{AsyncMysqlConnection, RunQueryDsl};
use diesel_migrations::{EmbeddedMigrations, MigrationHarness, embed_migrations};
use roster_core::{BoxError, StoreError};
use roster_sql::schema::__diesel_schema_migrations as applied;
use roster_sql::{MIGRATIONS_TABLE, failed, version_of};

use crate::MysqlStore;
use crate::connection::END_TURN;
use crate::inspect;

const MIGRATIONS: EmbeddedMigrations = embed_migrations!();

/// The same again, since diesel does not give their SQL back.
const SCRIPTS: [(&str, &str); 3] =
    roster_sql::scripts!("roster0001_roster", "roster0002_people", "roster0003_handles");

impl MysqlStore {
    /// Applies the pending migrations, and gives their versions.
    ///
    /// With none pending it runs no DDL, so an account that may only read and write rows can call it.
    ///
    /// # Errors
    ///
    /// [`StoreError::WrongShape`] if a table exists that roster cannot use, and
    /// [`StoreError::MigrationDenied`] if this account needs [`migration_sql`](Self::migration_sql) run for it.
    pub async fn migrate(&self) -> Result<Vec<String>, StoreError> {
        if is_up_to_date(&mut self.server.connect().await?).await? {
            return Ok(Vec::new());
        }
        // The harness blocks and takes no lock of its own.
        let mut harness =
            AsyncConnectionWrapper::<AsyncMysqlConnection>::from(self.server.take_turn().await?);
        let migrating = tokio::task::spawn_blocking(move || {
            let versions = harness.run_pending_migrations(MIGRATIONS);
            let result = versions.map(|versions| versions.iter().map(ToString::to_string).collect());
            harness.batch_execute(END_TURN).ok();
            result
        });
        migrating.await.map_err(BoxError::from).flatten().map_err(|error| match error {
            // diesel passes on the server's words, and not its error number.
            _ if error.to_string().contains("denied") => StoreError::MigrationDenied(error),
            _ => failed("migrate the database")(error),
        })
    }

    /// The SQL that [`migrate`](Self::migrate) runs, for an administrator to run instead.
    pub fn migration_sql() -> String {
        roster_sql::migration_script("MySQL, MariaDB and TiDB", "INSERT IGNORE", &SCRIPTS)
    }
}

/// Asks without the harness, whose first act is a `CREATE TABLE`.
async fn is_up_to_date(connection: &mut AsyncMysqlConnection) -> Result<bool, StoreError> {
    let catalogue = inspect::catalogue(connection).await?;
    catalogue.check()?;
    inspect::check_guarantees(connection, &catalogue).await?;
    if !catalogue.has(MIGRATIONS_TABLE)? {
        return Ok(false);
    }
    let versions = applied::table.select(applied::version).load::<String>(connection).await;
    let versions = versions.map_err(failed("read the list of applied migrations"))?;
    let is_current =
        SCRIPTS.iter().all(|(name, _)| versions.iter().any(|version| version == version_of(name)));
    if is_current {
        // The list is read afresh, since another sync may have migrated just now.
        inspect::catalogue(connection).await?.check_complete()?;
    }
    Ok(is_current)
}
