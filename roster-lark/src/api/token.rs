//! The tenant token, which all calls share.

use std::sync::Arc;
use std::time::Duration;

use secrecy::{ExposeSecret, SecretString};
use serde::Deserialize;
use serde_json::json;
use tokio::sync::Mutex;
use tokio::time::Instant;
use url::Url;

use super::{Endpoint, Error, NoData, Request, Transport};
use crate::LarkSettings;

const LONGEST_LIFE: Duration = Duration::from_secs(2 * 60 * 60);
const RENEW_EARLY: Duration = Duration::from_secs(5 * 60);

/// Signs in when a token is needed, once however many calls are waiting for it.
pub(super) struct Tokens {
    app_id: String,
    app_secret: SecretString,
    current: Mutex<Option<Lease>>,
}

struct Lease {
    token: Arc<SecretString>,
    renew_at: Instant,
}

/// This reply alone has no `data` around its fields.
#[derive(Deserialize)]
struct Issued {
    tenant_access_token: String,
    /// The seconds that remain.
    expire: u64,
}

impl Tokens {
    pub(super) fn new(settings: &LarkSettings) -> Self {
        let (app_id, app_secret) = (settings.app_id.clone(), settings.app_secret.clone());
        Self { app_id, app_secret, current: Mutex::default() }
    }

    pub(super) fn app_secret(&self) -> &str {
        self.app_secret.expose_secret()
    }

    pub(super) async fn get(&self, transport: &Transport, origin: &Url) -> Result<Arc<SecretString>, Error> {
        let mut current = self.current.lock().await;
        let lease = match current.take().filter(|lease| Instant::now() < lease.renew_at) {
            Some(lease) => lease,
            None => self.sign_in(transport, origin).await?,
        };
        Ok(Arc::clone(&current.insert(lease).token))
    }

    /// Forgets a token that Lark rejected, unless another call has already replaced it.
    pub(super) async fn discard(&self, rejected: &Arc<SecretString>) {
        // Lark may issue the same text again, so only identity tells the two apart.
        self.current.lock().await.take_if(|lease| Arc::ptr_eq(&lease.token, rejected));
    }

    async fn sign_in(&self, transport: &Transport, origin: &Url) -> Result<Lease, Error> {
        let body = json!({"app_id": self.app_id, "app_secret": self.app_secret()});
        // The app id goes unnamed in errors, in case the secret was set in its place.
        let request = Request::new(Endpoint::Token, "").with_body(body);
        let (url, secrets) = (request.url(origin), [self.app_secret()]);
        let attempt = || transport.attempt::<NoData>(&request, &url, None, &secrets);
        let (answer, reply) = transport.patience.retry(attempt).await.map_err(|failure| failure.error)?;

        let issued = serde_json::from_slice::<Issued>(&reply.body).ok();
        let issued = issued.filter(|issued| !issued.tenant_access_token.is_empty());
        let issued = issued.ok_or_else(|| Error::malformed(&request, "it holds no token", answer.trace))?;
        let life = Duration::from_secs(issued.expire).min(LONGEST_LIFE);
        let renew_at = Instant::now() + life - RENEW_EARLY.min(life / 2);
        Ok(Lease { token: Arc::new(issued.tenant_access_token.into()), renew_at })
    }
}
