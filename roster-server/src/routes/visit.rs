//! A request for a page.

use axum::extract::FromRequestParts;
use axum::http::request::Parts;
use roster_views::{Section, Site};

use crate::Server;
use crate::access::Asker;
use crate::problem::Problem;
use crate::reply;

/// The site, as the asker sees it from the page that they ask for.
pub(super) struct Visit(pub(super) Site);

impl FromRequestParts<Server> for Visit {
    type Rejection = Problem;

    async fn from_request_parts(parts: &mut Parts, server: &Server) -> Result<Self, Problem> {
        let asker = Asker::from_request_parts(parts, server).await?;
        let sections: &[_] = match asker {
            _ if server.desk.is_none() => &[Section::Chart],
            Asker::Program => &[Section::Chart],
            Asker::Person { is_finance: false, .. } => &[Section::Chart, Section::Costs],
            Asker::Person { .. } | Asker::Operator => {
                &[Section::Chart, Section::Costs, Section::Bills, Section::Unowned]
            }
        };
        let reader = if let Asker::Person { name, .. } = asker { Some(name) } else { None };
        let name = server.title.as_deref().map(str::to_owned);
        Ok(Self(Site { name, root: reply::way_up(&parts.uri), sections, reader }))
    }
}
