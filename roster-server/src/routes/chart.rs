//! The organisation chart.

use axum::extract::{Query, State};
use chrono::Utc;
use serde::Deserialize;

use super::dated::{Dated, moment};
use super::visit::Visit;
use crate::Server;
use crate::access::Asker;
use crate::problem::Problem;
use crate::reply::Reply;

/// A link to a page may have gathered other parameters on its way round.
#[derive(Deserialize)]
pub(super) struct Link {
    at: Option<String>,
}

/// The chart
#[utoipa::path(get, path = "/", params(Dated), responses(
    (status = OK, description = "One page", body = String, content_type = "text/html"),
))]
pub(super) async fn chart(
    State(server): State<Server>,
    asker: Asker,
    Visit(site): Visit,
    Query(link): Query<Link>,
) -> Result<Reply, Problem> {
    let (place, edition) = (server.workshop.enter().await?, server.edition()?);
    let at = moment(&edition.timeline, link.at.as_deref())?;
    let page = move || {
        let costs = server.desk.and_then(|_| asker.scope(&edition));
        Ok(Reply::page(edition.chart(&site, costs.as_ref(), at, Utc::now())))
    };
    place.make(page).await
}
