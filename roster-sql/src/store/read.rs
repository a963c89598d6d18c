//! Reading.
//!
//! Rows are ordered by time before id, since TiDB's `AUTO_INCREMENT` does not rise across its nodes.

use async_trait::async_trait;
use roster_core::ledger::{DAWN, Ledger, OPEN};
use roster_core::{
    Event, EventFilter, FieldChange, Person, PersonId, Reader, Roster, Run, RunFilter, StoreError,
};

use crate::cell::Stored;
use crate::query::Query;
use crate::tables::{EMPLOYEES, EVENTS, GROUPS, HISTORY, PEOPLE, RUNS};
use crate::{Catalogue, Cell, Driver, Fault, Session, SqlStore};

const LATEST_FIRST: &str = "ORDER BY started_at DESC, started_micros DESC, id DESC";

#[async_trait]
impl<D: Driver> Reader for SqlStore<D> {
    async fn roster(&self) -> Result<Roster, StoreError> {
        let query = Query::<(Vec<_>, Vec<_>)>::new()
            .and(&EMPLOYEES, "", [], |(employees, _), _, row| employees.push(row))
            .and(&GROUPS, "", [], |(_, groups), _, row| groups.push(row));
        self.read(query).await.map(|(employees, groups)| Roster::new(employees, groups))
    }

    async fn people(&self, source: Option<&str>) -> Result<Vec<Person>, StoreError> {
        self.read_or_warn(match source {
            Some(source) => Query::of(&PEOPLE, "WHERE source = ?", [Cell::Text(source.into())]),
            None => Query::of(&PEOPLE, "", []),
        })
        .await
    }

    async fn history(&self, source: &str, person: &PersonId) -> Result<Vec<FieldChange>, StoreError> {
        let clause = "WHERE source = ? AND source_person_id = ? ORDER BY changed_at, id";
        self.read_or_warn(Query::of(&HISTORY, clause, [Cell::Text(source.into()), person.to_cell()])).await
    }

    async fn events(&self, filter: EventFilter) -> Result<Vec<Event>, StoreError> {
        let (condition, values) = match filter {
            EventFilter::During(period) => {
                let ends = [period.start, period.end].map(|time| time.clamp(DAWN, OPEN).to_cell());
                ("event_at >= ? AND event_at < ?", ends.to_vec())
            }
            EventFilter::About(person) => ("employee_lark_id = ?", vec![person.to_cell()]),
        };
        self.read(Query::of(&EVENTS, &format!("WHERE {condition} ORDER BY event_at, id"), values)).await
    }

    async fn runs(&self, filter: RunFilter) -> Result<Vec<Run>, StoreError> {
        let clause = match filter {
            RunFilter::LastApplied => format!(
                "WHERE sequence_no IN (SELECT MAX(sequence_no) FROM `{}` GROUP BY source) {LATEST_FIRST}",
                RUNS.name
            ),
            RunFilter::FirstImport => format!("WHERE first_import <> 0 {LATEST_FIRST}"),
            RunFilter::Latest(most) => format!("{LATEST_FIRST} LIMIT {most}"),
        };
        self.read(Query::of(&RUNS, &clause, [])).await
    }

    fn ledger(&self) -> Option<&dyn Ledger> {
        Some(self)
    }
}

/// What a query found.
pub(super) struct Found<Out> {
    pub(super) rows: Out,
    /// The tables that are not there, or that this account cannot see.
    pub(super) missing: Vec<&'static str>,
    /// Whether the database said that a right is what this account lacks.
    pub(super) is_denied: bool,
}

impl<D: Driver> SqlStore<D> {
    /// A table that is not there reads as empty.
    pub(super) async fn read<Out: Default + Send + 'static>(
        &self,
        query: Query<Out>,
    ) -> Result<Out, StoreError> {
        Ok(self.find(query).await?.rows)
    }

    /// The first release answered an account that may not read these tables, so a denial cannot be an error.
    async fn read_or_warn<R: Send + 'static>(&self, query: Query<Vec<R>>) -> Result<Vec<R>, StoreError> {
        let Found { rows, missing, is_denied } = self.find(query).await?;
        for table in missing.iter().filter(|_| is_denied) {
            tracing::warn!("this account may not read {table}, so the answer leaves out what it holds");
        }
        Ok(rows)
    }

    pub(super) async fn find<Out: Default + Send + 'static>(
        &self,
        query: Query<Out>,
    ) -> Result<Found<Out>, StoreError> {
        if self.driver.is_absent()? {
            let missing = query.shapes().map(|shape| shape.table).collect();
            return Ok(Found { rows: Out::default(), missing, is_denied: false });
        }
        loop {
            let mut lease = self.lease().await?;
            match Self::find_on(&mut *lease.session, &query).await {
                Ok(found) => {
                    self.keep(lease.session);
                    return Ok(found);
                }
                Err(fault) if lease.may_be_stale(&fault) => {}
                Err(fault) => return Err(fault.during(format!("{} in {}", query.action(), self.driver))),
            }
        }
    }

    /// The tables are nearly always there, so they are listed only to explain a failure.
    async fn find_on<Out: Default + Send + 'static>(
        session: &mut dyn Session,
        query: &Query<Out>,
    ) -> Result<Found<Out>, Fault> {
        let refusal = match query.run(session, D::DIALECT, &[]).await {
            Err(refusal @ Fault::Database(_)) => refusal,
            result => return result.map(|rows| Found { rows, missing: Vec::new(), is_denied: false }),
        };
        let is_denied = refusal.is_denial();
        let catalogue =
            Catalogue::query(D::DIALECT).run(session, D::DIALECT, &[]).await.map_err(|_| refusal)?;
        let missing = catalogue.missing(query.shapes()).map_err(Fault::Final)?;
        // Even if none is missing, since a migration may have ended just now.
        Ok(Found { rows: query.run(session, D::DIALECT, &missing).await?, missing, is_denied })
    }
}
