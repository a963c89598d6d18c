//! Answers, and what is done to all of them.

use std::time::Instant;

use axum::body::{Body, Bytes};
use axum::extract::{MatchedPath, Request, State};
use axum::http::{HeaderName, HeaderValue, StatusCode, Uri, header};
use axum::middleware::Next;
use axum::response::{AppendHeaders, Html, IntoResponse, Response};
use base64::prelude::{BASE64_URL_SAFE_NO_PAD, Engine};
use roster_views::{Notice, Page};
use serde::Serialize;
use sha2::{Digest, Sha256};
use tokio::sync::OwnedSemaphorePermit;

use crate::Pulse;
use crate::problem::{self, Problem};

const HTML: &str = "text/html; charset=utf-8";

/// Every sync moves these in every row, so they are no change to an answer.
const CLOCKS: [&[u8]; 2] = [br#""last_seen_at":"#, br#""updated_at":"#];

/// A successful answer.
pub(crate) struct Reply {
    /// The `ETag` among them is made from the body alone, so replicas agree on it, it outlasts changes to other
    /// answers, and it tells nobody of what they may not see.
    headers: Vec<(HeaderName, String)>,
    body: Vec<u8>,
    /// A large answer keeps its place among the large requests until the client has taken all of it.
    pub(crate) place: Option<OwnedSemaphorePermit>,
}

impl Reply {
    pub(crate) fn new(media_type: &str, body: impl Into<Vec<u8>>) -> Self {
        let body = body.into();
        Self::tagged(media_type, Sha256::new_with_prefix(&body), body)
    }

    pub(crate) fn json(value: &impl Serialize) -> Result<Self, Problem> {
        let (body, mut digest) = (serde_json::to_vec(value).map_err(Problem::internal)?, Sha256::new());
        // Inside a string the quotes would be escaped, so only a key can start like a clock.
        let members = body.split_inclusive(|&byte| byte == b',');
        members
            .filter(|it| !CLOCKS.iter().any(|clock| it.starts_with(clock)))
            .for_each(|it| digest.update(it));
        Ok(Self::tagged("application/json", digest, body))
    }

    pub(crate) fn page(page: Page) -> Self {
        Self::new(HTML, page.html).with(header::CONTENT_SECURITY_POLICY, page.policy)
    }

    /// A download, which `name` names.
    pub(crate) fn csv(name: &str, table: Vec<u8>) -> Self {
        let disposition = format!("attachment; filename=\"{name}.csv\"");
        Self::new("text/csv; charset=utf-8", table).with(header::CONTENT_DISPOSITION, disposition)
    }

    fn tagged(media_type: &str, digest: Sha256, body: Vec<u8>) -> Self {
        let etag = format!("W/\"{}\"", BASE64_URL_SAFE_NO_PAD.encode(&digest.finalize()[..18]));
        Self { headers: vec![(header::ETAG, etag)], body, place: None }
            .with(header::CONTENT_TYPE, media_type.to_owned())
    }

    fn with(mut self, name: HeaderName, value: String) -> Self {
        self.headers.push((name, value));
        self
    }
}

impl AsRef<[u8]> for Reply {
    fn as_ref(&self) -> &[u8] {
        &self.body
    }
}

impl IntoResponse for Reply {
    fn into_response(mut self) -> Response {
        let headers = AppendHeaders(std::mem::take(&mut self.headers));
        (headers, Body::from(Bytes::from_owner(self))).into_response()
    }
}

/// A short page, which needs no tag.
pub(crate) fn notice(status: StatusCode, notice: &Notice<'_>) -> Response {
    (status, untagged(notice.page(None))).into_response()
}

fn untagged(page: Page) -> impl IntoResponse {
    ([(header::CONTENT_SECURITY_POLICY, page.policy)], Html(page.html))
}

/// The relative address of the site's root, as seen from `page`.
pub(crate) fn way_up(page: &Uri) -> String {
    match page.path().matches('/').count() {
        0 | 1 => "./".to_owned(),
        slashes => "../".repeat(slashes - 1),
    }
}

/// Spares a client the answer that it has already, makes each error a problem or a page, and counts the request.
pub(crate) async fn finish(State(pulse): State<Pulse>, request: Request, next: Next) -> Response {
    let (started, route) = (Instant::now(), request.extensions().get::<MatchedPath>().cloned());
    let known = request.headers().get(header::IF_NONE_MATCH).filter(|_| request.method().is_safe()).cloned();
    let accepted = request.headers().get(header::ACCEPT).and_then(|kinds| kinds.to_str().ok());
    let in_browser = accepted.filter(|kinds| kinds.starts_with("text/html")).map(|_| request.uri().clone());

    let mut response = next.run(request).await;
    if known.zip(response.headers().get(header::ETAG)).is_some_and(|(known, etag)| is_among(etag, &known)) {
        (*response.status_mut(), *response.body_mut()) = (StatusCode::NOT_MODIFIED, Body::empty());
        response.headers_mut().remove(header::CONTENT_LENGTH);
    }
    let mut response = problem::from_rejection(response).await;
    if let Some((problem, asked)) = response.extensions_mut().remove::<Problem>().zip(in_browser) {
        let (page, body) = untagged(problem.page(&asked, &way_up(&asked))).into_response().into_parts();
        response.headers_mut().remove(header::CONTENT_LENGTH);
        response.headers_mut().extend(page.headers);
        *response.body_mut() = body;
    }
    // The answers are about people, so no shared cache may keep them.
    response.headers_mut().insert(header::CACHE_CONTROL, HeaderValue::from_static("private, no-cache"));
    response.headers_mut().insert(header::X_CONTENT_TYPE_OPTIONS, HeaderValue::from_static("nosniff"));

    pulse.answered(route.as_ref().map_or("other", MatchedPath::as_str), response.status(), started.elapsed());
    response
}

fn is_among(etag: &HeaderValue, known: &HeaderValue) -> bool {
    let [etag, known] = [etag, known].map(|tags| tags.to_str().unwrap_or_default().replace("W/", ""));
    known.split(',').map(str::trim).any(|tag| tag == "*" || tag == etag)
}
