//! Carrying statements to the server, and taking turns there.

use std::pin::pin;

use async_trait::async_trait;
use futures_util::stream::FuturesOrdered;
use futures_util::{StreamExt, TryStreamExt};
use roster_sql::server::{Deadlines, Waiting};
use roster_sql::{Fault, OnRow, Purpose, Session, Statement, Statements, Value};
use tokio::task::JoinHandle;
use tokio_postgres::{Client, RowStream};

use crate::values::{self, Received, fault};

/// Each database has its own advisory locks, and this one ends with its transaction. The number spells "roster".
const TRY_LOCK: &str = "SELECT pg_try_advisory_xact_lock(x'726f73746572'::bigint)";

/// So many statements are sent ahead of their answers, and share a round trip.
const PIPELINE: usize = 32;

pub(crate) struct Connection {
    client: Client,
    /// The task that serves the socket.
    socket: JoinHandle<()>,
    deadlines: Deadlines,
    has_turn: bool,
}

#[async_trait]
impl Session for Connection {
    async fn load(&mut self, queries: &[Statement], each: &mut OnRow<'_>) -> Result<(), Fault> {
        if queries.len() == 1 || self.has_turn {
            return self.ask(queries.to_vec(), each).await;
        }
        let [begin, commit] =
            ["BEGIN ISOLATION LEVEL REPEATABLE READ READ ONLY", "COMMIT"].map(Statement::raw);
        self.ask([&[begin], queries, &[commit]].concat(), &mut |place, row| each(place - 1, row)).await
    }

    async fn begin(&mut self, _: Purpose) -> Result<(), Fault> {
        let waiting = Waiting::begin();
        loop {
            let queries = ["BEGIN ISOLATION LEVEL READ COMMITTED", TRY_LOCK].map(Statement::raw);
            let mut is_ours = false;
            self.ask(queries.into(), &mut |_, row| is_ours = row == [Value::Integer(1)]).await?;
            if is_ours {
                self.has_turn = true;
                return Ok(());
            }
            self.roll_back().await?;
            waiting.pause().await?;
        }
    }

    async fn execute(&mut self, mut statements: Statements<'_>) -> Result<(), Fault> {
        let mut answers = FuturesOrdered::new();
        loop {
            for statement in statements.by_ref().take(PIPELINE - answers.len()) {
                answers.push_back(self.write(statement));
            }
            match self.deadlines.writing(answers.next()).await? {
                Some(answer) => answer?,
                None => return Ok(()),
            }
        }
    }

    async fn run(&mut self, script: &str) -> Result<(), Fault> {
        self.deadlines.writing(self.client.batch_execute(script)).await?.map_err(fault)
    }

    async fn commit(&mut self) -> Result<(), Fault> {
        self.has_turn = false;
        self.run("COMMIT").await
    }

    async fn roll_back(&mut self) -> Result<(), Fault> {
        self.has_turn = false;
        self.run("ROLLBACK").await
    }
}

impl Connection {
    pub(crate) fn new(client: Client, socket: JoinHandle<()>, deadlines: Deadlines) -> Self {
        Self { client, socket, deadlines, has_turn: false }
    }

    /// Sends all the queries before it reads any answer.
    async fn ask(&self, queries: Vec<Statement>, each: &mut OnRow<'_>) -> Result<(), Fault> {
        let (mut answers, mut place) = (FuturesOrdered::new(), 0);
        for query in queries {
            answers.push_back(self.send(query));
        }
        while let Some(rows) = self.deadlines.reading(answers.next()).await? {
            let mut rows = pin!(rows?);
            while let Some(row) = self.deadlines.reading(rows.try_next()).await?.map_err(fault)? {
                let values = (0..row.len()).map(|column| row.try_get(column).map(|Received(value)| value));
                each(place, &values.collect::<Result<Vec<_>, _>>().map_err(fault)?);
            }
            place += 1;
        }
        Ok(())
    }

    async fn write(&self, statement: Statement) -> Result<(), Fault> {
        pin!(self.send(statement).await?).try_next().await.map(drop).map_err(fault)
    }

    /// The statement leaves at the first poll, so those in a [`FuturesOrdered`] keep their order.
    async fn send(&self, Statement { sql, values }: Statement) -> Result<RowStream, Fault> {
        self.client.query_typed_raw(&sql, values.into_iter().map(values::sent)).await.map_err(fault)
    }
}

/// Otherwise the socket, and the lock with it, would stay until every statement under way was answered.
impl Drop for Connection {
    fn drop(&mut self) {
        if self.has_turn {
            self.socket.abort();
        }
    }
}
