//! A connection whose work is done on a blocking thread, and stops when its caller is dropped.

use std::path::Path;
use std::sync::{Arc, Mutex, PoisonError};

use async_trait::async_trait;
use diesel::connection::{DefaultLoadingMode, SimpleConnection};
use diesel::{Connection as _, QueryResult, RunQueryDsl, SqliteConnection};
use diesel_migrations::{EmbeddedMigrations, MigrationHarness, embed_migrations};
use roster_core::BoxError;
use roster_sql::{Fault, Row, Session, Statement, Steps};
use tokio::task::spawn_blocking;

use crate::patience::Patience;

const MIGRATIONS: EmbeddedMigrations = embed_migrations!();

/// Waking the reader for each row would take longer than reading it.
const ROWS_PER_HANDOVER: usize = 500;

pub(crate) struct Connection {
    sqlite: Arc<Mutex<SqliteConnection>>,
    patience: Arc<Patience>,
}

impl Connection {
    /// Creates the file if there is none.
    pub(crate) async fn open(path: &Path) -> Result<Self, BoxError> {
        // A relative path could be taken for a URI, or for `:memory:`.
        let path = std::path::absolute(path)?.to_str().ok_or("the path is not UTF-8")?.to_owned();
        let mut sqlite = spawn_blocking(move || SqliteConnection::establish(&path)).await??;
        let patience = Arc::<Patience>::default();
        Arc::clone(&patience).govern(&mut sqlite);
        Ok(Self { sqlite: Arc::new(Mutex::new(sqlite)), patience })
    }

    /// Starts `work` at once, and gives its result to await.
    fn start<T: Send + 'static, E: Into<BoxError>>(
        &self,
        work: impl FnOnce(&mut SqliteConnection) -> Result<T, E> + Send + 'static,
    ) -> impl Future<Output = Result<T, Fault>> {
        let sqlite = Arc::clone(&self.sqlite);
        let working = spawn_blocking(move || {
            work(&mut sqlite.lock().unwrap_or_else(PoisonError::into_inner)).map_err(Into::into)
        });
        async {
            working.await.map_err(BoxError::from).flatten().map_err(|error| self.patience.explain(error))
        }
    }
}

#[async_trait]
impl Session for Connection {
    async fn load(&mut self, query: Statement, each: &mut (dyn FnMut(Row) + Send)) -> Result<(), Fault> {
        let (sender, mut receiver) = tokio::sync::mpsc::channel(1);
        let loading = self.start(move |sqlite| {
            let mut rows = query.load_iter::<Row, DefaultLoadingMode>(sqlite)?;
            loop {
                let some = rows.by_ref().take(ROWS_PER_HANDOVER).collect::<QueryResult<Vec<_>>>()?;
                let is_last = some.len() < ROWS_PER_HANDOVER;
                if sender.blocking_send(some).is_err() || is_last {
                    return QueryResult::Ok(());
                }
            }
        });
        while let Some(rows) = receiver.recv().await {
            rows.into_iter().for_each(&mut *each);
        }
        loading.await
    }

    /// An immediate transaction is SQLite's lock.
    async fn take_turn(&mut self) -> Result<(), Fault> {
        self.run("BEGIN IMMEDIATE").await?;
        self.patience.set_turn(true);
        Ok(())
    }

    /// The lock ends with the transaction, or with the connection.
    async fn end_turn(&mut self) -> Result<(), Fault> {
        self.patience.set_turn(false);
        Ok(())
    }

    async fn write(&mut self, mut steps: Steps<'_>) -> Result<(), Fault> {
        if !self.patience.has_turn() {
            self.take_turn().await?;
        }
        let mut next = steps.next();
        while let Some(step) = next {
            let writing =
                self.start(|sqlite| step.into_iter().try_for_each(|write| write.execute(sqlite).map(drop)));
            next = steps.next();
            writing.await?;
        }
        Ok(())
    }

    async fn run(&mut self, sql: &'static str) -> Result<(), Fault> {
        self.start(|sqlite| sqlite.batch_execute(sql)).await
    }

    async fn migrate(self: Box<Self>) -> Result<(Vec<String>, Box<dyn Session>), Fault> {
        let patience = Arc::clone(&self.patience);
        let migrate = move |sqlite: &mut SqliteConnection| {
            patience.set_turn(true);
            Ok::<_, BoxError>(
                sqlite.run_pending_migrations(MIGRATIONS)?.iter().map(ToString::to_string).collect(),
            )
        };
        let versions = self.start(|sqlite| sqlite.immediate_transaction(migrate)).await?;
        Ok((versions, self))
    }

    /// Opening the file is quick, and finds the new one if it has been replaced.
    fn is_worth_keeping(&self) -> bool {
        false
    }
}

/// The thread then fails and lets go of the connection, whose closing rolls back.
impl Drop for Connection {
    fn drop(&mut self) {
        self.patience.abandon();
    }
}
