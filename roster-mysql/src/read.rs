//! Reading.

use async_trait::async_trait;
use diesel_async::methods::LoadQuery;
use diesel_async::{AsyncMysqlConnection, RunQueryDsl, SimpleAsyncConnection};
use roster_core::{
    Event, EventFilter, FieldChange, Person, PersonId, Reader, Roster, Run, RunFilter, StoreError,
};
use roster_sql::rows::{self, EmployeeRow, EventRow, GroupRow, HistoryRow, PersonRow, RunRow, Stored};
use roster_sql::{Catalogue, failed, queries, schema};

use crate::{MysqlStore, inspect};

#[async_trait]
impl Reader for MysqlStore {
    async fn roster(&self) -> Result<Roster, StoreError> {
        let mut view = self.view().await?;
        // A server that defaults to READ COMMITTED could show the two tables from either side of a sync.
        view.run("SET SESSION TRANSACTION ISOLATION LEVEL REPEATABLE READ").await?;
        view.run("BEGIN").await?;
        let employees = view.load::<EmployeeRow>(schema::roster_employees::table).await;
        let groups = view.load::<GroupRow>(schema::roster_groups::table).await;
        // A dropped connection closes only when the runtime next gets to it, and would block DDL until then.
        let ended = view.run("COMMIT").await;
        let roster = Roster::new(employees?, groups?);
        ended.map(|()| roster)
    }

    async fn people(&self, source: Option<&str>) -> Result<Vec<Person>, StoreError> {
        let mut view = self.view().await?;
        match source {
            Some(source) => view.load::<PersonRow>(queries::people_of(source)).await,
            None => view.load::<PersonRow>(schema::roster_people::table).await,
        }
    }

    async fn history(&self, source: &str, person: &PersonId) -> Result<Vec<FieldChange>, StoreError> {
        self.view().await?.load::<HistoryRow>(queries::history_of(source, person)).await
    }

    async fn events(&self, filter: EventFilter) -> Result<Vec<Event>, StoreError> {
        let mut view = self.view().await?;
        match filter {
            EventFilter::During(period) => view.load::<EventRow>(queries::events_during(period)).await,
            EventFilter::About(person) => view.load::<EventRow>(queries::events_about(&person)).await,
        }
    }

    async fn runs(&self, filter: RunFilter) -> Result<Vec<Run>, StoreError> {
        let mut view = self.view().await?;
        match filter {
            RunFilter::LastApplied => view.load::<RunRow>(queries::last_applied_runs()).await,
            RunFilter::FirstImport => view.load::<RunRow>(queries::first_import()).await,
            RunFilter::Latest(most) => view.load::<RunRow>(queries::latest_runs(most)).await,
        }
    }
}

/// A connection, and the tables that it can see.
struct View {
    connection: AsyncMysqlConnection,
    catalogue: Catalogue,
}

impl MysqlStore {
    /// Whether this account can see the tables of employees, groups and events. Without them, reads are empty.
    pub async fn exists(&self) -> Result<bool, StoreError> {
        self.view().await?.catalogue.has_roster()
    }

    async fn view(&self) -> Result<View, StoreError> {
        let mut connection = self.server.connect().await?;
        let catalogue = inspect::catalogue(&mut connection).await?;
        Ok(View { connection, catalogue })
    }
}

impl View {
    async fn run(&mut self, statement: &str) -> Result<(), StoreError> {
        self.connection.batch_execute(statement).await.map_err(failed("read the roster"))
    }

    async fn load<R: Stored + Send>(
        &mut self,
        query: impl LoadQuery<'static, AsyncMysqlConnection, R> + RunQueryDsl<AsyncMysqlConnection> + 'static,
    ) -> Result<Vec<R::Value>, StoreError> {
        if !self.catalogue.has(R::TABLE)? {
            return Ok(Vec::new());
        }
        rows::values(query.load(&mut self.connection).await)
    }
}
