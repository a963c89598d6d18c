//! How the types of `roster-core` look as JSON, for OpenAPI.
//!
//! They are declared again here so that the core's users do not inherit a schema library. A test of the
//! server holds its real answers against them, key by key.

#![expect(dead_code, reason = "only the declarations are used")]

use std::collections::BTreeMap;

use chrono::{DateTime, Utc};
use utoipa::ToSchema;

/// A row of `roster_employees`.
#[derive(ToSchema)]
pub struct Employee {
    /// The id to join on. It never changes.
    id: i64,
    /// The driving source's id for the person, whether or not that source is Lark.
    lark_id: String,
    name: String,
    en_name: Option<String>,
    employee_no: Option<String>,
    email: Option<String>,
    /// The GitHub login.
    github_id: Option<String>,
    join_time: Option<DateTime<Utc>>,
    manager_id: Option<i64>,
    /// The managers' ids from the top down, such as `/1/7/`.
    manager_path: Option<String>,
    group_id: Option<i64>,
    /// The groups' ids from the top down.
    group_path: Option<String>,
    /// False once the person has left.
    is_active: bool,
    /// Whether the row is still active although the driving source calls the person terminated.
    leaving: bool,
    last_seen_at: Option<DateTime<Utc>>,
    created_at: DateTime<Utc>,
    updated_at: DateTime<Utc>,
}

/// Where a value came from.
#[derive(ToSchema)]
pub struct Origin {
    /// `override`, `source`, `fill` or `sql`.
    from: String,
    /// With `source` and `fill`, the source's name.
    source: Option<String>,
    /// With `override`, why it was set.
    reason: Option<String>,
}

/// A row of `roster_groups`.
#[derive(ToSchema)]
pub struct Group {
    /// The id to join on. It never changes.
    id: i64,
    /// The driving source's id for the department.
    lark_group_id: String,
    parent_id: Option<i64>,
    name: String,
    /// The id of its head.
    manager_id: Option<i64>,
    /// The groups' ids from the top down to this one, such as `/1/7/`.
    path: Option<String>,
    is_active: bool,
    last_seen_at: Option<DateTime<Utc>>,
    created_at: DateTime<Utc>,
    updated_at: DateTime<Utc>,
}

/// A row of `roster_employee_change_events`.
#[derive(ToSchema)]
pub struct Event {
    /// `hire`, `leave` or `group_change`.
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
    /// The start of the sync that noticed.
    event_at: DateTime<Utc>,
}

/// The roster at a glance.
#[derive(ToSchema)]
pub struct Health {
    driving_source: Option<String>,
    /// The start of its last applied sync.
    synced_at: Option<DateTime<Utc>>,
    /// Rises when the roster's content changes.
    revision: i64,
    /// Active people.
    employees: u64,
    with_email: u64,
    with_github_id: u64,
    leavers: u64,
    /// Active groups.
    groups: u64,
    headcounts: Vec<Headcount>,
    sources: Vec<SourceHealth>,
    /// The last ten runs, the latest first.
    runs: Vec<Run>,
}

/// One source at a glance.
#[derive(ToSchema)]
struct SourceHealth {
    source: String,
    /// The start of the last sync at which it said anything new.
    changed_at: DateTime<Utc>,
    /// The fields that it supplies where the driving source has none.
    fills: Vec<String>,
    /// Its column or custom field for each attribute.
    attributes: BTreeMap<String, String>,
}

/// How many people have one status in one source.
#[derive(ToSchema)]
struct Headcount {
    source: String,
    status: String,
    people: u64,
}

/// A row of `roster_sync_runs`.
#[derive(ToSchema)]
struct Run {
    source: String,
    people_only: bool,
    first_import: bool,
    started_at: DateTime<Utc>,
    finished_at: DateTime<Utc>,
    /// `applied`, `superseded`, `refused` or `failed`.
    outcome: String,
    /// The numbers of people, changes, events and findings.
    counts: BTreeMap<String, u64>,
    sequence: Option<i64>,
    revision: Option<i64>,
    error: Option<String>,
}
