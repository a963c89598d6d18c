//! Posts through a group's custom bot.

use std::fmt;
use std::time::{Duration, UNIX_EPOCH};

use async_trait::async_trait;
use base64::prelude::{BASE64_STANDARD, Engine};
use hmac::{Hmac, KeyInit, Mac};
use reqwest::Client;
use roster_core::{Message, Notifier, NotifyError};
use roster_http::{Failure, Patience, Verdict};
use secrecy::{ExposeSecret, SecretString};
use serde_json::json;
use sha2::Sha256;
use url::Url;

use crate::api::{Endpoint, Error, NoData, Pacer, Request, Transport};
use crate::settings::{DEFAULT_TIMEOUT, secure_url};

/// A body may be 20 KB. Escaping at most doubles text whose only control characters are line breaks.
const MAX_TEXT_BYTES: usize = 9500;

// Lark's limits for one bot.
const POSTS_PER_SECOND: u32 = 5;
const POSTS_PER_MINUTE: u32 = 100;

/// A group's custom bot.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct WebhookSettings {
    /// The bot's address. Whoever knows it can post, so it is a secret.
    pub url: SecretString,
    /// The secret to sign posts with, if the bot verifies signatures.
    pub signing_secret: Option<SecretString>,
    /// How long one request may take: 10 seconds by default.
    pub timeout: Duration,
    /// How long a bot that cannot be reached is tried: 15 seconds by default.
    pub retry_for: Duration,
}

impl WebhookSettings {
    /// Settings for unsigned posts to `url`.
    pub fn new(url: impl Into<SecretString>) -> Self {
        let retry_for = Patience::default().failing;
        Self { url: url.into(), signing_secret: None, timeout: DEFAULT_TIMEOUT, retry_for }
    }
}

/// Posts text to a group, with no app.
///
/// A webhook cannot recognise a repeat, so a post is tried again only when it surely was not delivered.
pub struct WebhookNotifier {
    transport: Transport,
    url: Url,
    signing_secret: Option<SecretString>,
    pacer: Pacer,
}

impl WebhookNotifier {
    /// Checks `settings`, without calling Lark.
    pub fn new(settings: WebhookSettings, client: Client) -> Result<Self, NotifyError> {
        Ok(Self {
            transport: Transport::new(client, settings.timeout, settings.retry_for),
            url: secure_url("webhook URL", settings.url.expose_secret()).map_err(NotifyError::Rejected)?,
            signing_secret: settings.signing_secret,
            pacer: Pacer::new(POSTS_PER_SECOND, POSTS_PER_MINUTE),
        })
    }

    async fn post(&self, text: &str) -> Result<(), Failure<Error>> {
        let signing_secret = self.signing_secret.as_ref().map(ExposeSecret::expose_secret);
        let mut body = json!({"msg_type": "text", "content": {"text": text}});
        if let Some(secret) = signing_secret {
            let timestamp = UNIX_EPOCH.elapsed().unwrap_or_default().as_secs();
            body["timestamp"] = timestamp.to_string().into();
            body["sign"] = sign(timestamp, secret).into();
        }
        let hook_id = self.url.path().rsplit('/').find(|part| !part.is_empty());
        let secrets: Vec<_> = hook_id.into_iter().chain(signing_secret).collect();
        let request = Request::new(Endpoint::Webhook, "").with_body(body);
        self.transport.attempt::<NoData>(&request, &self.url, None, &secrets).await.map(drop)
    }
}

#[async_trait]
impl Notifier for WebhookNotifier {
    fn recipient(&self) -> String {
        "the Lark bot webhook".into()
    }

    fn max_bytes(&self) -> usize {
        MAX_TEXT_BYTES
    }

    async fn send(&self, message: &Message) -> Result<(), NotifyError> {
        let turn = || self.pacer.turn();
        let outcome = self.transport.patience.retry_in_turn(turn, |turn| async move {
            let outcome = self.post(&message.text).await;
            turn.end(&outcome);
            outcome.map_err(|failure| {
                if failure.error.may_have_been_posted() { Verdict::Final.on(failure.error) } else { failure }
            })
        });
        outcome.await.map_err(|failure| failure.error.into())
    }
}

impl fmt::Debug for WebhookNotifier {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("WebhookNotifier").finish_non_exhaustive()
    }
}

/// Unusually, the timestamp is part of the key, and the signed message is empty.
fn sign(timestamp: u64, secret: &str) -> String {
    let mac = Hmac::<Sha256>::new_from_slice(format!("{timestamp}\n{secret}").as_bytes());
    BASE64_STANDARD.encode(mac.expect("HMAC takes a key of any length").finalize().into_bytes())
}

#[cfg(test)]
mod tests {
    #[test]
    fn the_signature_matches_a_known_one() {
        assert_eq!(
            super::sign(1_767_225_600, "example-secret"),
            "9Zbz1T2ZxNJJTMieBbdEoCu2Ha3i9WJhRoVKRYXg/2A="
        );
    }
}
