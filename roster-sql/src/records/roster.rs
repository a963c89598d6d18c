//! The current rows, what each source says, and the logs.

use chrono::{SubsecRound, TimeDelta};
use roster_core::{Employee, Event, FieldChange, Group, Person, Run, Time};

use super::record::{Numbered, Record, Shape, record};
use crate::schema::*;

/// The three tables that make up a roster, and that another job may have made.
pub(crate) const ADOPTABLE: [Shape; 3] = [Employee::SHAPE, Group::SHAPE, Numbered::<Event>::SHAPE];

/// The tables beside them that are no part of the ledger.
pub(crate) const OWN: [Shape; 3] = [Person::SHAPE, Numbered::<FieldChange>::SHAPE, Numbered::<Run>::SHAPE];

record!(Employee => roster_employees (id) {
    id, lark_id, name, en_name, employee_no, email, github_id, join_time, manager_id, manager_path, group_id,
    group_path, is_active, last_seen_at, created_at, updated_at,
});

record!(Group => roster_groups (id) {
    id, lark_group_id, parent_id, name, manager_id, path, is_active, last_seen_at, created_at, updated_at,
});

record!(Person => roster_people (source, source_person_id) {
    source, source_person_id, status, raw_status, name, en_name, email, github_id, employee_no, title,
    department, source_department_id, source_manager_id, employment_type, location, hire_date,
    termination_date, weekly_hours, valid_from,
});

record!(numbered FieldChange => roster_person_history {
    source, source_person_id, field, old_value, new_value, changed_at,
});

// An event is made when it happens. Another job's two times may differ, so `event_at` is read last.
record!(numbered Event => roster_employee_change_events {
    event_type, employee_lark_id, employee_name, employee_email, manager_name, manager_email, group_name,
    group_path, previous_group_name, previous_group_path, created_at = event_at, event_at,
});

record!(numbered Run => roster_sync_runs {
    source, people_only, first_import, started_at by (start, set_start), started_micros by (micros, add_micros),
    finished_at, outcome, sequence_no = sequence, revision, people = counts.people, employed = counts.employed,
    departments = counts.departments, added = counts.added, changed = counts.changed, hires = counts.hires,
    leaves = counts.leaves, moves = counts.moves, findings = counts.findings, error,
});

fn start(run: &Run) -> Time {
    run.started_at.trunc_subsecs(0)
}

fn set_start(run: &mut Run, time: Time) -> Result<(), String> {
    run.started_at = time;
    Ok(())
}

/// They have a column of their own, so that every time in every table has one form.
fn micros(run: &Run) -> i64 {
    run.started_at.timestamp_subsec_micros().into()
}

fn add_micros(run: &mut Run, micros: i64) -> Result<(), String> {
    run.started_at += TimeDelta::microseconds(micros % 1_000_000);
    Ok(())
}
