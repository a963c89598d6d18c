//! Counting a fetch without storing it.

use std::collections::HashSet;

use serde::Serialize;

use crate::model::ByKey;
use crate::model::ledger::Spans;
use crate::model::state::State;
use crate::writing::plan;
use crate::writing::plan::Role;
use crate::writing::snapshot::{Department, Snapshot};
use crate::{Fetch, Finding, Person, SyncOptions, Time};

/// How complete a fetch is, after cleaning. Everybody listed counts, whatever their status.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct Census {
    /// Departments.
    pub groups: usize,
    /// Departments with no parent.
    pub root_groups: usize,
    /// Departments with no head.
    pub groups_without_manager: usize,
    /// Departments whose parent was named, but not fetched.
    pub groups_with_missing_parent: usize,
    /// People.
    pub employees: usize,
    /// People with no e-mail.
    pub employees_without_email: usize,
    /// People with no employee number.
    pub employees_without_employee_no: usize,
    /// People with no valid GitHub login.
    pub employees_without_github_id: usize,
    /// People with no department.
    pub employees_without_group: usize,
    /// People whose department was named, but not fetched.
    pub employees_with_missing_group: usize,
    /// Employee numbers that several people have.
    pub duplicate_employee_no: usize,
    /// E-mails that several people have.
    pub duplicate_email: usize,
    /// Logins that several people have.
    pub duplicate_github_id: usize,
    /// What a first sync of this fetch would report, which names the people behind the counts.
    #[serde(skip)]
    pub findings: Vec<Finding>,
}

impl Census {
    /// Counts `fetch`.
    pub fn of(fetch: Fetch) -> Self {
        let snapshot = Snapshot::new("", fetch);
        let everybody = || snapshot.people.iter().map(|sighting| &sighting.person);
        let fetched: HashSet<_> = snapshot.departments.iter().map(|department| &department.id).collect();
        let is_missing = |id: &Option<_>| id.as_ref().is_some_and(|id| !fetched.contains(id));

        let groups = |test: &dyn Fn(&Department) -> bool| {
            snapshot.departments.iter().filter(|each| test(each)).count()
        };
        let people = |test: &dyn Fn(&Person) -> bool| everybody().filter(|person| test(person)).count();
        let duplicates = |value: fn(&Person) -> &Option<String>| {
            ByKey::new(everybody().map(|person| (value(person).as_deref(), ()))).shared().count()
        };
        Self {
            groups: snapshot.departments.len(),
            root_groups: groups(&|group| group.parent_id.is_none()),
            groups_without_manager: groups(&|group| group.manager_id.is_none()),
            groups_with_missing_parent: groups(&|group| is_missing(&group.parent_id)),
            employees: snapshot.people.len(),
            employees_without_email: people(&|person| person.email.is_none()),
            employees_without_employee_no: people(&|person| person.employee_no.is_none()),
            employees_without_github_id: people(&|person| person.github_id.is_none()),
            employees_without_group: people(&|person| person.source_department_id.is_none()),
            employees_with_missing_group: people(&|person| is_missing(&person.source_department_id)),
            duplicate_employee_no: duplicates(|person| &person.employee_no),
            duplicate_email: duplicates(|person| &person.email),
            duplicate_github_id: duplicates(|person| &person.github_id),
            findings: plan::propose(
                &snapshot,
                &State::default(),
                Spans::default(),
                &Role::default(),
                &SyncOptions::default(),
                Time::default(),
            )
            .0
            .plan
            .findings,
        }
    }
}
