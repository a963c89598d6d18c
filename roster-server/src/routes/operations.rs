//! For monitors and orchestrators.

use axum::extract::State;
use chrono::Utc;
use roster_views::Standing;

use crate::Server;
use crate::access::Trusted;
use crate::problem::Problem;
use crate::reply::Reply;

/// The roster's age, headcount and last runs
#[utoipa::path(get, path = "/v1/status", responses(
    (status = OK, description = "What `roster status --json` prints", body = Standing),
))]
pub(super) async fn status(State(server): State<Server>, _: Trusted) -> Result<Reply, Problem> {
    Reply::json(&Standing::new(&server.edition()?.health, Utc::now(), None))
}

/// Metrics of the roster and of the server
#[utoipa::path(get, path = "/metrics", responses(
    (status = OK, description = "Prometheus's text format", body = String),
))]
pub(super) async fn metrics(State(server): State<Server>, _: Trusted) -> Result<Reply, Problem> {
    let of_roster =
        server.edition().map_or(Ok(String::new()), |edition| roster_views::metrics(&edition.health));
    let text = of_roster.and_then(|text| Ok(text + &server.pulse.metrics()?)).map_err(Problem::internal)?;
    Ok(Reply::new("text/plain; version=0.0.4; charset=utf-8", text))
}

/// Whether the server is alive
#[utoipa::path(get, path = "/healthz", security(()), responses((status = OK, description = "It is", body = String)))]
pub(super) async fn alive() -> &'static str {
    "ok\n"
}

/// Whether a roster has been loaded
#[utoipa::path(get, path = "/readyz", security(()), responses((status = OK, description = "One has", body = String)))]
pub(super) async fn ready(State(server): State<Server>) -> Result<&'static str, Problem> {
    server.edition().map(|_| "ok\n")
}
