//! Queries that see one moment.

use diesel::Expression;
use diesel::deserialize::FromSqlRow;
use diesel::query_builder::{Query, QueryFragment};
use roster_core::BoxError;

use crate::portable::{Portable, Row, Statement, Syntax, Value};
use crate::records::Record;
use crate::{Fault, Session, failed};

/// Any number of queries, whose rows are gathered in an `Out`. They run in one transaction.
///
/// MySQL takes them all in one round trip if none has a bound value, and two trips for each otherwise.
pub(crate) struct Read<Out> {
    pub(crate) syntax: Syntax,
    queries: Vec<Statement>,
    gatherers: Vec<Box<Gather<Out>>>,
}

type Gather<Out> = dyn Fn(&mut Out, &[Value]) -> Result<(), BoxError> + Send + Sync;

impl<Out: Default + Send> Read<Out> {
    pub(crate) fn new(syntax: Syntax) -> Self {
        Self { syntax, queries: Vec::new(), gatherers: Vec::new() }
    }

    /// Adds a query whose rows diesel reads, such as into a tuple.
    pub(crate) fn rows<Q, T>(
        &mut self,
        query: Q,
        add: impl Fn(&mut Out, T) + Send + Sync + 'static,
    ) -> &mut Self
    where
        Q: Query + QueryFragment<Portable>,
        T: FromSqlRow<Q::SqlType, Portable>,
    {
        self.statement(Statement::new(&query, self.syntax), move |out, row| {
            T::build_from_row(&Row(row)).map(|row| add(out, row))
        })
    }

    /// Adds a query that selects [`Record::columns`].
    pub(crate) fn records<R: Record>(
        &mut self,
        query: impl Query<SqlType = <R::Columns as Expression>::SqlType> + QueryFragment<Portable>,
        add: impl Fn(&mut Out, R) + Send + Sync + 'static,
    ) -> &mut Self {
        self.statement(Statement::new(&query, self.syntax), move |out, row| {
            add(out, R::read(row)?);
            Ok(())
        })
    }

    /// Adds a query that has been built already.
    pub(crate) fn statement(
        &mut self,
        query: Statement,
        gather: impl Fn(&mut Out, &[Value]) -> Result<(), BoxError> + Send + Sync + 'static,
    ) -> &mut Self {
        self.queries.push(query);
        self.gatherers.push(Box::new(gather));
        self
    }

    /// Those of roster's tables that are read.
    pub(super) fn tables(&self) -> Vec<&str> {
        let mut tables = Vec::from_iter(self.queries.iter().flat_map(|query| query.tables(self.syntax)));
        tables.sort_unstable();
        tables.dedup();
        tables
    }

    /// Each row is translated as it arrives, so none is held twice.
    pub(super) async fn run(&self, session: &mut dyn Session) -> Result<Out, Fault> {
        let (mut out, mut outcome) = (Out::default(), Ok(()));
        let mut each = |place: usize, row: &[Value]| {
            if outcome.is_ok() {
                outcome = self.gatherers[place](&mut out, row).map_err(|reason| (place, reason));
            }
        };
        if !self.queries.is_empty() {
            session.load(&self.queries, &mut each).await?;
        }
        outcome.map(|()| out).map_err(|(place, reason)| {
            let table = self.queries[place].tables(self.syntax).next().unwrap_or("the list of tables");
            Fault::Final(failed(format!("read {table}"))(reason))
        })
    }
}
