//! Making the tables, or adopting those that exist.

use roster_core::StoreError;

use crate::{Catalogue, Driver, Flaw, SqlStore, tables};

impl<D: Driver> SqlStore<D> {
    /// Whether this account can see the tables of employees, groups and events.
    pub async fn exists(&self) -> Result<bool, StoreError> {
        Ok(self.read(Catalogue::query(D::DIALECT)).await?.missing(&tables::adoptable())?.is_empty())
    }

    /// Applies the pending migrations, and gives their versions. With none pending it only reads.
    pub async fn migrate(&self) -> Result<Vec<String>, StoreError> {
        let catalogue = self.read(Catalogue::query_with_versions(D::DIALECT)).await?;
        // A migration adopts a table whatever its columns, so they are checked first.
        let is_complete = catalogue.missing(&tables::all())?.is_empty();
        let is_applied = |version: &str| catalogue.versions.iter().any(|applied| applied == version);
        self.check_adoptable(&catalogue, D::DIALECT.versions().any(is_applied))?;

        let mut applied = Vec::new();
        if !D::DIALECT.versions().all(is_applied) {
            let (versions, session) =
                self.lease().await?.session.migrate().await.map_err(|fault| match fault {
                    _ if fault.is_denial() => StoreError::MigrationDenied(fault.into()),
                    _ => fault.during(format!("migrate {}", self.driver)),
                })?;
            self.keep(session);
            applied = versions;
        }
        if !is_complete {
            // The list is read afresh, since this sync or another may have migrated just now.
            self.read(Catalogue::query(D::DIALECT)).await?.check_complete()?;
        }
        Ok(applied)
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
