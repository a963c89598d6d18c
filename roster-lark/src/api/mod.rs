//! Calls to Lark as the app: authorised, paced and retried.

mod code;
mod error;
mod pages;
mod reply;
mod request;
mod token;
mod transport;

use reqwest::Client;
use roster_core::BoxError;
pub(crate) use roster_http::{MAX_CALLS_AT_ONCE, Pacer};
use roster_http::{Tokens, Verdict};
use secrecy::{ExposeSecret, SecretString};
use serde::de::DeserializeOwned;
use strum::EnumCount;
use url::Url;

pub(crate) use self::error::Error;
pub(crate) use self::pages::{Page, Paged};
pub(crate) use self::reply::{Answer, NoData};
pub(crate) use self::request::{Endpoint, Request};
pub(crate) use self::transport::Transport;
use crate::LarkSettings;

/// One app's access to one tenant.
pub(crate) struct Api {
    origin: Url,
    transport: Transport,
    app_id: String,
    app_secret: SecretString,
    tokens: Tokens,
    /// Lark counts the calls to each endpoint separately.
    pacers: [Pacer; Endpoint::COUNT],
}

impl Api {
    pub(crate) fn new(settings: &LarkSettings, client: Client) -> Result<Self, BoxError> {
        Ok(Self {
            origin: settings.check()?,
            transport: Transport::new(client, settings.timeout, settings.retry_for),
            app_id: settings.app_id.clone(),
            app_secret: settings.app_secret.clone(),
            tokens: Tokens::default(),
            pacers: std::array::from_fn(|_| Pacer::new(settings.calls_per_second, settings.calls_per_minute)),
        })
    }

    /// Makes a call that is harmless to repeat. A token that Lark rejects is replaced once.
    pub(crate) async fn call<D: DeserializeOwned>(&self, request: &Request) -> Result<Answer<D>, Error> {
        match self.call_until_final(request).await {
            Err(error) if error.is_stale_token() => self.call_until_final(request).await,
            outcome => outcome,
        }
    }

    async fn call_until_final<D: DeserializeOwned>(&self, request: &Request) -> Result<Answer<D>, Error> {
        let url = &request.url(&self.origin);
        let pacer = &self.pacers[request.endpoint as usize];
        let turn = || async {
            let token = self.tokens.get(self.sign_in()).await?;
            Ok((token, pacer.turn().await))
        };
        let outcome = self.transport.patience.retry_in_turn(turn, |turn| async move {
            let (token, turn) = turn.map_err(|error| Verdict::Final.on(error))?;
            let secrets = [self.app_secret.expose_secret(), token.expose_secret()];
            let outcome = self.transport.attempt(request, url, Some(&token), &secrets).await;
            turn.end(&outcome);
            if outcome.as_ref().is_err_and(|failure| failure.error.is_stale_token()) {
                self.tokens.discard(&token).await;
            }
            outcome.map(|(answer, _)| answer)
        });
        outcome.await.map_err(|failure| failure.error)
    }
}
