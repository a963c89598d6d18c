//! Bearer tokens from an OAuth 2.0 token endpoint.

use reqwest::header::ACCEPT;
use reqwest::{Client, StatusCode};
use roster_core::SourceError;
use secrecy::{ExposeSecret, SecretString};
use serde_json::Value;
use url::Url;

use crate::{Api, Lease, Reply, Tokens, error_code};

/// What is exchanged for a token, and where.
#[derive(Clone, Debug)]
pub struct Grant {
    /// The token endpoint.
    pub url: Url,
    /// The fields to post to it.
    pub form: Vec<(&'static str, SecretString)>,
    /// What to check when the exchange is refused.
    pub advice: &'static str,
}

/// Calls with a token, which is replaced when it expires or the server stops accepting it.
pub struct Session<'a> {
    api: &'a Api,
    grant: &'a Grant,
    tokens: Tokens,
}

impl<'a> Session<'a> {
    /// A session that signs in at its first call.
    pub fn new(api: &'a Api, grant: &'a Grant) -> Self {
        Self { api, grant, tokens: Tokens::default() }
    }

    /// Gets `url`, with one new token if the present one is refused.
    pub async fn get(&self, url: &Url) -> Result<Reply, SourceError> {
        match self.get_once(url).await? {
            reply if reply.status == StatusCode::UNAUTHORIZED => self.get_once(url).await,
            reply => Ok(reply),
        }
    }

    async fn get_once(&self, url: &Url) -> Result<Reply, SourceError> {
        let token = self.tokens.get(self.sign_in()).await?;
        let request = |client: &Client| {
            client.get(url.clone()).bearer_auth(token.expose_secret()).header(ACCEPT, "application/json")
        };
        let reply = self.api.call(request).await?;
        if reply.status == StatusCode::UNAUTHORIZED {
            self.tokens.discard(&token).await;
        }
        Ok(reply)
    }

    async fn sign_in(&self) -> Result<Lease, SourceError> {
        let Self { api, grant, .. } = self;
        let form: Vec<_> = grant.form.iter().map(|(name, value)| (name, value.expose_secret())).collect();
        let reply = api.call(|client| client.post(grant.url.clone()).form(&form)).await?;
        let body: Value = serde_json::from_slice(&reply.body).unwrap_or_default();
        if !reply.status.is_success() {
            return Err(match api.refusal(&reply, reason(&body), grant.advice) {
                // OAuth answers 400 to most wrong credentials.
                SourceError::Invalid(error) if reply.status == StatusCode::BAD_REQUEST => {
                    SourceError::Denied(error)
                }
                error => error,
            });
        }
        match token(&body) {
            Some(token) => Ok(Lease::new(token, body["expires_in"].as_u64())),
            None => Err(SourceError::Invalid("the sign-in reply holds no token; check the address".into())),
        }
    }
}

fn token(body: &Value) -> Option<SecretString> {
    let is_usable = |token: &&str| !token.is_empty() && token.bytes().all(|byte| byte.is_ascii_graphic());
    body["access_token"].as_str().filter(is_usable).map(SecretString::from)
}

fn reason(body: &Value) -> Option<String> {
    let code = error_code(&body["error"])?;
    Some(match body["error_codes"][0].as_u64() {
        // This is the form in which Microsoft's manuals list them.
        Some(number) => format!("{code}, AADSTS{number}"),
        None => code.to_owned(),
    })
}

#[cfg(test)]
mod tests {
    use serde_json::json;

    use super::*;

    #[test]
    fn only_a_code_is_repeated_as_the_reason() {
        let reasons = [
            json!({"error": "invalid_client", "error_codes": [7000215]}),
            json!({"error": "invalid_grant", "error_codes": "s3cr3t"}),
            json!({"error": "bad secret s3cr3t"}),
            json!({"error": ["invalid_grant"]}),
        ]
        .map(|body| reason(&body));
        assert_eq!(
            reasons,
            [Some("invalid_client, AADSTS7000215".into()), Some("invalid_grant".into()), None, None]
        );
    }

    #[test]
    fn only_text_that_fits_a_header_is_a_token() {
        assert_eq!(token(&json!({"access_token": "a.b-c"})).unwrap().expose_secret(), "a.b-c");
        for value in [json!(""), json!("a b"), json!("a\r\nb"), json!("é"), json!(7), json!(null)] {
            assert!(token(&json!({"access_token": value})).is_none(), "{value}");
        }
    }
}
