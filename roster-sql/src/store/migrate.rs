//! Making the tables, or adopting those that exist.

use std::time::SystemTime;

use roster_core::ledger::{Extent, Spans};
use roster_core::{Plan, Reader, StoreError};

use crate::{Catalogue, Fault, Flaw, SqlStore, tables};

impl SqlStore {
    /// Applies the pending migrations, and gives their versions. With none pending it only reads.
    pub async fn migrate(&self) -> Result<Vec<String>, StoreError> {
        let catalogue = self.find(Catalogue::query_with_versions(self.driver.dialect())).await?.rows;
        // A migration adopts a table whatever its columns, so they are checked first.
        let is_complete = catalogue.missing(&tables::all())?.is_empty();
        let is_applied = |version: &str| catalogue.versions.iter().any(|applied| applied == version);
        self.check_adoptable(&catalogue, self.driver.dialect().versions().any(is_applied))?;

        let mut applied = Vec::new();
        if !self.driver.dialect().versions().all(is_applied) {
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
            self.read(Catalogue::query(self.driver.dialect())).await?.check_complete()?;
        }
        if self.load(Extent::Rules).await?.spans.sources.is_empty() {
            self.rebuild().await?;
        }
        Ok(applied)
    }

    async fn rebuild(&self) -> Result<(), StoreError> {
        let mut session = self.take_turn().await?;
        let mut plan = Plan::default();
        plan.opened =
            roster_core::rebuild(self.load(Extent::All).await?, &self.log().await?, SystemTime::now().into());
        let (last, dialect) = (Spans::default(), self.driver.dialect());
        let steps = Vec::from_iter(tables::LEDGER.iter().map(|table| table.writes(&plan, &last, dialect)));
        let failure = |fault: Fault| fault.during("rebuild the past");
        session.write(Box::new(steps.into_iter().flatten())).await.map_err(failure)?;
        session.run("COMMIT").await.map_err(failure)?;
        self.end_turn(session).await;
        Ok(())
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
