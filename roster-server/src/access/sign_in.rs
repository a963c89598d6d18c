//! Signing in and out. The server keeps no sessions: the browser does, and the roster judges them.

use std::fmt;
use std::sync::Arc;
use std::time::Duration;

use axum::extract::{Query, State};
use axum::http::uri::PathAndQuery;
use axum::http::{HeaderMap, StatusCode, Uri};
use axum::response::{AppendHeaders, IntoResponse, Redirect, Response};
use axum::routing::{get, post};
use axum::{Extension, Router};
use base64::prelude::{BASE64_URL_SAFE_NO_PAD, Engine};
use roster_core::costs::Finance;
use roster_core::{Employee, EmployeeId, IdentityProvider, SignInAttempt, SignInError, causes, printable};
use roster_views::Notice;
use roster_views::pages::View;
use serde::{Deserialize, Serialize};
use sha2::{Digest, Sha256};
use url::Url;

use super::asker::Asker;
use super::cookies::Cookies;
use crate::Server;
use crate::problem::Problem;
use crate::reply;

const WORKING_DAY: Duration = Duration::from_hours(10);
const TIME_TO_SIGN_IN: Duration = Duration::from_mins(15);
/// A longer address would not fit in a cookie.
const LONGEST_RETURN: usize = 2_000;

/// How people sign in, and which of them see all cost.
pub struct SignIn {
    provider: Box<dyn IdentityProvider>,
    /// Without a closing slash.
    public_url: String,
    finance: Vec<Finance>,
    sessions: Cookies<Session>,
    attempts: Cookies<Attempt>,
}

/// An address that browsers cannot sign in at.
#[derive(Debug, thiserror::Error)]
#[error("give the address that browsers use, such as https://roster.example.com")]
#[non_exhaustive]
pub struct InvalidPublicUrl;

#[derive(Serialize, Deserialize)]
struct Session {
    row: i64,
    /// After a `split`, or in a database that was made anew, the row may be somebody else's.
    fingerprint: String,
}

/// Each has a cookie of its own, so that several tabs can sign in at once.
#[derive(Serialize, Deserialize)]
struct Attempt {
    state: String,
    nonce: String,
    verifier: String,
    return_to: String,
}

impl SignIn {
    /// `provider` has to know `{public_url}/auth/callback`. Cookies are signed with a key made from `secret`.
    pub fn new(
        provider: Box<dyn IdentityProvider>,
        public_url: &str,
        secret: &str,
    ) -> Result<Self, InvalidPublicUrl> {
        let is_plain = |url: &Url| {
            matches!(url.scheme(), "http" | "https")
                && url.as_str() == url.origin().ascii_serialization() + url.path()
        };
        let url = Url::parse(public_url).ok().filter(is_plain).ok_or(InvalidPublicUrl)?;
        Ok(Self {
            provider,
            public_url: url.as_str().trim_end_matches('/').to_owned(),
            finance: Vec::new(),
            sessions: Cookies::new("roster_session", WORKING_DAY, &url, secret),
            attempts: Cookies::new("roster_sign_in_", TIME_TO_SIGN_IN, &url, secret),
        })
    }

    /// Shows these people everything.
    #[must_use]
    pub fn with_finance(self, finance: Vec<Finance>) -> Self {
        Self { finance, ..self }
    }

    /// Whose session a request brings, if they are still employed.
    pub(super) fn recognise(&self, headers: &HeaderMap, server: &Server) -> Result<Option<Asker>, Problem> {
        let Some(session) = self.sessions.get("", headers) else { return Ok(None) };
        let edition = server.edition()?;
        let today = edition.timeline.today();
        let row = edition.staff.member(EmployeeId(session.row));
        Ok(row.filter(|row| fingerprint(row) == session.fingerprint).map(|row| Asker::Person {
            id: row.id,
            name: printable(&row.name).into_owned(),
            is_finance: self.finance.iter().any(|finance| finance.includes(row, today)),
        }))
    }

    /// Sends a browser to sign in, and then back to `page`.
    pub(super) fn redirect(&self, page: &Uri) -> Response {
        Redirect::to(&self.login_url(page.path_and_query().map_or("/", PathAndQuery::as_str))).into_response()
    }

    fn login_url(&self, return_to: &str) -> String {
        let return_to = String::from_iter(url::form_urlencoded::byte_serialize(return_to.as_bytes()));
        format!("{}/auth/login?to={return_to}", self.public_url)
    }

    fn for_provider(&self, attempt: &Attempt) -> SignInAttempt {
        SignInAttempt {
            redirect_uri: format!("{}/auth/callback", self.public_url),
            state: attempt.state.clone(),
            nonce: attempt.nonce.clone(),
            verifier: attempt.verifier.clone(),
            challenge: BASE64_URL_SAFE_NO_PAD.encode(Sha256::digest(&attempt.verifier)),
        }
    }

    /// A page, and never a redirect, which could go round for ever.
    fn refuse(&self, status: StatusCode, text: &str, return_to: &str) -> Response {
        let link = &self.login_url(return_to);
        reply::notice(
            status,
            &Notice { heading: "You are not signed in", text, link, link_text: "Try again" },
        )
    }

