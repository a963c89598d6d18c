//! What every call passes through: the script, the token check and the rate windows.

use std::collections::HashMap;
use std::sync::{Arc, Mutex, MutexGuard};
use std::time::{Duration, Instant};

use axum::Router;
use axum::body::Bytes;
use axum::http::header::{AUTHORIZATION, CONTENT_TYPE, HOST};
use axum::http::{HeaderMap, Method, StatusCode, Uri};
use axum::response::{IntoResponse, Response};
use axum::routing::get;
use serde_json::{Value, json};

use super::call::{Refusal, success};
use super::contact::Contact;
use super::live::{self, Switchboard};
use super::{APP_ID, APP_SECRET, Call, Endpoint, Index, Mishap, SentMessage, Tenant, messages};

type Script = Box<dyn FnMut(&Call) -> Option<Mishap> + Send>;
type Edit = Box<dyn FnOnce(&mut Tenant) + Send>;

pub(super) struct State {
    pub(super) tenant: Tenant,
    pub(super) index: Index,
    pub(super) script: Script,
    /// A change that waits for a call to this endpoint about this subject.
    pub(super) interlude: Option<(Endpoint, &'static str, Edit)>,
    pub(super) switchboard: Switchboard,
    pub(super) calls: HashMap<Endpoint, usize>,
    pub(super) throttled: usize,
    pub(super) messages: Vec<SentMessage>,
    pub(super) webhook_posts: Vec<String>,
    admitted: HashMap<Endpoint, Vec<Instant>>,
    expired_tokens: usize,
}

pub(super) fn router(state: Arc<Mutex<State>>) -> Router {
    let connections = Router::new().route(live::PATH, get(live::accept)).with_state(Arc::clone(&state));
    connections.fallback(|method: Method, uri: Uri, headers: HeaderMap, body: Bytes| async move {
        let Some(call) = Call::parse(&method, &uri, &body) else {
            return reply(404, "404 page not found".into());
        };
        let (response, delay) = lock(&state).receive(&call, &headers);
        if !delay.is_zero() {
            tokio::time::sleep(delay).await;
        }
        response
    })
}

pub(super) fn lock(state: &Mutex<State>) -> MutexGuard<'_, State> {
    state.lock().expect("the fake has not panicked")
}

impl State {
    pub(super) fn new(tenant: Tenant) -> Self {
        Self {
            index: Index::new(&tenant.company),
            tenant,
            script: Box::new(|_| None),
            interlude: None,
            switchboard: Switchboard::default(),
            calls: HashMap::new(),
            throttled: 0,
            messages: Vec::new(),
            webhook_posts: Vec::new(),
            admitted: HashMap::new(),
            expired_tokens: 0,
        }
    }

    pub(super) fn change(&mut self, edit: impl FnOnce(&mut Tenant)) {
        edit(&mut self.tenant);
        self.index = Index::new(&self.tenant.company);
    }

    /// Gives the reply, and how long to hold it back.
    fn receive(&mut self, call: &Call, headers: &HeaderMap) -> (Response, Duration) {
        *self.calls.entry(call.endpoint).or_default() += 1;
        let mut delay = self.tenant.latency;
        let response = match self.throttle(call.endpoint).or_else(|| (self.script)(call)) {
            None => self.serve(call, headers),
            Some(Mishap::Reply(status, body)) => reply(status, body),
            Some(Mishap::Throttle(status, wait)) => {
                let reset = [("x-ogw-ratelimit-reset", wait.as_secs_f64().to_string())];
                (reset, refuse(Refusal(status, 99991400, "request trigger frequency limit"))).into_response()
            }
            Some(Mishap::Stall(stall)) => {
                delay += stall;
                self.serve(call, headers)
            }
            Some(Mishap::LostReply) => {
                self.serve(call, headers);
                reply(502, "Bad Gateway".into())
            }
            Some(Mishap::ExpiredToken) => {
                self.expired_tokens += 1;
                self.serve(call, headers)
            }
        };
        (response, delay)
    }

    fn throttle(&mut self, endpoint: Endpoint) -> Option<Mishap> {
        let (admitted, now) = (self.admitted.entry(endpoint).or_default(), Instant::now());
        let waits = self.tenant.rate_windows.iter().filter_map(|&(cap, span)| {
            (*admitted.iter().rev().nth(cap - 1)? + span).checked_duration_since(now)
        });
        let Some(wait) = waits.max() else {
            admitted.push(now);
            return None;
        };
        self.throttled += 1;
        Some(Mishap::Throttle(429, Duration::from_secs(wait.as_secs() + 1)))
    }

    fn serve(&mut self, call: &Call, headers: &HeaderMap) -> Response {
        let is_awaited = |(endpoint, subject, _): &mut (_, &str, _)| {
            call.endpoint == *endpoint && call.subject == *subject
        };
        if let Some((.., edit)) = self.interlude.take_if(is_awaited) {
            self.change(edit);
        }
        self.answer(call, headers).map_or_else(refuse, |body| reply(200, body.to_string()))
    }

    fn answer(&mut self, call: &Call, headers: &HeaderMap) -> Result<Value, Refusal> {
        let token = format!("t-fake{:04}", self.expired_tokens);
        if !call.body.is_null() && headers.get(CONTENT_TYPE).is_none_or(|kind| kind != JSON) {
            return Err(Refusal(400, 9499, "Bad Request"));
        }
        if !matches!(call.endpoint, Endpoint::Token | Endpoint::Webhook | Endpoint::Connection) {
            let bearer = headers.get(AUTHORIZATION).ok_or(Refusal(400, 99991661, "missing access token"))?;
            if *bearer != format!("Bearer {token}") {
                return Err(Refusal(400, 99991663, "invalid access token"));
            }
        }
        let contact = Contact { tenant: &self.tenant, index: &self.index, call };
        let data = match call.endpoint {
            Endpoint::Token if call.body["app_id"] == APP_ID && call.body["app_secret"] == APP_SECRET => {
                let expire = self.tenant.token_lifetime;
                return Ok(json!({"code": 0, "msg": "ok", "tenant_access_token": token, "expire": expire}));
            }
            Endpoint::Token => Err(Refusal(200, 10014, "app secret invalid")),
            Endpoint::Children => contact.children(),
            Endpoint::Members => contact.members(),
            Endpoint::Scopes => contact.scopes(),
            Endpoint::Departments => contact.departments(),
            Endpoint::People => contact.people(),
            Endpoint::CustomFields => contact.custom_fields(),
            Endpoint::Connection => self.switchboard.invite(call, headers[HOST].to_str().unwrap_or_default()),
            Endpoint::GroupMembers => contact.group_members(),
            Endpoint::Partner => contact.partner(),
            Endpoint::Message => messages::deliver(call, &mut self.messages),
            Endpoint::Webhook => messages::post(call, self.tenant.webhook_secret, &mut self.webhook_posts),
        };
        data.map(success)
    }
}

const JSON: &str = "application/json; charset=utf-8";

fn refuse(Refusal(status, code, message): Refusal) -> Response {
    reply(status, json!({"code": code, "msg": message}).to_string())
}

fn reply(status: u16, body: String) -> Response {
    let status = StatusCode::from_u16(status).expect("an HTTP status");
    (status, [("content-type", JSON), ("x-tt-logid", "20260105FAKELOG")], body).into_response()
}
