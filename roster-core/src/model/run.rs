//! The log of syncs.

use chrono::SubsecRound;
use serde::Serialize;
use strum::{Display, EnumString};

use crate::Time;
use crate::model::text::first_chars;

/// So many characters fit the `error` column.
const LONGEST_ERROR: usize = 4000;

/// A row of `roster_sync_runs`: one attempt at a sync, however it ended.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize)]
#[cfg_attr(feature = "openapi", derive(utoipa::ToSchema))]
#[non_exhaustive]
pub struct Run {
    /// The name of the source.
    pub source: String,
    /// Whether the run was to write only `roster_people` and its history.
    pub people_only: bool,
    /// Whether the run filled an empty roster, so that its hires are no news.
    pub first_import: bool,
    /// When the fetch began. Stores keep this one time to the microsecond, since it decides which of
    /// two fetches is the newer.
    #[cfg_attr(feature = "openapi", schema(value_type = String, format = DateTime))]
    pub started_at: Time,
    /// When the run had decided what to write, or failed.
    #[cfg_attr(feature = "openapi", schema(value_type = String, format = DateTime))]
    pub finished_at: Time,
    /// How it ended.
    pub outcome: Outcome,
    /// What it changed or, if refused, would have changed.
    pub counts: Counts,
    /// For an applied run, its place among all applied runs, from 1. No two runs have the same, which is
    /// how a store notices that another sync landed first.
    pub sequence: Option<i64>,
    /// For an applied run, a number that rises only when employees or groups change.
    pub revision: Option<i64>,
    /// Why the run failed or was refused.
    pub error: Option<String>,
}

impl Run {
    /// What edits are logged as. No source can have this name.
    pub(crate) const EDIT: &str = "roster:edit";

    /// The log's entry for a sync that `error` ended, such as one that its caller had to drop.
    pub fn failed(source: &str, people_only: bool, started_at: Time, now: Time, error: &str) -> Self {
        Self {
            error: Some(first_chars(error, LONGEST_ERROR).to_owned()),
            ..Self::ended(Outcome::Failed, source, people_only, started_at, now)
        }
    }

    pub(crate) fn ended(
        outcome: Outcome,
        source: &str,
        people_only: bool,
        started_at: Time,
        now: Time,
    ) -> Self {
        let (started_at, finished_at) = (started_at.trunc_subsecs(6), now.trunc_subsecs(0));
        Self { source: source.to_owned(), people_only, started_at, finished_at, outcome, ..Self::default() }
    }
}

/// How a [`Run`] ended. The text form is the stored one, such as `applied`.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Display, EnumString, Serialize)]
#[cfg_attr(feature = "openapi", derive(utoipa::ToSchema))]
#[serde(rename_all = "snake_case")]
#[strum(serialize_all = "snake_case")]
#[non_exhaustive]
pub enum Outcome {
    /// The plan was written.
    Applied,
    /// A fetch that began later was written first, so this one was dropped.
    Superseded,
    /// The guard refused the plan.
    Refused,
    /// The source or the store failed.
    #[default]
    Failed,
}

/// The size of a sync.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize)]
#[cfg_attr(feature = "openapi", derive(utoipa::ToSchema))]
#[non_exhaustive]
pub struct Counts {
    /// Distinct people that the source returned, whatever their status.
    pub people: usize,
    /// Those of them who are employed.
    pub employed: usize,
    /// Distinct departments that the source returned.
    pub departments: usize,
    /// Rows added to `roster_employees` and `roster_groups`, or to `roster_people` in a people-only run.
    pub added: usize,
    /// Rows of those same tables that changed in more than their clock columns.
    pub changed: usize,
    /// `hire` events.
    pub hires: usize,
    /// `leave` events.
    pub leaves: usize,
    /// `group_change` events.
    pub moves: usize,
    /// Findings.
    pub findings: usize,
}
