//! The values that a column can hold, and their translation to and from the core's.

use std::collections::BTreeMap;
use std::str::FromStr;

use chrono::{NaiveDate, NaiveDateTime};
use roster_core::ledger::Standing;
use roster_core::{
    DepartmentId, EmployeeId, EventKind, GroupId, IdPath, MatchKind, Outcome, PersonId, Status, Time,
};

/// The types that mean the same to every database.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Kind {
    /// A whole number, or a flag as 0 or 1.
    Integer,
    /// A number with a fraction.
    Real,
    /// Text.
    Text,
    /// A time in UTC.
    Time,
    /// A day.
    Date,
}

/// One value of one row.
#[derive(Clone, Debug, PartialEq)]
#[allow(missing_docs, reason = "`Kind` describes each")]
pub enum Cell {
    Null(Kind),
    Integer(i64),
    Real(f64),
    Text(String),
    Time(NaiveDateTime),
    Date(NaiveDate),
}

/// What a field must be, to have a column.
pub(crate) trait Stored: Sized {
    const KIND: Kind;

    fn to_cell(&self) -> Cell;

    /// The error says what is wrong with the value.
    fn from_cell(cell: Cell) -> Result<Self, String>;
}

impl<T: Stored> Stored for Option<T> {
    const KIND: Kind = T::KIND;

    fn to_cell(&self) -> Cell {
        self.as_ref().map_or(Cell::Null(T::KIND), T::to_cell)
    }

    fn from_cell(cell: Cell) -> Result<Self, String> {
        if matches!(cell, Cell::Null(_)) { Ok(None) } else { T::from_cell(cell).map(Some) }
    }
}

/// Each line gives types, their kind, how to write one and how to read one.
macro_rules! stored {
    ($($($type:ty),+ as $kind:ident: $write:expr, $read:expr;)+) => {$($(
        impl Stored for $type {
            const KIND: Kind = Kind::$kind;

            fn to_cell(&self) -> Cell {
                let write: fn(&Self) -> _ = $write;
                Cell::$kind(write(self))
            }

            fn from_cell(cell: Cell) -> Result<Self, String> {
                match cell {
                    Cell::$kind(stored) => read_with(stored, $read),
                    _ => Err("it is NULL".into()),
                }
            }
        }
    )+)+};
}

stored! {
    i64 as Integer: |number| *number, Ok;
    usize as Integer:
        |count| i64::try_from(*count).unwrap_or(i64::MAX),
        |count| count.try_into().map_err(|_| format!("{count} is no count"));
    bool as Integer: |flag| i64::from(*flag), |number| Ok(number != 0);
    EmployeeId, GroupId as Integer: |id| id.0, |number| Ok(Self(number));
    f64 as Real: |number| *number, Ok;
    Time as Time: Time::naive_utc, |time| Ok(time.and_utc());
    NaiveDate as Date: |day| *day, Ok;
    String as Text: String::clone, Ok;
    PersonId, DepartmentId, IdPath as Text: |text| text.as_str().to_owned(), |text| Ok(text.into());
    EventKind, Outcome, MatchKind, Standing as Text: ToString::to_string, word;
    Status as Text: ToString::to_string, |text| Ok(word(text).unwrap_or(Status::Unknown));
    Vec<String>, BTreeMap<String, String> as Text:
        |value| serde_json::json!(value).to_string(),
        |text| serde_json::from_str(&text).map_err(|error| error.to_string());
}

/// Tells the compiler what the argument of `read` is.
fn read_with<S, T>(stored: S, read: fn(S) -> Result<T, String>) -> Result<T, String> {
    read(stored)
}

fn word<T: FromStr>(mut stored: String) -> Result<T, String> {
    stored.make_ascii_lowercase();
    stored.parse().map_err(|_| format!("{stored:?} is no word that roster knows"))
}
