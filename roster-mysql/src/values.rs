//! The driver's values and errors, and roster's.

use chrono::{Datelike, NaiveDate, NaiveDateTime, NaiveTime, Timelike};
use mysql_async::Value as Wire;
use roster_sql::{Fault, Value};

pub(crate) fn sent(value: Value) -> Wire {
    match value {
        Value::Null => Wire::NULL,
        Value::Integer(number) => Wire::Int(number),
        Value::Real(number) => Wire::Double(number),
        Value::Text(text) => Wire::Bytes(text.into_bytes()),
        Value::Bytes(bytes) => Wire::Bytes(bytes),
        Value::Time(time) => sent_time(time),
        Value::Date(day) => sent_time(day.and_time(NaiveTime::MIN)),
    }
}

fn sent_time(time: NaiveDateTime) -> Wire {
    let [month, day, hour, minute, second] =
        [time.month(), time.day(), time.hour(), time.minute(), time.second()].map(|part| part as u8);
    let year = time.year().try_into().unwrap_or_default();
    Wire::Date(year, month, day, hour, minute, second, time.nanosecond() / 1000)
}

/// What is no time, as a date with a month of zero is not, becomes text for an error to quote.
pub(crate) fn received(value: Wire) -> Value {
    match value {
        Wire::NULL => Value::Null,
        Wire::Int(number) => Value::Integer(number),
        Wire::Double(number) => Value::Real(number),
        Wire::Bytes(bytes) => Value::Bytes(bytes),
        Wire::Date(year, month, day, hour, minute, second, micros) => {
            NaiveDate::from_ymd_opt(year.into(), month.into(), day.into())
                .and_then(|day| day.and_hms_micro_opt(hour.into(), minute.into(), second.into(), micros))
                .map_or_else(|| Value::Text(value.as_sql(true)), Value::Time)
        }
        Wire::UInt(_) | Wire::Float(_) | Wire::Time(..) => Value::Text(value.as_sql(true)),
    }
}

pub(crate) fn fault(error: mysql_async::Error) -> Fault {
    let mysql_async::Error::Server(refusal) = error else { return Fault::Database(innermost(&error).into()) };
    let words = refusal.message.into();
    match refusal.code {
        1062 => Fault::duplicate(words),
        // A right on the database, on a table, on a column, or on the server.
        1044 | 1142 | 1143 | 1227 => Fault::Denied(words),
        // A column, or a table.
        1054 | 1146 => Fault::Missing(words),
        _ => Fault::Database(words),
    }
}

/// Each of the driver's errors quotes its cause in full, so a printed chain would say everything thrice.
pub(crate) fn innermost(error: &mysql_async::Error) -> String {
    let chain = std::iter::successors(Some(error as &dyn std::error::Error), |error| error.source());
    chain.last().unwrap_or(error).to_string()
}
