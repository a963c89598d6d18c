//! What the remote sources share.

mod departments;
mod row;

pub(crate) mod accounts;
#[cfg(feature = "_http")]
pub(crate) mod dates;
#[cfg(feature = "_http")]
pub(crate) mod json;
#[cfg(test)]
pub(crate) mod testing;

#[cfg(feature = "workday")]
pub(crate) use departments::commonest;
use roster_core::{Fetch, SourceError, leave_out};
pub(crate) use row::Row;

use crate::Exclusions;

/// Leaves out the rows that are not people, and makes a group of each department that is only a name.
pub(crate) fn assemble(mut rows: Vec<Row>, exclusions: &Exclusions) -> Fetch {
    let mut fetch = Fetch::default();
    fetch.departments_are_implied = true;
    let judge = exclusions.judge();
    fetch.notes = leave_out(&mut rows, |row| row.marked_as.or_else(|| judge(&row.record)));
    fetch.departments = departments::group_by_name(&mut rows);
    for row in rows {
        fetch.people.push(row.record);
        fetch.findings.extend(row.findings);
    }
    fetch.findings.sort();
    fetch.findings.dedup();
    fetch
}

/// The `usual` fields and then the `further` ones, each once.
pub(crate) fn fields<'a>(usual: &[&'a str], further: impl IntoIterator<Item = &'a str>) -> Vec<&'a str> {
    let mut known = std::collections::HashSet::new();
    usual.iter().copied().chain(further).filter(|&field| known.insert(field)).collect()
}

/// Refuses the settings with `problem` unless they meet a `requirement`.
pub(crate) fn require(requirement: bool, problem: &str) -> Result<(), SourceError> {
    if requirement { Ok(()) } else { Err(SourceError::Settings(problem.into())) }
}
