//! A call to the fake, and what can go wrong with it.

use std::time::Duration;

use axum::http::{Method, Uri};
use serde_json::{Value, json};

/// The parts of Lark's API that the fake serves.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Endpoint {
    /// Issues the tenant token.
    Token,
    /// Lists the departments under one.
    Children,
    /// Lists a department's direct members.
    Members,
    /// Lists the contact range.
    Scopes,
    /// Reads departments by id.
    Departments,
    /// Reads people by id.
    People,
    /// Lists the custom fields.
    CustomFields,
    /// Lists a user group.
    GroupMembers,
    /// Lists one level of a linked organisation.
    Partner,
    /// Sends a message as the app.
    Message,
    /// Posts through a group's bot.
    Webhook,
    /// Gives the address of a long connection.
    Connection,
}

/// A request, as a script sees it.
#[derive(Debug)]
pub struct Call {
    /// What was called.
    pub endpoint: Endpoint,
    /// The department, user group, tenant or hook asked about, if any.
    pub subject: String,
    /// The JSON body, or null.
    pub body: Value,
    query: Vec<(String, String)>,
}

impl Call {
    pub(super) fn parse(method: &Method, uri: &Uri, body: &[u8]) -> Option<Self> {
        let path: Vec<_> = uri.path().strip_prefix("/open-apis/").unwrap_or(uri.path()).split('/').collect();
        let (endpoint, subject) = match (method.as_str(), &path[..]) {
            ("POST", ["auth", "v3", "tenant_access_token", "internal"]) => (Endpoint::Token, ""),
            ("GET", ["contact", "v3", "departments", id, "children"]) => (Endpoint::Children, *id),
            ("GET", ["contact", "v3", "users", "find_by_department"]) => (Endpoint::Members, ""),
            ("GET", ["contact", "v3", "scopes"]) => (Endpoint::Scopes, ""),
            ("GET", ["contact", "v3", "departments", "batch"]) => (Endpoint::Departments, ""),
            ("GET", ["contact", "v3", "users", "batch"]) => (Endpoint::People, ""),
            ("GET", ["contact", "v3", "group", id, "member", "simplelist"]) => (Endpoint::GroupMembers, *id),
            ("GET", ["trust_party", "v1", "collaboration_tenants", key, "visible_organization"]) => {
                (Endpoint::Partner, *key)
            }
            ("POST", ["im", "v1", "messages"]) => (Endpoint::Message, ""),
            ("POST", ["bot", "v2", "hook", id]) => (Endpoint::Webhook, *id),
            ("GET", ["contact", "v3", "custom_attrs"]) => (Endpoint::CustomFields, ""),
            ("POST", ["", "callback", "ws", "endpoint"]) => (Endpoint::Connection, ""),
            _ => return None,
        };
        let query = url::form_urlencoded::parse(uri.query().unwrap_or("").as_bytes()).into_owned().collect();
        let body = serde_json::from_slice(body).unwrap_or_default();
        let mut call = Self { endpoint, subject: String::new(), body, query };
        call.subject = call.param("department_id").unwrap_or(subject).to_owned();
        Some(call)
    }

    /// The first value of a query parameter.
    pub fn param<'a>(&'a self, name: &'a str) -> Option<&'a str> {
        self.params(name).next()
    }

    pub(super) fn params<'a>(&'a self, name: &'a str) -> impl Iterator<Item = &'a str> {
        self.query.iter().filter(move |(key, _)| key == name).map(|(_, value)| value.as_str())
    }
}

/// What happens to a call in place of the usual reply.
#[derive(Clone, Debug)]
pub enum Mishap {
    /// It gets this status and body.
    Reply(u16, String),
    /// It is throttled with this status, and told to wait this long.
    Throttle(u16, Duration),
    /// It is carried out, and the reply is held back this long.
    Stall(Duration),
    /// It is carried out, and a gateway answers 502 all the same.
    LostReply,
    /// The current token expires just before it arrives.
    ExpiredToken,
}

impl Mishap {
    /// One of Lark's own errors.
    pub fn refusal(status: u16, code: i64) -> Self {
        Self::Reply(status, json!({"code": code, "msg": "refused by the fake"}).to_string())
    }

    /// A success that holds `data`.
    pub fn data(data: Value) -> Self {
        Self::Reply(200, success(data).to_string())
    }
}

pub(super) fn success(data: Value) -> Value {
    let mut reply = json!({"code": 0, "msg": "success"});
    reply["data"] = data;
    reply
}

/// The HTTP status, the code and the message of an error.
pub(super) struct Refusal(pub(super) u16, pub(super) i64, pub(super) &'static str);
