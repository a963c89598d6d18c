//! What the remote sources share.

mod departments;
mod exclusions;
mod row;

#[cfg(any(feature = "active-directory", feature = "entra"))]
pub(crate) mod accounts;
#[cfg(any(feature = "bamboohr", feature = "entra", feature = "workday"))]
pub(crate) mod json;
#[cfg(test)]
pub(crate) mod testing;

#[cfg(feature = "workday")]
pub(crate) use departments::commonest;
pub use exclusions::Exclusions;
use roster_core::{Fetch, SourceError};
pub(crate) use row::Row;

/// Leaves out the rows that are not people, and makes a group of each department that is only a name.
pub(crate) fn assemble(rows: Vec<Row>, exclusions: &Exclusions) -> Fetch {
    let mut fetch = Fetch::default();
    fetch.departments_are_implied = true;
    let mut rows = exclusions.apply(rows, &mut fetch.notes);
    fetch.departments = departments::group_by_name(&mut rows);
    for row in rows {
        fetch.people.push(row.record);
        fetch.findings.extend(row.findings);
    }
    fetch.findings.sort();
    fetch.findings.dedup();
    fetch
}

/// Refuses the settings with `problem` unless they meet a `requirement`.
pub(crate) fn require(requirement: bool, problem: &str) -> Result<(), SourceError> {
    if requirement { Ok(()) } else { Err(SourceError::Settings(problem.into())) }
}
