//! Making the tables, adopting those that exist, and giving older rows their past.

use std::time::SystemTime;

use diesel::dsl::{exists, sql};
use diesel::{ExpressionMethods, QueryDsl, select};
use roster_core::ledger::Extent;
use roster_core::{Plan, StoreError};

use super::{load, writes};
use crate::dialect::MIGRATIONS;
use crate::schema::{migrations, roster_employee_spans, roster_employees, roster_sources};
use crate::store::Read;
use crate::{Catalogue, Dialect, Fault, Flaw, Purpose, SqlStore};

/// How far a database has come.
#[derive(Default)]
struct Progress {
    /// The migrations that have been applied, by any application.
    versions: Vec<String>,
    lacks_past: bool,
}

impl Progress {
    fn pending(&self, dialect: &Dialect) -> Vec<&'static str> {
        dialect.versions().filter(|own| !self.versions.iter().any(|applied| applied == own)).collect()
    }
}

impl SqlStore {
    /// The same as [`Store::migrate`](roster_core::Store::migrate), without the need to import that trait.
    pub async fn migrate(&self) -> Result<Vec<String>, StoreError> {
        let mut catalogue = self.catalogue().await?;
        // A migration adopts a table whatever its columns, so they are checked first.
        catalogue.check_columns()?;
        let mut progress = self.progress(&catalogue).await?;
        let pending = progress.pending(self.dialect()).len();
        self.check_adoptable(&catalogue, pending < self.dialect().migrations.len())?;

        let applied = if pending > 0 { self.apply_migrations().await? } else { Vec::new() };
        if catalogue.check_complete().is_err() {
            // The list is read afresh, since this sync or another may have migrated just now.
            catalogue = self.catalogue().await?;
            catalogue.check_complete()?;
            progress = self.progress(&catalogue).await?;
        }
        if progress.lacks_past {
            self.rebuild().await?;
        }
        Ok(applied)
    }

    /// The SQL that [`migrate`](Self::migrate) runs, for an administrator to run instead.
    pub fn migration_sql(&self) -> String {
        self.dialect().migration_sql()
    }

    async fn progress(&self, catalogue: &Catalogue) -> Result<Progress, StoreError> {
        if !catalogue.has(MIGRATIONS) {
            return Ok(Progress::default());
        }
        let mut read = self.versions();
        if catalogue.check_complete().is_ok() {
            let probes = select((
                exists(roster_employees::table.select(roster_employees::id)),
                exists(roster_employee_spans::table.select(roster_employee_spans::id)),
                exists(roster_employees::table.filter(roster_employees::last_seen_at.is_not_null())),
                exists(roster_sources::table.filter(roster_sources::is_driving.ne(sql("0")))),
            ));
            read.rows(probes, |progress, (rows, spans, synced, driver): (bool, bool, bool, bool)| {
                progress.lacks_past = (rows && !spans) || (synced && !driver);
            });
        }
        self.read(&read).await
    }

    fn versions(&self) -> Read<Progress> {
        let mut read = self.reading::<Progress>();
        read.rows(migrations::table.select(migrations::version), |all, version| all.versions.push(version));
        read
    }

    async fn apply_migrations(&self) -> Result<Vec<String>, StoreError> {
        let failure = |fault| match fault {
            Fault::Denied(words) => StoreError::MigrationDenied(words),
            _ => fault.during(format!("migrate {self}")),
        };
        let mut transaction = self.begin(Purpose::Writing).await?;
        transaction.run(&Dialect::table_of_migrations()).await.map_err(failure)?;
        // Another process may have migrated while this one waited for its turn.
        let pending = transaction.read(&self.versions()).await?.pending(self.dialect());
        if !pending.is_empty() {
            transaction.run(&self.dialect().script(&pending)).await.map_err(failure)?;
        }
        transaction.commit().await.map_err(failure)?;
        Ok(pending.into_iter().map(String::from).collect())
    }

    /// This is apart from the SQL, so it is also done after an administrator has run that, or after a kill.
    async fn rebuild(&self) -> Result<(), StoreError> {
        let (dialect, mut plan) = (self.dialect(), Plan::default());
        let mut transaction = self.begin(Purpose::Writing).await?;
        let contents = transaction.read(&load::contents(Extent::All, dialect.syntax)).await?.sorted();
        let log = transaction.read(&load::log(dialect.syntax)).await?;
        plan.opened = roster_core::rebuild(contents, &log, SystemTime::now().into());
        writes::write(&mut transaction, &plan, None, dialect).await?;
        transaction.commit().await.map_err(|fault| self.write_failure(fault))
    }

    fn check_adoptable(&self, catalogue: &Catalogue, is_adopted: bool) -> Result<(), StoreError> {
        for flaw in self.driver.flaws(catalogue).into_iter().chain(catalogue.extra_keys()) {
            let Flaw { table, problem, is_bearable } = flaw;
            let error = StoreError::WrongShape { table, problem };
            if !(is_bearable && is_adopted) {
                return Err(error);
            }
            tracing::warn!("{error}");
        }
        Ok(())
    }
}
