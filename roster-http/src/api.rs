//! Calling an HTTP source, and saying what went wrong in roster's terms.

use std::fmt;
use std::time::Duration;

use reqwest::{Client, RequestBuilder, StatusCode};
use roster_core::SourceError;

use crate::{Failure, Limits, Patience, Reply, SendError, Verdict, send};

/// How long past one request's timeout a call may keep failing. With the usual timeout, that is under a minute.
const OVERTIME: Duration = Duration::from_secs(10);

/// One vendor's servers.
#[derive(Debug)]
pub struct Api {
    vendor: &'static str,
    client: Client,
    limits: Limits,
    patience: Patience,
    judge: fn(&Reply) -> Verdict,
}

impl Api {
    /// `vendor` is the name for messages. The other two bound each request.
    pub fn new(
        vendor: &'static str,
        client: Client,
        timeout: Duration,
        max_reply_bytes: usize,
    ) -> Result<Self, SourceError> {
        if timeout.is_zero() {
            return Err(SourceError::Settings(
                format!("the timeout for {vendor} must be more than zero").into(),
            ));
        }
        let patience = Patience { failing_in_all: timeout.saturating_add(OVERTIME), ..Patience::default() };
        Ok(Self {
            vendor,
            client,
            limits: Limits { timeout, max_reply_bytes },
            patience,
            judge: Reply::verdict,
        })
    }

    /// For a vendor with throttles of its own kind, which `judge` knows and which may last so `long` in all.
    pub fn with_throttles(self, judge: fn(&Reply) -> Verdict, long: Duration) -> Self {
        Self { judge, patience: Patience { throttled: long, ..self.patience }, ..self }
    }

    /// Repeats a request while its trouble may pass, and returns the last reply whatever its status.
    pub async fn call(&self, request: impl Fn(&Client) -> RequestBuilder) -> Result<Reply, SourceError> {
        let attempt = || async {
            match send(request(&self.client), self.limits).await {
                Ok(reply) => match (self.judge)(&reply) {
                    Verdict::Final => Ok(reply),
                    verdict @ Verdict::Passing(_) => Err(verdict.on(Trouble::Reply(reply.into()))),
                    verdict @ Verdict::Throttled(_) => Err(verdict.on(Trouble::Throttle(reply.into()))),
                },
                Err(error) => Err(error.verdict().on(Trouble::NoReply(error))),
            }
        };
        match self.patience.retry(attempt).await {
            Ok(reply) => Ok(reply),
            Err(Failure { error: Trouble::Reply(reply) | Trouble::Throttle(reply), .. }) => Ok(*reply),
            Err(Failure { error: Trouble::NoReply(source), .. }) => {
                let variant = match source {
                    SendError::TooLarge(_) | SendError::Redirected => SourceError::Invalid,
                    _ => SourceError::Unavailable,
                };
                Err(variant(Unanswered { vendor: self.vendor, source }.into()))
            }
        }
    }

    /// The error for an unsuccessful `reply`, with the vendor's `reason` and `advice` for a final refusal.
    pub fn refusal(&self, reply: &Reply, reason: Option<String>, advice: &str) -> SourceError {
        let reason = reason.map(|reason| format!(" ({reason})")).unwrap_or_default();
        let answer = format!("{} answered {}{reason}", self.vendor, reply.status);
        if (self.judge)(reply) != Verdict::Final {
            // Workday also answers 500 to a bad report, so advice is of use even here.
            SourceError::Unavailable(format!("{answer}, and did not recover in time; {advice}").into())
        } else if matches!(reply.status, StatusCode::UNAUTHORIZED | StatusCode::FORBIDDEN) {
            SourceError::Denied(format!("{answer}; {advice}").into())
        } else {
            SourceError::Invalid(format!("{answer}; {advice}").into())
        }
    }
}

/// A failed attempt, as the retry loop logs it.
enum Trouble {
    Reply(Box<Reply>),
    Throttle(Box<Reply>),
    NoReply(SendError),
}

impl fmt::Display for Trouble {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Reply(reply) => write!(f, "the server answered {}", reply.status),
            Self::Throttle(_) => write!(f, "the server's rate limit was reached"),
            Self::NoReply(error) => write!(f, "{error}"),
        }
    }
}

#[derive(Debug, thiserror::Error)]
#[error("could not get a reply from {vendor}")]
struct Unanswered {
    vendor: &'static str,
    source: SendError,
}
