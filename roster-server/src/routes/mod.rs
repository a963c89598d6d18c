//! The routes, each declared once for axum and for the OpenAPI document.

mod events;
mod groups;
mod labels;
mod operations;
mod people;

use axum::Router;
use axum::extract::{Query, State};
use axum::http::StatusCode;
use axum::routing::get;
use chrono::Utc;
use roster_core::{Time, Timeline, When};
use serde::Deserialize;
use utoipa::openapi::security::{Http, HttpAuthScheme, SecurityScheme};
use utoipa::openapi::{Content, Ref, ResponseBuilder};
use utoipa::{IntoParams, OpenApi};
use utoipa_axum::router::OpenApiRouter;
use utoipa_axum::routes;

use crate::Server;
use crate::problem::{self, Problem};
use crate::reply::Reply;

#[derive(OpenApi)]
#[openapi(
    info(title = "roster", description = "Whose was this, and in which team were they?"),
    components(schemas(Problem)),
    security((), ("bearer" = []), ("basic" = [])),
)]
struct Document;

pub(crate) fn all() -> Router<Server> {
    let (router, mut document) = OpenApiRouter::with_openapi(Document::openapi())
        .routes(routes!(chart))
        .routes(routes!(labels::resolve, labels::resolve_many))
        .routes(routes!(people::person))
        .routes(routes!(people::reports))
        .routes(routes!(groups::groups))
        .routes(routes!(groups::members))
        .routes(routes!(events::events))
        .routes(routes!(operations::status))
        .routes(routes!(operations::metrics))
        .routes(routes!(operations::alive))
        .routes(routes!(operations::ready))
        .split_for_parts();
    add_what_all_share(&mut document);
    router.route("/openapi.json", get(async move || Reply::json(&document))).fallback(async || {
        Problem::new(StatusCode::NOT_FOUND, "there is no such route; /openapi.json lists them")
    })
}

fn add_what_all_share(document: &mut utoipa::openapi::OpenApi) {
    for (name, scheme) in [("bearer", HttpAuthScheme::Bearer), ("basic", HttpAuthScheme::Basic)] {
        let components = document.components.get_or_insert_default();
        components.add_security_scheme(name, SecurityScheme::Http(Http::new(scheme)));
    }
    let error = ResponseBuilder::new()
        .description("400 for a bad parameter, 401 without the token, and 503 when not ready or too busy")
        .content(problem::MEDIA_TYPE, Content::new(Some(Ref::from_schema_name("Problem"))))
        .build();
    for operation in
        document.paths.paths.values_mut().flat_map(|path| path.get.iter_mut().chain(&mut path.post))
    {
        operation.responses.responses.insert("default".to_owned(), error.clone().into());
    }
}

/// The query of a question that takes nothing else. A misspelt `at` is refused, or it would be answered as of today.
#[derive(Deserialize, IntoParams)]
#[serde(deny_unknown_fields)]
#[into_params(parameter_in = Query)]
struct Dated {
    /// Answer as of this time, or as of the end of this day in UTC, such as `2026-03-14`.
    at: Option<String>,
}

/// A link to a page may have gathered other parameters on its way round.
#[derive(Deserialize)]
struct Page {
    at: Option<String>,
}

/// The chart
#[utoipa::path(get, path = "/", params(Dated), responses((status = OK, description = "One page", body = String, content_type = "text/html")))]
async fn chart(State(server): State<Server>, Query(page): Query<Page>) -> Result<Reply, Problem> {
    let edition = server.edition()?;
    let at = moment(&edition.timeline, page.at.as_deref())?;
    let page = move || edition.chart(server.title.as_deref(), at, Utc::now());
    server.workshop.enter().await?.make(move || Ok(Reply::new("text/html; charset=utf-8", page()))).await
}

/// The moment that `at` names, which the timeline has to reach back to.
fn moment(timeline: &Timeline, at: Option<&str>) -> Result<Option<Time>, Problem> {
    let at = parse(at)?;
    at.map(|at| timeline.require(at)).transpose().map_err(Problem::bad_request)?;
    Ok(at)
}

fn parse(at: Option<&str>) -> Result<Option<Time>, Problem> {
    let at = at.map(str::parse).transpose();
    let at =
        at.map_err(|error| Problem::bad_request(format!("`at` cannot be read: {error}; write a + as %2B")))?;
    Ok(at.map(When::end))
}
