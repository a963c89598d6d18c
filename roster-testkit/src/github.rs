//! A fake of GitHub's GraphQL API, for one organisation. Its endpoint is [`url()`].
//!
//! A person is a user with `databaseId`, `login` and other fields, and with a `samlIdentity` or `scimIdentity` if
//! they have one. An identity without a login is unclaimed, and `"outside": true` marks a user who is no member.

use serde_json::{Map, Value, json};

use crate::hr::{Company, Request};
use crate::{Canned, FakeHr};

/// The organisation.
pub const ORGANISATION: &str = "acme";
/// The enterprise that it belongs to.
pub const ENTERPRISE: &str = "acme-group";
/// The token of an owner of the organisation.
pub const TOKEN: &str = "ghp_0wner";
/// The token of an owner of both the organisation and the enterprise.
pub const ENTERPRISE_TOKEN: &str = "ghp_enterpr1se";
/// The token of an installed app, which is no member.
pub const APP_TOKEN: &str = "ghs_1nstalled";
/// The token of somebody outside the organisation, who sees only its first member.
pub const OUTSIDERS_TOKEN: &str = "ghp_0utsider";
/// An owner's token that has not been authorised for single sign-on.
pub const UNAUTHORISED_TOKEN: &str = "ghp_unauth0rised";

/// Every field of a user that the fake knows.
const USER_FIELDS: [&str; 7] =
    ["databaseId", "login", "name", "email", "company", "location", "organizationVerifiedDomainEmails"];

/// Where single sign-on is set up.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum SignOn {
    /// Nowhere.
    Off,
    /// SAML, in the organisation.
    Organisation,
    /// SAML, in the enterprise.
    Enterprise,
    /// OpenID Connect, in the enterprise.
    Oidc,
}

/// Starts an organisation of these `people`.
pub fn start(people: Vec<Value>, sign_on: SignOn) -> FakeHr {
    FakeHr::start(people, move |company, request| answer(company, request, sign_on))
}

/// What stands in for `https://api.github.com/graphql`.
pub fn url(fake: &FakeHr) -> String {
    format!("{}/graphql", fake.url())
}

/// Ada with a verified address, Bo with every kind of address, a bot with none, and an unclaimed identity.
pub fn people() -> Vec<Value> {
    vec![
        json!({"databaseId": 101, "login": "ada-o", "organizationVerifiedDomainEmails": ["ada@example.com"]}),
        json!({"databaseId": 5_000_000_102_u64, "login": "bo-l_acme", "name": "Bo Lindqvist", "company": "Acme",
            "organizationVerifiedDomainEmails": ["verified@example.com", "BO@example.com"],
            "samlIdentity": {"nameId": "saml@example.com", "emails": null},
            "scimIdentity": {"username": "E-0002", "emails": [
                {"value": "second@example.com", "primary": null}, {"value": "bo@example.com", "primary": true}]}}),
        json!({"databaseId": 103, "login": "acme-bot", "name": "Build Bot", "email": "public@example.com"}),
        json!({"scimIdentity": {"username": "cy@example.com", "emails": []}}),
    ]
}

/// One of GraphQL's errors, which come with HTTP 200.
pub fn error(kind: &str, message: &str) -> Canned {
    Canned::new(200, json!({"data": null, "errors": [{"type": kind, "message": message}]}))
}

fn answer(company: &mut Company, request: &Request, sign_on: SignOn) -> Canned {
    let refuse = |status, message| Canned::new(status, json!({"message": message}));
    let token = request.header("authorization").strip_prefix("Bearer ").unwrap_or_default();
    if request.header("user-agent").is_empty() {
        return refuse(403, "A User-Agent header is required");
    } else if token == UNAUTHORISED_TOKEN {
        return refuse(403, "Resource protected").header("x-github-sso", "required");
    } else if ![TOKEN, ENTERPRISE_TOKEN, APP_TOKEN, OUTSIDERS_TOKEN].contains(&token) {
        return refuse(401, "Bad credentials");
    } else if !request.is("POST", "/graphql") {
        return refuse(404, "Not Found");
    }

    let body: Value = serde_json::from_slice(&request.body).unwrap_or_default();
    let call = Call {
        company,
        token,
        query: body["query"].as_str().unwrap_or_default(),
        variables: &body["variables"],
    };
    let data = if call.query.matches('{').count() != call.query.matches('}').count() {
        Err(error("PARSE_ERROR", "Unexpected end of document"))
    } else if call.query.contains("enterprise(") {
        call.enterprise(sign_on)
    } else {
        call.organisation(sign_on)
    };
    data.map_or_else(|error| error, |data| Canned::new(200, json!({"data": data})))
}

