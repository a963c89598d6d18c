//! The choices that a sync leaves to its caller.

use std::collections::BTreeMap;
use std::time::Duration;

use crate::{Source, SyncError, Time};

/// How to sync. Start from [`SyncOptions::default`], which suits a nightly job.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct SyncOptions {
    /// The name to store this source under, in place of its [kind](Source::kind): up to 64 letters,
    /// digits, `-`, `_` or `.`. Letter case is ignored.
    pub name: Option<String>,
    /// Writes `roster_people` and its history alone, for a source that does not drive the roster.
    pub people_only: bool,
    /// Waives the guard, except for a source that returns nobody who is employed.
    pub force: bool,
    /// How long a row stays active after it was last seen. Two days by default.
    pub grace: Duration,
    /// The share of people who may go in one sync before the guard refuses it. 10 by default.
    pub max_loss_percent: f64,
    /// Replays an old export as if it were synced at this time, which is not before the last sync.
    pub as_of: Option<Time>,
    /// The fields that this second source supplies where the driving one has none: `github`, `email`,
    /// `employee_no` or attributes. The rule is stored, and an empty list ends it.
    pub fill: Option<Vec<String>>,
    /// Attributes to keep, each with the source's column or custom field. The mapping is stored, and
    /// `None` ends it.
    pub attributes: BTreeMap<String, Option<String>>,
    /// Makes this source the driving one, or follows it to new ids. Paired rows keep their `id`.
    pub take_over: bool,
    /// Has the guard also count whoever was seen this recently, so that many small losses add up.
    pub guard_memory: Option<Duration>,
    /// For a fetch that patches an earlier one, the [`sequence`](crate::Run::sequence) of the run that wrote
    /// that. The sync is superseded if the source has been synced since. If it is, or changes nothing,
    /// nothing is written or logged, and the report's run has no sequence.
    pub patch_of: Option<i64>,
}

impl Default for SyncOptions {
    fn default() -> Self {
        Self {
            name: None,
            people_only: false,
            force: false,
            grace: Duration::from_hours(48),
            max_loss_percent: 10.0,
            as_of: None,
            fill: None,
            attributes: BTreeMap::new(),
            take_over: false,
            guard_memory: None,
            patch_of: None,
        }
    }
}

impl SyncOptions {
    /// The name under which `source` is stored. It has only characters that every collation tells apart.
    pub fn source_name(&self, source: &dyn Source) -> Result<String, SyncError> {
        let name = self.name.as_deref().unwrap_or(source.kind());
        let is_allowed = |c: char| c.is_ascii_alphanumeric() || matches!(c, '-' | '_' | '.');
        if (1..=64).contains(&name.len()) && name.chars().all(is_allowed) {
            Ok(name.to_ascii_lowercase())
        } else {
            Err(SyncError::InvalidName { name: name.to_owned() })
        }
    }
}
