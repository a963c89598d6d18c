//! Reading.

use async_trait::async_trait;
use diesel::query_dsl::LoadQuery;
use diesel::{RunQueryDsl, SqliteConnection};
use diesel_async::SimpleAsyncConnection;
use roster_core::{
    Event, EventFilter, FieldChange, Person, PersonId, Reader, Roster, Run, RunFilter, StoreError,
};
use roster_sql::rows::{self, EmployeeRow, EventRow, GroupRow, HistoryRow, PersonRow, RunRow, Stored};
use roster_sql::{Catalogue, failed, queries, schema};

use crate::{Connection, SqliteStore};

#[async_trait]
impl Reader for SqliteStore {
    async fn roster(&self) -> Result<Roster, StoreError> {
        let mut view = self.view().await?;
        let employees = view.load::<EmployeeRow>(schema::roster_employees::table).await?;
        Ok(Roster::new(employees, view.load::<GroupRow>(schema::roster_groups::table).await?))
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

/// The database at one moment, if there is one. Its transaction ends with the connection.
struct View(Option<(Connection, Catalogue)>);

impl SqliteStore {
    /// Whether the file has the tables of employees, groups and events. Without them, reads are empty.
    pub async fn exists(&self) -> Result<bool, StoreError> {
        self.view().await?.0.map_or(Ok(false), |(_, catalogue)| catalogue.has_roster())
    }

    async fn view(&self) -> Result<View, StoreError> {
        if !self.path.try_exists().map_err(failed(format!("open {self}")))? {
            return Ok(View(None));
        }
        let mut connection = self.connect().await?;
        connection.batch_execute("BEGIN").await.map_err(failed("begin reading"))?;
        let catalogue = self.catalogue(&mut connection).await?;
        Ok(View(Some((connection, catalogue))))
    }

    pub(crate) async fn catalogue(&self, connection: &mut Connection) -> Result<Catalogue, StoreError> {
        let columns = "SELECT t.name AS table_name, c.name AS column_name
            FROM sqlite_master AS t, pragma_table_info(t.name) AS c
            WHERE t.type = 'table' AND t.name LIKE 'roster%'";
        let rows =
            connection.spawn_blocking(move |connection| diesel::sql_query(columns).load(connection)).await;
        rows.map(Catalogue).map_err(failed(format!("read {self}")))
    }
}

impl View {
    async fn load<R: Stored + Send + 'static>(
        &mut self,
        query: impl LoadQuery<'static, SqliteConnection, R> + Send + 'static,
    ) -> Result<Vec<R::Value>, StoreError> {
        match &mut self.0 {
            Some((connection, catalogue)) if catalogue.has(R::TABLE)? => {
                rows::values(connection.spawn_blocking(|connection| query.load(connection)).await)
            }
            _ => Ok(Vec::new()),
        }
    }
}
