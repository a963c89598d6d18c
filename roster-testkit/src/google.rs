//! A fake of Google's token endpoint and the Admin SDK's user list. [`FakeHr::url`] is the base URL.

use std::sync::LazyLock;
use std::time::UNIX_EPOCH;

use aws_lc_rs::encoding::AsDer;
use aws_lc_rs::rsa::{KeyPair, KeySize};
use aws_lc_rs::signature::{KeyPair as _, RSA_PKCS1_2048_8192_SHA256, UnparsedPublicKey};
use base64::prelude::{BASE64_STANDARD, BASE64_URL_SAFE_NO_PAD, Engine};
use serde_json::{Value, json};

use crate::hr::{Company, Request};
use crate::{Canned, FakeHr};

/// The one administrator whom the service account may act as.
pub const ADMIN_EMAIL: &str = "admin@example.com";
/// The custom field in which [`people`] have their GitHub logins.
pub const GITHUB_FIELD: &str = "Work.GitHub";

const ACCOUNT: &str = "roster@example-project.iam.gserviceaccount.com";
const SCOPE: &str = "https://www.googleapis.com/auth/admin.directory.user.readonly";

static KEY: LazyLock<KeyPair> = LazyLock::new(|| KeyPair::generate(KeySize::Rsa2048).expect("a new key"));

/// Starts a customer of these `people`.
pub fn start(people: Vec<Value>) -> FakeHr {
    FakeHr::start(people, answer)
}

/// Where the fake gives out tokens.
pub fn token_url(fake: &FakeHr) -> String {
    format!("{}/token", fake.url())
}

/// The text of the service account's key file, whose key is made anew in each process.
pub fn key_file() -> String {
    let der = BASE64_STANDARD.encode(KEY.as_der().expect("a key in PKCS #8").as_ref());
    let lines: Vec<_> = der.as_bytes().chunks(64).map(String::from_utf8_lossy).collect();
    let label = "PRIVATE KEY";
    let pem = format!("-----BEGIN {label}-----\n{}\n-----END {label}-----\n", lines.join("\n"));
    // A client that believed this address would send its assertion to a path that is not served.
    let file = json!({"type": "service_account", "client_email": ACCOUNT, "private_key": pem, "token_uri": "/elsewhere"});
    format!("{file:#}\n")
}

/// Ada and her report Bo, who are active, Dana, who is suspended, and a guest.
pub fn people() -> Vec<Value> {
    vec![
        json!({"id": "100000000000000000001", "primaryEmail": "ada@example.com", "aliases": ["ceo@example.com"],
            "name": {"fullName": "Ada Okafor"}, "suspended": false, "organizations": [{"department": "Leadership"}]}),
        json!({"id": "100000000000000000002", "primaryEmail": "bo@example.com", "name": {"fullName": "Bo Lindqvist"},
            "suspended": false, "archived": false, "orgUnitPath": "/Staff",
            "organizations": [{"department": "Office"}, {"primary": true, "department": "Platform", "title": "Engineer"}],
            "externalIds": [{"type": "login_id", "value": "bo"}, {"type": "organization", "value": "E-0002"}],
            "relations": [{"type": "assistant", "value": "dana@example.com"}, {"type": "manager", "value": "CEO@example.com"}],
            "customSchemas": {"Work": {"GitHub": [{"value": "bo-l"}, {"value": "bo-2"}]}, "Money": {"Centre": "CC-1"}}}),
        json!({"id": "100000000000000000003", "primaryEmail": "dana@example.com", "name": {"fullName": "Dana Moreau"},
            "suspended": true}),
        json!({"id": "100000000000000000004", "primaryEmail": "fay@guest.example.com", "name": {"fullName": "Fay Vendor"},
            "suspended": false, "isGuestUser": true}),
    ]
}

/// One of the Admin SDK's errors.
pub fn error(status: u16, reason: &str, message: &str) -> Canned {
    Canned::new(
        status,
        json!({"error": {"code": status, "message": message, "errors": [{"reason": reason}]}}),
    )
}

fn answer(company: &mut Company, request: &Request) -> Canned {
    if request.is("POST", "/token") {
        sign_in(company, request)
    } else if !request.is("GET", "/admin/directory/v1/users") {
        error(404, "notFound", "Not Found")
    } else if !company.accepts_token(request) {
        error(401, "authError", "Invalid Credentials")
    } else {
        page(company, request)
    }
}

fn sign_in(company: &mut Company, request: &Request) -> Canned {
    // The description echoes the request, so that a client that repeats it whole is caught.
    let assertion = request.form("assertion").unwrap_or_default();
    let refuse = |status, error| Canned::new(status, json!({"error": error, "error_description": assertion}));
    let claims = verified_claims(&assertion).unwrap_or_default();
    let now = UNIX_EPOCH.elapsed().expect("a clock after 1970").as_secs();
    let [issued, expires] = ["iat", "exp"].map(|claim| claims[claim].as_u64().unwrap_or(0));

    if !request.form_has("grant_type", "urn:ietf:params:oauth:grant-type:jwt-bearer") {
        refuse(400, "unsupported_grant_type")
    } else if claims["iss"] != ACCOUNT
        || claims["sub"] != ADMIN_EMAIL
        || claims["aud"] != "https://oauth2.googleapis.com/token"
        || !(issued..expires).contains(&now)
        || expires > issued + 3600
    {
        refuse(400, "invalid_grant")
    } else if claims["scope"] != SCOPE {
        refuse(401, "unauthorized_client")
    } else {
        company.issue_token()
    }
}

fn verified_claims(assertion: &str) -> Option<Value> {
    let (signed, signature) = assertion.rsplit_once('.')?;
    let key = UnparsedPublicKey::new(&RSA_PKCS1_2048_8192_SHA256, KEY.public_key().as_ref());
    key.verify(signed.as_bytes(), &BASE64_URL_SAFE_NO_PAD.decode(signature).ok()?).ok()?;
    serde_json::from_slice(&BASE64_URL_SAFE_NO_PAD.decode(signed.split_once('.')?.1).ok()?).ok()
}

fn page(company: &Company, request: &Request) -> Canned {
    let size = request.number("maxResults").unwrap_or(100);
    if request.query("customer").as_deref() != Some("my_customer") || size > 500 {
        return error(400, "badRequest", "Bad Request");
    }
    let (projection, mask) =
        (request.query("projection"), request.query("customFieldMask").unwrap_or_default());
    let is_projected = |schema: &str| match projection.as_deref() {
        Some("custom") => mask.split(',').any(|named| named == schema),
        other => other == Some("full"),
    };
    let fields = request.query("fields");
    let is_selected =
        |name: &str| fields.as_ref().is_none_or(|all| all.split([',', '(', ')', '/']).any(|it| it == name));

    let user = |person: &Value| {
        let mut user = company.visible(person);
        user.retain(|name, _| is_selected(name));
        if let Some(Value::Object(schemas)) = user.get_mut("customSchemas") {
            schemas.retain(|schema, _| is_projected(schema));
        }
        user
    };
    let (users, next) =
        Company::page(company.people.iter().map(user), request.number("pageToken").unwrap_or(0), size);
    let page = [
        ("kind", Some(json!("admin#directory#users"))),
        ("users", (!users.is_empty()).then(|| json!(users))),
        ("nextPageToken", next.map(|next| json!(next.to_string()))),
    ];
    let given = page
        .into_iter()
        .filter(|(name, _)| is_selected(name))
        .filter_map(|(name, value)| Some((name, value?)));
    Canned::new(200, Value::from_iter(given))
}
