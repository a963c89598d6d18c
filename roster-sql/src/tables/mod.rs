//! The tables, each declared once for every store. docs/tables.md describes their columns.

mod roster;

pub(crate) use self::roster::*;
use crate::table::Shape;

/// The three tables that make up a roster, and that another job may have made.
pub(crate) fn adoptable() -> [Shape; 3] {
    [EMPLOYEES.shape(), GROUPS.shape(), EVENTS.shape()]
}

/// Every table that the migrations make.
pub(crate) fn all() -> Vec<Shape> {
    adoptable().into_iter().chain([PEOPLE.shape(), HISTORY.shape(), RUNS.shape()]).collect()
}
