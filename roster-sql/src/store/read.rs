//! Reading.
//!
//! Rows are ordered by time before id, since TiDB's `AUTO_INCREMENT` does not rise across its nodes.

use async_trait::async_trait;
use roster_core::ledger::{Contents, DAWN, Extent, Log, OPEN};
use roster_core::{
    Event, EventFilter, FieldChange, Person, PersonId, Reader, Roster, Run, RunFilter, StoreError,
};

use crate::cell::Stored;
use crate::query::Query;
use crate::tables::{
    self, EMPLOYEES, ERRORS, EVENTS, GROUPS, HANDLES, HISTORY, LEDGER, PEOPLE, RUNS, SOURCES,
};
use crate::{Catalogue, Cell, Fault, Session, SqlStore};

const LATEST_FIRST: &str = "ORDER BY started_at DESC, started_micros DESC, id DESC";

#[async_trait]
impl Reader for SqlStore {
    async fn exists(&self) -> Result<bool, StoreError> {
        Ok(!self.driver.is_absent()?
            && self
                .read(Catalogue::query(self.driver.dialect()))
                .await?
                .missing(&tables::adoptable())?
                .is_empty())
    }

    async fn load(&self, extent: Extent) -> Result<Contents, StoreError> {
        let mut query = Query::<tables::Gathered>::new();
        if extent.has_rules() {
            let clause =
                "WHERE sequence_no IN (SELECT MAX(sequence_no) FROM `roster_sync_runs` GROUP BY source)";
            query = query.and(&RUNS, clause, [], |(all, ..), _, run| all.last_applied.push(run));
        }
        if extent.has_roster() {
            query = query.and(&EMPLOYEES, "", [], |(_, employees, _), _, row| employees.push(row)).and(
                &GROUPS,
                "",
                [],
                |(_, _, groups), _, row| groups.push(row),
            );
        }
        if extent.has_people() || extent == Extent::Timeline {
            let leaving = "WHERE status = 'terminated' AND source_person_id IN (SELECT lark_id FROM `roster_employees` WHERE is_active <> 0)";
            let clause = if extent.has_people() { "" } else { leaving };
            query = query.and(&PEOPLE, clause, [], |(all, ..), _, person| all.people.push(person));
        }
        let is_wanted = |table: &str| match extent {
            Extent::Roster => false,
            Extent::Rules | Extent::Sources => table == SOURCES,
            Extent::Since(_) => table != HANDLES,
            Extent::HandlesSince(_) => table == HANDLES,
            Extent::Timeline | Extent::All => true,
        };
        let clause = match extent {
            Extent::Since(time) | Extent::HandlesSince(time) => {
                format!("WHERE ended_at >= '{}'", time.naive_utc())
            }
            _ => String::new(),
        };
        let wanted = LEDGER.iter().filter(|table| is_wanted(table.name()));
        let query = wanted.fold(query, |query, table| table.read(query, &clause));
        let (mut contents, employees, groups) = self.read(query).await?;
        LEDGER.iter().for_each(|table| table.sort(&mut contents.spans));
        contents.last_applied.sort_by_key(|run| std::cmp::Reverse((run.started_at, run.sequence)));
        contents.roster = Roster::new(employees, groups);
        Ok(contents)
    }

    async fn people(&self, source: Option<&str>) -> Result<Vec<Person>, StoreError> {
        self.read(match source {
            Some(source) => Query::of(&PEOPLE, "WHERE source = ?", [Cell::Text(source.into())]),
            None => Query::of(&PEOPLE, "", []),
        })
        .await
    }

    async fn history(&self, source: &str, person: &PersonId) -> Result<Vec<FieldChange>, StoreError> {
        let clause = "WHERE source = ? AND source_person_id = ? ORDER BY changed_at, id";
        self.read(Query::of(&HISTORY, clause, [Cell::Text(source.into()), person.to_cell()])).await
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

    async fn log(&self) -> Result<Log, StoreError> {
        let query = Query::<Log>::new()
            .and(&HISTORY, "", [], |log, id, change| log.history.push((id, change)))
            .and(&EVENTS, "", [], |log, id, event| log.events.push((id, event)))
            .and(&ERRORS, "WHERE error IS NOT NULL", [], |log, id, error| log.errors.push((id, error)));
        let mut log = self.read(query).await?;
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

/// What a query found.
pub(super) struct Found<Out> {
    pub(super) rows: Out,
    /// The tables that are not there, or that this account cannot see.
    pub(super) missing: Vec<&'static str>,
    /// Whether the database said that a right is what this account lacks.
    pub(super) is_denied: bool,
}

impl SqlStore {
    pub(super) async fn read<Out: Default + Send + 'static>(
        &self,
        query: Query<Out>,
    ) -> Result<Out, StoreError> {
        let Found { rows, missing, is_denied } = self.find(query).await?;
        let tables = missing.join(", ");
        match (missing.is_empty(), is_denied) {
            (true, _) => Ok(rows),
            (false, true) => Err(StoreError::MissingGrant(format!(
                "this account may not read {self}; an administrator has to GRANT SELECT on {tables}"
            ))),
            (false, false) => {
                Err(StoreError::MissingTable(format!("{self} lacks {tables}; run `roster migrate`")))
            }
        }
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
            match self.find_on(&mut *lease.session, &query).await {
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
        &self,
        session: &mut dyn Session,
        query: &Query<Out>,
    ) -> Result<Found<Out>, Fault> {
        let refusal = match query.run(session, self.driver.dialect(), &[]).await {
            Err(refusal @ Fault::Database(_)) => refusal,
            result => return result.map(|rows| Found { rows, missing: Vec::new(), is_denied: false }),
        };
        let is_denied = refusal.is_denial();
        let catalogue = Catalogue::query(self.driver.dialect())
            .run(session, self.driver.dialect(), &[])
            .await
            .map_err(|_| refusal)?;
        let missing = catalogue.missing(query.shapes()).map_err(Fault::Final)?;
        // Even if none is missing, since a migration may have ended just now.
        Ok(Found { rows: query.run(session, self.driver.dialect(), &missing).await?, missing, is_denied })
    }
}
