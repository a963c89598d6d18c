//! Everybody, one person, and those under them.

use axum::extract::{Path, Query, State};
use roster_core::{Employee, Verdict};
use roster_views::{Profile, find_people};
use serde::Deserialize;
use utoipa::IntoParams;

use super::dated::{Dated, moment};
use crate::Server;
use crate::access::Asker;
use crate::problem::{Problem, Unmatched, only};
use crate::reply::Reply;

#[derive(Deserialize, IntoParams)]
#[into_params(parameter_in = Path)]
pub(super) struct Who {
    /// An e-mail or its local part, a GitHub login, an alias, an id or a name. `id:7` is the row with that id.
    who: String,
}

#[derive(Deserialize, IntoParams)]
#[serde(deny_unknown_fields)]
#[into_params(parameter_in = Query)]
pub(super) struct Reports {
    /// Only those who report to them directly.
    #[serde(default)]
    direct: bool,
    /// Answer as of this time, or as of the end of this day in UTC, such as `2026-03-14`.
    at: Option<String>,
}

/// Everybody active
#[utoipa::path(get, path = "/v1/people", params(Dated), responses(
    (status = OK, description = "Their rows, in order of id", body = Vec<Employee>),
))]
pub(super) async fn everybody(
    State(server): State<Server>,
    Query(query): Query<Dated>,
) -> Result<Reply, Problem> {
    let (place, edition) = (server.workshop.enter().await?, server.edition()?);
    let at = moment(&edition.timeline, query.at.as_deref())?;
    place
        .make(move || edition.ask(at, |roster| Reply::json(&Vec::from_iter(roster.active_employees()))))
        .await
}

/// One person
#[utoipa::path(get, path = "/v1/people/{who}", params(Who, Dated), responses(
    (status = OK, description = "What `roster show --json` prints", body = Profile), Unmatched,
))]
pub(super) async fn person(
    State(server): State<Server>,
    asker: Asker,
    Path(Who { who }): Path<Who>,
    Query(query): Query<Dated>,
) -> Result<Reply, Problem> {
    let edition = server.edition()?;
    let at = moment(&edition.timeline, query.at.as_deref())?;
    // Listing all who share a key means looking at everybody, which no other lookup should wait for.
    let is_shared = edition.timeline.resolve(&who, at).verdict == Verdict::Ambiguous;
    let profile = move || {
        let employee = only(find_people(&edition.timeline, &who, at), "person", &who)?;
        let profile = Profile::new(&edition.timeline, employee, at);
        Reply::json(&if asker.is_trusted() { profile } else { profile.for_colleagues() })
    };
    if is_shared { server.workshop.enter().await?.make(profile).await } else { profile() }
}

/// The active people under a person
#[utoipa::path(get, path = "/v1/people/{who}/reports", params(Who, Reports), responses(
    (status = OK, description = "What `roster reports --json` prints", body = Vec<Employee>), Unmatched,
))]
pub(super) async fn reports(
    State(server): State<Server>,
    Path(Who { who }): Path<Who>,
    Query(query): Query<Reports>,
) -> Result<Reply, Problem> {
    let (place, edition) = (server.workshop.enter().await?, server.edition()?);
    let at = moment(&edition.timeline, query.at.as_deref())?;
    let reports = move || {
        let manager = only(find_people(&edition.timeline, &who, at), "person", &who)?.id;
        edition.ask(at, |roster| match query.direct {
            true => Reply::json(&Vec::from_iter(roster.direct_reports(manager))),
            false => Reply::json(&Vec::from_iter(roster.reports(manager))),
        })
    };
    place.make(reports).await
}
