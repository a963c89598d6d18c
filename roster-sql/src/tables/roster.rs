//! The current rows, what each source says, and the logs.

use chrono::{SubsecRound, TimeDelta};
use roster_core::{Employee, Event, FieldChange, Group, Person, Run};

use crate::Kind;
use crate::cell::Stored;
use crate::table::{Column, Table, columns};

pub(crate) static EMPLOYEES: Table<Employee> = Table {
    name: "roster_employees",
    key: &["id"],
    unique: &["lark_id", "email", "github_id"],
    columns: columns! {
        id, lark_id, name, en_name, employee_no, email, github_id, join_time, manager_id, manager_path,
        group_id, group_path, is_active, last_seen_at, created_at, updated_at,
    },
};

pub(crate) static GROUPS: Table<Group> = Table {
    name: "roster_groups",
    key: &["id"],
    unique: &["lark_group_id"],
    columns: columns! {
        id, lark_group_id, parent_id, name, manager_id, path, is_active, last_seen_at, created_at, updated_at,
    },
};

pub(crate) static PEOPLE: Table<Person> = Table {
    name: "roster_people",
    key: &["source", "source_person_id"],
    unique: &["source_person_id"],
    columns: columns! {
        source, source_person_id, status, raw_status, name, en_name, email, github_id, employee_no, title,
        department, source_department_id, source_manager_id, employment_type, location, hire_date,
        termination_date, weekly_hours, valid_from,
    },
};

pub(crate) static EVENTS: Table<Event> = Table::numbered(
    "roster_employee_change_events",
    columns! {
        event_type, employee_lark_id, employee_name, employee_email, manager_name, manager_email, group_name,
        group_path, previous_group_name, previous_group_path, event_at, { CREATED_AT },
    },
);

const CREATED_AT: Column<Event> = Column {
    name: "created_at",
    kind: Kind::Time,
    get: |event| event.event_at.to_cell(),
    set: |_, _| Ok(()),
};

pub(crate) static HISTORY: Table<FieldChange> = Table::numbered(
    "roster_person_history",
    columns! { source, source_person_id, field, old_value, new_value, changed_at },
);

pub(crate) static RUNS: Table<Run> = Table::numbered(
    "roster_sync_runs",
    columns! {
        source, people_only, first_import, { STARTED_AT }, { STARTED_MICROS }, finished_at, outcome,
        sequence_no = sequence, revision, people = counts.people, employed = counts.employed,
        departments = counts.departments, added = counts.added, changed = counts.changed,
        hires = counts.hires, leaves = counts.leaves, moves = counts.moves, findings = counts.findings, error,
    },
);

/// The one column of a run that is ever overwritten.
pub(crate) static ERRORS: Table<String> = Table::numbered(RUNS.name, &[Column::whole("error")]);

const STARTED_AT: Column<Run> =
    Column { get: |run| run.started_at.trunc_subsecs(0).to_cell(), ..columns!(@one started_at) };

/// A column of its own, so that every time in every table has one form.
const STARTED_MICROS: Column<Run> = Column {
    name: "started_micros",
    kind: Kind::Integer,
    get: |run| i64::from(run.started_at.timestamp_subsec_micros()).to_cell(),
    set: |run, cell| {
        run.started_at += TimeDelta::microseconds(i64::from_cell(cell)? % 1_000_000);
        Ok(())
    },
};
