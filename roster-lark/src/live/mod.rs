//! Lark's long connection, over which it announces changes to the directory.

mod connection;
mod event;
mod frame;
mod parts;
mod timing;

use std::convert::Infallible;
use std::time::Duration;

use reqwest::Client;
use roster_core::{BoxError, Hint, SourceError};
use secrecy::ExposeSecret;
use serde::Deserialize;
use serde_json::json;
use tokio::time::sleep;
use url::Url;

use self::connection::Connection;
use self::timing::{ClientConfig, Timing};
use crate::LarkSettings;
use crate::api::{Endpoint, Request, Transport};

/// Keeps one connection open.
pub(crate) struct Listener {
    settings: LarkSettings,
    origin: Url,
    client: Client,
}

/// Where to connect, once. It is not `Debug`, since the URL is a secret.
#[derive(Deserialize)]
struct Invitation {
    #[serde(rename = "URL")]
    url: String,
    #[serde(rename = "ClientConfig")]
    config: Option<ClientConfig>,
}

impl Listener {
    pub(crate) fn new(settings: &LarkSettings, client: Client) -> Result<Self, BoxError> {
        Ok(Self { origin: settings.check()?, settings: settings.clone(), client })
    }

    /// Even a refusal is tried again, since an administrator can mend it without restarting the server.
    pub(crate) async fn listen(&self, tell: &(dyn Fn(Hint) + Send + Sync)) -> Infallible {
        let mut timing = Timing::default();
        loop {
            let (error, pause) = match self.connect(&mut timing).await {
                Ok(connection) => {
                    tell(Hint::Connected);
                    let Err(error) = connection.follow(&mut timing, tell).await;
                    (error.into(), timing.pause_after_loss())
                }
                Err(error) => (error, timing.pause_after_failure()),
            };
            tell(Hint::Disconnected(error));
            sleep(pause).await;
        }
    }

    async fn connect(&self, timing: &mut Timing) -> Result<Connection, SourceError> {
        let LarkSettings { app_id, app_secret, timeout, .. } = &self.settings;
        let secret = app_secret.expose_secret();
        let request =
            Request::new(Endpoint::Connection, "").with_body(json!({"AppID": app_id, "AppSecret": secret}));
        let transport = Transport::new(self.client.clone(), *timeout, Duration::ZERO);
        let outcome =
            transport.attempt::<Invitation>(&request, &request.url(&self.origin), None, &[secret]).await;
        let Invitation { url, config } = outcome.map_err(|failure| failure.error)?.0.data;
        timing.obey(config.unwrap_or_default());
        Ok(Connection::open(&self.client, &url, *timeout).await?)
    }
}
