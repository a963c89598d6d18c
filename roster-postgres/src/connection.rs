//! Taking turns on the server, and writing to it.

use async_trait::async_trait;
use diesel_async::{AsyncPgConnection, RunQueryDsl};
use diesel_migrations::{EmbeddedMigrations, embed_migrations};
use futures_util::StreamExt;
use futures_util::stream::FuturesOrdered;
use roster_sql::server::Remote;
use roster_sql::{Fault, Row, Session, Statement, Steps};
use tokio::task::coop::unconstrained;

const MIGRATIONS: EmbeddedMigrations = embed_migrations!();

/// Each database has its own advisory locks. The number spells "roster".
const TRY_LOCK: &str = "pg_try_advisory_lock(x'726f73746572'::bigint)::int::bigint";

const UNLOCK: &str = "SELECT pg_advisory_unlock_all()";

pub(crate) struct Connection(pub(crate) Remote<AsyncPgConnection>);

#[async_trait]
impl Session for Connection {
    async fn load(&mut self, query: Statement, each: &mut (dyn FnMut(Row) + Send)) -> Result<(), Fault> {
        self.0.load(query, each).await
    }

    async fn take_turn(&mut self) -> Result<(), Fault> {
        self.0.take_turn(TRY_LOCK).await
    }

    async fn end_turn(&mut self) -> Result<(), Fault> {
        self.0.run(UNLOCK).await
    }

    /// The statements of a step are pipelined, so they share a round trip.
    async fn write(&mut self, steps: Steps<'_>) -> Result<(), Fault> {
        self.0.run("BEGIN").await?;
        let Remote { connection, deadlines } = &self.0;
        for step in steps {
            let mut answers = FuturesOrdered::new();
            for statement in step {
                answers.push_back(async move { statement.execute(&mut &*connection).await });
            }
            // They are sent in the order of their polling, which tokio's budget for a task would upset.
            while let Some(answer) = deadlines.writing(unconstrained(answers.next())).await? {
                answer?;
            }
        }
        Ok(())
    }

    async fn run(&mut self, sql: &'static str) -> Result<(), Fault> {
        self.0.run(sql).await
    }

    async fn migrate(mut self: Box<Self>) -> Result<(Vec<String>, Box<dyn Session>), Fault> {
        self.take_turn().await?;
        let (versions, remote) = self.0.migrate(MIGRATIONS, UNLOCK).await?;
        Ok((versions, Box::new(Self(remote))))
    }
}