    fn report(&self, error: &SignInError, return_to: &str) -> Response {
        tracing::warn!("Could not sign somebody in: {}", printable(&causes(error)));
        let (status, text) = match error {
            SignInError::Unavailable(_) => (
                StatusCode::SERVICE_UNAVAILABLE,
                "The sign-in provider is not answering as it should. The server's log has the cause."
                    .to_owned(),
            ),
            SignInError::Refused(cause) => (StatusCode::FORBIDDEN, format!("The sign-in failed: {cause}.")),
        };
        self.refuse(status, &text, return_to)
    }
}

impl fmt::Debug for SignIn {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("SignIn").field("public_url", &self.public_url).finish_non_exhaustive()
    }
}

pub(super) fn routes(sign_in: Arc<SignIn>) -> Router<Server> {
    Router::new()
        .route("/auth/login", get(login))
        .route("/auth/callback", get(callback))
        .route("/auth/logout", post(logout))
        .route_layer(Extension(sign_in))
}

#[derive(Deserialize)]
struct Login {
    to: Option<String>,
}

async fn login(
    Extension(sign_in): Extension<Arc<SignIn>>,
    Query(Login { to }): Query<Login>,
) -> Result<Response, Problem> {
    let fits = |to: &String| to.len() <= LONGEST_RETURN && to.bytes().all(|byte| byte.is_ascii_graphic());
    let return_to = to.filter(|to| is_page(to) && fits(to)).unwrap_or_else(|| "/costs".to_owned());
    let attempt = Attempt { state: random()?, nonce: random()?, verifier: random()?, return_to };
    Ok(match sign_in.provider.authorization_url(&sign_in.for_provider(&attempt)).await {
        Ok(url) => ([sign_in.attempts.set(&attempt.state, &attempt)], Redirect::to(&url)).into_response(),
        Err(error) => sign_in.report(&error, &attempt.return_to),
    })
}

#[derive(Deserialize)]
struct Callback {
    #[serde(default)]
    state: String,
    code: Option<String>,
}

async fn callback(
    State(server): State<Server>,
    Extension(sign_in): Extension<Arc<SignIn>>,
    Query(Callback { state, code }): Query<Callback>,
    headers: HeaderMap,
) -> Result<Response, Problem> {
    let Some(attempt) = sign_in.attempts.get(&state, &headers).filter(|attempt| attempt.state == state)
    else {
        let text = "This sign-in took too long or began in another browser, or cookies are turned off.";
        return Ok(sign_in.refuse(StatusCode::FORBIDDEN, text, "/costs"));
    };
    let identity = match code {
        Some(code) => sign_in.provider.identify(&code, &sign_in.for_provider(&attempt)).await,
        None => Err(SignInError::Refused("it was cancelled, or the provider does not allow it".into())),
    };
    let edition = server.edition()?;
    let outcome = match identity.map(|who| (edition.staff.identify(&who), who.email)) {
        Ok((Some(row), _)) => {
            let session = sign_in.sessions.set("", &Session { row: row.id.0, fingerprint: fingerprint(row) });
            ([session], Redirect::to(&format!("{}{}", sign_in.public_url, attempt.return_to))).into_response()
        }
        Ok((None, email)) => {
            let account =
                email.map_or("this account".to_owned(), |it| format!("the address {}", printable(&it)));
            let text = format!("Nobody who is employed has {account} in the roster.");
            sign_in.refuse(StatusCode::FORBIDDEN, &text, &attempt.return_to)
        }
        Err(error) => sign_in.report(&error, &attempt.return_to),
    };
    Ok((AppendHeaders([sign_in.attempts.remove(&state)]), outcome).into_response())
}

async fn logout(Extension(sign_in): Extension<Arc<SignIn>>, headers: HeaderMap) -> Response {
    // Another site's form brings no cookie, and so signs nobody out.
    let removal = sign_in.sessions.get("", &headers).map(|_| [sign_in.sessions.remove("")]);
    let notice = Notice {
        heading: "You are signed out",
        text: "You may still be signed in with your company's provider.",
        link: &sign_in.login_url("/costs"),
        link_text: "Sign in again",
    };
    (removal, reply::notice(StatusCode::OK, &notice)).into_response()
}

/// Whether `address` is that of a page, which a browser is sent to sign in for and may return to.
pub(super) fn is_page(address: &str) -> bool {
    let path = address.split('?').next().and_then(|path| path.strip_prefix('/'));
    path.is_some_and(|path| path.is_empty() || View::all().any(|view| view.path() == path))
}

fn fingerprint(row: &Employee) -> String {
    let known_as = [row.lark_id.as_str(), row.email.as_deref().unwrap_or_default()].join("\0");
    BASE64_URL_SAFE_NO_PAD.encode(&Sha256::digest(known_as)[..12])
}

fn random() -> Result<String, Problem> {
    let mut bytes = [0; 32];
    getrandom::fill(&mut bytes).map_err(Problem::internal)?;
    Ok(BASE64_URL_SAFE_NO_PAD.encode(bytes))
}
