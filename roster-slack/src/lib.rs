//! Roster's notifier for Slack, which posts through an incoming webhook.
//!
//! It has been run against a fake, never against Slack.
//!
//! ```no_run
//! use roster_core::{Message, Notifier};
//! use roster_slack::SlackNotifier;
//!
//! # async fn greet(webhook_url: String) -> Result<(), Box<dyn std::error::Error>> {
//! // A client that follows a redirect could tell another host the webhook's URL.
//! let client = reqwest::Client::builder().redirect(reqwest::redirect::Policy::none()).build()?;
//! SlackNotifier::new(webhook_url, client)?.send(&Message::new("greeting", "Hello")).await?;
//! # Ok(())
//! # }
//! ```

mod error;

use std::fmt;
use std::time::Duration;

use async_trait::async_trait;
use reqwest::Client;
use roster_core::{Message, Notifier, NotifyError};
use roster_http::{Limits, Pacer, Patience, check_origin, quote, send};
use secrecy::{ExposeSecret, SecretString};
use serde_json::{Value, json};
use url::Url;

use self::error::Error;

/// Slack counts characters, of which there are never more than bytes.
const MAX_TEXT_BYTES: usize = 4000;
const LIMITS: Limits = Limits { timeout: Duration::from_secs(10), max_reply_bytes: 1 << 20 };

/// Posts plain text to the channel of one incoming webhook, at most once a second.
///
/// A webhook cannot recognise a repeat, so a post is tried again only when it surely was not delivered.
pub struct SlackNotifier {
    url: Url,
    client: Client,
    pacer: Pacer,
}

impl SlackNotifier {
    /// Checks `webhook_url`, without calling Slack. Whoever knows the URL can post, so it is never shown.
    pub fn new(webhook_url: impl Into<SecretString>, client: Client) -> Result<Self, NotifyError> {
        let unusable = |why: &dyn fmt::Display| {
            NotifyError::Rejected(format!("the Slack webhook URL cannot be used: {why}").into())
        };
        let url = Url::parse(webhook_url.into().expose_secret()).map_err(|error| unusable(&error))?;
        check_origin(&url).map_err(|error| unusable(&error))?;
        Ok(Self { url, client, pacer: Pacer::new(1, 60) })
    }

    async fn post(&self, body: &Value) -> Result<(), Error> {
        let reply = send(self.client.post(self.url.clone()).json(body), LIMITS).await?;
        if reply.status.is_success() && reply.body.trim_ascii() == b"ok" {
            return Ok(());
        }
        let secret = self.url.path().rsplit('/').find(|part| !part.is_empty());
        let reason = quote(&String::from_utf8_lossy(&reply.body), secret.as_slice());
        Err(Error::Refused { status: reply.status, verdict: reply.verdict(), reason })
    }
}

#[async_trait]
impl Notifier for SlackNotifier {
    fn recipient(&self) -> String {
        "the Slack webhook".into()
    }

    fn max_bytes(&self) -> usize {
        MAX_TEXT_BYTES
    }

    fn bytes_in(&self, text: &str) -> usize {
        escape(text).len()
    }

    async fn send(&self, message: &Message) -> Result<(), NotifyError> {
        let body = &json!({"text": escape(&message.text), "mrkdwn": false});
        let turn = || self.pacer.turn();
        let outcome = Patience::default().retry_in_turn(turn, |turn| async move {
            let outcome = self.post(body).await.map_err(|error| error.verdict().on(error));
            turn.end(&outcome);
            outcome
        });
        outcome.await.map_err(|failure| failure.error.into())
    }
}

impl fmt::Debug for SlackNotifier {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("SlackNotifier").finish_non_exhaustive()
    }
}

/// This disarms `<!channel>` and disguised links. Slack would show any other entity as it is written.
fn escape(text: &str) -> String {
    text.replace('&', "&amp;").replace('<', "&lt;").replace('>', "&gt;")
}
