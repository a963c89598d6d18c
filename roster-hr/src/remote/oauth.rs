//! Bearer tokens from an OAuth 2.0 token endpoint.

use reqwest::header::ACCEPT;
use reqwest::{Client, StatusCode};
use roster_core::SourceError;
use roster_http::Reply;
use secrecy::{ExposeSecret, SecretString};
use serde_json::Value;
use url::Url;

use super::http::Api;

/// What is exchanged for a token, and where.
#[derive(Clone, Debug)]
pub(crate) struct Grant {
    pub(crate) url: Url,
    pub(crate) form: Vec<(&'static str, SecretString)>,
    /// What to check when the exchange is refused.
    pub(crate) advice: &'static str,
}

/// A token, which is replaced when the server stops accepting it.
pub(crate) struct Session<'a> {
    api: &'a Api,
    grant: &'a Grant,
    token: SecretString,
}

impl<'a> Session<'a> {
    pub(crate) async fn open(api: &'a Api, grant: &'a Grant) -> Result<Self, SourceError> {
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
            Some(token) => Ok(Self { api, grant, token }),
            None => Err(SourceError::Invalid("the sign-in reply holds no token; check the address".into())),
        }
    }

    /// Gets `url`, with one new token if the present one is refused.
    pub(crate) async fn get(&mut self, url: &Url) -> Result<Reply, SourceError> {
        let reply = self.get_once(url).await?;
        if reply.status != StatusCode::UNAUTHORIZED {
            return Ok(reply);
        }
        *self = Self::open(self.api, self.grant).await?;
        self.get_once(url).await
    }

    async fn get_once(&self, url: &Url) -> Result<Reply, SourceError> {
        let token = self.token.expose_secret();
        let request =
            |client: &Client| client.get(url.clone()).bearer_auth(token).header(ACCEPT, "application/json");
        self.api.call(request).await
    }
}

/// The text of `value` if it has the form of an error code, such as `invalid_client`.
///
/// Descriptions can echo what was sent, so codes are all that a message repeats.
pub(crate) fn error_code(value: &Value) -> Option<&str> {
    let is_code = |code: &&str| code.bytes().all(|byte| byte.is_ascii_alphabetic() || byte == b'_');
    value.as_str().filter(|code| (1..=48).contains(&code.len())).filter(is_code)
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
    use proptest::prelude::*;
    use serde_json::json;

    use super::*;
    use crate::remote::testing::{json_rows, seeded};

    #[test]
    fn an_error_that_is_not_a_code_is_not_repeated() {
        assert_eq!(reason(&json!({"error": "bad secret s3cr3t"})), None);
    }

    proptest! {
        #![proptest_config(seeded())]

        #[test]
        fn any_reply_gives_a_token_that_fits_a_header_and_a_plain_reason_or_neither(
            bodies in json_rows(&["access_token", "error", "error_codes"]),
        ) {
            for body in bodies.as_array().unwrap().iter().chain([&bodies]) {
                let header = token(body).map(|token| token.expose_secret().parse::<reqwest::header::HeaderValue>());
                prop_assert!(header.is_none_or(|header| header.is_ok()));
                prop_assert!(reason(body).is_none_or(|reason| reason.is_ascii() && reason.len() < 80));
            }
        }
    }
}
