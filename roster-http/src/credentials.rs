//! How a call says who makes it.

use std::collections::BTreeMap;

use base64::prelude::{BASE64_STANDARD, Engine};
use reqwest::header::AUTHORIZATION;
use reqwest::{Client, RequestBuilder};
use roster_core::SourceError;
use secrecy::{ExposeSecret, SecretString};
use serde_json::Value;
use url::Url;

use crate::Lease;

/// What an [`Api`](crate::Api) calls with.
pub struct Credentials(pub(crate) Kind);

pub(crate) enum Kind {
    Lasting(Pass),
    Granted(Box<dyn Fn() -> Result<Grant, SourceError> + Send + Sync>),
}

impl Credentials {
    /// A lasting token, sent as `Authorization: {scheme} {token}`.
    pub fn token(scheme: &'static str, token: &SecretString) -> Self {
        Self(Kind::Lasting(Pass { scheme: Some(scheme), token: token.clone(), inside: None }))
    }

    /// HTTP Basic with a user and a password.
    pub fn basic(user: &str, password: &SecretString) -> Self {
        Self::encoded(&format!("{user}:{}", password.expose_secret()), password)
    }

    /// HTTP Basic with a key as the user, and `x` as the password.
    pub fn basic_key(key: &SecretString) -> Self {
        Self::encoded(&format!("{}:x", key.expose_secret()), key)
    }

    /// Access tokens, each got in exchange for a fresh `grant`.
    pub fn granted(grant: impl Fn() -> Result<Grant, SourceError> + Send + Sync + 'static) -> Self {
        Self(Kind::Granted(Box::new(grant)))
    }

    fn encoded(pair: &str, secret: &SecretString) -> Self {
        let token = BASE64_STANDARD.encode(pair).into();
        Self(Kind::Lasting(Pass { scheme: Some("Basic"), token, inside: Some(secret.clone()) }))
    }
}

impl From<Grant> for Credentials {
    fn from(grant: Grant) -> Self {
        Self::granted(move || Ok(grant.clone()))
    }
}

/// What is exchanged for an access token, and where.
#[derive(Clone, Debug)]
pub struct Grant {
    /// The token endpoint.
    pub url: Url,
    /// The fields to send to it.
    pub fields: Vec<(&'static str, SecretString)>,
    /// How they are sent, and so how the token is.
    pub exchange: Exchange,
    /// What to check when the exchange is refused.
    pub advice: &'static str,
}

/// The ways in which vendors give out tokens.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Exchange {
    /// The fields are posted as a form, and the token is a bearer's.
    OAuth,
    /// The fields are posted as JSON, and the token goes in each query as `access_token`.
    Json,
    /// The fields go in the query, and so does the token, as `access_token`.
    Query,
}

impl Grant {
    pub(crate) fn request(&self, client: &Client) -> RequestBuilder {
        let fields: BTreeMap<_, _> =
            self.fields.iter().map(|(name, value)| (name, value.expose_secret())).collect();
        match self.exchange {
            Exchange::OAuth => client.post(self.url.clone()).form(&fields),
            Exchange::Json => client.post(self.url.clone()).json(&fields),
            Exchange::Query => client.get(self.url.clone()).query(&fields),
        }
    }

    pub(crate) fn secrets(&self) -> Vec<&str> {
        self.fields.iter().map(|(_, value)| value.expose_secret()).collect()
    }

    /// The token in the `body` of a successful exchange, if it has one that fits a header.
    pub(crate) fn lease(&self, body: &Value) -> Option<Lease<Pass>> {
        let either = |names: [&str; 2]| names.into_iter().find_map(|name| body.get(name));
        let token = either(["access_token", "accessToken"])?.as_str()?;
        let scheme = (self.exchange == Exchange::OAuth).then_some("Bearer");
        let seconds = either(["expires_in", "expireIn"]).and_then(Value::as_u64);
        (!token.is_empty() && token.bytes().all(|byte| byte.is_ascii_graphic()))
            .then(|| Lease::new(Pass { scheme, token: token.into(), inside: None }, seconds))
    }
}

/// What one call shows.
#[derive(Clone)]
pub(crate) struct Pass {
    /// The scheme of the `Authorization` header. Without one, the token goes in the query.
    scheme: Option<&'static str>,
    token: SecretString,
    /// The secret that the token only encodes.
    inside: Option<SecretString>,
}

impl Pass {
    pub(crate) fn sign(&self, request: RequestBuilder) -> RequestBuilder {
        let token = self.token.expose_secret();
        match self.scheme {
            Some(scheme) => request.header(AUTHORIZATION, format!("{scheme} {token}")),
            None => request.query(&[("access_token", token)]),
        }
    }

    pub(crate) fn secrets(&self) -> Vec<&str> {
        [&self.token].into_iter().chain(&self.inside).map(ExposeSecret::expose_secret).collect()
    }
}

#[cfg(test)]
mod tests {
    use serde_json::json;

    use super::*;

    #[test]
    fn only_text_that_fits_a_header_is_a_token() {
        let url = "https://login.example".parse().unwrap();
        let grant = Grant { url, fields: Vec::new(), exchange: Exchange::OAuth, advice: "" };
        assert!(grant.lease(&json!({"access_token": "a.b-c"})).is_some());
        for value in [json!(""), json!("a b"), json!("a\r\nb"), json!("é"), json!(7), json!(null)] {
            assert!(grant.lease(&json!({"access_token": value})).is_none(), "{value}");
        }
    }
}
