//! Signing people in with their Lark accounts.

use async_trait::async_trait;
use reqwest::header::CONTENT_TYPE;
use reqwest::{Client, RequestBuilder};
use roster_core::{BoxError, Identity, IdentityProvider, SignInAttempt, SignInError};
use roster_http::{Limits, below, quote, send};
use secrecy::ExposeSecret;
use serde_json::{Value, json};
use url::Url;

use crate::LarkSettings;

/// Says who is at a browser. It takes the app that syncs, whose ids for people are those in the roster.
#[derive(Debug)]
pub struct LarkSignIn {
    settings: LarkSettings,
    origin: Url,
    client: Client,
}

impl LarkSignIn {
    /// Refuses settings that cannot work.
    pub fn new(settings: LarkSettings, client: Client) -> Result<Self, BoxError> {
        Ok(Self { origin: settings.check()?, settings, client })
    }

    fn url(&self, path: &[&str]) -> Url {
        below(&self.origin, &[&["open-apis", "authen"], path].concat())
    }

    /// A code works once, and somebody is waiting, so nothing is tried twice.
    async fn call(&self, request: RequestBuilder, credential: &str) -> Result<Value, SignInError> {
        let limits = Limits { timeout: self.settings.timeout, max_reply_bytes: 1 << 20 };
        let reply = send(request, limits).await.map_err(|error| SignInError::Unavailable(error.into()))?;
        let body: Value = serde_json::from_slice(&reply.body).unwrap_or_default();
        match body["code"].as_i64() {
            Some(0) => Ok(body),
            Some(code) if !reply.status.is_server_error() => {
                let words = body["error_description"].as_str().or(body["msg"].as_str()).unwrap_or_default();
                let words = quote(words, &[self.settings.app_secret.expose_secret(), credential]);
                Err(SignInError::Refused(format!("Lark said {words} (code {code})").into()))
            }
            _ => Err(SignInError::Unavailable(format!("Lark answered {}", reply.status).into())),
        }
    }
}

#[async_trait]
impl IdentityProvider for LarkSignIn {
    async fn authorization_url(&self, attempt: &SignInAttempt) -> Result<String, SignInError> {
        let mut url = self.url(&["v1", "authorize"]);
        url.query_pairs_mut().extend_pairs([
            ("client_id", self.settings.app_id.as_str()),
            ("response_type", "code"),
            ("redirect_uri", &attempt.redirect_uri),
            ("state", &attempt.state),
            ("code_challenge", &attempt.challenge),
            ("code_challenge_method", "S256"),
        ]);
        // The documented page is on the host for accounts, beside that of the API.
        Ok(url.as_str().replacen("https://open.", "https://accounts.", 1))
    }

    async fn identify(&self, code: &str, attempt: &SignInAttempt) -> Result<Identity, SignInError> {
        let grant = json!({
            "grant_type": "authorization_code",
            "client_id": self.settings.app_id,
            "client_secret": self.settings.app_secret.expose_secret(),
            "code": code,
            "redirect_uri": attempt.redirect_uri,
            "code_verifier": attempt.verifier,
        });
        let request = self.client.post(self.url(&["v2", "oauth", "token"])).body(grant.to_string());
        let issued = self.call(request.header(CONTENT_TYPE, "application/json; charset=utf-8"), code).await?;
        let token = issued["access_token"].as_str().unwrap_or_default();
        let user =
            self.call(self.client.get(self.url(&["v1", "user_info"])).bearer_auth(token), token).await?;

        let field = |name: &str| user["data"][name].as_str().filter(|text| !text.is_empty());
        // Lark does not verify `email`, which is only a way to reach somebody. It issues `enterprise_email` itself.
        Ok(Identity {
            source_id: field("union_id").map(Into::into),
            email: field("enterprise_email").map(Into::into),
        })
    }
}
