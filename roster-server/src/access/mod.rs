//! Who may ask.

mod asker;
mod cookies;
mod sign_in;
mod token;

use std::net::IpAddr;
use std::sync::Arc;

use axum::Router;
use axum::extract::{Request, State};
use axum::http::uri::Authority;
use axum::http::{StatusCode, header};
use axum::middleware::{self, Next};
use axum::response::{AppendHeaders, IntoResponse, Response};

pub(crate) use self::asker::{Asker, Sight, Trusted};
pub use self::sign_in::{InvalidPublicUrl, SignIn};
use self::token::Token;
use crate::Server;
use crate::problem::Problem;

/// An orchestrator asks these without credentials, and they say nothing about anybody.
const PROBES: [&str; 2] = ["/healthz", "/readyz"];

/// Who may ask the server: the holders of tokens and people who sign in, or else the programs on this machine.
#[derive(Clone, Debug)]
pub struct Access {
    token: Option<Token>,
    costs_token: Option<Token>,
    sign_in: Option<Arc<SignIn>>,
}

impl Access {
    /// Shows everything to the requests whose `Host` is loopback, until a token or a sign-in is added.
    ///
    /// It is only for a server that listens on loopback.
    pub fn loopback() -> Self {
        Self { token: None, costs_token: None, sign_in: None }
    }

    /// Shows everything but cost to the requests that bring `token`, as a bearer token or as the password of
    /// Basic authentication.
    pub fn token(token: &str) -> Self {
        Self { token: Some(Token::new(token)), ..Self::loopback() }
    }

    /// Adds a token that sees everything, cost included.
    #[must_use]
    pub fn with_costs_token(self, token: &str) -> Self {
        Self { costs_token: Some(Token::new(token)), ..self }
    }

    /// Lets everybody who is employed sign in. The roster then says whose cost they see.
    #[must_use]
    pub fn with_sign_in(self, sign_in: SignIn) -> Self {
        Self { sign_in: Some(Arc::new(sign_in)), ..self }
    }

    /// Whether it is safe to listen on `address`.
    pub fn protects(&self, address: IpAddr) -> bool {
        self.needs_credentials() || address.to_canonical().is_loopback()
    }

    /// Lets only those who may ask reach `routes`, and tells each route who is asking.
    pub(crate) fn guard(self, routes: Router<Server>, server: &Server) -> Router<Server> {
        let entrance = self.sign_in.clone().map(sign_in::routes).unwrap_or_default();
        routes.layer(middleware::from_fn_with_state((self, server.clone()), admit)).merge(entrance)
    }

    fn needs_credentials(&self) -> bool {
        self.token.is_some() || self.costs_token.is_some() || self.sign_in.is_some()
    }

    fn identify(&self, request: &Request, server: &Server) -> Result<Option<Asker>, Problem> {
        let brings = |token: &Option<Token>| token.as_ref().is_some_and(|it| it.is_in(request.headers()));
        if !self.needs_credentials() {
            // A web page can point its own name at 127.0.0.1, but its requests then still carry that name.
            let detail = "this server has no token, so it answers only as localhost, 127.0.0.1 or [::1]";
            let misdirected = || Problem::new(StatusCode::MISDIRECTED_REQUEST, detail);
            is_to_loopback(request).then_some(Some(Asker::Operator)).ok_or_else(misdirected)
        } else if brings(&self.costs_token) {
            Ok(Some(Asker::Operator))
        } else if brings(&self.token) {
            Ok(Some(Asker::Program))
        } else {
            self.sign_in.as_ref().map_or(Ok(None), |sign_in| sign_in.recognise(request.headers(), server))
        }
    }

    fn turn_away(&self, request: &Request) -> Response {
        let challenge = |scheme| (header::WWW_AUTHENTICATE, scheme);
        let bearer = challenge(r#"Bearer realm="roster""#);
        let Some(sign_in) = &self.sign_in else {
            let detail = "give the server's token, as a bearer token or as the password of any user name";
            let challenges = AppendHeaders([challenge(r#"Basic realm="roster", charset="UTF-8""#), bearer]);
            return (challenges, Problem::new(StatusCode::UNAUTHORIZED, detail)).into_response();
        };
        if sign_in::is_page(request.uri().path()) && !request.headers().contains_key(header::AUTHORIZATION) {
            return sign_in.redirect(request.uri());
        }
        // A Basic challenge would make a browser ask for a password.
        ([bearer], Problem::new(StatusCode::UNAUTHORIZED, "sign in, or give one of the server's tokens"))
            .into_response()
    }
}

async fn admit(
    State((access, server)): State<(Access, Server)>,
    mut request: Request,
    next: Next,
) -> Response {
    if access.needs_credentials() && PROBES.contains(&request.uri().path()) {
        return next.run(request).await;
    }
    match access.identify(&request, &server) {
        Ok(Some(asker)) => {
            request.extensions_mut().insert(asker);
            next.run(request).await
        }
        Ok(None) => access.turn_away(&request),
        Err(problem) => problem.into_response(),
    }
}

fn is_to_loopback(request: &Request) -> bool {
    let host = request.headers().get(header::HOST).and_then(|host| Authority::try_from(host.as_bytes()).ok());
    host.is_some_and(|host| {
        let name = host.host().trim_matches(['[', ']']);
        name.eq_ignore_ascii_case("localhost") || name.parse().is_ok_and(|ip| Access::loopback().protects(ip))
    })
}
