//! The company at one moment.

use std::fmt;
use std::sync::Arc;

use crate::model::ledger::Spans;
use crate::model::owners::Owners;
use crate::{Employee, EmployeeId, Group, GroupId, Time};

/// The timeline at one moment: every employee and group, leavers and closed groups included.
///
/// [`Reader::roster`](crate::Reader::roster) gives today's, and [`Timeline::at`](crate::Timeline::at) that of
/// any other time. Two rosters are equal if their rows are.
#[derive(Clone, Default)]
pub struct Roster {
    // Both are in order of id, which is what the look-ups search by.
    employees: Vec<Employee>,
    groups: Vec<Group>,
    /// The timeline that it is a moment of, and which moment.
    moment: Option<(Arc<Owners>, Time)>,
}

impl Roster {
    /// A roster of these rows, which may come in any order. It has no past and no aliases.
    pub fn new(mut employees: Vec<Employee>, mut groups: Vec<Group>) -> Self {
        employees.sort_unstable_by_key(|employee| employee.id);
        groups.sort_unstable_by_key(|group| group.id);
        Self { employees, groups, moment: None }
    }

    /// Makes these rows the moment `time` of the timeline that `owners` indexes.
    pub(crate) fn of(self, owners: &Arc<Owners>, time: Time) -> Self {
        Self { moment: Some((Arc::clone(owners), time)), ..self }
    }

    /// Its timeline and moment. Rows that stand alone are the only moment of a timeline of their own.
    pub(crate) fn moment(&self) -> (Arc<Owners>, Time) {
        self.moment.clone().unwrap_or_else(|| {
            let owners = Owners::take(&mut Spans::default(), &self.employees, &self.groups, Time::default());
            (Arc::new(owners), Time::default())
        })
    }

    /// Parts the rows from their timeline, so that it can be changed without being copied.
    pub(crate) fn detached(self) -> Self {
        Self { moment: None, ..self }
    }

    pub(super) fn employees_mut(&mut self) -> &mut [Employee] {
        &mut self.employees
    }

    /// All employees, in order of id.
    pub fn employees(&self) -> &[Employee] {
        &self.employees
    }

    /// All groups, in order of id.
    pub fn groups(&self) -> &[Group] {
        &self.groups
    }

    /// The employee with this id.
    pub fn employee(&self, id: EmployeeId) -> Option<&Employee> {
        let position = self.employees.binary_search_by_key(&id, |employee| employee.id).ok()?;
        Some(&self.employees[position])
    }

    /// The group with this id.
    pub fn group(&self, id: GroupId) -> Option<&Group> {
        let position = self.groups.binary_search_by_key(&id, |group| group.id).ok()?;
        Some(&self.groups[position])
    }

    /// The direct manager of `employee`.
    pub fn manager_of(&self, employee: &Employee) -> Option<&Employee> {
        self.employee(employee.manager_id?)
    }

    /// The primary group of `employee`.
    pub fn group_of(&self, employee: &Employee) -> Option<&Group> {
        self.group(employee.group_id?)
    }
}

impl PartialEq for Roster {
    fn eq(&self, other: &Self) -> bool {
        self.employees == other.employees && self.groups == other.groups
    }
}

impl Eq for Roster {}

impl fmt::Debug for Roster {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self { employees, groups, moment: _ } = self;
        f.debug_struct("Roster").field("employees", employees).field("groups", groups).finish_non_exhaustive()
    }
}
