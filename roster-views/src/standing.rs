//! How fresh the roster is.

use std::time::Duration;

use roster_core::{Health, Time};
use serde::Serialize;
use utoipa::ToSchema;

/// A daily sync may miss one day before the roster counts as stale.
const USUAL_MAX_AGE: Duration = Duration::from_hours(48);

/// The roster's health, judged at one moment.
#[derive(Debug, Serialize, ToSchema)]
pub struct Standing<'a> {
    /// The time since the last sync.
    pub age_seconds: Option<u64>,
    /// The age beyond which the roster is stale.
    pub max_age_seconds: u64,
    /// Whether the last sync is older than that, or there is none.
    pub stale: bool,
    /// The time since the driving source last said anything new, if that is known.
    pub unchanged_seconds: Option<u64>,
    /// The figures.
    #[serde(flatten)]
    pub health: &'a Health,
}

impl<'a> Standing<'a> {
    /// Judges `health` as of `now`, by `max_age` or else by two days.
    pub fn new(health: &'a Health, now: Time, max_age: Option<Duration>) -> Self {
        let (age, max_age) = (health.age(now), max_age.unwrap_or(USUAL_MAX_AGE));
        let driver = health.sources.iter().find(|each| Some(&each.source) == health.driving_source.as_ref());
        Self {
            age_seconds: age.map(|age| age.as_secs()),
            max_age_seconds: max_age.as_secs(),
            stale: age.is_none_or(|age| age > max_age),
            unchanged_seconds: driver
                .map(|driver| (now - driver.changed_at).to_std().unwrap_or_default().as_secs()),
            health,
        }
    }
}
