//! A request for a page.

use axum::extract::FromRequestParts;
use axum::http::request::Parts;
use roster_views::{Section, Site};

use crate::Server;
use crate::access::Asker;
use crate::problem::Problem;
use crate::reply;

/// Who is reading, and the site as they see it.
pub(super) struct Visit {
    pub(super) site: Site,
}

impl FromRequestParts<Server> for Visit {
    type Rejection = Problem;

    async fn from_request_parts(parts: &mut Parts, server: &Server) -> Result<Self, Problem> {
        let asker = Asker::from_request_parts(parts, server).await?;
        let sections = &[Section::Chart];
        let reader = if let Asker::Person { name, .. } = &asker { Some(name.clone()) } else { None };
        let name = server.title.as_deref().map(str::to_owned);
        Ok(Self { site: Site { name, root: reply::way_up(&parts.uri), sections, reader } })
    }
}
