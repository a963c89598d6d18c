//! Calls that failed, from a vendor's words into roster's.

use std::fmt;
use std::time::Duration;

use reqwest::StatusCode;
use roster_core::SourceError;

use crate::{Reply, SendError, Verdict};

/// A vendor's reading of a reply that is no answer.
#[derive(Debug)]
pub struct Refusal {
    /// What to do about it.
    pub meaning: Meaning,
    /// The vendor's code and message. They are cut short, and cleared of the call's secrets, before use.
    pub reason: Option<String>,
    /// What the user should check.
    pub advice: &'static str,
}

/// The sorts of refusal that roster treats differently.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Meaning {
    /// The server is in trouble that may pass, after this wait if it named one.
    Passing(Option<Duration>),
    /// The server wants fewer calls, and this wait if it named one.
    Throttled(Option<Duration>),
    /// The access token was refused, and a new one may do.
    StaleToken,
    /// The server has forgotten a page's cursor, and a new listing may do.
    LostPlace,
    /// The credentials are wrong, or lack a permission.
    Denied,
    /// Anything else, which another attempt would meet again.
    Invalid,
}

impl Meaning {
    /// A throttle that names no wait, to be backed off from one second.
    pub const SLOW_DOWN: Self = Self::Throttled(Some(Duration::from_secs(1)));

    /// What the status of `reply` says, unless it is a success.
    pub fn of(reply: &Reply) -> Option<Self> {
        Some(match (reply.verdict(), reply.status) {
            (_, status) if status.is_success() => return None,
            (Verdict::Passing(wait), _) => Self::Passing(wait),
            (Verdict::Throttled(wait), _) => Self::Throttled(wait),
            (_, StatusCode::UNAUTHORIZED) => Self::StaleToken,
            (_, StatusCode::FORBIDDEN) => Self::Denied,
            _ => Self::Invalid,
        })
    }
}

/// One failed attempt. It holds no secret.
#[derive(Debug)]
pub(crate) enum Trouble {
    Refused { status: StatusCode, refusal: Refusal },
    Unanswered(SendError),
    SignIn(SourceError),
}

impl Trouble {
    pub(crate) fn meaning(&self) -> Option<Meaning> {
        if let Self::Refused { refusal, .. } = self { Some(refusal.meaning) } else { None }
    }

    pub(crate) fn verdict(&self) -> Verdict {
        match (self, self.meaning()) {
            (Self::Unanswered(error), _) => error.verdict(),
            (_, Some(Meaning::Passing(wait))) => Verdict::Passing(wait),
            (_, Some(Meaning::Throttled(wait))) => Verdict::Throttled(wait),
            _ => Verdict::Final,
        }
    }

    /// The same trouble at a token endpoint, where a refusal for good is about the credentials.
    pub(crate) fn in_signing_in(mut self, advice: &'static str) -> Self {
        if let (Verdict::Final, Self::Refused { status, refusal }) = (self.verdict(), &mut self) {
            refusal.advice = advice;
            // OAuth answers 400 to most wrong credentials.
            if *status == StatusCode::BAD_REQUEST {
                refusal.meaning = Meaning::Denied;
            }
        }
        self
    }

    /// The error of a source that reads `vendor`, once no further attempt will be made.
    pub(crate) fn at(self, vendor: &'static str) -> SourceError {
        match self {
            Self::SignIn(error) => error,
            Self::Unanswered(source @ (SendError::TooLarge(_) | SendError::Redirected)) => {
                SourceError::Invalid(Unanswered { vendor, source }.into())
            }
            Self::Unanswered(source) => SourceError::Unavailable(Unanswered { vendor, source }.into()),
            Self::Refused { status, refusal } => {
                let (answer, advice) = (answer(vendor, status, &refusal), refusal.advice);
                let message = format!("{answer}; {advice}");
                match refusal.meaning {
                    Meaning::Passing(_) | Meaning::Throttled(_) => SourceError::Unavailable(
                        format!("{answer}, and did not recover in time; {advice}").into(),
                    ),
                    Meaning::StaleToken | Meaning::Denied => SourceError::Denied(message.into()),
                    Meaning::LostPlace => SourceError::Invalid(LostPlace(message).into()),
                    Meaning::Invalid => SourceError::Invalid(message.into()),
                }
            }
        }
    }
}

/// The line for the log, between attempts.
impl fmt::Display for Trouble {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Refused { status, refusal } => f.write_str(&answer("the server", *status, refusal)),
            Self::Unanswered(error) => error.fmt(f),
            Self::SignIn(error) => error.fmt(f),
        }
    }
}

fn answer(who: &str, status: StatusCode, refusal: &Refusal) -> String {
    let reason = refusal.reason.as_ref().map(|reason| format!(" ({reason})")).unwrap_or_default();
    if status.is_success() {
        format!("{who} refused a call{reason}")
    } else {
        format!("{who} answered {status}{reason}")
    }
}

#[derive(Debug, thiserror::Error)]
#[error("could not get a reply from {vendor}")]
struct Unanswered {
    vendor: &'static str,
    source: SendError,
}

/// The cause by which a listing knows to start again.
#[derive(Debug, thiserror::Error)]
#[error("{0}")]
pub(crate) struct LostPlace(String);
