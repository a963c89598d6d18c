//! A plan as statements, in an order that no unique key objects to.

use chrono::NaiveDateTime;
use roster_core::{Plan, Run};

use crate::rows::{EmployeeRow, EventRow, GroupRow, HistoryRow, PersonRow, RunRow};

/// This many of the widest rows fit well inside 4 MiB, the smallest `max_allowed_packet` in common use.
pub const ROWS_PER_STATEMENT: usize = 200;

/// SQLite binds at most 32,766 values, and MySQL twice that.
const IDS_PER_STATEMENT: usize = 30_000;

/// One statement. None is empty.
#[derive(Debug)]
pub enum Write {
    /// Inserts the run.
    LogRun(RunRow),
    /// Sets `email` to NULL on these employees.
    ReleaseEmails(Vec<i64>),
    /// Sets `github_id` to NULL on these employees.
    ReleaseLogins(Vec<i64>),
    /// Inserts employees.
    AddEmployees(Vec<EmployeeRow>),
    /// Overwrites employees that exist, by id.
    RewriteEmployees(Vec<EmployeeRow>),
    /// Sets `last_seen_at` and `updated_at` on these employees.
    ConfirmEmployees(Vec<i64>, NaiveDateTime),
    /// Inserts groups.
    AddGroups(Vec<GroupRow>),
    /// Overwrites groups that exist, by id.
    RewriteGroups(Vec<GroupRow>),
    /// Sets `last_seen_at` and `updated_at` on these groups.
    ConfirmGroups(Vec<i64>, NaiveDateTime),
    /// Inserts people.
    AddPeople(Vec<PersonRow>),
    /// Overwrites people who exist, by their key.
    RewritePeople(Vec<PersonRow>),
    /// Inserts history.
    AppendHistory(Vec<HistoryRow>),
    /// Inserts events.
    AppendEvents(Vec<EventRow>),
}

/// The statements of one transaction. Each is built when it is due, so that only one is in memory.
pub fn writes<'a>(plan: &'a Plan, run: &Run) -> Box<dyn Iterator<Item = Write> + Send + 'a> {
    let now = plan.now.naive_utc();
    // The run goes first, so that a stale plan fails on its sequence before any work is done. Keys are
    // checked row by row, so they are released before anybody takes them.
    let writes = std::iter::once(Write::LogRun(run.into()))
        .chain(ids(plan.released_emails()).map(Write::ReleaseEmails))
        .chain(ids(plan.released_logins()).map(Write::ReleaseLogins))
        .chain(rows(&plan.employees.added).map(Write::AddEmployees))
        .chain(rows(plan.employees.rewritten()).map(Write::RewriteEmployees))
        .chain(ids(plan.confirmed_employees.clone()).map(move |ids| Write::ConfirmEmployees(ids, now)))
        .chain(rows(&plan.groups.added).map(Write::AddGroups))
        .chain(rows(plan.groups.rewritten()).map(Write::RewriteGroups))
        .chain(ids(plan.confirmed_groups.clone()).map(move |ids| Write::ConfirmGroups(ids, now)))
        .chain(rows(&plan.people.added).map(Write::AddPeople))
        .chain(rows(plan.people.rewritten()).map(Write::RewritePeople))
        .chain(rows(&plan.history).map(Write::AppendHistory))
        .chain(rows(&plan.events).map(Write::AppendEvents));
    Box::new(writes)
}

fn rows<T>(values: impl IntoIterator<Item: Into<T>>) -> impl Iterator<Item = Vec<T>> {
    batches(values, ROWS_PER_STATEMENT)
}

fn ids(ids: Vec<impl Into<i64>>) -> impl Iterator<Item = Vec<i64>> {
    batches(ids, IDS_PER_STATEMENT)
}

fn batches<T>(values: impl IntoIterator<Item: Into<T>>, size: usize) -> impl Iterator<Item = Vec<T>> {
    let mut values = values.into_iter();
    std::iter::repeat_with(move || values.by_ref().take(size).map(Into::into).collect::<Vec<_>>())
        .take_while(|batch| !batch.is_empty())
}
