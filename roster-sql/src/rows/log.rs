//! `roster_employee_change_events` and `roster_sync_runs`.

use chrono::{NaiveDateTime, SubsecRound, TimeDelta};
use diesel::prelude::*;
use roster_core::{BoxError, Event, Run};

use super::{Stored, naive, utc, word};
use crate::schema::{roster_employee_change_events, roster_sync_runs};

/// A row of `roster_employee_change_events`.
#[derive(Debug, Insertable, Queryable)]
#[diesel(table_name = roster_employee_change_events, treat_none_as_default_value = false)]
pub struct EventRow {
    #[diesel(skip_insertion)]
    _id: i64,
    event_type: String,
    employee_lark_id: String,
    employee_name: String,
    employee_email: Option<String>,
    manager_name: Option<String>,
    manager_email: Option<String>,
    group_name: Option<String>,
    group_path: Option<String>,
    previous_group_name: Option<String>,
    previous_group_path: Option<String>,
    event_at: NaiveDateTime,
    created_at: NaiveDateTime,
}

impl From<&Event> for EventRow {
    fn from(event: &Event) -> Self {
        Self {
            _id: 0,
            event_type: event.event_type.to_string(),
            employee_lark_id: event.employee_lark_id.to_string(),
            employee_name: event.employee_name.clone(),
            employee_email: event.employee_email.clone(),
            manager_name: event.manager_name.clone(),
            manager_email: event.manager_email.clone(),
            group_name: event.group_name.clone(),
            group_path: event.group_path.as_ref().map(ToString::to_string),
            previous_group_name: event.previous_group_name.clone(),
            previous_group_path: event.previous_group_path.as_ref().map(ToString::to_string),
            event_at: naive(event.event_at),
            created_at: naive(event.event_at),
        }
    }
}

impl Stored for EventRow {
    const TABLE: &'static str = "roster_employee_change_events";
    type Value = Event;

    fn into_value(self) -> Result<Event, BoxError> {
        let mut event = Event::default();
        event.event_type = word("event_type", &self.event_type)?;
        event.employee_lark_id = self.employee_lark_id.into();
        event.employee_name = self.employee_name;
        event.employee_email = self.employee_email;
        event.manager_name = self.manager_name;
        event.manager_email = self.manager_email;
        event.group_name = self.group_name;
        event.group_path = self.group_path.map(Into::into);
        event.previous_group_name = self.previous_group_name;
        event.previous_group_path = self.previous_group_path.map(Into::into);
        event.event_at = utc(self.event_at);
        Ok(event)
    }
}

/// A row of `roster_sync_runs`.
#[derive(Debug, Insertable, Queryable)]
#[diesel(table_name = roster_sync_runs, treat_none_as_default_value = false)]
pub struct RunRow {
    #[diesel(skip_insertion)]
    _id: i64,
    source: String,
    people_only: bool,
    first_import: bool,
    started_at: NaiveDateTime,
    /// A column of its own, so that every time in every table has one form.
    started_micros: i64,
    finished_at: NaiveDateTime,
    outcome: String,
    sequence_no: Option<i64>,
    revision: Option<i64>,
    people: i64,
    employed: i64,
    departments: i64,
    added: i64,
    changed: i64,
    hires: i64,
    leaves: i64,
    moves: i64,
    findings: i64,
    error: Option<String>,
}

impl From<&Run> for RunRow {
    fn from(run: &Run) -> Self {
        let count = |count: usize| i64::try_from(count).unwrap_or(i64::MAX);
        Self {
            _id: 0,
            source: run.source.clone(),
            people_only: run.people_only,
            first_import: run.first_import,
            started_at: naive(run.started_at.trunc_subsecs(0)),
            started_micros: run.started_at.timestamp_subsec_micros().into(),
            finished_at: naive(run.finished_at),
            outcome: run.outcome.to_string(),
            sequence_no: run.sequence,
            revision: run.revision,
            people: count(run.counts.people),
            employed: count(run.counts.employed),
            departments: count(run.counts.departments),
            added: count(run.counts.added),
            changed: count(run.counts.changed),
            hires: count(run.counts.hires),
            leaves: count(run.counts.leaves),
            moves: count(run.counts.moves),
            findings: count(run.counts.findings),
            error: run.error.clone(),
        }
    }
}

impl Stored for RunRow {
    const TABLE: &'static str = "roster_sync_runs";
    type Value = Run;

    fn into_value(self) -> Result<Run, BoxError> {
        let mut run = Run::default();
        run.source = self.source;
        run.people_only = self.people_only;
        run.first_import = self.first_import;
        run.started_at = utc(self.started_at) + TimeDelta::microseconds(self.started_micros % 1_000_000);
        run.finished_at = utc(self.finished_at);
        run.outcome = word("outcome", &self.outcome)?;
        run.sequence = self.sequence_no;
        run.revision = self.revision;
        run.counts.people = self.people.try_into()?;
        run.counts.employed = self.employed.try_into()?;
        run.counts.departments = self.departments.try_into()?;
        run.counts.added = self.added.try_into()?;
        run.counts.changed = self.changed.try_into()?;
        run.counts.hires = self.hires.try_into()?;
        run.counts.leaves = self.leaves.try_into()?;
        run.counts.moves = self.moves.try_into()?;
        run.counts.findings = self.findings.try_into()?;
        run.error = self.error;
        Ok(run)
    }
}
