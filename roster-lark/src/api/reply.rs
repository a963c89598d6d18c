//! The envelope around every reply.

use std::fmt;

use roster_http::{Failure, Reply, Verdict, quote};
use serde::Deserialize;
use serde::de::{DeserializeOwned, IgnoredAny};
use serde_json::Value;

use super::code::{self, Meaning};
use super::error::Fault;

/// The `data` of a successful reply.
pub(crate) struct Answer<D> {
    pub(crate) data: D,
    pub(super) trace: Trace,
}

/// The `data` of a call of which only the success matters.
pub(crate) type NoData = Option<IgnoredAny>;

/// What Lark's support needs to find a call.
#[derive(Debug)]
pub(super) struct Trace {
    status: u16,
    log_id: Option<String>,
}

impl fmt::Display for Trace {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "HTTP {}", self.status)?;
        self.log_id.as_ref().map_or(Ok(()), |id| write!(f, ", log id {id}"))
    }
}

#[derive(Deserialize)]
struct Envelope<D> {
    code: i64,
    data: D,
}

/// Only `code` decides success, since some calls fail with HTTP 200.
pub(super) fn read<D: DeserializeOwned>(
    reply: &Reply,
    secrets: &[&str],
) -> Result<Answer<D>, Failure<Fault>> {
    let log_id = reply.header("x-tt-logid").map(|id| quote(id, secrets));
    let mut trace = Trace { status: reply.status.as_u16(), log_id };
    let problem = match serde_json::from_slice(&reply.body) {
        Ok(Envelope { code: 0, data }) => return Ok(Answer { data, trace }),
        Ok(_) => String::new(),
        Err(error) => quote(&error.to_string(), secrets),
    };

    // Failures are rare and their shapes vary, so they get a second, lenient reading.
    let body: Value = serde_json::from_slice(&reply.body).unwrap_or_default();
    let logged = body["error"]["log_id"].as_str().or(body["error"]["logid"].as_str());
    trace.log_id = trace.log_id.or(logged.map(|id| quote(id, secrets)));
    Err(match body["code"].as_i64() {
        None => reply.verdict().on(Fault::Foreign(trace)),
        Some(0) => Verdict::Final.on(Fault::Malformed { problem, trace }),
        Some(code) => {
            verdict(code, reply).on(Fault::Refused { code, message: quote(&message(&body), secrets), trace })
        }
    })
}

fn verdict(code: i64, reply: &Reply) -> Verdict {
    match code::meaning(code) {
        Meaning::Throttled => {
            Verdict::Throttled(reply.wait_in("x-ogw-ratelimit-reset").or(reply.wait_in("retry-after")))
        }
        Meaning::Passing if matches!(reply.verdict(), Verdict::Throttled(Some(_))) => reply.verdict(),
        Meaning::Passing => Verdict::Passing(reply.wait_in("retry-after")),
        Meaning::StaleToken | Meaning::OutOfRange | Meaning::Denied => Verdict::Final,
        Meaning::Other => reply.verdict(),
    }
}

/// Lark's own words, and any missing scopes that they leave out.
fn message(body: &Value) -> String {
    let message = body["msg"].as_str().unwrap_or_default();
    let violations = body["error"]["permission_violations"].as_array().into_iter().flatten().take(10);
    let scopes =
        violations.filter_map(|violation| violation["subject"].as_str().or(violation["scope"].as_str()));
    let scopes: Vec<_> = scopes.filter(|scope| !message.contains(scope)).collect();
    if scopes.is_empty() { message.into() } else { format!("{message} [{}]", scopes.join(", ")) }
}
