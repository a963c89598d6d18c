//! The statements that read alike in both dialects.
//!
//! Rows are ordered by time before id, since TiDB's `AUTO_INCREMENT` does not rise across its nodes.

use std::ops::Range;

use chrono::NaiveDateTime;
use diesel::dsl::{self, auto_type, sql};
use diesel::expression::SqlLiteral;
use diesel::prelude::*;
use diesel::sql_types::Bool;
use roster_core::{PersonId, Time};

use crate::schema::{
    roster_employee_change_events as events, roster_employees as employees, roster_groups as groups,
    roster_people as people, roster_person_history as history, roster_sync_runs as runs,
};

/// What one source last said.
#[auto_type(no_type_alias)]
pub fn people_of(source: &str) -> _ {
    let source: String = source.to_owned();
    people::table.filter(people::source.eq(source))
}

/// The changes to one person in one source.
#[auto_type(no_type_alias)]
pub fn history_of(source: &str, person: &PersonId) -> _ {
    let source: String = source.to_owned();
    let person: String = person.to_string();
    history::table
        .filter(history::source.eq(source))
        .filter(history::source_person_id.eq(person))
        .order((history::changed_at, history::id))
}

/// The events of a period.
#[auto_type(no_type_alias)]
pub fn events_during(period: Range<Time>) -> _ {
    let start: NaiveDateTime = period.start.naive_utc();
    let end: NaiveDateTime = period.end.naive_utc();
    events::table
        .filter(events::event_at.ge(start))
        .filter(events::event_at.lt(end))
        .order((events::event_at, events::id))
}

/// The events of one person.
#[auto_type(no_type_alias)]
pub fn events_about(person: &PersonId) -> _ {
    let person: String = person.to_string();
    events::table.filter(events::employee_lark_id.eq(person)).order((events::event_at, events::id))
}

/// The last applied run of each source.
#[auto_type(no_type_alias)]
pub fn last_applied_runs() -> _ {
    let last: SqlLiteral<Bool> =
        sql("sequence_no IN (SELECT MAX(sequence_no) FROM roster_sync_runs GROUP BY source)");
    runs::table.filter(last).order((runs::started_at.desc(), runs::started_micros.desc(), runs::id.desc()))
}

/// The run that filled an empty roster.
#[auto_type(no_type_alias)]
pub fn first_import() -> _ {
    runs::table.filter(runs::first_import).order(runs::started_at.desc())
}

/// The latest runs.
#[auto_type(no_type_alias)]
pub fn latest_runs(most: u16) -> _ {
    let most: i64 = most.into();
    runs::table.order((runs::started_at.desc(), runs::started_micros.desc(), runs::id.desc())).limit(most)
}

/// Clears the address of these employees.
#[auto_type(no_type_alias)]
pub fn release_emails(ids: Vec<i64>) -> _ {
    let nothing: Option<String> = None;
    dsl::update(employees::table.filter(employees::id.eq_any(ids))).set(employees::email.eq(nothing))
}

/// Clears the login of these employees.
#[auto_type(no_type_alias)]
pub fn release_logins(ids: Vec<i64>) -> _ {
    let nothing: Option<String> = None;
    dsl::update(employees::table.filter(employees::id.eq_any(ids))).set(employees::github_id.eq(nothing))
}

/// Sets the clock columns of these employees.
#[auto_type(no_type_alias)]
pub fn confirm_employees(ids: Vec<i64>, now: NaiveDateTime) -> _ {
    dsl::update(employees::table.filter(employees::id.eq_any(ids)))
        .set((employees::last_seen_at.eq(now), employees::updated_at.eq(now)))
}

/// Sets the clock columns of these groups.
#[auto_type(no_type_alias)]
pub fn confirm_groups(ids: Vec<i64>, now: NaiveDateTime) -> _ {
    dsl::update(groups::table.filter(groups::id.eq_any(ids)))
        .set((groups::last_seen_at.eq(now), groups::updated_at.eq(now)))
}
