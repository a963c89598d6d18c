//! The endpoints that roster calls, and a request to one of them.

use strum::EnumCount;
use url::Url;

/// A part of Lark's API.
#[derive(Clone, Copy, Debug, PartialEq, Eq, EnumCount)]
pub(crate) enum Endpoint {
    Token,
    Children,
    Members,
    Range,
    Departments,
    People,
    CustomFields,
    GroupMembers,
    Partner,
    Message,
    Webhook,
    Connection,
}

impl Endpoint {
    /// The request's subject takes the place of `*`.
    fn path(self) -> &'static str {
        match self {
            Self::Token => "open-apis/auth/v3/tenant_access_token/internal",
            Self::Children => "open-apis/contact/v3/departments/*/children",
            Self::Members => "open-apis/contact/v3/users/find_by_department",
            Self::Range => "open-apis/contact/v3/scopes",
            Self::Departments => "open-apis/contact/v3/departments/batch",
            Self::People => "open-apis/contact/v3/users/batch",
            Self::CustomFields => "open-apis/contact/v3/custom_attrs",
            Self::GroupMembers => "open-apis/contact/v3/group/*/member/simplelist",
            Self::Partner => "open-apis/trust_party/v1/collaboration_tenants/*/visible_organization",
            Self::Message => "open-apis/im/v1/messages",
            Self::Webhook => "open-apis/bot/v2/hook/*",
            Self::Connection => "callback/ws/endpoint",
        }
    }

    /// What a call does, as it reads between "could not" and the subject.
    pub(super) fn action(self) -> &'static str {
        match self {
            Self::Token => "sign in to Lark",
            Self::Children => "list the departments under",
            Self::Members => "list the members of department",
            Self::Range => "list the app's contact range",
            Self::Departments => "read departments by id",
            Self::People => "read people by id",
            Self::CustomFields => "list the custom fields",
            Self::GroupMembers => "list the user group",
            Self::Partner => "list the partner organisation",
            Self::Message => "send a message to",
            Self::Webhook => "post to the bot webhook",
            Self::Connection => "ask Lark for a long connection",
        }
    }

    /// The scope without which a call is refused.
    pub(super) fn scope(self) -> Option<&'static str> {
        match self {
            Self::Children
            | Self::Members
            | Self::Range
            | Self::Departments
            | Self::People
            | Self::CustomFields => Some("contact:contact.base:readonly"),
            Self::GroupMembers => Some("contact:group:readonly"),
            Self::Partner => Some("trust_party:collaboration.tenant:readonly"),
            Self::Message => Some("im:message:send_as_bot"),
            Self::Token | Self::Webhook | Self::Connection => None,
        }
    }
}

/// A GET, or a POST if it has a body. It is not `Debug`, since a body may hold a secret.
pub(crate) struct Request {
    pub(super) endpoint: Endpoint,
    /// The id that the call is about, or nothing.
    pub(super) subject: String,
    pub(super) body: Option<serde_json::Value>,
    pub(super) page_token: Option<String>,
    query: Vec<(&'static str, String)>,
}

impl Request {
    pub(crate) fn new(endpoint: Endpoint, subject: &str) -> Self {
        Self { endpoint, subject: subject.into(), body: None, page_token: None, query: Vec::new() }
    }

    /// A request to the directory, whose reply refers to everything by the ids that roster stores.
    pub(crate) fn contact(endpoint: Endpoint, subject: &str) -> Self {
        Self::new(endpoint, subject)
            .with("user_id_type", "union_id")
            .with("department_id_type", "open_department_id")
    }

    pub(crate) fn with(mut self, name: &'static str, value: impl ToString) -> Self {
        self.query.push((name, value.to_string()));
        self
    }

    pub(crate) fn with_body(self, body: serde_json::Value) -> Self {
        Self { body: Some(body), ..self }
    }

    pub(crate) fn url(&self, origin: &Url) -> Url {
        let mut url = origin.clone();
        let path = self.endpoint.path().split('/').map(|part| if part == "*" { &self.subject } else { part });
        url.path_segments_mut().expect("an HTTP URL has a path").pop_if_empty().extend(path);
        let page_token = self.page_token.iter().map(|token| ("page_token", token));
        for (name, value) in self.query.iter().map(|(name, value)| (*name, value)).chain(page_token) {
            url.query_pairs_mut().append_pair(name, value);
        }
        url
    }
}
