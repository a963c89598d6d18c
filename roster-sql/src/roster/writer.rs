//! Writing.

use async_trait::async_trait;
use diesel::{ExpressionMethods, QueryDsl};
use roster_core::{Plan, Run, Store, StoreError};

use super::writes;
use crate::records::{Numbered, Record};
use crate::schema::roster_sync_runs as runs;
use crate::{Fault, Purpose, SqlStore, failed};

#[async_trait]
impl Store for SqlStore {
    async fn migrate(&self) -> Result<Vec<String>, StoreError> {
        Self::migrate(self).await
    }

    async fn apply(&self, plan: &Plan, run: &Run) -> Result<(), StoreError> {
        let purpose = if plan.opened.forgotten.is_empty() { Purpose::Writing } else { Purpose::Erasing };
        let mut transaction = self.begin(purpose).await?;
        let dialect = transaction.dialect();
        writes::write(&mut transaction, plan, Some(run), &dialect).await?;
        match transaction.commit().await {
            Ok(()) => Ok(()),
            Err(Fault::Final(error)) => Err(error),
            Err(fault) => self.settle(run, fault).await,
        }
    }

    async fn record(&self, run: &Run) -> Result<(), StoreError> {
        self.execute_alone(Run::insert(&[run], self.dialect().syntax)).await
    }
}

impl SqlStore {
    /// Finds out whether a commit that failed did land, as it has if only the reply was lost.
    async fn settle(&self, run: &Run, fault: Fault) -> Result<(), StoreError> {
        let has_landed = async {
            if self.is_logged(run).await? {
                return Ok(true);
            }
            // The server may still be committing. It is done once it has let go of the lock.
            self.begin(Purpose::Writing).await?.commit().await.ok();
            self.is_logged(run).await
        };
        match has_landed.await {
            Ok(true) => Ok(()),
            Ok(false) => Err(self.write_failure(fault)),
            Err(_) => {
                Err(failed("learn whether the write landed; `roster status` will show it if it did")(fault))
            }
        }
    }

    async fn is_logged(&self, run: &Run) -> Result<bool, StoreError> {
        let query = runs::table.select(Numbered::<Run>::columns()).filter(runs::sequence_no.eq(run.sequence));
        Ok(self.unnumbered::<Run>(self.select(query)).await?.contains(run))
    }
}
