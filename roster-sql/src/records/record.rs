//! A value of the core as a row of a table.

use std::ops::{Deref, DerefMut};

use diesel::deserialize::FromSql;
use diesel::{Column, Expression};

use crate::portable::{Portable, Statement, Syntax, Value};

/// What diesel's derives would give, if the core depended on diesel. [`record!`] implements it.
pub(crate) trait Record: Default {
    const SHAPE: Shape;

    /// What a query has to select.
    type Columns: Expression;

    fn columns() -> Self::Columns;

    fn read(row: &[Value]) -> Result<Self, String>;

    fn insert(rows: &[&Self], syntax: Syntax) -> Statement;
}

/// A table's name, and the columns that roster needs it to have.
#[derive(Clone, Copy)]
pub(crate) struct Shape {
    pub(crate) table: &'static str,
    /// They begin with those of the primary key, unless the database assigns that.
    pub(crate) columns: &'static [&'static str],
    pub(crate) key: &'static [&'static str],
}

impl Shape {
    /// Reads the next of a `row`'s values. The error names the column and the row.
    pub(crate) fn field<C, T>(&self, _column: C, row: &[Value], place: &mut usize) -> Result<T, String>
    where
        C: Column,
        T: FromSql<C::SqlType, Portable>,
    {
        let value = row.get(*place).filter(|value| **value != Value::Null);
        *place += 1;
        T::from_nullable_sql(value).map_err(|reason| self.unreadable(C::NAME, row, &reason.to_string()))
    }

    pub(crate) fn unreadable(&self, column: &str, row: &[Value], reason: &str) -> String {
        let key = Vec::from_iter(self.key.iter().zip(row).map(|(name, value)| format!("{name} = {value}")));
        format!("{column} cannot be read where {} ({reason}); mend it with SQL", key.join(" and "))
    }
}

/// A row with the `id` that the database gave it.
#[derive(Default)]
pub(crate) struct Numbered<R> {
    pub(crate) id: i64,
    pub(crate) row: R,
}

impl<R> Deref for Numbered<R> {
    type Target = R;

    fn deref(&self) -> &R {
        &self.row
    }
}

impl<R> DerefMut for Numbered<R> {
    fn deref_mut(&mut self) -> &mut R {
        &mut self.row
    }
}

/// Pairs the fields of a type with the columns of a table, whose types have to agree.
///
/// A column is `name` for a field so called, `name = path.to.field`, or `name by (get, set)` with functions
/// `fn(&Self) -> T` and `fn(&mut Self, T) -> Result<(), String>`. With `numbered` the type is inserted without
/// an id, and read and overwritten as a [`Numbered`].
macro_rules! record {
    (numbered $type:ty => $table:ident { $($columns:tt)+ }) => {
        record!($type => $table (id) { $($columns)+ });
        record!($crate::records::Numbered<$type> => $table (id) { id, $($columns)+ });
    };
    ($type:ty => $table:ident ($($key:ident),+) {
        $($column:ident $(= $($field:ident).+)? $(by $functions:tt)?),+ $(,)?
    }) => {
        impl $crate::records::Record for $type {
            const SHAPE: $crate::records::Shape = $crate::records::Shape {
                table: stringify!($table),
                columns: &[$(stringify!($column)),+],
                key: &[$(stringify!($key)),+],
            };

            type Columns = ($($table::$column,)+);

            fn columns() -> Self::Columns {
                ($($table::$column,)+)
            }

            fn read(row: &[$crate::Value]) -> Result<Self, String> {
                let (mut record, mut place) = (Self::default(), 0);
                $(
                    let value = Self::SHAPE.field($table::$column, row, &mut place)?;
                    record!(@set record, value, row, $column $(= $($field).+)? $(by $functions)?);
                )+
                Ok(record)
            }

            fn insert(rows: &[&Self], syntax: $crate::Syntax) -> $crate::Statement {
                let values = Vec::from_iter(rows.iter().map(|row| ($(
                    diesel::ExpressionMethods::eq(
                        $table::$column,
                        $crate::records::bound(
                            $table::$column,
                            record!(@get row, $column $(= $($field).+)? $(by $functions)?),
                        ),
                    ),
                )+)));
                $crate::Statement::new(&diesel::insert_into($table::table).values(values), syntax)
            }
        }
    };
    (@get $record:ident, $column:ident) => { &$record.$column };
    (@get $record:ident, $column:ident = $($field:ident).+) => { &$record.$($field).+ };
    (@get $record:ident, $column:ident by ($get:path, $set:path)) => { $get($record) };
    (@set $record:ident, $value:ident, $row:ident, $column:ident) => { $record.$column = $value };
    (@set $record:ident, $value:ident, $row:ident, $column:ident = $($field:ident).+) => {
        $record.$($field).+ = $value
    };
    (@set $record:ident, $value:ident, $row:ident, $column:ident by ($get:path, $set:path)) => {
        $set(&mut $record, $value).map_err(|reason| Self::SHAPE.unreadable(stringify!($column), $row, &reason))?
    };
}
pub(crate) use record;
