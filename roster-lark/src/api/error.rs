//! A call that failed: what was tried, what came back and what to do.

use std::fmt;

use roster_core::{NotifyError, SourceError};
use roster_http::{SendError, Verdict};

use super::code::{self, Meaning};
use super::reply::Trace;
use super::{Endpoint, Request};

/// A failed call. It holds no secret.
#[derive(Debug)]
pub(crate) struct Error {
    endpoint: Endpoint,
    subject: String,
    is_first_page: bool,
    fault: Box<Fault>,
    verdict: Verdict,
}

/// What was wrong with a reply.
#[derive(Debug, thiserror::Error)]
pub(super) enum Fault {
    #[error(transparent)]
    Transport(SendError),
    #[error("Lark answered code {code}, \"{message}\" ({trace})")]
    Refused { code: i64, message: String, trace: Trace },
    #[error("the reply has no Lark code, so it may be a gateway's ({0})")]
    Foreign(Trace),
    #[error("the reply cannot be trusted: {problem} ({trace})")]
    Malformed { problem: String, trace: Trace },
    #[error("it goes past the limit of {limit} {unit}")]
    Endless { limit: usize, unit: &'static str },
    #[error("somebody's {0} attribute is not text, a link or an option; check the attribute id")]
    OddAttribute(String),
}

impl Error {
    pub(super) fn new(request: &Request, fault: Fault, verdict: Verdict) -> Self {
        Self {
            endpoint: request.endpoint,
            subject: request.subject.clone(),
            is_first_page: request.page_token.is_none(),
            fault: Box::new(fault),
            verdict,
        }
    }

    /// Lark reported success, with something that it does not document.
    pub(super) fn malformed(request: &Request, problem: &str, trace: Trace) -> Self {
        Self::new(request, Fault::Malformed { problem: problem.into(), trace }, Verdict::Final)
    }

    /// A listing is far longer than any tenant's can be.
    pub(crate) fn endless(request: &Request, limit: usize, unit: &'static str) -> Self {
        Self::new(request, Fault::Endless { limit, unit }, Verdict::Final)
    }

    /// The attribute `name` of someone who was listed in that department, or else read by id, is unreadable.
    pub(crate) fn odd_attribute(listed_in: Option<&str>, name: &str) -> Self {
        let endpoint = if listed_in.is_some() { Endpoint::Members } else { Endpoint::People };
        Self::new(
            &Request::new(endpoint, listed_in.unwrap_or_default()),
            Fault::OddAttribute(name.into()),
            Verdict::Final,
        )
    }

    pub(super) fn is_stale_token(&self) -> bool {
        self.meaning() == Some(Meaning::StaleToken)
    }

    pub(crate) fn is_too_large_to_recurse(&self) -> bool {
        self.code() == Some(code::TOO_LARGE_TO_RECURSE)
    }

    pub(crate) fn is_unknown_id(&self) -> bool {
        self.code().is_some_and(|code| code::UNKNOWN_ID.contains(&code))
    }

    pub(crate) fn is_unshared_department(&self) -> bool {
        self.code() == Some(code::UNSHARED_DEPARTMENT)
    }

    /// Whether `subject` was outside the contact range from the first page on.
    pub(crate) fn is_out_of_range(&self, subject: &str) -> bool {
        self.is_first_page && self.subject == subject && self.meaning() == Some(Meaning::OutOfRange)
    }

    /// Whether the app lacked the endpoint's scope from the first page on.
    pub(crate) fn is_missing_scope(&self) -> bool {
        self.is_first_page && self.code() == Some(code::MISSING_SCOPE)
    }

    /// Whether a webhook may have delivered the post in spite of this error.
    pub(crate) fn may_have_been_posted(&self) -> bool {
        self.endpoint == Endpoint::Webhook
            && matches!(self.verdict, Verdict::Passing(_))
            && !matches!(*self.fault, Fault::Transport(SendError::Unreachable(_)))
    }

    fn code(&self) -> Option<i64> {
        if let Fault::Refused { code, .. } = *self.fault { Some(code) } else { None }
    }

    fn meaning(&self) -> Option<Meaning> {
        self.code().map(code::meaning)
    }

    fn is_unavailable(&self) -> bool {
        self.verdict != Verdict::Final
            || matches!(*self.fault, Fault::Transport(SendError::Tls(_) | SendError::Redirected))
    }

    fn is_denied(&self) -> bool {
        matches!(self.meaning(), Some(Meaning::Denied | Meaning::OutOfRange | Meaning::StaleToken))
    }

    fn remedy(&self) -> Option<String> {
        if let (Some(code::MISSING_SCOPE), Some(scope)) = (self.code(), self.endpoint.scope()) {
            return Some(format!("grant the app the scope {scope} and publish a new version"));
        }
        let general = match *self.fault {
            _ if self.may_have_been_posted() => Some("it may have arrived, so look before sending it again"),
            // These come with advice of their own.
            Fault::Transport(_) => None,
            _ if self.verdict != Verdict::Final => Some("try again later"),
            Fault::Foreign(_) => Some("check the address and any proxy"),
            _ => Some("if it happens again, report it to Lark's support"),
        };
        self.code().and_then(code::remedy).or(general).map(String::from)
    }
}

impl fmt::Display for Error {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "could not {}", self.endpoint.action())?;
        if !self.subject.is_empty() {
            write!(f, " {}", self.subject.escape_debug())?;
        }
        write!(f, ": {}", self.fault)?;
        self.remedy().map_or(Ok(()), |remedy| write!(f, "; {remedy}"))
    }
}

impl std::error::Error for Error {
    fn source(&self) -> Option<&(dyn std::error::Error + 'static)> {
        self.fault.source()
    }
}

impl From<Error> for SourceError {
    fn from(error: Error) -> Self {
        match error {
            error if error.is_unavailable() => Self::Unavailable(error.into()),
            error if error.is_denied() => Self::Denied(error.into()),
            error => Self::Invalid(error.into()),
        }
    }
}

impl From<Error> for NotifyError {
    fn from(error: Error) -> Self {
        if error.is_unavailable() { Self::Unavailable(error.into()) } else { Self::Rejected(error.into()) }
    }
}
