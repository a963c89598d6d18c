//! Taking turns on the server, and writing to it.

use async_trait::async_trait;
use diesel_async::AsyncMysqlConnection;
use diesel_migrations::{EmbeddedMigrations, embed_migrations};
use roster_sql::server::Remote;
use roster_sql::{Fault, Row, Session, Statement, Steps};

use crate::literal;

const MIGRATIONS: EmbeddedMigrations = embed_migrations!();

/// Lock names are server-wide, and have at most 64 characters.
const TRY_LOCK: &str = "GET_LOCK(CONCAT('roster:', SHA2(DATABASE(), 224)), 0)";

const UNLOCK: &str = "DO RELEASE_ALL_LOCKS()";

/// More would save round trips, but the driver keeps about a dozen buffers as large as its largest request.
const BYTES_PER_ROUND_TRIP: usize = 1 << 18;

pub(crate) struct Connection(pub(crate) Remote<AsyncMysqlConnection>);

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

    /// A prepared statement costs a round trip or two. As text, any number of statements share one.
    async fn write(&mut self, steps: Steps<'_>) -> Result<(), Fault> {
        let mut script = String::from("BEGIN;");
        for step in steps {
            for statement in step {
                if script.len() >= BYTES_PER_ROUND_TRIP {
                    self.0.run(&script).await?;
                    script.clear();
                }
                literal::append(&mut script, &statement).map_err(|error| Fault::Database(error.into()))?;
            }
        }
        self.0.run(&script).await
    }

    async fn run(&mut self, sql: &'static str) -> Result<(), Fault> {
        self.0.run(sql).await
    }

    async fn migrate(mut self: Box<Self>) -> Result<Vec<String>, Fault> {
        self.take_turn().await?;
        self.0.migrate(MIGRATIONS, UNLOCK).await
    }
}
