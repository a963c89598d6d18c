//! One request, bounded in time and size.

use std::error::Error;
use std::time::Duration;
use std::{io, iter};

use reqwest::{Body, RequestBuilder};

use crate::{InsecureOrigin, Reply, Verdict, check_origin};

/// What one request may cost, whatever client makes it.
#[derive(Clone, Copy, Debug)]
pub struct Limits {
    /// The time from connecting to the last byte of the reply.
    pub timeout: Duration,
    /// The largest body that is read.
    pub max_reply_bytes: usize,
}

/// Sends `request` once and reads the whole reply, whatever its status.
///
/// Every request is taken to carry credentials, so its URL must pass [`check_origin`], and a redirect is an
/// error. Build the client with [`Policy::none`](reqwest::redirect::Policy::none). One that does follow
/// redirects passes on neither the body nor, to another origin, the `Authorization` header, but it may
/// name the first URL in `Referer`.
pub async fn send(request: RequestBuilder, limits: Limits) -> Result<Reply, SendError> {
    let exchange = exchange(request, limits.max_reply_bytes);
    tokio::time::timeout(limits.timeout, exchange).await.unwrap_or(Err(SendError::TimedOut(limits.timeout)))
}

async fn exchange(request: RequestBuilder, max_bytes: usize) -> Result<Reply, SendError> {
    let (client, request) = request.build_split();
    let mut request = request?;
    check_origin(request.url())?;
    request.url_mut().set_fragment(None);
    let url = request.url().clone();
    // A wrapped body cannot be replayed, so no client can take a secret in it along a redirect.
    *request.body_mut() = request.body_mut().take().map(Body::wrap);

    let mut response = client.execute(request).await?;
    if response.status().is_redirection() || *response.url() != url {
        return Err(SendError::Redirected);
    }
    let announced = usize::try_from(response.content_length().unwrap_or(0)).unwrap_or(usize::MAX);
    if announced > max_bytes {
        return Err(SendError::TooLarge(max_bytes));
    }
    let mut body = Vec::with_capacity(announced);
    while let Some(chunk) = response.chunk().await? {
        if chunk.len() > max_bytes - body.len() {
            return Err(SendError::TooLarge(max_bytes));
        }
        body.extend_from_slice(&chunk);
    }
    Ok(Reply { status: response.status(), headers: std::mem::take(response.headers_mut()), body })
}

/// Why a request got no whole reply. Neither the error nor its causes hold the URL.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum SendError {
    /// The URL may not be given credentials.
    #[error(transparent)]
    Insecure(#[from] InsecureOrigin),
    /// The request could not be put together.
    #[error("the request is malformed; check the settings for stray characters")]
    Malformed(#[source] reqwest::Error),
    /// No connection was made, so the server has not seen the request.
    #[error("could not connect; check the address, the network and any proxy")]
    Unreachable(#[source] reqwest::Error),
    /// The server's certificate was refused, or it does not speak TLS.
    #[error("the TLS handshake failed; check the address, and that the server's certificate is trusted")]
    Tls(#[source] reqwest::Error),
    /// The connection broke, perhaps after the server had acted.
    #[error("the connection broke before the reply was complete")]
    Dropped(#[source] reqwest::Error),
    /// The reply took longer than this, though the server may have acted.
    #[error("no complete reply came within {0:?}")]
    TimedOut(Duration),
    /// The body has more bytes than this.
    #[error("the reply is larger than the limit of {0} bytes")]
    TooLarge(usize),
    /// The server pointed somewhere else.
    #[error("the server answered with a redirect, which credentials do not follow; check the address")]
    Redirected,
}

impl SendError {
    /// The standard verdict, for a request that is harmless to repeat.
    pub fn verdict(&self) -> Verdict {
        match self {
            Self::Unreachable(_) | Self::Dropped(_) | Self::TimedOut(_) => Verdict::Passing(None),
            Self::Insecure(_) | Self::Malformed(_) | Self::Tls(_) | Self::TooLarge(_) | Self::Redirected => {
                Verdict::Final
            }
        }
    }
}

impl From<reqwest::Error> for SendError {
    fn from(error: reqwest::Error) -> Self {
        match error.without_url() {
            error if error.is_builder() => Self::Malformed(error),
            error if error.is_redirect() => Self::Redirected,
            error if error.is_connect() && is_from_tls(&error) => Self::Tls(error),
            error if error.is_connect() => Self::Unreachable(error),
            error => Self::Dropped(error),
        }
    }
}

/// rustls reports a failed handshake as `InvalidData`, which nothing else does while connecting.
fn is_from_tls(error: &(dyn Error + 'static)) -> bool {
    // The `source` of an I/O error skips the error that it wraps.
    iter::successors(Some(error), |&error| match error.downcast_ref::<io::Error>() {
        Some(error) => error.get_ref().map(|inner| inner as _),
        None => error.source(),
    })
    .filter_map(|error| error.downcast_ref::<io::Error>())
    .any(|error| error.kind() == io::ErrorKind::InvalidData)
}
