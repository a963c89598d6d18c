//! One person on a date.

use std::collections::{BTreeMap, BTreeSet};

use super::Timeline;
use crate::model::field::BUILT_IN_ATTRIBUTES;
use crate::model::forest::upwards;
use crate::model::ledger::{Position, index};
use crate::{Employee, EmployeeId, IdPath, Place, Time};

/// For a time before somebody's first span, these give the earliest that is known.
impl Timeline {
    /// Where `employee` stood.
    pub fn place(&self, employee: EmployeeId, time: Option<Time>) -> Option<Place> {
        self.owners.place(employee, self.instant(time))
    }

    /// The row of `employee` as it was, with today's names.
    pub fn employee(&self, employee: EmployeeId, time: Option<Time>) -> Option<Employee> {
        if let Some(row) = self.today.employee(employee).filter(|_| self.instant(time) >= self.owners.now) {
            return Some(row.clone());
        }
        let mut row = self.row(&self.owners.position(employee, self.instant(time))?.value);
        // Each step takes at least two characters, so no longer chain has a path.
        let managers: Vec<_> = self.managers(employee, time).take(IdPath::MAX_LENGTH / 2).collect();
        row.manager_path = managers
            .into_iter()
            .rev()
            .try_fold(None, |path, id| IdPath::join(path.as_ref(), id).map(Some))
            .flatten();
        row.group_path = row.group_id.and_then(|group| self.team(group, self.instant(time))?.path.clone());
        Some(row)
    }

    /// The row that has the past of `employee` now: their own, unless it has been merged into another.
    pub fn merged_into(&self, employee: EmployeeId) -> EmployeeId {
        let rows = std::iter::successors(Some(employee), |&id| self.today.employee(id)?.merged_into());
        rows.take(self.today.employees().len()).last().unwrap_or(employee)
    }

    /// When `employee` left, if they had by `time`.
    pub fn left_at(&self, employee: EmployeeId, time: Option<Time>) -> Option<Time> {
        self.began_at()?;
        let spans = index::begun(self.owners.positions.get(&employee)?, self.instant(time));
        Some(spans.iter().rev().take_while(|span| !span.value.is_active).last()?.began_at)
    }

    /// The nearest active manager above `employee`, if they had left by `time`.
    pub fn successor(&self, employee: EmployeeId, time: Option<Time>) -> Option<EmployeeId> {
        let is_active = |&id: &EmployeeId| self.place(id, time).is_some_and(|place| place.is_active);
        if is_active(&employee) { None } else { self.managers(employee, time).find(is_active) }
    }

    /// The value that `employee` had for the attribute `name`, such as `title`.
    pub fn attribute(&self, employee: EmployeeId, name: &str, time: Option<Time>) -> Option<&str> {
        self.held(employee, time).find(|(held, _)| *held == name).map(|(_, value)| value)
    }

    /// Every attribute that `employee` had, by name.
    pub fn attributes(&self, employee: EmployeeId, time: Option<Time>) -> BTreeMap<&str, &str> {
        self.held(employee, time).collect()
    }

    /// The attributes that need no flag, and every other that anybody ever had.
    pub fn attribute_names(&self) -> BTreeSet<&str> {
        let held = self.attributes.values().flatten().map(|span| span.value.name.as_str());
        held.chain(BUILT_IN_ATTRIBUTES).collect()
    }

    fn held(&self, employee: EmployeeId, time: Option<Time>) -> impl Iterator<Item = (&str, &str)> {
        let time = self.instant(time);
        let time = self.owners.position(employee, time).map_or(time, |span| time.max(span.began_at));
        let spans = self.attributes.get(&employee).into_iter().flatten();
        spans
            .filter(move |span| span.holds_at(time))
            .map(|span| (span.value.name.as_str(), span.value.value.as_str()))
    }

    /// The managers of `employee`, from the direct one up, those who had left included.
    pub fn managers(&self, employee: EmployeeId, time: Option<Time>) -> impl Iterator<Item = EmployeeId> {
        upwards(Some(employee), |&id| id, move |&id| self.place(id, time)?.manager).skip(1)
    }

    /// A row without its paths. One that was deleted by hand still counts in the past.
    pub(super) fn row(&self, position: &Position) -> Employee {
        let id = position.employee_id;
        let deleted = || Employee { id, name: format!("Deleted row {id}"), ..Employee::default() };
        Employee {
            email: position.email.clone(),
            github_id: position.github_id.clone(),
            manager_id: position.manager_id,
            manager_path: None,
            group_id: position.group_id,
            group_path: None,
            is_active: position.is_active,
            leaving: false,
            ..self.today.employee(id).cloned().unwrap_or_else(deleted)
        }
    }
}
