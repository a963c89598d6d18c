//! Reading any number of tables with one statement.
//!
//! One statement sees one moment on every database, whatever its isolation level, and costs the round trips
//! of one. So the tables are joined by `UNION ALL`, each putting its columns in the slots of their kind.

use roster_core::StoreError;

use crate::statement::alias;
use crate::table::{Shape, Table};
use crate::{Cell, Dialect, Fault, Kind, Row, Session, Statement, failed};

/// Rows of some tables, gathered in an `Out`.
pub(crate) struct Query<Out> {
    parts: Vec<Part<Out>>,
    /// The first slot says which part a row is from.
    slots: Vec<Kind>,
}

struct Part<Out> {
    shape: Shape,
    /// `FROM` and all that follows it.
    source: Statement,
    /// The slot of each column.
    slots: Vec<usize>,
    gather: Box<Gather<Out>>,
}

type Gather<Out> =
    dyn Fn(&mut Out, &mut dyn Iterator<Item = Result<Cell, String>>) -> Result<(), String> + Send + Sync;

impl<R: Default + Send + 'static> Query<Vec<R>> {
    /// The rows of one table. Only here may `clause` have an `ORDER BY` or a `LIMIT`.
    pub(crate) fn of(table: &'static Table<R>, clause: &str, values: impl Into<Vec<Cell>>) -> Self {
        Self::new().and(table, clause, values, |rows, _, row| rows.push(row))
    }
}

impl<Out: Default + Send + 'static> Query<Out> {
    pub(crate) fn new() -> Self {
        Self { parts: Vec::new(), slots: vec![Kind::Integer] }
    }

    /// Also reads the rows of `table` that `clause` picks. `add` gets each, with the id that the database gave it.
    pub(crate) fn and<R: Default>(
        self,
        table: &'static Table<R>,
        clause: &str,
        values: impl Into<Vec<Cell>>,
        add: impl Fn(&mut Out, i64, R) + Send + Sync + 'static,
    ) -> Self {
        self.and_from(table, Statement::new(format!("FROM `{}` {clause}", table.name), values), add)
    }

    /// Also reads rows from `source`, which has the columns of `table`.
    pub(crate) fn and_from<R: Default>(
        mut self,
        table: &'static Table<R>,
        source: Statement,
        add: impl Fn(&mut Out, i64, R) + Send + Sync + 'static,
    ) -> Self {
        let shape = table.shape();
        let mut slots = Vec::new();
        for &(_, kind) in &shape.columns {
            let free = (1..self.slots.len()).find(|slot| self.slots[*slot] == kind && !slots.contains(slot));
            slots.push(free.unwrap_or_else(|| {
                self.slots.push(kind);
                self.slots.len() - 1
            }));
        }
        let gather: Box<Gather<Out>> =
            Box::new(move |out, cells| table.read(cells).map(|(id, row)| add(out, id, row)));
        self.parts.push(Part { shape, source, slots, gather });
        self
    }

    pub(crate) fn shapes(&self) -> impl Iterator<Item = &Shape> {
        self.parts.iter().map(|part| &part.shape)
    }

    /// Names what is read, for an error.
    pub(crate) fn action(&self) -> String {
        match &self.parts[..] {
            [only] => format!("read {}", only.shape.table),
            _ => "read the roster".into(),
        }
    }

    /// Reads all but the tables in `without`. Each row is translated as it arrives, so none is held twice.
    pub(crate) async fn run(
        &self,
        session: &mut dyn Session,
        dialect: &Dialect,
        without: &[&str],
    ) -> Result<Out, Fault> {
        let (mut out, mut outcome) = (Out::default(), Ok(()));
        let statement = self.statement(dialect, without);
        if !statement.sql.is_empty() {
            let mut each = |row| {
                if outcome.is_ok() {
                    outcome = self.gather(&mut out, row);
                }
            };
            session.load(statement, &mut each).await?;
        }
        outcome.map(|()| out).map_err(Fault::Final)
    }

    fn statement(&self, dialect: &Dialect, without: &[&str]) -> Statement {
        let (mut selects, mut values) = (Vec::new(), Vec::new());
        for (number, part) in self.parts.iter().enumerate() {
            if without.contains(&part.shape.table) {
                continue;
            }
            let number = number.to_string();
            let mut expressions = vec!["NULL"; self.slots.len()];
            expressions[0] = &number;
            for (slot, (name, _)) in part.slots.iter().zip(&part.shape.columns) {
                expressions[*slot] = name;
            }
            let columns =
                expressions.iter().zip(&self.slots).enumerate().map(|(slot, (expression, kind))| {
                    format!("{} AS {}", (dialect.cast)(expression, *kind), alias(*kind, slot))
                });
            selects.push(format!("SELECT {} {}", Vec::from_iter(columns).join(", "), part.source.sql));
            values.extend_from_slice(&part.source.values);
        }
        Statement::new(selects.join(" UNION ALL "), values)
    }

    fn gather(&self, out: &mut Out, Row(mut cells): Row) -> Result<(), StoreError> {
        let part = match cells.first() {
            Some(Ok(Cell::Integer(number))) if cells.len() == self.slots.len() => {
                usize::try_from(*number).ok().and_then(|number| self.parts.get(number))
            }
            _ => None,
        };
        let part = part.ok_or_else(|| failed(self.action())("the reply does not fit the query"))?;
        let take =
            |slot: &usize| std::mem::replace(&mut cells[*slot], Ok(Cell::Integer(0))).map_err(Into::into);
        (part.gather)(out, &mut part.slots.iter().map(take))
            .map_err(|reason| failed(format!("read {}", part.shape.table))(reason))
    }
}
