//! What the remote sources share.

mod row;

pub(crate) mod accounts;
#[cfg(feature = "_http")]
pub(crate) mod dates;
pub(crate) mod departments;
#[cfg(feature = "_http")]
pub(crate) mod json;
#[cfg(test)]
pub(crate) mod testing;

use std::time::Duration;

use roster_core::{DepartmentRecord, Fetch, SourceError, leave_out};
pub(crate) use row::Row;
use secrecy::{ExposeSecret, SecretString};
use url::Url;

use crate::Exclusions;

/// How long one request may take, unless a setting says otherwise.
pub(crate) const USUAL_TIMEOUT: Duration = Duration::from_secs(45);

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

/// Like [`assemble`], for a source that lists its `departments`, empty ones too.
pub(crate) fn assemble_tree(
    rows: Vec<Row>,
    departments: Vec<DepartmentRecord>,
    exclusions: &Exclusions,
) -> Fetch {
    let mut fetch = assemble(rows, exclusions);
    (fetch.departments, fetch.departments_are_implied) = (departments, false);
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

/// Refuses a token or secret that was pasted with something else. `name` is what the user calls it.
pub(crate) fn check_token(name: &str, token: &SecretString) -> Result<(), SourceError> {
    let token = token.expose_secret();
    let is_whole = !token.is_empty() && token.bytes().all(|byte| byte.is_ascii_graphic());
    require(is_whole, &format!("{name} is empty, or has spaces or other stray characters"))
}

/// A vendor's usual address.
pub(crate) fn default_url(text: &'static str) -> Url {
    Url::parse(text).expect("a default is a URL")
}
