//! Writing.

use async_trait::async_trait;
use diesel::dsl::DuplicatedKeys;
use diesel::upsert::excluded;
use diesel::{ExpressionMethods, QueryResult, insert_into};
use diesel_async::{AsyncConnection, AsyncMysqlConnection, RunQueryDsl, SimpleAsyncConnection};
use roster_core::{Plan, Run, Store, StoreError};
use roster_sql::schema::{
    roster_employee_change_events as events, roster_employees as employees, roster_groups as groups,
    roster_people as people, roster_person_history as history, roster_sync_runs as runs,
};
use roster_sql::{ROWS_PER_STATEMENT, Write, failed, queries, write_failed};

use crate::MysqlStore;
use crate::connection::END_TURN;

#[async_trait]
impl Store for MysqlStore {
    async fn apply(&self, plan: &Plan, run: &Run) -> Result<(), StoreError> {
        let mut connection = self.server.take_turn().await?;
        let transaction = connection.transaction(async |connection| {
            for write in roster_sql::writes(plan, run) {
                execute(write, connection).await?;
            }
            Ok(())
        });
        let result = transaction.await;
        connection.batch_execute(END_TURN).await.ok();
        result.map_err(write_failed)
    }

    async fn record(&self, run: &Run) -> Result<(), StoreError> {
        let mut connection = self.server.connect().await?;
        let transaction =
            connection.transaction(async |connection| execute(Write::LogRun(run.into()), connection).await);
        transaction.await.map(drop).map_err(failed("log the run"))
    }
}

/// Inserts rows. diesel keeps a prepared statement only for a batch whose length is in its type, and
/// preparing one takes longer than running it.
macro_rules! append {
    ($connection:ident, $rows:ident => $table:ident) => {
        match Box::<[_; ROWS_PER_STATEMENT]>::try_from($rows) {
            Ok(full) => insert_into($table::table).values(full).execute($connection),
            Err(rest) => insert_into($table::table).values(rest).execute($connection),
        }
    };
}

/// Overwrites many rows in one statement, which every server here supports, unlike a batched `UPDATE`.
///
/// An upsert of a new row could land on whoever holds one of its unique keys. These rows all exist, and
/// the primary key is tried first.
macro_rules! overwrite {
    ($connection:ident, $rows:ident => $table:ident: $($column:ident),+) => {
        insert_into($table::table)
            .values($rows)
            .on_conflict(DuplicatedKeys)
            .do_update()
            .set(($($table::$column.eq(excluded($table::$column))),+))
            .execute($connection)
    };
}

async fn execute(write: Write, connection: &mut AsyncMysqlConnection) -> QueryResult<usize> {
    match write {
        Write::LogRun(row) => insert_into(runs::table).values(row).execute(connection),
        Write::AddEmployees(rows) => append!(connection, rows => employees),
        Write::AddGroups(rows) => append!(connection, rows => groups),
        Write::AddPeople(rows) => append!(connection, rows => people),
        Write::AppendHistory(rows) => append!(connection, rows => history),
        Write::AppendEvents(rows) => append!(connection, rows => events),
        Write::ReleaseEmails(ids) => queries::release_emails(ids).execute(connection),
        Write::ReleaseLogins(ids) => queries::release_logins(ids).execute(connection),
        Write::ConfirmEmployees(ids, now) => queries::confirm_employees(ids, now).execute(connection),
        Write::ConfirmGroups(ids, now) => queries::confirm_groups(ids, now).execute(connection),
        Write::RewriteEmployees(rows) => overwrite!(connection, rows => employees:
            name, en_name, employee_no, email, github_id, join_time, manager_id, manager_path, group_id,
            group_path, is_active, last_seen_at, updated_at
        ),
        Write::RewriteGroups(rows) => overwrite!(connection, rows => groups:
            parent_id, name, manager_id, path, is_active, last_seen_at, updated_at
        ),
        Write::RewritePeople(rows) => overwrite!(connection, rows => people:
            status, raw_status, name, en_name, email, github_id, employee_no, title, department,
            source_department_id, source_manager_id, employment_type, location, hire_date, termination_date,
            weekly_hours, valid_from
        ),
    }
    .await
}
