//! Who is asking, once they have been let in.

use axum::extract::FromRequestParts;
use axum::http::StatusCode;
use axum::http::request::Parts;
use roster_core::EmployeeId;
use roster_core::costs::Scope;

use crate::Server;
use crate::edition::Edition;
use crate::problem::Problem;

#[derive(Clone, Debug)]
pub(crate) enum Asker {
    /// On loopback, or with the token for costs.
    Operator,
    /// With the token that sees no cost.
    Program,
    /// Signed in, and employed today.
    Person { id: EmployeeId, name: String, is_finance: bool },
}

impl Asker {
    /// Whose cost they may see, if anybody's.
    pub(crate) fn scope(&self, edition: &Edition) -> Option<Scope> {
        match self {
            Self::Operator | Self::Person { is_finance: true, .. } => Some(Scope::Everything),
            Self::Person { id, .. } => Some(edition.staff.scope(*id)),
            Self::Program => None,
        }
    }

    /// Whether they may see what the chart does not show.
    pub(crate) fn is_trusted(&self) -> bool {
        !matches!(self, Self::Person { is_finance: false, .. })
    }
}

impl<S: Sync> FromRequestParts<S> for Asker {
    type Rejection = Problem;

    async fn from_request_parts(parts: &mut Parts, _: &S) -> Result<Self, Problem> {
        parts.extensions.get().cloned().ok_or_else(|| Problem::internal("a route is not behind the guard"))
    }
}

/// A route that takes this is for tokens and finance.
pub(crate) struct Trusted;

impl<S: Sync> FromRequestParts<S> for Trusted {
    type Rejection = Problem;

    async fn from_request_parts(parts: &mut Parts, state: &S) -> Result<Self, Problem> {
        let is_trusted = Asker::from_request_parts(parts, state).await?.is_trusted();
        let refusal =
            || Problem::new(StatusCode::FORBIDDEN, "this is only for finance and the server's tokens");
        is_trusted.then_some(Self).ok_or_else(refusal)
    }
}

/// A route about cost takes this, since it cannot ask the books without a scope.
pub(crate) struct Sight(pub(crate) Scope);

impl FromRequestParts<Server> for Sight {
    type Rejection = Problem;

    async fn from_request_parts(parts: &mut Parts, server: &Server) -> Result<Self, Problem> {
        let scope = Asker::from_request_parts(parts, server).await?.scope(&*server.edition()?);
        let detail = "this token sees no cost; give the one in ROSTER_SERVE_COSTS_TOKEN, or sign in";
        scope.map(Self).ok_or_else(|| Problem::new(StatusCode::FORBIDDEN, detail))
    }
}
