//! How fresh the roster is.

use std::time::Duration;

use roster_core::{Health, Time};
use serde::Serialize;

/// The roster's health, judged at one moment.
#[derive(Debug, Serialize)]
pub struct Standing<'a> {
    /// The time since the last sync.
    pub age_seconds: Option<u64>,
    /// Whether the last sync is too old, or there is none.
    pub stale: bool,
    /// The figures.
    #[serde(flatten)]
    pub health: &'a Health,
}

impl<'a> Standing<'a> {
    /// Judges `health` as of `now`.
    pub fn new(health: &'a Health, now: Time, max_age: Option<Duration>) -> Self {
        let age = health.age(now);
        let stale = max_age.is_some_and(|limit| age.is_none_or(|age| age > limit));
        Self { age_seconds: age.map(|age| age.as_secs()), stale, health }
    }
}
