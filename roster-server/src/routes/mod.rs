//! The routes, each declared once for axum and for the OpenAPI document.

mod chart;
mod cost_pages;
mod costs;
mod dated;
mod events;
mod groups;
mod labels;
mod operations;
mod people;
mod visit;

use axum::Router;
use axum::http::StatusCode;
use axum::routing::get;
use utoipa::OpenApi;
use utoipa::openapi::security::{Http, HttpAuthScheme, SecurityScheme};
use utoipa::openapi::{Content, Ref, ResponseBuilder};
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
        .routes(routes!(chart::chart))
        .routes(routes!(labels::resolve, labels::resolve_many))
        .routes(routes!(people::everybody))
        .routes(routes!(people::person))
        .routes(routes!(people::reports))
        .routes(routes!(groups::groups))
        .routes(routes!(groups::members))
        .routes(routes!(costs::costs))
        .routes(routes!(costs::explain))
        .routes(routes!(costs::orphans))
        .routes(routes!(costs::budgets))
        .routes(routes!(events::events))
        .routes(routes!(operations::status))
        .routes(routes!(operations::metrics))
        .routes(routes!(operations::alive))
        .routes(routes!(operations::ready))
        .split_for_parts();
    add_what_all_share(&mut document);
    router
        .merge(cost_pages::routes())
        .route("/openapi.json", get(async move || Reply::json(&document)))
        .fallback(async || {
            Problem::new(StatusCode::NOT_FOUND, "there is no such route; /openapi.json lists them")
        })
}

fn add_what_all_share(document: &mut utoipa::openapi::OpenApi) {
    for (name, scheme) in [("bearer", HttpAuthScheme::Bearer), ("basic", HttpAuthScheme::Basic)] {
        let components = document.components.get_or_insert_default();
        components.add_security_scheme(name, SecurityScheme::Http(Http::new(scheme)));
    }
    let error = ResponseBuilder::new()
        .description("400 for a bad parameter, 401 without credentials, 403 for what they do not cover, and 503 when not ready or too busy")
        .content(problem::MEDIA_TYPE, Content::new(Some(Ref::from_schema_name("Problem"))))
        .build();
    for operation in
        document.paths.paths.values_mut().flat_map(|path| path.get.iter_mut().chain(&mut path.post))
    {
        operation.responses.responses.insert("default".to_owned(), error.clone().into());
    }
}
