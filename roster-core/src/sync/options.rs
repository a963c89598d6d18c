//! The choices that a sync leaves to its caller.

use std::time::Duration;

use crate::{Source, SyncError};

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
}

impl Default for SyncOptions {
    fn default() -> Self {
        Self {
            name: None,
            people_only: false,
            force: false,
            grace: Duration::from_hours(48),
            max_loss_percent: 10.0,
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
