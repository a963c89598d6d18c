//! Reading the ledger.

use async_trait::async_trait;
use roster_core::ledger::{Extent, Ledger, Log, OPEN, Spans};
use roster_core::{Event, StoreError};

use super::read::Found;
use crate::cell::Stored;
use crate::query::Query;
use crate::tables::{ERRORS, EVENTS, HANDLES, HISTORY, LEDGER, SOURCES};
use crate::{Driver, SqlStore};

#[async_trait]
impl<D: Driver> Ledger for SqlStore<D> {
    async fn spans(&self, extent: Extent) -> Result<Spans, StoreError> {
        let is_wanted = |table: &str| match extent {
            Extent::Sources => table == SOURCES,
            Extent::Open => table != HANDLES,
            Extent::OpenHandles => table == HANDLES,
            Extent::All => true,
        };
        let clause = match extent {
            Extent::Open | Extent::OpenHandles => format!("WHERE ended_at >= '{}'", OPEN.naive_utc()),
            Extent::Sources | Extent::All => String::new(),
        };
        let wanted: Vec<_> = LEDGER.iter().filter(|table| is_wanted(table.name())).collect();
        let query = wanted.iter().fold(Query::new(), |query, table| table.read(query, &clause));
        let Found { rows: mut spans, missing, is_denied } = self.find(query).await?;
        if !missing.is_empty() {
            return Err(self.no_ledger(&missing, missing.len() == wanted.len(), is_denied));
        }
        LEDGER.iter().for_each(|table| table.sort(&mut spans));
        Ok(spans)
    }

    async fn log(&self) -> Result<Log, StoreError> {
        let query = Query::<Log>::new()
            .and(&HISTORY, "", [], |log, id, change| log.history.push((id, change)))
            .and(&EVENTS, "", [], |log, id, event| log.events.push((id, event)))
            .and(&ERRORS, "WHERE error IS NOT NULL", [], |log, id, error| log.errors.push((id, error)));
        let Found { rows: mut log, missing, is_denied } = self.find(query).await?;
        if is_denied && !missing.is_empty() {
            return Err(self.no_ledger(&missing, false, is_denied));
        }
        log.history.sort_unstable_by_key(|(id, _)| *id);
        log.events.sort_unstable_by_key(|(id, _)| *id);
        log.errors.sort_unstable_by_key(|(id, _)| *id);
        Ok(log)
    }

    async fn events_after(&self, id: i64, most: u16) -> Result<Vec<(i64, Event)>, StoreError> {
        let clause = format!("WHERE id > ? ORDER BY id LIMIT {most}");
        let add = |events: &mut Vec<_>, id, event| events.push((id, event));
        self.read(Query::new().and(&EVENTS, &clause, [id.to_cell()], add)).await
    }
}

impl<D: Driver> SqlStore<D> {
    /// MySQL denies a table that is not there just as it denies one that is.
    fn no_ledger(&self, missing: &[&str], lacks_all: bool, is_denied: bool) -> StoreError {
        let (place, tables) = (&self.driver, missing.join(", "));
        StoreError::NoLedger(if is_denied {
            format!(
                "this account may not read the timeline in {place}; an administrator has to GRANT SELECT on \
                 {tables}, after `roster migrate` if they are not there yet"
            )
        } else if lacks_all {
            format!(
                "{place} has no timeline yet; run `roster migrate`, which applies roster0004, and then sync"
            )
        } else {
            format!("{place} lacks {tables}; restore what was dropped, or finish `roster migrate`")
        })
    }
}
