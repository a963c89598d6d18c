//! Who may ask.

use std::fmt;
use std::net::IpAddr;

use axum::extract::{Request, State};
use axum::http::uri::Authority;
use axum::http::{HeaderName, StatusCode, header};
use axum::middleware::Next;
use axum::response::{AppendHeaders, IntoResponse, Response};
use base64::prelude::{BASE64_STANDARD, Engine};
use sha2::{Digest, Sha256};
use subtle::ConstantTimeEq;

use crate::problem::Problem;

/// An orchestrator asks these without credentials, and they say nothing about anybody.
const PROBES: [&str; 2] = ["/healthz", "/readyz"];

/// Who may ask the server: the holders of a token, or else the programs on this machine.
#[derive(Clone, Copy)]
pub struct Access {
    /// Digests have one length, so comparing them does not give away the token's.
    token_digest: Option<[u8; 32]>,
}

impl Access {
    /// Admits the requests whose `Host` is loopback. It is only for a server that listens on loopback.
    pub fn loopback() -> Self {
        Self { token_digest: None }
    }

    /// Admits the requests that bring `token`, as a bearer token or as the password of Basic authentication.
    pub fn token(token: &str) -> Self {
        Self { token_digest: Some(Sha256::digest(token).into()) }
    }

    /// Whether it is safe to listen on `address`.
    pub fn protects(&self, address: IpAddr) -> bool {
        self.token_digest.is_some() || address.to_canonical().is_loopback()
    }
}

impl fmt::Debug for Access {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(if self.token_digest.is_some() { "Access::token(..)" } else { "Access::loopback()" })
    }
}

pub(crate) async fn admit(State(access): State<Access>, request: Request, next: Next) -> Response {
    match access.token_digest {
        Some(digest) if !PROBES.contains(&request.uri().path()) && !brings(&request, &digest) => {
            let schemes = [r#"Basic realm="roster", charset="UTF-8""#, r#"Bearer realm="roster""#];
            let detail = "give the server's token, as a bearer token or as the password of any user name";
            let challenges = AppendHeaders(schemes.map(|scheme| (header::WWW_AUTHENTICATE, scheme)));
            (challenges, Problem::new(StatusCode::UNAUTHORIZED, detail)).into_response()
        }
        // A web page can point its own name at 127.0.0.1, but its requests then still carry that name.
        None if !text(&request, header::HOST).is_some_and(is_loopback) => {
            let detail = "this server has no token, so it answers only as localhost, 127.0.0.1 or [::1]";
            Problem::new(StatusCode::MISDIRECTED_REQUEST, detail).into_response()
        }
        _ => next.run(request).await,
    }
}

fn brings(request: &Request, digest: &[u8]) -> bool {
    let token = text(request, header::AUTHORIZATION).and_then(token).filter(|token| !token.is_empty());
    token.is_some_and(|token| Sha256::digest(token).as_slice().ct_eq(digest).into())
}

fn token(authorization: &str) -> Option<String> {
    let (scheme, credentials) = authorization.split_once(' ')?;
    match scheme.to_ascii_lowercase().as_str() {
        "bearer" => Some(credentials.trim().to_owned()),
        "basic" => {
            let pair = String::from_utf8(BASE64_STANDARD.decode(credentials.trim()).ok()?).ok()?;
            Some(pair.split_once(':')?.1.to_owned())
        }
        _ => None,
    }
}

fn is_loopback(host: &str) -> bool {
    host.parse::<Authority>().is_ok_and(|authority| {
        let name = authority.host().trim_matches(['[', ']']);
        name.eq_ignore_ascii_case("localhost") || name.parse().is_ok_and(|ip| Access::loopback().protects(ip))
    })
}

fn text(request: &Request, name: HeaderName) -> Option<&str> {
    str::from_utf8(request.headers().get(name)?.as_bytes()).ok()
}