struct Call<'a> {
    company: &'a Company,
    token: &'a str,
    query: &'a str,
    variables: &'a Value,
}

impl Call<'_> {
    fn organisation(&self, sign_on: SignOn) -> Result<Value, Canned> {
        if self.argument("organization(login:") != ORGANISATION {
            return Err(error("NOT_FOUND", "Could not resolve to an Organization"));
        }
        let mut fields = Map::new();
        if self.query.contains("viewerIsAMember") {
            fields.insert("viewerIsAMember".into(), [TOKEN, ENTERPRISE_TOKEN].contains(&self.token).into());
        }
        if self.query.contains("membersWithRole") {
            fields.insert("membersWithRole".into(), self.members()?);
        }
        if self.query.contains("samlIdentityProvider") {
            if matches!(sign_on, SignOn::Enterprise | SignOn::Oidc) {
                return Err(error("FORBIDDEN", "The Organization's SAML identity provider is disabled"));
            }
            fields.insert("samlIdentityProvider".into(), self.provider(sign_on == SignOn::Organisation)?);
        }
        Ok(json!({"organization": fields}))
    }

    fn enterprise(&self, sign_on: SignOn) -> Result<Value, Canned> {
        if self.argument("enterprise(slug:") != ENTERPRISE {
            return Err(error("NOT_FOUND", "Could not resolve to a Business"));
        }
        let mut info = Map::new();
        for (name, kind) in [("samlIdentityProvider", SignOn::Enterprise), ("oidcProvider", SignOn::Oidc)] {
            if self.query.contains(name) {
                info.insert(name.into(), self.provider(sign_on == kind)?);
            }
        }
        Ok(json!({"enterprise": {"ownerInfo": (self.token == ENTERPRISE_TOKEN).then_some(info)}}))
    }

    fn members(&self) -> Result<Value, Canned> {
        let selection = self.query.split("nodes{").nth(1).and_then(|rest| rest.split('}').next());
        let words = selection.unwrap_or_default().split_whitespace();
        let fields: Vec<_> = words.filter_map(|word| word.split('(').next()).collect();
        if let Some(field) = fields.iter().find(|field| !USER_FIELDS.contains(field)) {
            let message = format!("Field '{field}' doesn't exist on type 'User'");
            return Err(Canned::new(200, json!({"errors": [{"message": message}]})));
        }
        let user = |person: &Value| {
            let visible = self.company.visible(person);
            let unset = |field: &str| if field.ends_with("Emails") { json!([]) } else { Value::Null };
            Value::from_iter(
                fields.iter().map(|&field| (field, visible.get(field).cloned().unwrap_or(unset(field)))),
            )
        };
        let members =
            self.company.people.iter().filter(|it| it["login"].is_string() && it["outside"] != true);
        self.page(
            members.take(if self.token == OUTSIDERS_TOKEN { 1 } else { usize::MAX }).map(user).collect(),
        )
    }

    fn provider(&self, is_set_up: bool) -> Result<Value, Canned> {
        if !is_set_up {
            return Ok(Value::Null);
        }
        let identity = |person: &Value| {
            let user =
                person.get("login").map(|login| json!({"databaseId": person["databaseId"], "login": login}));
            let (saml, scim) = (person.get("samlIdentity"), person.get("scimIdentity"));
            saml.or(scim).map(|_| json!({"user": user, "samlIdentity": saml, "scimIdentity": scim}))
        };
        Ok(
            json!({"externalIdentities": self.page(self.company.people.iter().filter_map(identity).collect())?}),
        )
    }

    fn page(&self, nodes: Vec<Value>) -> Result<Value, Canned> {
        let size = self.argument("first:").as_u64().filter(|size| (1..=100).contains(size));
        let size = size.ok_or_else(|| error("EXCESSIVE_PAGINATION", "Ask for 1 to 100 records"))? as usize;
        let after =
            self.argument("after:$").as_str().and_then(|cursor| cursor.strip_prefix("Y3Vy=")?.parse().ok());
        let (start, total) = (after.unwrap_or(0).min(nodes.len()), nodes.len());
        let end = total.min(start + size);
        let info =
            json!({"hasNextPage": end < total, "endCursor": (end > start).then(|| format!("Y3Vy={end}"))});
        Ok(json!({"totalCount": total, "pageInfo": info, "nodes": nodes[start..end]}))
    }

    /// The value after `before` in the query, which is a literal or a variable.
    fn argument(&self, before: &str) -> Value {
        let text = self.query.split(before).nth(1).and_then(|rest| rest.split([',', ')']).next());
        let text = text.unwrap_or_default();
        serde_json::from_str(text).unwrap_or_else(|_| self.variables[text.trim_start_matches('$')].clone())
    }
}
