//! One attempt at a call.

use std::time::Duration;

use reqwest::Client;
use reqwest::header::CONTENT_TYPE;
use roster_http::{Failure, Limits, Patience, Reply, send};
use secrecy::{ExposeSecret, SecretString};
use serde::de::DeserializeOwned;
use url::Url;

use super::error::Fault;
use super::{Answer, Error, Request, reply};

/// A page of 50 people is about 50 KiB.
const MAX_REPLY_BYTES: usize = 4 << 20;

/// The caller's client, and the bounds within which it is used.
pub(crate) struct Transport {
    client: Client,
    limits: Limits,
    pub(crate) patience: Patience,
}

impl Transport {
    pub(crate) fn new(client: Client, timeout: Duration, retry_for: Duration) -> Self {
        let mut patience = Patience::default();
        patience.failing = retry_for;
        Self { client, limits: Limits { timeout, max_reply_bytes: MAX_REPLY_BYTES }, patience }
    }

    /// Sends `request` to `url`. An error holds none of `secrets`, even if the reply echoes them.
    pub(crate) async fn attempt<D: DeserializeOwned>(
        &self,
        request: &Request,
        url: &Url,
        token: Option<&SecretString>,
        secrets: &[&str],
    ) -> Result<(Answer<D>, Reply), Failure<Error>> {
        let mut builder = match &request.body {
            Some(body) => {
                let builder = self.client.post(url.clone());
                builder.header(CONTENT_TYPE, "application/json; charset=utf-8").body(body.to_string())
            }
            None => self.client.get(url.clone()),
        };
        if let Some(token) = token {
            builder = builder.bearer_auth(token.expose_secret());
        }
        let failed = |Failure { verdict, error }| verdict.on(Error::new(request, error, verdict));
        let reply = send(builder, self.limits).await;
        let reply = reply.map_err(|error| failed(error.verdict().on(Fault::Transport(error))))?;
        Ok((reply::read(&reply, secrets).map_err(failed)?, reply))
    }
}
