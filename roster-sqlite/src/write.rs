//! Writing.

use async_trait::async_trait;
use diesel::result::Error;
use diesel::{QueryResult, RunQueryDsl, SqliteConnection, insert_into, update};
use roster_core::{Plan, Run, Store, StoreError};
use roster_sql::schema::{
    roster_employee_change_events as events, roster_employees as employees, roster_groups as groups,
    roster_people as people, roster_person_history as history, roster_sync_runs as runs,
};
use roster_sql::{Write, failed, queries, write_failed};

use crate::SqliteStore;

#[async_trait]
impl Store for SqliteStore {
    async fn apply(&self, plan: &Plan, run: &Run) -> Result<(), StoreError> {
        let mut connection = self.connect().await?;
        // An immediate transaction is SQLite's lock.
        let transaction = connection.immediate_transaction(async |connection| {
            for write in roster_sql::writes(plan, run) {
                connection.spawn_blocking(|connection| execute(write, connection)).await?;
            }
            Ok(())
        });
        transaction.await.map_err(|error| match error {
            Error::DatabaseError(_, cause) if cause.message() == "database is locked" => StoreError::Busy,
            _ => write_failed(error),
        })
    }

    async fn record(&self, run: &Run) -> Result<(), StoreError> {
        let write = Write::LogRun(run.into());
        let logging = self.connect().await?.spawn_blocking(|connection| execute(write, connection));
        logging.await.map(drop).map_err(failed("log the run"))
    }
}

/// With no network in between, a statement for each changed row costs no more than a batch.
fn execute(write: Write, connection: &mut SqliteConnection) -> QueryResult<usize> {
    match write {
        Write::LogRun(row) => insert_into(runs::table).values(row).execute(connection),
        Write::AddEmployees(rows) => insert_into(employees::table).values(rows).execute(connection),
        Write::AddGroups(rows) => insert_into(groups::table).values(rows).execute(connection),
        Write::AddPeople(rows) => insert_into(people::table).values(rows).execute(connection),
        Write::AppendHistory(rows) => insert_into(history::table).values(rows).execute(connection),
        Write::AppendEvents(rows) => insert_into(events::table).values(rows).execute(connection),
        Write::ReleaseEmails(ids) => queries::release_emails(ids).execute(connection),
        Write::ReleaseLogins(ids) => queries::release_logins(ids).execute(connection),
        Write::ConfirmEmployees(ids, now) => queries::confirm_employees(ids, now).execute(connection),
        Write::ConfirmGroups(ids, now) => queries::confirm_groups(ids, now).execute(connection),
        Write::RewriteEmployees(rows) => {
            rows.iter().map(|row| update(row).set(row).execute(connection)).sum()
        }
        Write::RewriteGroups(rows) => rows.iter().map(|row| update(row).set(row).execute(connection)).sum(),
        Write::RewritePeople(rows) => rows.iter().map(|row| update(row).set(row).execute(connection)).sum(),
    }
}
