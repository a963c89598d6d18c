//! What an operator sets.

use std::time::Duration;

use roster_core::BoxError;
use roster_http::{Patience, check_origin};
use secrecy::{ExposeSecret, SecretString};
use url::Url;

pub(crate) const DEFAULT_TIMEOUT: Duration = Duration::from_secs(10);

/// The id of the department above all others.
pub(crate) const TENANT_ROOT: &str = "0";

/// A custom app, and what to read with it. `Debug` hides the secret.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct LarkSettings {
    pub(crate) app_id: String,
    pub(crate) app_secret: SecretString,
    /// The origin, without `/open-apis`: [`FEISHU`](Self::FEISHU) by default, or [`LARK`](Self::LARK).
    pub base_url: String,
    /// The id of the custom attribute that holds a GitHub login, which starts with `C-`.
    pub github_attribute: Option<String>,
    /// The `open_department_id` to start from, which is not itself returned. The default, `0`, is everybody.
    pub root_department: String,
    /// The tenant keys of linked organisations to read as well. A person belongs to the first that lists them.
    pub partner_tenants: Vec<String>,
    /// The most calls to each endpoint in a second: Lark's limit of 50 by default.
    pub calls_per_second: u32,
    /// The most calls to each endpoint in a minute: Lark's limit of 1,000 by default.
    pub calls_per_minute: u32,
    /// How long one request may take: 10 seconds by default.
    pub timeout: Duration,
    /// How long a call that keeps failing is tried, throttles and its slowest attempt apart: 15 seconds by default.
    pub retry_for: Duration,
}

impl LarkSettings {
    /// The origin for tenants in mainland China.
    pub const FEISHU: &str = "https://open.feishu.cn";
    /// The origin for tenants elsewhere.
    pub const LARK: &str = "https://open.larksuite.com";

    /// Settings that read all of a Feishu tenant, as fast as it allows. An app's id starts with `cli_`.
    pub fn new(app_id: impl Into<String>, app_secret: impl Into<SecretString>) -> Self {
        Self {
            app_id: app_id.into(),
            app_secret: app_secret.into(),
            base_url: Self::FEISHU.into(),
            github_attribute: None,
            root_department: TENANT_ROOT.into(),
            partner_tenants: Vec::new(),
            calls_per_second: 50,
            calls_per_minute: 1000,
            timeout: DEFAULT_TIMEOUT,
            retry_for: Patience::default().failing,
        }
    }

    /// Refuses what cannot work, and gives the origin.
    pub(crate) fn check(&self) -> Result<Url, BoxError> {
        let texts = [
            ("app id", self.app_id.as_str()),
            ("app secret", self.app_secret.expose_secret()),
            ("root department", &self.root_department),
        ];
        let partners = self.partner_tenants.iter().map(|key| ("partner tenant key", key.as_str()));
        if let Some((name, _)) = texts.into_iter().chain(partners).find(|(_, text)| text.trim().is_empty()) {
            return Err(format!("the Lark {name} is blank").into());
        }
        if self.calls_per_second == 0 || self.calls_per_minute == 0 {
            return Err("the Lark calls per second and per minute must each be at least 1".into());
        }
        let url = secure_url("base URL", &self.base_url)?;
        if url.as_str().trim_end_matches('/') != url.origin().ascii_serialization() {
            let example = Self::LARK;
            return Err(
                format!("the Lark base URL must be an origin like {example}, without /open-apis").into()
            );
        }
        Ok(url)
    }
}

/// Parses a URL that will be given credentials. The error leaves it out, since it may hold some.
pub(crate) fn secure_url(name: &str, text: &str) -> Result<Url, BoxError> {
    let url = Url::parse(text).map_err(|error| format!("the Lark {name} is not an https URL: {error}"))?;
    check_origin(&url).map_err(|error| format!("the Lark {name} cannot be used: {error}"))?;
    Ok(url)
}
