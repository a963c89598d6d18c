//! Statements and rows that every one of diesel's back ends can carry.

use chrono::{NaiveDate, NaiveDateTime};
use diesel::QueryResult;
use diesel::backend::Backend;
use diesel::deserialize::{self, FromSql, QueryableByName};
use diesel::query_builder::{AstPass, Query, QueryFragment, QueryId};
use diesel::query_dsl::RunQueryDslSupport;
use diesel::row::{Field, NamedRow};
use diesel::serialize::ToSql;
use diesel::sql_types::{BigInt, Date, Double, Nullable, Text, Timestamp, Untyped};

use crate::{Cell, Kind};

/// SQL and the values for it. Nobody else's text is ever a part of the SQL.
#[derive(Clone, Debug, Default)]
pub struct Statement {
    /// With a `?` for each value, and the names of tables between backticks.
    pub(crate) sql: String,
    pub(crate) values: Vec<Cell>,
    /// Whether the same SQL is unlikely to come again, so that it is not worth keeping prepared.
    pub(crate) is_one_off: bool,
}

impl Statement {
    pub(crate) fn new(sql: impl Into<String>, values: impl Into<Vec<Cell>>) -> Self {
        Self { sql: sql.into(), values: values.into(), is_one_off: false }
    }

    /// Each stretch of SQL, and the value that follows it.
    pub fn pieces(&self) -> impl Iterator<Item = (&str, Option<&Cell>)> {
        let mut values = self.values.iter();
        self.sql.split('?').map(move |sql| (sql, values.next()))
    }
}

impl<DB> QueryFragment<DB> for Statement
where
    DB: Backend,
    i64: ToSql<BigInt, DB>,
    f64: ToSql<Double, DB>,
    String: ToSql<Text, DB>,
    NaiveDateTime: ToSql<Timestamp, DB>,
    NaiveDate: ToSql<Date, DB>,
{
    fn walk_ast<'b>(&'b self, mut out: AstPass<'_, 'b, DB>) -> QueryResult<()> {
        if self.is_one_off {
            out.unsafe_to_cache_prepared();
        }
        for (sql, value) in self.pieces() {
            for (at, text) in sql.split('`').enumerate() {
                if at % 2 == 0 {
                    out.push_sql(text);
                } else {
                    out.push_identifier(text)?;
                }
            }
            match value {
                None => Ok(()),
                Some(Cell::Integer(number)) => out.push_bind_param::<BigInt, _>(number),
                Some(Cell::Real(number)) => out.push_bind_param::<Double, _>(number),
                Some(Cell::Text(text)) => out.push_bind_param::<Text, _>(text),
                Some(Cell::Time(time)) => out.push_bind_param::<Timestamp, _>(time),
                Some(Cell::Date(day)) => out.push_bind_param::<Date, _>(day),
                Some(Cell::Null(kind)) => match kind {
                    Kind::Integer => out.push_bind_param::<Nullable<BigInt>, _>(&None::<i64>),
                    Kind::Real => out.push_bind_param::<Nullable<Double>, _>(&None::<f64>),
                    Kind::Text => out.push_bind_param::<Nullable<Text>, _>(&None::<String>),
                    Kind::Time => out.push_bind_param::<Nullable<Timestamp>, _>(&None::<NaiveDateTime>),
                    Kind::Date => out.push_bind_param::<Nullable<Date>, _>(&None::<NaiveDate>),
                },
            }?;
        }
        Ok(())
    }
}

impl QueryId for Statement {
    type QueryId = ();
    const HAS_STATIC_QUERY_ID: bool = false;
}

impl Query for Statement {
    type SqlType = Untyped;
}

impl RunQueryDslSupport for Statement {}

/// A row as it is read. A value that cannot be read is kept as the reason, so that its row can be named.
#[derive(Debug)]
pub struct Row(pub(crate) Vec<Result<Cell, Box<str>>>);

/// diesel gives a row no context, so the first letter of a column's name says what kind it is.
const LETTERS: [(char, Kind); 5] =
    [('i', Kind::Integer), ('s', Kind::Text), ('t', Kind::Time), ('d', Kind::Date), ('r', Kind::Real)];

/// The name under which a [`Row`] can read the column at `position`.
pub(crate) fn alias(kind: Kind, position: usize) -> String {
    LETTERS.iter().filter(|(_, own)| *own == kind).map(|(letter, _)| format!("{letter}{position}")).collect()
}

impl<DB> QueryableByName<DB> for Row
where
    DB: Backend,
    i64: FromSql<BigInt, DB>,
    f64: FromSql<Double, DB>,
    String: FromSql<Text, DB>,
    NaiveDateTime: FromSql<Timestamp, DB>,
    NaiveDate: FromSql<Date, DB>,
{
    fn build<'a>(row: &impl NamedRow<'a, DB>) -> deserialize::Result<Self> {
        let mut cells = Vec::with_capacity(row.field_count());
        while let Some(field) = diesel::row::Row::get(row, cells.len()) {
            let name = field.field_name().unwrap_or_default();
            let letter = LETTERS.iter().find(|(letter, _)| name.starts_with(*letter));
            let cell = match (letter.ok_or("a column is of no known kind")?.1, field.value()) {
                (kind, None) => Ok(Cell::Null(kind)),
                (Kind::Integer, Some(raw)) => FromSql::<BigInt, DB>::from_sql(raw).map(Cell::Integer),
                (Kind::Real, Some(raw)) => FromSql::<Double, DB>::from_sql(raw).map(Cell::Real),
                (Kind::Text, Some(raw)) => FromSql::<Text, DB>::from_sql(raw).map(Cell::Text),
                (Kind::Time, Some(raw)) => FromSql::<Timestamp, DB>::from_sql(raw).map(Cell::Time),
                (Kind::Date, Some(raw)) => FromSql::<Date, DB>::from_sql(raw).map(Cell::Date),
            };
            cells.push(cell.map_err(|error| error.to_string().into()));
        }
        Ok(Self(cells))
    }
}
