//! What the fakes of the HR systems, the directories and GitHub share.

use std::collections::{BTreeMap, BTreeSet, HashMap};
use std::sync::{Arc, Mutex, MutexGuard};

use axum::Router;
use axum::body::Bytes;
use axum::http::{HeaderMap, Method, StatusCode, Uri};
use axum::response::{AppendHeaders, IntoResponse, Response};
use base64::prelude::{BASE64_STANDARD, Engine};
use serde_json::{Map, Value, json};

use crate::Server;

/// A running fake of one vendor, which stops when dropped. Each vendor's module has a `start`.
#[derive(Debug)]
pub struct FakeHr {
    server: Server,
    company: Arc<Mutex<Company>>,
}

impl FakeHr {
    pub(crate) fn start(
        people: Vec<Value>,
        vendor: impl Fn(&mut Company, &Request) -> Canned + Copy + Send + Sync + 'static,
    ) -> Self {
        let company = Arc::new(Mutex::new(Company { people, ..Company::default() }));
        let shared = Arc::clone(&company);
        let serve = move |method, uri: Uri, headers, body| async move {
            let mut company = shared.lock().expect("no handler has panicked");
            let number = company.requests.len();
            company.requests.push(uri.to_string());
            let canned = company.script.remove(&number);
            canned.unwrap_or_else(|| vendor(&mut company, &Request { method, uri, headers, body }))
        };
        Self { server: Server::start(Router::new().fallback(serve)), company }
    }

    /// The origin, without a closing slash.
    pub fn url(&self) -> &str {
        self.server.url()
    }

    /// Replaces the people, who are objects in the vendor's own form.
    pub fn set_people(&self, people: Vec<Value>) {
        self.company().people = people;
    }

    /// Takes away the permission to see `field`, which the vendor does not report as an error.
    pub fn withhold(&self, field: &str) {
        self.company().withheld.insert(field.to_owned());
    }

    /// Gives `reply` to the request with this `number`. They count from 0, and those for a token count too.
    pub fn interrupt(&self, number: usize, reply: Canned) {
        self.company().script.insert(number, reply);
    }

    /// Makes each token from now on expire after this many calls.
    pub fn expire_tokens_after(&self, calls: usize) {
        self.company().calls_per_token = Some(calls);
    }

    /// Ends every token that has been issued.
    pub fn revoke_tokens(&self) {
        self.company().calls_left.values_mut().for_each(|left| *left = 0);
    }

    /// The path and query of each request so far.
    pub fn requests(&self) -> Vec<String> {
        self.company().requests.clone()
    }

    fn company(&self) -> MutexGuard<'_, Company> {
        self.company.lock().expect("no handler has panicked")
    }
}

/// A reply.
#[derive(Clone, Debug)]
pub struct Canned {
    status: StatusCode,
    headers: Vec<(&'static str, String)>,
    body: String,
}

impl Canned {
    /// A reply with `body`, which may be text or JSON.
    pub fn new(status: u16, body: impl ToString) -> Self {
        let status = StatusCode::from_u16(status).expect("an HTTP status");
        Self { status, headers: Vec::new(), body: body.to_string() }
    }

    /// A 429 that asks for a wait of so many `seconds`.
    pub fn throttle(seconds: &str) -> Self {
        Self::new(429, json!({"error": {"code": "TooManyRequests"}})).header("retry-after", seconds)
    }

    /// Adds a header.
    pub fn header(mut self, name: &'static str, value: &str) -> Self {
        self.headers.push((name, value.to_owned()));
        self
    }
}

impl IntoResponse for Canned {
    fn into_response(self) -> Response {
        (self.status, AppendHeaders(self.headers), self.body).into_response()
    }
}

#[derive(Debug, Default)]
pub(crate) struct Company {
    pub(crate) people: Vec<Value>,
    pub(crate) withheld: BTreeSet<String>,
    script: BTreeMap<usize, Canned>,
    requests: Vec<String>,
    calls_per_token: Option<usize>,
    calls_left: HashMap<String, usize>,
}

impl Company {
    pub(crate) fn new_token(&mut self) -> String {
        let token = format!("token-{}", self.calls_left.len());
        self.calls_left.insert(token.clone(), self.calls_per_token.unwrap_or(usize::MAX));
        token
    }

    /// Takes one call from `token`, if it has any left.
    pub(crate) fn spends(&mut self, token: &str) -> bool {
        self.calls_left.get_mut(token).filter(|left| **left > 0).map(|left| *left -= 1).is_some()
    }

    pub(crate) fn issue_token(&mut self) -> Canned {
        Canned::new(
            200,
            json!({"token_type": "Bearer", "expires_in": 3599, "access_token": self.new_token()}),
        )
    }

    pub(crate) fn accepts_token(&mut self, request: &Request) -> bool {
        request.header("authorization").strip_prefix("Bearer ").is_some_and(|token| self.spends(token))
    }

    /// At most `size` of `all` from `start` on, and where the next page starts if there is one.
    pub(crate) fn page<T>(
        all: impl Iterator<Item = T>,
        start: usize,
        size: usize,
    ) -> (Vec<T>, Option<usize>) {
        let mut rest = all.skip(start);
        (rest.by_ref().take(size).collect(), rest.next().map(|_| start + size))
    }

    /// What the caller may see of `person`.
    pub(crate) fn visible(&self, person: &Value) -> Map<String, Value> {
        let mut fields = person.as_object().expect("a person is an object").clone();
        fields.retain(|name, _| !self.withheld.contains(name));
        fields
    }
}

pub(crate) struct Request {
    method: Method,
    uri: Uri,
    headers: HeaderMap,
    pub(crate) body: Bytes,
}

impl Request {
    pub(crate) fn is(&self, method: &str, path: &str) -> bool {
        self.method == method && self.uri.path() == path
    }

    pub(crate) fn header(&self, name: &str) -> &str {
        self.headers.get(name).and_then(|value| value.to_str().ok()).unwrap_or_default()
    }

    pub(crate) fn signs_in_as(&self, user: &str, password: &str) -> bool {
        self.header("authorization")
            == format!("Basic {}", BASE64_STANDARD.encode(format!("{user}:{password}")))
    }

    pub(crate) fn raw_query(&self) -> &str {
        self.uri.query().unwrap_or_default()
    }

    pub(crate) fn query(&self, name: &str) -> Option<String> {
        parameter(self.raw_query().as_bytes(), name)
    }

    pub(crate) fn number(&self, name: &str) -> Option<usize> {
        self.query(name)?.parse().ok()
    }

    pub(crate) fn form(&self, name: &str) -> Option<String> {
        parameter(&self.body, name)
            .filter(|_| self.header("content-type") == "application/x-www-form-urlencoded")
    }

    pub(crate) fn form_has(&self, name: &str, value: &str) -> bool {
        self.form(name).is_some_and(|sent| sent == value)
    }
}

fn parameter(encoded: &[u8], name: &str) -> Option<String> {
    url::form_urlencoded::parse(encoded).find(|(key, _)| key == name).map(|(_, value)| value.into_owned())
}
