//! `at`, which most questions take.

use roster_core::{Time, Timeline, When};
use serde::Deserialize;
use utoipa::IntoParams;

use crate::problem::Problem;

/// The query of a question that takes nothing else. A misspelt `at` is refused, or it would be answered as of today.
#[derive(Deserialize, IntoParams)]
#[serde(deny_unknown_fields)]
#[into_params(parameter_in = Query)]
pub(super) struct Dated {
    /// Answer as of this time, or as of the end of this day in UTC, such as `2026-03-14`.
    pub(super) at: Option<String>,
}

/// The moment that `at` names, which the timeline has to reach back to.
pub(super) fn moment(timeline: &Timeline, at: Option<&str>) -> Result<Option<Time>, Problem> {
    let at = parse(at)?;
    at.map(|at| timeline.require(at)).transpose().map_err(Problem::bad_request)?;
    Ok(at)
}

pub(super) fn parse(at: Option<&str>) -> Result<Option<Time>, Problem> {
    let at = at.map(str::parse).transpose();
    let at =
        at.map_err(|error| Problem::bad_request(format!("`at` cannot be read: {error}; write a + as %2B")))?;
    Ok(at.map(When::end))
}
