//! Making the tables, or adopting those that exist.

use diesel_migrations::{EmbeddedMigrations, MigrationHarness, embed_migrations};
use roster_core::{BoxError, StoreError};
use roster_sql::failed;

use crate::SqliteStore;

const MIGRATIONS: EmbeddedMigrations = embed_migrations!();

/// The same again, since diesel does not give their SQL back.
const SCRIPTS: [(&str, &str); 3] =
    roster_sql::scripts!("roster0001_roster", "roster0002_people", "roster0003_handles");

impl SqliteStore {
    /// Creates the file if need be, applies the pending migrations, and gives their versions.
    ///
    /// # Errors
    ///
    /// [`StoreError::WrongShape`] if a table exists that roster cannot use.
    pub async fn migrate(&self) -> Result<Vec<String>, StoreError> {
        let mut connection = self.connect().await?;
        self.catalogue(&mut connection).await?.check()?;
        let migrating = connection.spawn_blocking(|connection| {
            // The harness takes no lock of its own.
            Ok(connection.immediate_transaction(|connection| {
                let versions = connection.run_pending_migrations(MIGRATIONS)?;
                Ok::<_, BoxError>(versions.iter().map(ToString::to_string).collect())
            }))
        });
        let versions =
            migrating.await.map_err(BoxError::from).flatten().map_err(failed(format!("migrate {self}")))?;
        self.catalogue(&mut connection).await?.check_complete()?;
        Ok(versions)
    }

    /// The SQL that [`migrate`](Self::migrate) runs.
    pub fn migration_sql() -> String {
        roster_sql::migration_script("SQLite", "INSERT OR IGNORE", &SCRIPTS)
    }
}
