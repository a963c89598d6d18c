//! The SQL that all three databases understand, as a back end for diesel.
//!
//! With diesel's own back ends every query would be compiled three times, and would cost a distant server two
//! round trips. With this one a query is checked against the schema once, and a driver can send many together.

mod backend;
mod row;
mod statement;
mod value;

pub(crate) use self::backend::Portable;
pub(crate) use self::row::Row;
pub use self::statement::{Statement, Syntax};
pub use self::value::Value;
