//! GitHub's limits and refusals, most of which arrive as HTTP 200.

use std::time::Duration;

use roster_http::{Meaning, Refusal, Reply};
use serde_json::Value;

use crate::remote::json::reason;

/// What GitHub asks for after a secondary limit that names no wait.
const MINUTE: Duration = Duration::from_secs(60);

/// Data beside an error may lack anybody, so any error is a refusal.
pub(super) fn refusal(reply: &Reply) -> Option<Refusal> {
    let body = reply.json();
    let errors = match &body["errors"] {
        Value::Null => &[],
        Value::Array(errors) => &errors[..],
        other => std::slice::from_ref(other),
    };
    // The call that spends the last point is still answered.
    if reply.status.is_success() && body["data"].is_object() && errors.is_empty() {
        return None;
    }
    let error = errors.first().unwrap_or(&body);
    let message = error["message"].as_str().unwrap_or_default();
    let (meaning, advice) = match (Meaning::of(reply), error["type"].as_str()) {
        (Some(meaning @ Meaning::Passing(_)), _) => (meaning, "try again later"),
        _ if let Some(wait) = throttle(reply, errors.iter().chain([&body])) => {
            (Meaning::Throttled(Some(wait)), "try again later")
        }
        _ if reply.header("x-github-sso").is_some() || message.contains("SAML enforcement") => {
            (Meaning::Denied, "authorise the token for the organisation's single sign-on")
        }
        _ if message.contains("provider") && message.contains("is disabled") => (
            Meaning::Denied,
            "single sign-on is the enterprise's, so name it in ROSTER_GITHUB_ENTERPRISE and use its owner's token, \
             or make do with verified addresses by ROSTER_GITHUB_READ_IDENTITIES=false",
        ),
        (Some(Meaning::StaleToken), _) => (Meaning::Denied, "check the token, and that it has not expired"),
        (Some(Meaning::Denied), _) | (_, Some("FORBIDDEN" | "INSUFFICIENT_SCOPES")) => (
            Meaning::Denied,
            "use an owner's token with read:org, and read:enterprise for an enterprise, or an app's that may read members",
        ),
        (_, Some("NOT_FOUND")) => (Meaning::Invalid, "check the name, and that the token may see it"),
        (None, _) if !errors.is_empty() => {
            (Meaning::Invalid, "check the fields of any attributes, or try again later")
        }
        _ => (Meaning::Invalid, "check that the URL is that of the GraphQL API, which ends in /graphql"),
    };
    Some(Refusal { meaning, reason: reason(&error["type"], &error["message"]), advice })
}

/// How long to wait, if the reply is that of a rate limit.
fn throttle<'a>(reply: &Reply, mut errors: impl Iterator<Item = &'a Value>) -> Option<Duration> {
    let is_limit = |error: &Value| {
        let message = error["message"].as_str().unwrap_or_default();
        matches!(error["type"].as_str(), Some("RATE_LIMITED" | "RATE_LIMIT"))
            || message.to_lowercase().contains("rate limit")
    };
    let is_spent = reply.header("x-ratelimit-remaining") == Some("0");
    let until_renewed = reply.wait_until("x-ratelimit-reset").filter(|_| is_spent);
    let is_limited = is_spent || reply.status == 429 || errors.any(is_limit);
    let wait = reply.wait_in("retry-after").or(until_renewed).or(is_limited.then_some(MINUTE));
    wait.filter(|_| matches!(reply.status.as_u16(), 200 | 403 | 429))
}
