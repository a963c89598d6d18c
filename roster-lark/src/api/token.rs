//! Signing in for the tenant token.

use roster_http::Lease;
use secrecy::ExposeSecret;
use serde::Deserialize;
use serde_json::json;

use super::{Api, Endpoint, Error, NoData, Request};

/// This reply alone has no `data` around its fields.
#[derive(Deserialize)]
struct Issued {
    tenant_access_token: String,
    /// The seconds that remain.
    expire: u64,
}

impl Api {
    pub(super) async fn sign_in(&self) -> Result<Lease, Error> {
        let (transport, secret) = (&self.transport, self.app_secret.expose_secret());
        let body = json!({"app_id": self.app_id, "app_secret": secret});
        // The app id goes unnamed in errors, in case the secret was set in its place.
        let request = Request::new(Endpoint::Token, "").with_body(body);
        let (url, secrets) = (request.url(&self.origin), [secret]);
        let attempt = || transport.attempt::<NoData>(&request, &url, None, &secrets);
        let (answer, reply) = transport.patience.retry(attempt).await.map_err(|failure| failure.error)?;

        let issued = serde_json::from_slice::<Issued>(&reply.body).ok();
        let issued = issued.filter(|issued| !issued.tenant_access_token.is_empty());
        let issued = issued.ok_or_else(|| Error::malformed(&request, "it holds no token", answer.trace))?;
        Ok(Lease::new(issued.tenant_access_token.into(), Some(issued.expire)))
    }
}
