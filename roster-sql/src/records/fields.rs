//! How each type of field is stored.

use std::collections::BTreeMap;
use std::str::FromStr;

use chrono::{NaiveDate, NaiveDateTime};
use diesel::deserialize::{self, FromSql, FromSqlRef};
use diesel::serialize::{self, IsNull, Output, ToSql};
use diesel::sql_types::{BigInt, Binary, Bool, Date, Double, SmallInt, Text, Timestamp};
use roster_core::ledger::Standing;
use roster_core::{
    DepartmentId, EmployeeId, EventKind, GroupId, IdPath, MatchKind, Outcome, PersonId, Status, Time,
};

use crate::portable::{Portable, Value};

/// Each line gives types, their SQL type, how to make a [`Value`] of one, and how to read one back.
macro_rules! stored {
    ($($($type:ty),+ as $sql:ty: $write:expr, $read:expr;)+) => {$($(
        impl ToSql<$sql, Portable> for $type {
            fn to_sql<'b>(&'b self, out: &mut Output<'b, '_, Portable>) -> serialize::Result {
                let write: fn(&Self) -> Value = $write;
                out.set_value(write(self));
                Ok(IsNull::No)
            }
        }

        impl FromSql<$sql, Portable> for $type {
            fn from_sql(value: &Value) -> deserialize::Result<Self> {
                let read: fn(&Value) -> Option<Self> = $read;
                read(value).ok_or_else(|| unreadable(value))
            }
        }
    )+)+};
}

stored! {
    i64 as BigInt: |number| Value::Integer(*number), Value::integer;
    usize as BigInt:
        |count| Value::Integer(i64::try_from(*count).unwrap_or(i64::MAX)),
        |value| value.integer()?.try_into().ok();
    EmployeeId, GroupId as BigInt: |id| Value::Integer(id.0), |value| value.integer().map(Self);
    bool as SmallInt: |flag| Value::Integer((*flag).into()), |value| Some(value.integer()? != 0);
    f64 as Double: |number| Value::Real(*number), Value::real;
    NaiveDateTime as Timestamp: |time| Value::Time(*time), Value::time;
    Time as Timestamp: |time| Value::Time(time.naive_utc()), |value| Some(value.time()?.and_utc());
    NaiveDate as Date: |day| Value::Date(*day), |value| Some(value.time()?.date());
    PersonId, DepartmentId, IdPath as Text:
        |text| Value::Text(text.as_str().to_owned()),
        |value| Some(value.text()?.to_owned().into());
    EventKind, Outcome, MatchKind, Standing as Text: |word| Value::Text(word.to_string()), word;
    Status as Text: |word| Value::Text(word.to_string()), |value| word(value).or(Some(Status::Unknown));
    Vec<String>, BTreeMap<String, String> as Text:
        |value| Value::Text(serde_json::json!(value).to_string()),
        |value| serde_json::from_str(value.text()?).ok();
}

fn word<T: FromStr>(value: &Value) -> Option<T> {
    value.text()?.to_ascii_lowercase().parse().ok()
}

fn unreadable(value: &Value) -> roster_core::BoxError {
    format!("it is {value}").into()
}

/// The answer to a condition. No column is of this type, since PostgreSQL's flags are numbers too.
impl FromSql<Bool, Portable> for bool {
    fn from_sql(value: &Value) -> deserialize::Result<Self> {
        FromSql::<SmallInt, Portable>::from_sql(value)
    }
}

impl ToSql<Text, Portable> for str {
    fn to_sql<'b>(&'b self, out: &mut Output<'b, '_, Portable>) -> serialize::Result {
        out.set_value(Value::Text(self.to_owned()));
        Ok(IsNull::No)
    }
}

impl<'a> FromSqlRef<'a, Text, Portable> for &'a str {
    fn from_sql(value: &'a mut &Value) -> deserialize::Result<Self> {
        value.text().ok_or_else(|| unreadable(value))
    }
}

impl ToSql<Binary, Portable> for [u8] {
    fn to_sql<'b>(&'b self, out: &mut Output<'b, '_, Portable>) -> serialize::Result {
        out.set_value(Value::Bytes(self.to_owned()));
        Ok(IsNull::No)
    }
}

impl<'a> FromSqlRef<'a, Binary, Portable> for &'a [u8] {
    fn from_sql(value: &'a mut &Value) -> deserialize::Result<Self> {
        value.bytes().ok_or_else(|| unreadable(value))
    }
}
