//! Statements and rows, as diesel's connection carries them.

use diesel::QueryResult;
use diesel::deserialize::{self, QueryableByName};
use diesel::query_builder::{AstPass, Query, QueryFragment, QueryId};
use diesel::query_dsl::RunQueryDslSupport;
use diesel::row::{Field, NamedRow, Row};
use diesel::sql_types::{BigInt, Binary, Date, Double, Nullable, Text, Timestamp, Untyped};
use diesel::sqlite::{Sqlite, SqliteType, SqliteValue};
use roster_sql::{Statement, Value};

pub(crate) struct Sent(pub(crate) Statement);

impl QueryFragment<Sqlite> for Sent {
    fn walk_ast<'b>(&'b self, mut out: AstPass<'_, 'b, Sqlite>) -> QueryResult<()> {
        out.push_sql(&self.0.sql);
        self.0.values.iter().try_for_each(|value| match value {
            Value::Null => out.push_bind_param_value_only::<Nullable<Text>, _>(&None::<String>),
            Value::Integer(number) => out.push_bind_param_value_only::<BigInt, _>(number),
            Value::Real(number) => out.push_bind_param_value_only::<Double, _>(number),
            Value::Text(text) => out.push_bind_param_value_only::<Text, _>(text),
            Value::Bytes(bytes) => out.push_bind_param_value_only::<Binary, _>(bytes),
            Value::Time(time) => out.push_bind_param_value_only::<Timestamp, _>(time),
            Value::Date(day) => out.push_bind_param_value_only::<Date, _>(day),
        })
    }
}

impl QueryId for Sent {
    type QueryId = ();
    const HAS_STATIC_QUERY_ID: bool = false;
}

impl Query for Sent {
    type SqlType = Untyped;
}

impl RunQueryDslSupport for Sent {}

pub(crate) struct Received(pub(crate) Vec<Value>);

impl QueryableByName<Sqlite> for Received {
    fn build<'a>(row: &impl NamedRow<'a, Sqlite>) -> deserialize::Result<Self> {
        let fields = (0..row.field_count()).filter_map(|place| Row::get(row, place));
        Ok(Self(fields.map(|field| field.value().map_or(Value::Null, received)).collect()))
    }
}

fn received(mut value: SqliteValue<'_, '_, '_>) -> Value {
    match value.value_type() {
        None => Value::Null,
        Some(SqliteType::Text) => Value::Text(value.read_text().to_owned()),
        Some(SqliteType::Binary) => Value::Bytes(value.read_blob().to_owned()),
        Some(SqliteType::Float | SqliteType::Double) => Value::Real(value.read_double()),
        Some(_) => Value::Integer(value.read_long()),
    }
}
