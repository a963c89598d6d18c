//! One person.

use std::collections::{BTreeMap, HashSet};

use roster_core::{Employee, Origin, Time, Timeline};
use serde::Serialize;
use utoipa::ToSchema;

/// The one attribute that the chart shows, and so that every colleague may see.
pub const SHOWN_ATTRIBUTE: &str = "title";

/// A person's row, with their group, their managers and their attributes.
#[derive(Debug, Serialize, ToSchema)]
pub struct Profile<'a> {
    /// The row.
    #[serde(flatten)]
    pub employee: Employee,
    /// The readable path of their group, such as `Engineering/Storage`.
    #[schema(required)]
    pub group: Option<String>,
    /// Their managers, from the direct one up.
    pub managers: Vec<Employee>,
    /// Their title, their location and whatever else is kept, by name.
    pub attributes: BTreeMap<&'a str, &'a str>,
    /// Where each of today's values came from, by field or attribute. It is empty for an answer about a date.
    pub origins: BTreeMap<&'a str, Origin<'a>>,
}

impl<'a> Profile<'a> {
    /// Describes `employee`, which is their row as of `at`.
    pub fn new(timeline: &'a Timeline, employee: Employee, at: Option<Time>) -> Self {
        let manager_of = |row: &Employee| timeline.employee(row.manager_id?, at);
        // Somebody may have written a loop by hand.
        let mut met = HashSet::from([employee.id]);
        let managers = std::iter::successors(manager_of(&employee), manager_of);
        Self {
            group: employee.group_id.map(|id| timeline.readable_path(id, at)).filter(|path| !path.is_empty()),
            managers: managers.take_while(|manager| met.insert(manager.id)).collect(),
            attributes: timeline.attributes(employee.id, at),
            origins: if at.is_none() { timeline.origins(employee.id) } else { BTreeMap::new() },
            employee,
        }
    }

    /// Leaves out the attributes that the chart does not show, and where values came from.
    #[must_use]
    pub fn for_colleagues(mut self) -> Self {
        self.attributes.retain(|&name, _| name == SHOWN_ATTRIBUTE);
        self.origins.clear();
        self
    }
}

/// The rows, as of `at`, of everybody whom `who` could mean.
pub fn find_people(timeline: &Timeline, who: &str, at: Option<Time>) -> Vec<Employee> {
    timeline.find_employees(who, at).into_iter().filter_map(|id| timeline.employee(id, at)).collect()
}
