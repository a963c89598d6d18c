//! One person.

use roster_core::{Employee, Roster};
use serde::Serialize;

/// A person's row, with their group and their managers.
#[derive(Debug, Serialize)]
pub struct Profile<'a> {
    /// The row.
    #[serde(flatten)]
    pub employee: &'a Employee,
    /// The readable path of their group, such as `Engineering/Storage`.
    pub group: Option<String>,
    /// Their managers, from the direct one up.
    pub managers: Vec<&'a Employee>,
}

impl<'a> Profile<'a> {
    /// Describes `employee`.
    pub fn new(roster: &'a Roster, employee: &'a Employee) -> Self {
        let group = roster.group_of(employee).map(|group| roster.readable_path(group));
        Self { employee, group, managers: roster.managers_of(employee).collect() }
    }
}
