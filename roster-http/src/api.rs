//! Calling an HTTP source: signed in, paced and retried.

use std::collections::HashMap;
use std::fmt;
use std::sync::{Arc, Mutex, PoisonError};
use std::time::Duration;

use reqwest::header::{ACCEPT, USER_AGENT};
use reqwest::{Client, RequestBuilder};
use roster_core::{Progress, SourceError};
use serde_json::Value;
use url::Url;

use crate::credentials::{Kind, Pass};
use crate::refusal::Trouble;
use crate::{
    Credentials, Failure, Grant, Lease, Limits, Meaning, Pacer, Patience, Refusal, Reply, Tally, Tokens,
    Verdict, quote, send,
};

/// All that sets one vendor's servers apart.
#[derive(Clone, Copy, Debug)]
pub struct Vendor {
    /// The name for messages.
    pub name: &'static str,
    /// Reads any reply, the token endpoint's too, and says why it is no answer.
    pub refusal: fn(&Reply) -> Option<Refusal>,
    /// The largest body that is read.
    pub max_reply_bytes: usize,
    /// The most calls to each endpoint in a second, for a source that makes several at once.
    pub calls_per_second: Option<u32>,
    /// How long one call may be throttled in all.
    pub longest_throttle: Duration,
}

impl Vendor {
    /// A vendor that is called once at a time, for pages of up to 16 MiB, with the usual patience.
    pub const fn new(name: &'static str, refusal: fn(&Reply) -> Option<Refusal>) -> Self {
        let longest_throttle = Patience::USUAL.throttled;
        Self { name, refusal, max_reply_bytes: 16 << 20, calls_per_second: None, longest_throttle }
    }
}

/// One account's access to one vendor. Its calls share a token and the rate windows.
pub struct Api {
    pub(crate) vendor: Vendor,
    client: Client,
    timeout: Duration,
    credentials: Credentials,
    tokens: Tokens<Pass>,
    pacers: Mutex<HashMap<String, Arc<Pacer>>>,
    on_progress: Box<dyn Fn(Progress) + Send + Sync>,
}

impl Api {
    /// Calls nobody yet. `timeout` bounds each request.
    pub fn new(
        vendor: Vendor,
        credentials: impl Into<Credentials>,
        client: Client,
        timeout: Duration,
    ) -> Result<Self, SourceError> {
        if timeout.is_zero() {
            let problem = format!("the timeout for {} must be more than zero", vendor.name);
            return Err(SourceError::Settings(problem.into()));
        }
        Ok(Self {
            vendor,
            client,
            timeout,
            credentials: credentials.into(),
            tokens: Tokens::default(),
            pacers: Mutex::default(),
            on_progress: Box::new(|_| {}),
        })
    }

    /// Has each [`tally`](Self::tally) tell `report`.
    #[must_use]
    pub fn on_progress(self, report: impl Fn(Progress) + Send + Sync + 'static) -> Self {
        Self { on_progress: Box::new(report), ..self }
    }

    /// Starts to count `unit`, such as `departments`.
    pub fn tally(&self, unit: &'static str) -> Tally<'_> {
        Tally::new(unit, &*self.on_progress)
    }

    /// Gets `url`. Any reply that the vendor reads as a refusal is an error.
    pub async fn get(&self, url: &Url) -> Result<Reply, SourceError> {
        self.call(url, None).await
    }

    /// Like [`get`](Self::get), for a question that is posted as JSON and is harmless to repeat.
    pub async fn post(&self, url: &Url, body: &Value) -> Result<Reply, SourceError> {
        self.call(url, Some(body)).await
    }

    /// A refused access token is replaced once for each call.
    async fn call(&self, url: &Url, body: Option<&Value>) -> Result<Reply, SourceError> {
        let can_renew = matches!(self.credentials.0, Kind::Granted(_));
        match self.call_until_final(url, body).await {
            Err(trouble) if can_renew && trouble.meaning() == Some(Meaning::StaleToken) => {
                self.call_until_final(url, body).await
            }
            outcome => outcome,
        }
        .map_err(|trouble| trouble.at(self.vendor.name))
    }

    async fn call_until_final(&self, url: &Url, body: Option<&Value>) -> Result<Reply, Trouble> {
        let pacer = self.pacer(url);
        // The token is taken last, so that it cannot grow stale while the call waits its turn.
        let turn = || async {
            let turn = if let Some(pacer) = &pacer { Some(pacer.turn().await) } else { None };
            (turn, self.pass().await)
        };
        let outcome = self.patience().retry_in_turn(turn, |(turn, pass)| async move {
            let pass = pass.map_err(|error| Verdict::Final.on(Trouble::SignIn(error)))?;
            let request = match body {
                Some(body) => self.client.post(url.clone()).json(body),
                None => self.client.get(url.clone()),
            };
            let outcome = self.attempt(pass.sign(request), &pass.secrets()).await;
            if let Some(turn) = turn {
                turn.end(&outcome);
            }
            if outcome.as_ref().is_err_and(|failure| failure.error.meaning() == Some(Meaning::StaleToken)) {
                self.tokens.discard(&pass).await;
            }
            outcome
        });
        outcome.await.map_err(|failure| failure.error)
    }

    async fn pass(&self) -> Result<Arc<Pass>, SourceError> {
        match &self.credentials.0 {
            Kind::Lasting(pass) => Ok(Arc::new(pass.clone())),
            Kind::Granted(grant) => self.tokens.get(async { self.sign_in(&grant()?).await }).await,
        }
    }

    async fn sign_in(&self, grant: &Grant) -> Result<Lease<Pass>, SourceError> {
        let (name, secrets) = (self.vendor.name, grant.secrets());
        let reply = self.patience().retry(|| self.attempt(grant.request(&self.client), &secrets)).await;
        let reply = reply.map_err(|failure| failure.error.in_signing_in(grant.advice).at(name))?;
        grant.lease(&reply.json()).ok_or_else(|| {
            SourceError::Invalid(format!("{name}'s sign-in reply holds no token; check the address").into())
        })
    }

    /// A failure holds none of `secrets`, even if the reply echoes them.
    async fn attempt(&self, request: RequestBuilder, secrets: &[&str]) -> Result<Reply, Failure<Trouble>> {
        // Some vendors refuse a request without an agent, and the caller's client may have none.
        let agent = concat!("roster/", env!("CARGO_PKG_VERSION"));
        let request = request.header(ACCEPT, "application/json").header(USER_AGENT, agent);
        let limits = Limits { timeout: self.timeout, max_reply_bytes: self.vendor.max_reply_bytes };
        let trouble = match send(request, limits).await {
            Err(error) => Trouble::Unanswered(error),
            Ok(reply) => {
                let Some(mut refusal) = (self.vendor.refusal)(&reply) else { return Ok(reply) };
                refusal.reason = refusal.reason.map(|reason| quote(&reason, secrets));
                Trouble::Refused { status: reply.status, refusal }
            }
        };
        Err(trouble.verdict().on(trouble))
    }

    fn patience(&self) -> Patience {
        Patience { throttled: self.vendor.longest_throttle, ..Patience::USUAL }
    }

    fn pacer(&self, url: &Url) -> Option<Arc<Pacer>> {
        let per_second = self.vendor.calls_per_second?;
        let mut pacers = self.pacers.lock().unwrap_or_else(PoisonError::into_inner);
        let pacer = pacers.entry(url.path().to_owned());
        Some(Arc::clone(pacer.or_insert_with(|| Pacer::new(per_second, per_second * 60).into())))
    }
}

impl fmt::Debug for Api {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Api").field("vendor", &self.vendor.name).finish_non_exhaustive()
    }
}
