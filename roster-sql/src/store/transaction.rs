//! One writer's turn.

use std::borrow::Borrow;
use std::iter;

use roster_core::StoreError;

use super::connections::SqlStore;
use super::read::Read;
use crate::portable::Statement;
use crate::records::Record;
use crate::{Dialect, Fault, Purpose, Session, Statements};

/// Well inside 4 MiB, the smallest `max_allowed_packet` in common use.
const LARGEST_INSERT: usize = 3 << 20;

/// A transaction, during which no other roster writes. An error ends it, and dropping it rolls it back.
pub(crate) struct Transaction<'a> {
    store: &'a SqlStore,
    session: Box<dyn Session>,
}

impl SqlStore {
    pub(crate) async fn begin(&self, purpose: Purpose) -> Result<Transaction<'_>, StoreError> {
        loop {
            let mut lease = self.lease().await?;
            match lease.session.begin(purpose).await {
                Ok(()) => return Ok(Transaction { store: self, session: lease.session }),
                Err(fault) if lease.may_be_stale(&fault) => {}
                Err(fault) => return Err(fault.during("lock the roster")),
            }
        }
    }

    /// Runs one statement without waiting for a turn.
    pub(crate) async fn execute_alone(&self, statement: Statement) -> Result<(), StoreError> {
        loop {
            let mut lease = self.lease().await?;
            match lease.session.execute(Box::new(iter::once(statement.clone()))).await {
                Ok(()) => {
                    self.keep(lease.session);
                    return Ok(());
                }
                Err(fault) if lease.may_be_stale(&fault) => {}
                Err(fault) => return Err(self.write_failure(fault)),
            }
        }
    }

    pub(crate) fn write_failure(&self, fault: Fault) -> StoreError {
        match fault {
            Fault::Denied(words) => StoreError::MissingGrant(format!(
                "this account may not write to {self} ({words}); an administrator has to GRANT it that right"
            )),
            Fault::Missing(words) => StoreError::MissingTable(format!(
                "{self} lacks a table or a column ({words}); run `roster migrate`"
            )),
            _ => fault.during("write the roster"),
        }
    }
}

impl Transaction<'_> {
    /// The store's, with statements of the size that suits this connection.
    pub(crate) fn dialect(&self) -> Dialect {
        let dialect = *self.store.dialect();
        Dialect {
            values_per_statement: self.session.most_values().unwrap_or(dialect.values_per_statement),
            ..dialect
        }
    }

    pub(crate) async fn read<Out: Default + Send>(&mut self, read: &Read<Out>) -> Result<Out, StoreError> {
        let result = read.run(&mut *self.session).await;
        match self.end_on_fault(result).await {
            Ok(out) => Ok(out),
            Err(fault) => Err(self.store.explain(fault, &read.tables()).await),
        }
    }

    pub(crate) async fn execute(
        &mut self,
        statements: impl IntoIterator<Item = Statement, IntoIter: Send> + Send,
    ) -> Result<(), StoreError> {
        let result = self.session.execute(Box::new(statements.into_iter())).await;
        self.end_on_fault(result).await.map_err(|fault| self.store.write_failure(fault))
    }

    pub(crate) async fn run(&mut self, script: &str) -> Result<(), Fault> {
        let result = self.session.run(script).await;
        self.end_on_fault(result).await
    }

    /// Unless the fault is [`Fault::Final`], the commit may have landed with only its reply lost.
    pub(crate) async fn commit(mut self) -> Result<(), Fault> {
        let result = self.session.commit().await;
        self.end_on_fault(result).await.map(|()| self.store.keep(self.session))
    }

    /// Ends a failed turn now, rather than when the runtime gets round to closing its connection.
    async fn end_on_fault<T: Send>(&mut self, result: Result<T, Fault>) -> Result<T, Fault> {
        if result.as_ref().is_err_and(|fault| !matches!(fault, Fault::Silent { .. })) {
            self.session.roll_back().await.ok();
        }
        result
    }
}

impl Dialect {
    /// Inserts any number of rows, with as few statements as will do.
    pub(crate) fn insert<'a, R: Record>(
        &'a self,
        rows: impl IntoIterator<Item: Borrow<R>, IntoIter: Send + 'a>,
    ) -> Statements<'a> {
        let (mut rows, most) = (rows.into_iter(), self.values_per_statement / R::SHAPE.columns.len());
        let batches = iter::from_fn(move || {
            let batch = Vec::from_iter(rows.by_ref().take(most));
            (!batch.is_empty()).then(|| self.fit(&Vec::from_iter(batch.iter().map(Borrow::borrow))))
        });
        Box::new(batches.flatten())
    }

    /// Sets every column of the stored rows that have these rows' primary keys.
    ///
    /// It is said as an insert, since an update would cost MySQL a round trip for each row. Never give it a row
    /// that may be new: on MySQL that would land on whoever holds one of its other unique keys.
    pub(crate) fn overwrite<'a, R: Record>(
        &'a self,
        rows: impl IntoIterator<Item: Borrow<R>, IntoIter: Send + 'a>,
    ) -> Statements<'a> {
        let clause = self.overwriting(R::SHAPE);
        Box::new(self.insert::<R>(rows).map(move |insert| Statement { sql: insert.sql + &clause, ..insert }))
    }

    fn fit<R: Record>(&self, rows: &[&R]) -> Vec<Statement> {
        match R::insert(rows, self.syntax) {
            insert if insert.size() <= LARGEST_INSERT || rows.len() == 1 => vec![insert],
            _ => rows.chunks(rows.len().div_ceil(2)).flat_map(|half| self.fit(half)).collect(),
        }
    }
}
