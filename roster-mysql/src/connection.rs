//! Carrying statements to the server, and taking turns there.

use std::time::{Duration, Instant};

use async_trait::async_trait;
use mysql_async::prelude::{Protocol, Queryable};
use mysql_async::{Conn, Params, QueryResult};
use roster_sql::server::{Deadlines, Waiting};
use roster_sql::{Fault, OnRow, Purpose, Session, Statement, Statements, Value};

use crate::values::{self, fault};

/// Lock names are server-wide, and have at most 64 characters. A transaction sees nothing until its first read.
const TRY_TO_BEGIN: &str = "SELECT GET_LOCK(CONCAT('roster:', SHA2(DATABASE(), 224)), 0); BEGIN";

/// The driver keeps the buffers of its last 128 requests, so large statements cost tens of megabytes. They are worth
/// that only if a round trip takes longer than this.
const NEAR: Duration = Duration::from_millis(5);
const VALUES_IF_NEAR: usize = 1000;

pub(crate) struct Connection {
    connection: Conn,
    deadlines: Deadlines,
    has_turn: bool,
    is_near: bool,
}

#[async_trait]
impl Session for Connection {
    async fn load(&mut self, queries: &[Statement], each: &mut OnRow<'_>) -> Result<(), Fault> {
        let needs_transaction = queries.len() > 1 && !self.has_turn;
        if queries.iter().all(|query| query.values.is_empty()) {
            let mut script = Vec::from_iter(queries.iter().map(|query| query.sql.as_str()));
            if needs_transaction {
                script.insert(0, "BEGIN");
                script.push("COMMIT");
            }
            let first = usize::from(needs_transaction);
            return self
                .ask(&script.join("; "), script.len(), &mut |place, row| each(place - first, row))
                .await;
        }

        if needs_transaction {
            self.run("BEGIN").await?;
        }
        for (place, query) in queries.iter().enumerate() {
            let prepared = self.prepare(&query.sql).await?;
            let asking = self.connection.exec_iter(&prepared, parameters(query.values.clone()));
            let mut answer = self.deadlines.reading(asking).await?.map_err(fault)?;
            hand_over(&mut answer, place, self.deadlines, each).await?;
            self.close(prepared).await?;
        }
        if needs_transaction { self.run("COMMIT").await } else { Ok(()) }
    }

    async fn begin(&mut self, _: Purpose) -> Result<(), Fault> {
        let waiting = Waiting::begin();
        loop {
            let (mut is_ours, asked_at) = (false, Instant::now());
            self.ask(TRY_TO_BEGIN, 2, &mut |_, row| is_ours = row == [Value::Bytes(b"1".into())]).await?;
            if is_ours {
                (self.has_turn, self.is_near) = (true, asked_at.elapsed() < NEAR);
                return Ok(());
            }
            waiting.pause().await?;
        }
    }

    async fn execute(&mut self, statements: Statements<'_>) -> Result<(), Fault> {
        let mut statements = statements.peekable();
        while let Some(sql) = statements.peek().map(|next| next.sql.clone()) {
            let prepared = self.prepare(&sql).await?;
            while let Some(Statement { values, .. }) = statements.next_if(|next| next.sql == sql) {
                let writing = self.connection.exec_drop(&prepared, parameters(values));
                self.deadlines.writing(writing).await?.map_err(fault)?;
            }
            self.close(prepared).await?;
        }
        Ok(())
    }

    async fn run(&mut self, script: &str) -> Result<(), Fault> {
        self.deadlines.writing(self.connection.query_drop(script)).await?.map_err(fault)
    }

    async fn commit(&mut self) -> Result<(), Fault> {
        self.has_turn = false;
        self.run("COMMIT; DO RELEASE_ALL_LOCKS()").await
    }

    async fn roll_back(&mut self) -> Result<(), Fault> {
        self.has_turn = false;
        self.run("ROLLBACK; DO RELEASE_ALL_LOCKS()").await
    }

    fn most_values(&self) -> Option<usize> {
        self.is_near.then_some(VALUES_IF_NEAR)
    }
}

impl Connection {
    pub(crate) fn new(connection: Conn, deadlines: Deadlines) -> Self {
        Self { connection, deadlines, has_turn: false, is_near: false }
    }

    /// Runs a script of so many `statements`, in one round trip.
    async fn ask(&mut self, script: &str, statements: usize, each: &mut OnRow<'_>) -> Result<(), Fault> {
        let mut answers = self.deadlines.reading(self.connection.query_iter(script)).await?.map_err(fault)?;
        for place in 0..statements {
            hand_over(&mut answers, place, self.deadlines, each).await?;
        }
        Ok(())
    }

    async fn prepare(&mut self, sql: &str) -> Result<mysql_async::Statement, Fault> {
        self.deadlines.writing(self.connection.prep(sql)).await?.map_err(fault)
    }

    /// The server does not answer this, so it costs no round trip.
    async fn close(&mut self, prepared: mysql_async::Statement) -> Result<(), Fault> {
        self.deadlines.writing(self.connection.close(prepared)).await?.map_err(fault)
    }
}

fn parameters(values: Vec<Value>) -> Params {
    Vec::from_iter(values.into_iter().map(values::sent)).into()
}

/// Hands over the rows of the next of `answers`.
async fn hand_over(
    answers: &mut QueryResult<'_, 'static, impl Protocol>,
    place: usize,
    deadlines: Deadlines,
    each: &mut OnRow<'_>,
) -> Result<(), Fault> {
    while let Some(row) = deadlines.reading(answers.next()).await?.map_err(fault)? {
        each(place, &Vec::from_iter(row.unwrap().into_iter().map(values::received)));
    }
    Ok(())
}
