//! Taking turns on the server, and writing to it.

use std::time::{Duration, Instant};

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
const BYTES_PER_ROUND_TRIP: usize = 1 << 17;

/// A server that takes this long to grant the lock is far away, so there the round trips are worth the memory.
const DISTANT: Duration = Duration::from_millis(20);
const BYTES_PER_DISTANT_TRIP: usize = 1 << 20;

pub(crate) struct Connection {
    remote: Remote<AsyncMysqlConnection>,
    is_distant: bool,
}

impl Connection {
    pub(crate) fn new(remote: Remote<AsyncMysqlConnection>) -> Self {
        Self { remote, is_distant: false }
    }
}

#[async_trait]
impl Session for Connection {
    async fn load(&mut self, query: Statement, each: &mut (dyn FnMut(Row) + Send)) -> Result<(), Fault> {
        self.remote.load(query, each).await
    }

    async fn take_turn(&mut self) -> Result<(), Fault> {
        let asked_at = Instant::now();
        self.remote.take_turn(TRY_LOCK).await?;
        self.is_distant = asked_at.elapsed() >= DISTANT;
        Ok(())
    }

    async fn end_turn(&mut self) -> Result<(), Fault> {
        self.remote.run(UNLOCK).await
    }

    /// A prepared statement costs a round trip or two. As text, any number of statements share one.
    async fn write(&mut self, steps: Steps<'_>) -> Result<(), Fault> {
        let enough = if self.is_distant { BYTES_PER_DISTANT_TRIP } else { BYTES_PER_ROUND_TRIP };
        let mut script = String::from("BEGIN;");
        for step in steps {
            for statement in step {
                if script.len() >= enough {
                    self.remote.run(&script).await?;
                    script.clear();
                }
                literal::append(&mut script, &statement).map_err(|error| Fault::Database(error.into()))?;
            }
        }
        self.remote.run(&script).await
    }

    async fn run(&mut self, sql: &'static str) -> Result<(), Fault> {
        self.remote.run(sql).await
    }

    async fn migrate(mut self: Box<Self>) -> Result<(Vec<String>, Box<dyn Session>), Fault> {
        self.take_turn().await?;
        let (versions, remote) = self.remote.migrate(MIGRATIONS, UNLOCK).await?;
        Ok((versions, Box::new(Self::new(remote))))
    }
}
