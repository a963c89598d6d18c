//! The driver's values and errors, and roster's.

use std::time::SystemTime;

use chrono::{NaiveDate, NaiveDateTime, NaiveTime, TimeDelta};
use roster_core::BoxError;
use roster_sql::{Fault, Value};
use tokio_postgres::error::SqlState;
use tokio_postgres::types::{FromSql, ToSql, Type};

/// PostgreSQL counts days and microseconds from here.
const EPOCH: NaiveDateTime = NaiveDate::from_ymd_opt(2000, 1, 1).expect("a day").and_time(NaiveTime::MIN);

/// The server casts each to its column's type.
pub(crate) fn sent(value: Value) -> (Box<dyn ToSql + Send + Sync>, Type) {
    match value {
        Value::Null => (Box::new(None::<String>), Type::UNKNOWN),
        Value::Integer(number) => (Box::new(number), Type::INT8),
        Value::Real(number) => (Box::new(number), Type::FLOAT8),
        Value::Text(text) => (Box::new(text), Type::TEXT),
        Value::Bytes(bytes) => (Box::new(bytes), Type::BYTEA),
        Value::Time(time) => (Box::new(SystemTime::from(time.and_utc())), Type::TIMESTAMP),
        Value::Date(day) => sent(Value::Time(day.and_time(NaiveTime::MIN))),
    }
}

/// A value of any type. A time of `infinity` becomes text, for an error to quote.
pub(crate) struct Received(pub(crate) Value);

impl FromSql<'_> for Received {
    fn from_sql(kind: &Type, raw: &[u8]) -> Result<Self, BoxError> {
        let time =
            |since| EPOCH.checked_add_signed(since).map_or(Value::Text("infinity".into()), Value::Time);
        Ok(Self(match *kind {
            Type::BOOL => Value::Integer(bool::from_sql(kind, raw)?.into()),
            Type::INT2 => Value::Integer(i16::from_sql(kind, raw)?.into()),
            Type::INT4 => Value::Integer(i32::from_sql(kind, raw)?.into()),
            Type::INT8 => Value::Integer(i64::from_sql(kind, raw)?),
            Type::FLOAT8 => Value::Real(f64::from_sql(kind, raw)?),
            Type::TIMESTAMP | Type::TIMESTAMPTZ => time(TimeDelta::microseconds(i64::from_sql(kind, raw)?)),
            Type::DATE => time(TimeDelta::days(i32::from_sql(kind, raw)?.into())),
            _ => Value::Bytes(raw.to_owned()),
        }))
    }

    fn from_sql_null(_: &Type) -> Result<Self, BoxError> {
        Ok(Self(Value::Null))
    }

    fn accepts(_: &Type) -> bool {
        true
    }
}

pub(crate) fn fault(error: tokio_postgres::Error) -> Fault {
    let Some(refusal) = error.as_db_error() else { return Fault::Database(error.into()) };
    // The detail would quote the values of a row.
    let words = refusal.message().into();
    match *refusal.code() {
        SqlState::UNIQUE_VIOLATION => Fault::duplicate(words),
        SqlState::INSUFFICIENT_PRIVILEGE => Fault::Denied(words),
        SqlState::UNDEFINED_TABLE | SqlState::UNDEFINED_COLUMN => Fault::Missing(words),
        _ => Fault::Database(words),
    }
}
