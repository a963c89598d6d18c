//! A connection that gives up on a silent server.

use std::pin::pin;
use std::time::{Duration, Instant};

use diesel::connection::SimpleConnection;
use diesel::migration::MigrationSource;
use diesel_async::async_connection_wrapper::AsyncConnectionWrapper;
use diesel_async::methods::LoadQuery;
use diesel_async::{AsyncConnection, RunQueryDsl};
use diesel_migrations::{EmbeddedMigrations, MigrationHarness};
use futures_util::StreamExt;
use roster_core::{BoxError, StoreError};

use super::Deadlines;
use crate::statement::alias;
use crate::{Cell, Fault, Kind, LOCK_WAIT, Row, Statement};

const PAUSE_BETWEEN_TRIES: Duration = Duration::from_millis(100);

/// Most of a [`Session`](crate::Session), for any of diesel's asynchronous connections.
pub struct Remote<C> {
    /// The connection.
    pub connection: C,
    /// What to await it within.
    pub deadlines: Deadlines,
}

impl<C> Remote<C>
where
    C: AsyncConnection + 'static,
    Statement: LoadQuery<'static, C, Row>,
{
    /// See [`Session::load`](crate::Session::load).
    pub async fn load(&mut self, query: Statement, each: &mut (dyn FnMut(Row) + Send)) -> Result<(), Fault> {
        let mut rows = pin!(self.deadlines.reading(query.load_stream::<Row>(&mut self.connection)).await??);
        while let Some(row) = self.deadlines.reading(rows.next()).await? {
            each(row?);
        }
        Ok(())
    }

    /// See [`Session::run`](crate::Session::run).
    pub async fn run(&mut self, sql: &str) -> Result<(), Fault> {
        Ok(self.deadlines.writing(self.connection.batch_execute(sql)).await??)
    }

    /// Repeats the expression `try_lock` until it is 1. If the server did the waiting, it would seem silent.
    pub async fn take_turn(&mut self, try_lock: &str) -> Result<(), Fault> {
        let (query, began) = (format!("SELECT {try_lock} AS {}", alias(Kind::Integer, 0)), Instant::now());
        while began.elapsed() < LOCK_WAIT {
            let mut is_ours = false;
            self.load(Statement::new(&query, []), &mut |row| is_ours = row.0 == [Ok(Cell::Integer(1))])
                .await?;
            if is_ours {
                return Ok(());
            }
            tokio::time::sleep(PAUSE_BETWEEN_TRIES).await;
        }
        Err(Fault::Final(StoreError::Busy))
    }

    /// Applies the pending migrations in a turn that has been taken, and then runs `end_turn`.
    pub async fn migrate(
        self,
        migrations: EmbeddedMigrations,
        end_turn: &'static str,
    ) -> Result<(Vec<String>, Self), Fault>
    where
        AsyncConnectionWrapper<C>: MigrationHarness<C::Backend>,
        EmbeddedMigrations: MigrationSource<C::Backend>,
    {
        // The harness blocks.
        let Self { connection, deadlines } = self;
        let mut harness = AsyncConnectionWrapper::<C>::from(connection);
        let migrating = tokio::task::spawn_blocking(move || {
            let versions = harness.run_pending_migrations(migrations);
            let result = versions.map(|versions| versions.iter().map(ToString::to_string).collect());
            harness.batch_execute(end_turn).ok();
            result.map(|versions| (versions, Self { connection: harness.into_inner(), deadlines }))
        });
        deadlines.writing(migrating).await?.map_err(BoxError::from).flatten().map_err(Fault::Database)
    }
}
