//! How to reach a DingTalk organisation.

use std::time::Duration;

use roster_core::SourceError;
use roster_http::{Exchange, Grant, below, check_url};
use secrecy::SecretString;
use url::Url;

use crate::Exclusions;
use crate::remote::{USUAL_TIMEOUT, check_token, default_url, require};

/// What a [`DingTalkSource`](super::DingTalkSource) needs. `Debug` hides the secret.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct DingTalkSettings {
    app_key: String,
    app_secret: SecretString,
    /// Where to sign in: `https://api.dingtalk.com` by default.
    pub login_url: Url,
    /// Where the contacts are: `https://oapi.dingtalk.com` by default.
    pub base_url: Url,
    /// The name of the custom field that holds the GitHub login, such as `GitHub`.
    pub github_field: Option<String>,
    /// Whether to read managers and main departments, which takes a call of the monthly quota for each person.
    pub read_managers: bool,
    /// Which accounts are not people.
    pub exclusions: Exclusions,
    /// How long one request may take: 45 seconds by default.
    pub timeout: Duration,
}

impl DingTalkSettings {
    /// Settings for an internal app. The console also calls its key and secret the client id and secret.
    pub fn new(app_key: impl Into<String>, app_secret: impl Into<SecretString>) -> Self {
        Self {
            app_key: app_key.into(),
            app_secret: app_secret.into(),
            login_url: default_url("https://api.dingtalk.com"),
            base_url: default_url("https://oapi.dingtalk.com"),
            github_field: None,
            read_managers: false,
            exclusions: Exclusions::default(),
            timeout: USUAL_TIMEOUT,
        }
    }

    pub(super) fn check(&self) -> Result<(), SourceError> {
        require(!self.app_key.trim().is_empty(), "the DingTalk app key is empty")?;
        check_token("the DingTalk app secret", &self.app_secret)?;
        check_url("the DingTalk login URL", &self.login_url)?;
        check_url("the DingTalk base URL", &self.base_url)
    }

    pub(super) fn grant(&self) -> Grant {
        Grant {
            url: below(&self.login_url, &["v1.0", "oauth2", "accessToken"]),
            fields: vec![("appKey", self.app_key.as_str().into()), ("appSecret", self.app_secret.clone())],
            exchange: Exchange::Json,
            advice: "check the app's key and secret, and that the login URL is of its region",
        }
    }
}
