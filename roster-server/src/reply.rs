//! Answers, and what is done to all of them.

use std::time::Instant;

use axum::body::{Body, Bytes};
use axum::extract::{MatchedPath, Request, State};
use axum::http::{HeaderValue, StatusCode, header};
use axum::middleware::Next;
use axum::response::{IntoResponse, Response};
use base64::prelude::{BASE64_URL_SAFE_NO_PAD, Engine};
use serde::Serialize;
use sha2::{Digest, Sha256};
use tokio::sync::OwnedSemaphorePermit;

use crate::Pulse;
use crate::problem::{self, Problem};

/// A successful answer.
pub(crate) struct Reply {
    media_type: &'static str,
    /// It is made from the body alone, so replicas agree on it, and it outlasts changes to other answers.
    etag: String,
    body: Vec<u8>,
    /// A large answer keeps its place among the large requests until the client has taken all of it.
    pub(crate) place: Option<OwnedSemaphorePermit>,
}

impl Reply {
    pub(crate) fn new(media_type: &'static str, body: impl Into<Vec<u8>>) -> Self {
        let body = body.into();
        let etag = format!("\"{}\"", BASE64_URL_SAFE_NO_PAD.encode(&Sha256::digest(&body)[..18]));
        Self { media_type, etag, body, place: None }
    }

    pub(crate) fn json(value: &impl Serialize) -> Result<Self, Problem> {
        Ok(Self::new("application/json", serde_json::to_vec(value).map_err(Problem::internal)?))
    }
}

impl AsRef<[u8]> for Reply {
    fn as_ref(&self) -> &[u8] {
        &self.body
    }
}

impl IntoResponse for Reply {
    fn into_response(mut self) -> Response {
        let etag = [(header::ETAG, std::mem::take(&mut self.etag))];
        (etag, [(header::CONTENT_TYPE, self.media_type)], Bytes::from_owner(self)).into_response()
    }
}

/// Spares a client the answer that it has already, makes each error a problem, and counts the request.
pub(crate) async fn finish(State(pulse): State<Pulse>, request: Request, next: Next) -> Response {
    let (started, route) = (Instant::now(), request.extensions().get::<MatchedPath>().cloned());
    let known = request.headers().get(header::IF_NONE_MATCH).filter(|_| request.method().is_safe()).cloned();

    let mut response = next.run(request).await;
    if known.zip(response.headers().get(header::ETAG)).is_some_and(|(known, etag)| is_among(etag, &known)) {
        (*response.status_mut(), *response.body_mut()) = (StatusCode::NOT_MODIFIED, Body::empty());
        response.headers_mut().remove(header::CONTENT_LENGTH);
    }
    let mut response = problem::from_rejection(response).await;
    // The answers are about people, so no shared cache may keep them.
    response.headers_mut().insert(header::CACHE_CONTROL, HeaderValue::from_static("private, no-cache"));
    response.headers_mut().insert(header::X_CONTENT_TYPE_OPTIONS, HeaderValue::from_static("nosniff"));

    pulse.answered(route.as_ref().map_or("other", MatchedPath::as_str), response.status(), started.elapsed());
    response
}

/// A proxy that compresses an answer marks its tag as weak.
fn is_among(etag: &HeaderValue, known: &HeaderValue) -> bool {
    let mut tags =
        known.to_str().unwrap_or_default().split(',').map(|tag| tag.trim().trim_start_matches("W/"));
    tags.any(|tag| tag == "*" || tag == etag)
}
