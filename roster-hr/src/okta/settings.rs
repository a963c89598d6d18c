//! How to reach an Okta organisation.

use std::time::Duration;

use roster_core::{SourceError, Status};
use roster_http::check_url;
use secrecy::SecretString;
use url::Url;

use crate::Exclusions;
use crate::remote::accounts::check_disabled_status;
use crate::remote::{USUAL_TIMEOUT, check_token};

/// What an [`OktaSource`](super::OktaSource) needs. `Debug` hides the token.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct OktaSettings {
    pub(super) base_url: Url,
    pub(super) api_token: SecretString,
    /// The profile property that holds the GitHub login, such as `githubLogin`.
    pub github_field: Option<String>,
    /// What a suspended account means: terminated by default, or else on leave, pending or unknown.
    pub disabled_status: Status,
    /// Which accounts are not people. Patterns are also held against the login.
    pub exclusions: Exclusions,
    /// How long one request may take: 45 seconds by default.
    pub timeout: Duration,
}

impl OktaSettings {
    /// Settings for the organisation at `base_url`, such as `https://acme.okta.com`.
    pub fn new(base_url: Url, api_token: impl Into<SecretString>) -> Self {
        Self {
            base_url,
            api_token: api_token.into(),
            github_field: None,
            disabled_status: Status::Terminated,
            exclusions: Exclusions::default(),
            timeout: USUAL_TIMEOUT,
        }
    }

    pub(super) fn check(&self) -> Result<(), SourceError> {
        check_url("the Okta base URL", &self.base_url)?;
        check_token("the Okta API token", &self.api_token)?;
        check_disabled_status(self.disabled_status)
    }
}
