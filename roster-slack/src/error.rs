//! A post that failed, and what to do about it.

use reqwest::StatusCode;
use roster_core::NotifyError;
use roster_http::{SendError, Verdict};

const MAY_HAVE_ARRIVED: &str = "it may have arrived, so look before sending it again";

/// It never holds the webhook's URL.
#[derive(Debug, thiserror::Error)]
pub(crate) enum Error {
    #[error("{}", if may_have_arrived(.0) { MAY_HAVE_ARRIVED } else { "could not post" })]
    NoReply(#[from] SendError),
    #[error("Slack answered {status}, {reason:?}; {}", remedy(reason, *verdict))]
    Refused { status: StatusCode, verdict: Verdict, reason: String },
}

impl Error {
    /// Only what Slack has surely not posted is worth another attempt.
    pub(crate) fn verdict(&self) -> Verdict {
        match self {
            Self::NoReply(error) if !may_have_arrived(error) => error.verdict(),
            Self::Refused { verdict: throttled @ Verdict::Throttled(_), .. } => *throttled,
            _ => Verdict::Final,
        }
    }
}

impl From<Error> for NotifyError {
    fn from(error: Error) -> Self {
        match error {
            Error::Refused { verdict: Verdict::Final, .. } => Self::Rejected(error.into()),
            _ => Self::Unavailable(error.into()),
        }
    }
}

fn may_have_arrived(error: &SendError) -> bool {
    matches!(error, SendError::Dropped(_) | SendError::TimedOut(_))
}

fn remedy(reason: &str, verdict: Verdict) -> &'static str {
    match (reason, verdict) {
        (_, Verdict::Throttled(_)) => "try again later",
        (_, Verdict::Passing(_)) => MAY_HAVE_ARRIVED,
        ("action_prohibited", _) => "ask an administrator to let the app post in that channel",
        ("channel_not_found" | "channel_is_archived", _) => "make a webhook for a channel that is in use",
        _ => "check the webhook's URL, and that its app is still installed",
    }
}
