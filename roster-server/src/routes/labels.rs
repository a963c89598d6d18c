//! Whose is this?

use axum::body::HttpBody;
use axum::extract::{Query, Request, State};
use axum::http::StatusCode;
use roster_core::{Time, Timeline};
use roster_views::Resolved;
use serde::Deserialize;
use utoipa::{IntoParams, ToSchema};

use super::dated::{self, Dated};
use crate::Server;
use crate::limits::{BODY_BYTES, BODY_TIME, LABELS};
use crate::problem::Problem;
use crate::reply::Reply;

#[derive(Deserialize, IntoParams)]
#[serde(deny_unknown_fields)]
#[into_params(parameter_in = Query)]
pub(super) struct One {
    /// An e-mail, a GitHub login, an alias, or anything else that `roster resolve` takes.
    label: String,
    /// Answer as of this time, or as of the end of this day in UTC, such as `2026-03-14`.
    at: Option<String>,
}

/// The labels to resolve.
#[derive(Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
struct Labels {
    #[schema(max_items = 10_000)]
    labels: Vec<String>,
}

/// The owner of a label
#[utoipa::path(get, path = "/v1/resolve", params(One), responses(
    (status = OK, description = "The answer, also if the label is nobody's", body = Resolved),
))]
pub(super) async fn resolve(
    State(server): State<Server>,
    Query(query): Query<One>,
) -> Result<Reply, Problem> {
    let timeline = &server.edition()?.timeline;
    Reply::json(&owner(timeline, &query.label, moment(timeline, query.at.as_deref())?))
}

/// The owners of many labels
#[utoipa::path(post, path = "/v1/resolve", params(Dated), request_body = Labels, responses(
    (status = OK, description = "An answer for each label, in order", body = Vec<Resolved>),
))]
pub(super) async fn resolve_many(
    State(server): State<Server>,
    Query(query): Query<Dated>,
    request: Request,
) -> Result<Reply, Problem> {
    let too_large = || {
        let detail = format!("the limit is {LABELS} labels and {} MiB in one request", BODY_BYTES >> 20);
        Problem::new(StatusCode::PAYLOAD_TOO_LARGE, detail)
    };
    if request.body().size_hint().lower() > BODY_BYTES as u64 {
        return Err(too_large());
    }
    let place = server.workshop.enter().await?;
    let body = tokio::time::timeout(BODY_TIME, axum::body::to_bytes(request.into_body(), BODY_BYTES)).await;
    let too_slow =
        |_| Problem::new(StatusCode::REQUEST_TIMEOUT, format!("the body took more than {BODY_TIME:?}"));
    // The only other way to fail is a broken connection, whose client hears nothing.
    let body = body.map_err(too_slow)?.map_err(|_| too_large())?;

    let edition = server.edition()?;
    let answers = move || {
        let at = moment(&edition.timeline, query.at.as_deref())?;
        let Labels { labels } = serde_json::from_slice(&body)
            .map_err(|error| Problem::bad_request(format!(r#"send {{"labels": ["…"]}}: {error}"#)))?;
        if labels.len() > LABELS {
            return Err(too_large());
        }
        Reply::json(&Vec::from_iter(labels.iter().map(|label| owner(&edition.timeline, label, at))))
    };
    place.make(answers).await
}

fn owner<'a>(timeline: &Timeline, label: &'a str, at: Option<Time>) -> Resolved<'a> {
    Resolved::new(timeline, label, timeline.resolve(label, at), at)
}

/// Unlike a roster, a label has an answer for the days before the timeline begins.
fn moment(timeline: &Timeline, at: Option<&str>) -> Result<Option<Time>, Problem> {
    let at = dated::parse(at)?;
    at.map(|_| timeline.require_past()).transpose().map_err(Problem::bad_request)?;
    Ok(at)
}
