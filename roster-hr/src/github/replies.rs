//! GitHub's limits and refusals, most of which arrive as HTTP 200.

use std::time::{Duration, UNIX_EPOCH};

use reqwest::StatusCode;
use roster_core::SourceError;
use roster_http::{Api, Reply, Verdict, error_code, quote};
use serde_json::Value;

/// A spent allowance is renewed within the hour.
pub(super) const LONGEST_WAIT: Duration = Duration::from_secs(65 * 60);
/// What GitHub asks for after a secondary limit that names no wait.
const MINUTE: Duration = Duration::from_secs(60);

pub(super) fn verdict(reply: &Reply) -> Verdict {
    let body = serde_json::from_slice(&reply.body).unwrap_or_default();
    // The call that spends the last point is still answered.
    if is_answered(reply, &body) || !matches!(reply.status.as_u16(), 200 | 403 | 429) {
        return reply.verdict();
    }
    let is_limit = |error: &Value| {
        let message = error["message"].as_str().unwrap_or_default();
        matches!(error["type"].as_str(), Some("RATE_LIMITED" | "RATE_LIMIT"))
            || message.to_lowercase().contains("rate limit")
    };
    let is_limited =
        reply.status == StatusCode::TOO_MANY_REQUESTS || errors(&body).iter().chain([&body]).any(is_limit);
    match reply.wait_in("retry-after").or_else(|| until_renewed(reply)).or(is_limited.then_some(MINUTE)) {
        Some(wait) => Verdict::Throttled(Some(wait)),
        None => Verdict::Final,
    }
}

/// The time until the hour's allowance is renewed, if it is spent.
fn until_renewed(reply: &Reply) -> Option<Duration> {
    reply.header("x-ratelimit-remaining").filter(|&left| left == "0")?;
    let renewed = reply.header("x-ratelimit-reset").and_then(|seconds| seconds.parse().ok());
    let now = UNIX_EPOCH.elapsed().unwrap_or_default();
    Some(renewed.map_or(MINUTE, |seconds| Duration::from_secs(seconds).saturating_sub(now)))
}

/// The `data` of a reply. Data beside an error may lack anybody, so any error is a failure.
pub(super) fn data(api: &Api, reply: &Reply, token: &str) -> Result<Value, SourceError> {
    let mut body: Value = serde_json::from_slice(&reply.body).unwrap_or_default();
    if is_answered(reply, &body) {
        return Ok(body["data"].take());
    }
    let error = errors(&body).first().unwrap_or(&body);
    let (kind, message) = (error_code(&error["type"]), error["message"].as_str().unwrap_or_default());
    let reason =
        kind.map(str::to_owned).into_iter().chain(Some(quote(message, &[token])).filter(|it| !it.is_empty()));

    let (is_denied, advice) = match (reply.status.as_u16(), kind) {
        _ if verdict(reply) != Verdict::Final => (false, "try again later"),
        _ if reply.header("x-github-sso").is_some() || message.contains("SAML enforcement") => {
            (true, "authorise the token for the organisation's single sign-on")
        }
        _ if message.contains("provider") && message.contains("is disabled") => (
            true,
            "single sign-on is the enterprise's, so name it in ROSTER_GITHUB_ENTERPRISE and use its owner's token, \
             or make do with verified addresses by ROSTER_GITHUB_READ_IDENTITIES=false",
        ),
        (401, _) => (true, "check the token, and that it has not expired"),
        (403, _) | (_, Some("FORBIDDEN" | "INSUFFICIENT_SCOPES")) => (
            true,
            "use an owner's token with read:org, and read:enterprise for an enterprise, or an app's that may read members",
        ),
        (_, Some("NOT_FOUND")) => (false, "check the name, and that the token may see it"),
        (200, _) if !errors(&body).is_empty() => {
            (false, "check the fields of any attributes, or try again later")
        }
        _ => (false, "check that the URL is that of the GraphQL API, which ends in /graphql"),
    };
    Err(match api.refusal(reply, reason.reduce(|kind, message| format!("{kind}: {message}")), advice) {
        SourceError::Invalid(error) if is_denied => SourceError::Denied(error),
        error => error,
    })
}

fn is_answered(reply: &Reply, body: &Value) -> bool {
    reply.status.is_success() && body["data"].is_object() && errors(body).is_empty()
}

fn errors(body: &Value) -> &[Value] {
    match &body["errors"] {
        Value::Null => &[],
        Value::Array(errors) => errors,
        other => std::slice::from_ref(other),
    }
}
