//! Errors, as RFC 9457 has them.

use std::fmt::Display;

use axum::http::{StatusCode, Uri, header};
use axum::response::{IntoResponse, Response};
use axum::{Extension, Json};
use roster_core::costs::NotOne;
use roster_views::{Notice, Page};
use serde::Serialize;
use serde_json::Value;
use utoipa::{IntoResponses, ToSchema};

pub(crate) const MEDIA_TYPE: &str = "application/problem+json";

/// Why a request got no answer.
#[derive(Clone, Debug, Serialize, ToSchema)]
pub(crate) struct Problem {
    /// The HTTP status.
    status: u16,
    /// The name of that status.
    title: &'static str,
    /// The cause, and what to do about it.
    detail: String,
    /// With 409, the rows of the people or groups that match.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[schema(value_type = Option<Vec<Object>>, nullable = false)]
    candidates: Option<Value>,
}

/// How [`only`] fails, for the OpenAPI document.
#[derive(IntoResponses)]
#[expect(dead_code, reason = "only the declaration is used")]
pub(crate) enum Unmatched {
    /// Nothing matches
    #[response(status = NOT_FOUND, content_type = "application/problem+json")]
    None(Problem),
    /// Several match, and `candidates` lists them
    #[response(status = CONFLICT, content_type = "application/problem+json")]
    Several(Problem),
}

impl Problem {
    pub(crate) fn new(status: StatusCode, detail: impl Display) -> Self {
        let title = status.canonical_reason().unwrap_or_default();
        Self { status: status.as_u16(), title, detail: detail.to_string(), candidates: None }
    }

    pub(crate) fn bad_request(detail: impl Display) -> Self {
        Self::new(StatusCode::BAD_REQUEST, detail)
    }

    pub(crate) fn internal(error: impl Display) -> Self {
        tracing::error!("Could not answer a request: {error}");
        Self::new(StatusCode::INTERNAL_SERVER_ERROR, "the server's log has the cause")
    }

    pub(crate) fn is(&self, status: StatusCode) -> bool {
        self.status == status
    }

    /// The same for a person to read. It leads on to the start of the part that `asked` is in.
    pub(crate) fn page(&self, asked: &Uri, root: &str) -> Page {
        let mut letters = self.detail.chars();
        let text = &String::from_iter(letters.next().into_iter().flat_map(char::to_uppercase).chain(letters));
        let is_within_costs = asked.path().starts_with("/costs") && *asked != "/costs";
        let (path, link_text) =
            if is_within_costs { ("costs", "Go to your costs") } else { ("", "Go to the chart") };
        Notice { heading: self.title, text: &format!("{text}."), link: &format!("{root}{path}"), link_text }
            .page(None)
    }
}

impl IntoResponse for Problem {
    fn into_response(self) -> Response {
        let status = StatusCode::from_u16(self.status).unwrap_or(StatusCode::INTERNAL_SERVER_ERROR);
        let retry = (status == StatusCode::SERVICE_UNAVAILABLE).then_some([(header::RETRY_AFTER, "1")]);
        (status, retry, [(header::CONTENT_TYPE, MEDIA_TYPE)], Extension(self.clone()), Json(self))
            .into_response()
    }
}

impl From<NotOne> for Problem {
    fn from(error: NotOne) -> Self {
        Self::new(
            if let NotOne::Unknown(..) = error { StatusCode::NOT_FOUND } else { StatusCode::CONFLICT },
            error,
        )
    }
}

/// The only match. Several are listed and never picked from, since the answer might be acted on.
pub(crate) fn only<T: Serialize>(mut matches: Vec<T>, noun: &str, typed: &str) -> Result<T, Problem> {
    match matches.len() {
        0 => Err(Problem::new(StatusCode::NOT_FOUND, format!("no {noun} matches {typed:?}"))),
        1 => Ok(matches.remove(0)),
        _ => {
            let detail =
                format!("more than one {noun} matches {typed:?}; ask for one of the candidates as id:N");
            let candidates = Some(serde_json::to_value(matches).map_err(Problem::internal)?);
            Err(Problem { candidates, ..Problem::new(StatusCode::CONFLICT, detail) })
        }
    }
}

/// Turns axum's own refusals, which are plain text or empty, into problems. Any other response stays as it is.
pub(crate) async fn from_rejection(response: Response) -> Response {
    let is_ours = response.extensions().get::<Problem>().is_some()
        || response.headers().contains_key(header::CONTENT_SECURITY_POLICY);
    if is_ours || !response.status().is_client_error() {
        return response;
    }
    let status = response.status();
    if status == StatusCode::METHOD_NOT_ALLOWED {
        return Problem::new(status, "the Allow header has this route's methods").into_response();
    }
    let text = axum::body::to_bytes(response.into_body(), usize::MAX).await.unwrap_or_default();
    Problem::new(status, String::from_utf8_lossy(&text)).into_response()
}
