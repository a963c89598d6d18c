//! The tables, each declared once for every store. docs/tables.md describes their columns.

mod ledger;
mod roster;

use roster_core::ledger::Contents;
use roster_core::{Employee, Group};

pub(crate) use self::ledger::{HANDLES, LEDGER, SOURCES};
pub(crate) use self::roster::*;
use crate::query::Query;
use crate::table::Shape;

pub(crate) type Gathered = (Contents, Vec<Employee>, Vec<Group>);

/// The three tables that make up a roster, and that another job may have made.
pub(crate) fn adoptable() -> [Shape; 3] {
    [EMPLOYEES.shape(), GROUPS.shape(), EVENTS.shape()]
}

/// Every table that the migrations make.
pub(crate) fn all() -> Vec<Shape> {
    let mut shapes = Vec::from(adoptable());
    shapes.extend([PEOPLE.shape(), HISTORY.shape(), RUNS.shape()]);
    shapes.extend(spans(|_| String::new()).shapes().cloned());
    shapes
}

/// Reads each of the ledger's tables, with the clause that is made from its name.
pub(crate) fn spans(clause: impl Fn(&str) -> String) -> Query<Gathered> {
    LEDGER.iter().fold(Query::new(), |query, table| table.read(query, &clause(table.name())))
}
