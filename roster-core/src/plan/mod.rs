//! From people to the roster: deciding everything that a sync will write.

mod admission;
mod draft;
mod events;
mod keys;
mod offers;
mod paths;
mod people;
mod references;
mod rows;

use std::collections::HashMap;

use self::draft::Draft;
use self::offers::{Key, Sources};
use crate::ledger::{Log, Spans};
use crate::snapshot::{Sighting, Snapshot};
use crate::state::State;
use crate::{
    Counts, Employee, EmployeeId, Event, EventKind, FieldChange, Finding, Group, GroupId, Person, PersonId,
    Roster, SyncOptions, Time,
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
    ///
    /// This and the next two are empty for a store without a [ledger](crate::Reader::ledger).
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
        rows && self.opened.is_empty() && self.amended.is_empty()
    }

    /// The rows that give up their `email`. Clearing these first lets two people swap addresses.
    pub fn released_emails(&self) -> Vec<EmployeeId> {
        self.released(|row| &row.email)
    }

    /// The rows that give up their `github_id`.
    pub fn released_logins(&self) -> Vec<EmployeeId> {
        self.released(|row| &row.github_id)
    }

    fn released(&self, key: fn(&Employee) -> &Option<String>) -> Vec<EmployeeId> {
        let gives_up =
            |Change { before, after }: &&Change<_>| key(before).is_some() && key(before) != key(after);
        self.employees.changed.iter().filter(gives_up).map(|change| change.before.id).collect()
    }
}

/// What a source last said, by its id for each person.
pub(crate) type LastSaid<'a> = HashMap<&'a PersonId, &'a Person>;

/// A plan, with what the guard needs to judge it.
pub(crate) struct Proposal<'a> {
    pub(crate) plan: Plan,
    pub(crate) counts: Counts,
    /// Everybody who was returned and not set aside.
    pub(crate) admitted: Vec<&'a Sighting>,
}

/// Decides what brings `state` into line with `snapshot`.
pub(crate) fn propose<'a>(
    snapshot: &'a Snapshot,
    state: &State,
    options: &SyncOptions,
    now: Time,
) -> Proposal<'a> {
    let mut plan = Plan { now, findings: snapshot.findings.clone(), ..Plan::default() };
    let last_said: LastSaid<'_> =
        state.people.iter().map(|person| (&person.source_person_id, person)).collect();
    let rows = if options.people_only { &[] } else { state.roster.employees() };
    let admitted = admission::admit(&snapshot.people, &state.people, rows, &mut plan.findings);
    let seen: Vec<_> =
        admitted.iter().copied().filter(|sighting| sighting.person.status.is_employed()).collect();

    people::record(&admitted, &last_said, &mut plan);
    if !options.people_only {
        let mut draft = rows::match_up(&state.roster, &seen, &snapshot.departments, now, &mut plan.findings);
        for key in [Key::Email, Key::Login] {
            let offers = draft.employees.seen.iter().enumerate().map(|(at, &seen)| {
                let stored = rows.get(at);
                let entered =
                    stored.and_then(|row| offers::entered_login(row, last_said.get(&row.lark_id).copied()));
                Sources { stored, seen, entered }.offers(key)
            });
            let offers: Vec<_> = offers.collect();
            keys::assign(key, &mut draft.employees, &offers, &mut plan.findings);
        }
        references::resolve(&mut draft, snapshot.managers_are_named_freely, &mut plan.findings);
        paths::rebuild(&mut draft, &mut plan.findings);
        finish(draft, &state.roster, options, &mut plan);
    }
    plan.findings.sort_unstable();

    let counts = Counts {
        people: admitted.len(),
        employed: seen.len(),
        departments: snapshot.departments.len(),
        ..writes(&plan, options.people_only)
    };
    Proposal { plan, counts, admitted }
}

fn finish(mut draft: Draft<'_>, stored: &Roster, options: &SyncOptions, plan: &mut Plan) {
    draft.employees.expire(plan.now, options.grace);
    draft.groups.expire(plan.now, options.grace);
    plan.events = events::detect(stored, &draft, plan.now);
    (plan.employees, plan.confirmed_employees) = draft.employees.diff(stored.employees(), plan.now);
    (plan.groups, plan.confirmed_groups) = draft.groups.diff(stored.groups(), plan.now);
}

fn writes(plan: &Plan, people_only: bool) -> Counts {
    let Plan { employees, groups, people, .. } = plan;
    let (added, changed) = if people_only {
        (people.added.len(), people.changed.len())
    } else {
        (employees.added.len() + groups.added.len(), employees.changed.len() + groups.changed.len())
    };
    let events = |kind| plan.events.iter().filter(|event| event.event_type == kind).count();
    Counts {
        added,
        changed,
        hires: events(EventKind::Hire),
        leaves: events(EventKind::Leave),
        moves: events(EventKind::GroupChange),
        findings: plan.findings.len(),
        ..Counts::default()
    }
}
