//! Writing.

use async_trait::async_trait;
use roster_core::ledger::Spans;
use roster_core::{Plan, Run, Store, StoreError};

use crate::cell::Stored;
use crate::query::Query;
use crate::tables::{self, RUNS};
use crate::{Fault, Session, SqlStore, failed, writes};

const WRITING: &str = "write the roster";

#[async_trait]
impl Store for SqlStore {
    async fn migrate(&self) -> Result<Vec<String>, StoreError> {
        Self::migrate(self).await
    }

    async fn apply(&self, plan: &Plan, run: &Run) -> Result<(), StoreError> {
        let mut session = self.take_turn().await?;
        if let Err(fault) = self.write(&mut *session, plan, run).await {
            give_up(session, &fault).await;
            return Err(fault.during(WRITING));
        }
        if let Err(fault) = session.run("COMMIT").await {
            give_up(session, &fault).await;
            return self.settle(run, fault).await;
        }
        if let Some(scrub) = self.driver.dialect().scrub.filter(|_| !plan.opened.forgotten.is_empty()) {
            let action = format!(
                "clear the old values out of {}, although the change is made; run {scrub}",
                self.driver
            );
            let scrubbing = async { session.end_turn().await.and(session.run(scrub).await) };
            return scrubbing.await.map_err(failed(action));
        }
        self.end_turn(session).await;
        Ok(())
    }

    async fn record(&self, run: &Run) -> Result<(), StoreError> {
        let failure = |fault: Fault| fault.during("log the run");
        let mut session = loop {
            let mut lease = self.lease().await?;
            match lease.session.write(writes::of_run(run)).await {
                Err(fault) if lease.may_be_stale(&fault) => {}
                result => break result.map(|()| lease.session).map_err(failure)?,
            }
        };
        session.run("COMMIT").await.map_err(failure)?;
        self.keep(session);
        Ok(())
    }
}

impl SqlStore {
    async fn write(&self, session: &mut dyn Session, plan: &Plan, run: &Run) -> Result<(), Fault> {
        // TiDB's `AUTO_INCREMENT` does not rise across its nodes, and the order of spans matters.
        let mut last = Spans::default();
        if !plan.opened.is_empty() {
            let highest = tables::spans(|table| format!("WHERE id = (SELECT MAX(id) FROM `{table}`)"));
            last = highest.run(session, self.driver.dialect(), &[]).await?.0.spans;
        }
        session.write(writes::of_plan(plan, run, &last, self.driver.dialect())).await
    }

    pub(super) async fn take_turn(&self) -> Result<Box<dyn Session>, StoreError> {
        loop {
            let mut lease = self.lease().await?;
            match lease.session.take_turn().await {
                Err(fault) if lease.may_be_stale(&fault) => {}
                result => {
                    return result.map(|()| lease.session).map_err(|fault| fault.during("lock the roster"));
                }
            }
        }
    }

    /// This fails only if the connection is gone, and then so is the lock.
    pub(super) async fn end_turn(&self, mut session: Box<dyn Session>) {
        if session.end_turn().await.is_ok() {
            self.keep(session);
        }
    }

    /// Finds out whether a `COMMIT` that failed did land, as it has if only the reply was lost.
    async fn settle(&self, run: &Run, fault: Fault) -> Result<(), StoreError> {
        if let Fault::Final(error) = fault {
            return Err(error);
        }
        let has_landed = async {
            if self.is_logged(run).await? {
                return Ok(true);
            }
            // The server may still be committing. It is done once it has let go of the lock.
            self.end_turn(self.take_turn().await?).await;
            self.is_logged(run).await
        };
        match has_landed.await {
            Ok(true) => Ok(()),
            Ok(false) => Err(fault.during(WRITING)),
            Err(_) => {
                Err(failed("learn whether the write landed; `roster status` will show it if it did")(fault))
            }
        }
    }

    async fn is_logged(&self, run: &Run) -> Result<bool, StoreError> {
        let logged = self.read(Query::of(&RUNS, "WHERE sequence_no = ?", [run.sequence.to_cell()])).await?;
        Ok(logged.contains(run))
    }
}

/// Ends a failed turn now, rather than when the runtime gets round to closing its connection.
async fn give_up(mut session: Box<dyn Session>, fault: &Fault) {
    if !matches!(fault, Fault::Silent { .. }) && session.run("ROLLBACK").await.is_ok() {
        session.end_turn().await.ok();
    }
}
