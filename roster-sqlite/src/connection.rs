//! A connection whose work is done on a blocking thread, and stops when its caller is dropped.

use std::path::Path;
use std::sync::{Arc, Mutex, PoisonError};

use async_trait::async_trait;
use diesel::connection::{DefaultLoadingMode, SimpleConnection};
use diesel::{Connection as _, QueryResult, RunQueryDsl, SqliteConnection};
use roster_core::BoxError;
use roster_sql::{Fault, OnRow, Purpose, Session, Statement, Statements, Value, failed};
use tokio::task::spawn_blocking;

use crate::patience::Patience;
use crate::values::{Received, Sent};

/// Waking the reader for each row would take longer than reading it.
const ROWS_PER_HANDOVER: usize = 500;

/// So many statements are built while the thread writes as many others.
const STATEMENTS_PER_HANDOVER: usize = 10;

pub(crate) struct Connection {
    sqlite: Arc<Mutex<SqliteConnection>>,
    patience: Arc<Patience>,
    purpose: Purpose,
}

impl Connection {
    /// Creates the file if there is none.
    pub(crate) async fn open(path: &Path) -> Result<Self, BoxError> {
        // A relative path could be taken for a URI, or for `:memory:`.
        let path = std::path::absolute(path)?.to_str().ok_or("the path is not UTF-8")?.to_owned();
        let mut sqlite = spawn_blocking(move || SqliteConnection::establish(&path)).await??;
        let patience = Arc::<Patience>::default();
        Arc::clone(&patience).govern(&mut sqlite);
        Ok(Self { sqlite: Arc::new(Mutex::new(sqlite)), patience, purpose: Purpose::Writing })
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

    /// An immediate transaction is SQLite's lock.
    async fn take_turn(&mut self) -> Result<(), Fault> {
        self.patience.set_turn(false);
        self.run("BEGIN IMMEDIATE").await?;
        self.patience.set_turn(true);
        Ok(())
    }

    /// In WAL mode the old pages stay, in the file and in the log, until a checkpoint.
    async fn empty_the_log(&mut self) -> Result<(), Fault> {
        const CHECKPOINT: &str = "PRAGMA wal_checkpoint(TRUNCATE)";
        let mut is_done = false;
        let mut note = |_, row: &[Value]| is_done = row.first() == Some(&Value::Integer(0));
        let reason: BoxError = match self.load(&[Statement::raw(CHECKPOINT)], &mut note).await {
            Ok(()) if is_done => return Ok(()),
            Ok(()) => "another program is still reading it".into(),
            Err(fault) => fault.into(),
        };
        let action =
            format!("clear the old values out of the file, although the change is made; run {CHECKPOINT}");
        Err(Fault::Final(failed(action)(reason)))
    }
}

#[async_trait]
impl Session for Connection {
    async fn load(&mut self, queries: &[Statement], each: &mut OnRow<'_>) -> Result<(), Fault> {
        let (queries, needs_transaction) = (queries.to_vec(), !self.patience.has_turn());
        let (sender, mut receiver) = tokio::sync::mpsc::channel(1);
        let loading = self.start(move |sqlite| {
            if needs_transaction {
                sqlite.batch_execute("BEGIN")?;
            }
            for (place, query) in queries.into_iter().enumerate() {
                let mut rows = Sent(query).load_iter::<Received, DefaultLoadingMode>(sqlite)?.peekable();
                while rows.peek().is_some() {
                    let some = rows.by_ref().take(ROWS_PER_HANDOVER).collect::<QueryResult<Vec<_>>>()?;
                    if sender.blocking_send((place, some)).is_err() {
                        return Ok(());
                    }
                }
            }
            if needs_transaction { sqlite.batch_execute("COMMIT") } else { Ok(()) }
        });
        while let Some((place, rows)) = receiver.recv().await {
            rows.iter().for_each(|Received(row)| each(place, row));
        }
        loading.await
    }

    /// With `secure_delete`, SQLite overwrites whatever it frees.
    async fn begin(&mut self, purpose: Purpose) -> Result<(), Fault> {
        self.run("PRAGMA secure_delete = ON").await?;
        self.purpose = purpose;
        if purpose == Purpose::Erasing {
            // Other clients and earlier releases leave old values in free space. No transaction can clear that.
            self.take_turn().await?;
            self.run("COMMIT; VACUUM").await?;
        }
        self.take_turn().await
    }

    async fn execute(&mut self, mut statements: Statements<'_>) -> Result<(), Fault> {
        if !self.patience.has_turn() {
            // Without a turn, a reader that is in the way would be waited for as long as a writer.
            self.begin(Purpose::Writing).await?;
            self.execute(statements).await?;
            return self.commit().await;
        }
        let mut some = || Vec::from_iter(statements.by_ref().take(STATEMENTS_PER_HANDOVER));
        let mut next = some();
        while !next.is_empty() {
            let writing = self
                .start(|sqlite| next.into_iter().try_for_each(|write| Sent(write).execute(sqlite).map(drop)));
            next = some();
            writing.await?;
        }
        Ok(())
    }

    async fn run(&mut self, script: &str) -> Result<(), Fault> {
        let script = script.to_owned();
        self.start(move |sqlite| sqlite.batch_execute(&script)).await
    }

    async fn commit(&mut self) -> Result<(), Fault> {
        self.run("COMMIT").await?;
        if self.purpose == Purpose::Erasing {
            self.empty_the_log().await?;
        }
        self.patience.set_turn(false);
        Ok(())
    }

    async fn roll_back(&mut self) -> Result<(), Fault> {
        self.patience.set_turn(false);
        self.run("ROLLBACK").await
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
