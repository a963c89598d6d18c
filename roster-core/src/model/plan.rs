//! What a run writes.

use crate::model::field;
use crate::model::ledger::{Log, Spans};
use crate::{
    Counts, Employee, EmployeeId, Event, EventKind, FieldChange, Finding, Group, GroupId, Person, Time,
};

/// Everything that one sync writes. A dry run shows the plan that a real run applies.
#[derive(Clone, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct Plan {
    /// The start of the sync, to the second.
    pub now: Time,
    /// Rows of `roster_employees`, complete with ids, paths and clock columns.
    pub employees: Changes<Employee>,
    /// Rows of `roster_groups`, complete with ids, paths and clock columns.
    pub groups: Changes<Group>,
    /// Employees who were seen and did not change. Their `last_seen_at` and `updated_at` become `now`.
    pub confirmed_employees: Vec<EmployeeId>,
    /// Groups that were seen and did not change. Their `last_seen_at` and `updated_at` become `now`.
    pub confirmed_groups: Vec<GroupId>,
    /// Rows of `roster_people`.
    pub people: Changes<Person>,
    /// Rows to append to `roster_person_history`.
    pub history: Vec<FieldChange>,
    /// Rows to append to `roster_employee_change_events`, in this order.
    pub events: Vec<Event>,
    /// What was untidy, sorted by kind and then by id. Findings are reported, and not stored.
    pub findings: Vec<Finding>,
    /// Spans to insert. The store numbers them in this order, on from the highest id in their table.
    pub opened: Spans,
    /// Spans to overwrite, by id.
    pub amended: Spans,
    /// History, events and errors to overwrite, by id. If this plan forgets somebody, which
    /// `opened.forgotten` shows, the store should keep no copy of anything that it ever overwrote.
    pub redacted: Log,
}

/// The rows of one table that a [`Plan`] writes.
#[derive(Clone, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct Changes<T> {
    /// Rows to insert.
    pub added: Vec<T>,
    /// Rows to overwrite.
    pub changed: Vec<Change<T>>,
}

/// A stored row, and what it becomes.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Change<T> {
    /// The row as it is stored.
    pub before: T,
    /// The row as it will be.
    pub after: T,
}

impl<T> Changes<T> {
    /// Whether no row is added or changed.
    pub fn is_empty(&self) -> bool {
        self.added.is_empty() && self.changed.is_empty()
    }

    /// The changed rows as they will be.
    pub fn rewritten(&self) -> impl ExactSizeIterator<Item = &T> {
        self.changed.iter().map(|change| &change.after)
    }
}

impl Plan {
    /// Whether the plan writes nothing but clock columns.
    pub fn is_empty(&self) -> bool {
        let rows = self.employees.is_empty() && self.groups.is_empty() && self.people.is_empty();
        rows && self.opened.is_empty() && self.amended.is_empty_but_for_sources()
    }

    /// Whether those who read the roster have to rebuild. A title is no reason to, unless it was put there.
    pub(crate) fn changes_content(&self, is_edit: bool) -> bool {
        let has_content = |spans: &Spans| {
            let is_news = |name: &str| is_edit || !field::BUILT_IN_ATTRIBUTES.contains(&name);
            let attributes = spans.attributes.iter().any(|span| is_news(&span.value.name));
            let timeline = !spans.employees.is_empty() || !spans.groups.is_empty();
            attributes
                || timeline
                || !spans.aliases.is_empty()
                || !spans.overrides.is_empty()
                || !spans.forgotten.is_empty()
        };
        !self.employees.is_empty()
            || !self.groups.is_empty()
            || has_content(&self.opened)
            || has_content(&self.amended)
    }

    /// Counts the events and findings, and the rows of `roster_people` or else those of the roster.
    pub(crate) fn counts(&self, of_people: bool) -> Counts {
        let Self { employees, groups, people, .. } = self;
        let (added, changed) = if of_people {
            (people.added.len(), people.changed.len())
        } else {
            (employees.added.len() + groups.added.len(), employees.changed.len() + groups.changed.len())
        };
        let events = |kind| self.events.iter().filter(|event| event.event_type == kind).count();
        Counts {
            added,
            changed,
            hires: events(EventKind::Hire),
            leaves: events(EventKind::Leave),
            moves: events(EventKind::GroupChange),
            findings: self.findings.len(),
            ..Counts::default()
        }
    }
}
