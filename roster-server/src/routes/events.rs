//! Hires, leaves and moves, for a program that follows them.

use axum::extract::{Query, State};
use roster_core::Event;
use serde::{Deserialize, Serialize};
use utoipa::{IntoParams, ToSchema};

use crate::Server;
use crate::access::Trusted;
use crate::limits::EVENTS;
use crate::problem::Problem;
use crate::reply::Reply;

#[derive(Deserialize, IntoParams)]
#[serde(deny_unknown_fields)]
#[into_params(parameter_in = Query)]
pub(super) struct Cursor {
    /// The `id` of the last event that was read. Without it, the events start from the first.
    #[serde(default)]
    after: i64,
}

/// An event, with its id.
#[derive(Serialize, ToSchema)]
struct NumberedEvent<'a> {
    /// What to give as `after` for the events that follow.
    id: i64,
    #[serde(flatten)]
    event: &'a Event,
}

/// Hires, leaves and moves
#[utoipa::path(get, path = "/v1/events", params(Cursor), responses(
    (status = OK, description = "Up to 1,000 events, the oldest first. An empty array is the end", body = Vec<NumberedEvent>),
))]
pub(super) async fn events(
    State(server): State<Server>,
    _: Trusted,
    Query(cursor): Query<Cursor>,
) -> Result<Reply, Problem> {
    let (place, edition) = (server.workshop.enter().await?, server.edition()?);
    let page = move || {
        let later = &edition.events[edition.events.partition_point(|(id, _)| *id <= cursor.after)..];
        Reply::json(&Vec::from_iter(
            later.iter().take(EVENTS).map(|(id, event)| NumberedEvent { id: *id, event }),
        ))
    };
    place.make(page).await
}
