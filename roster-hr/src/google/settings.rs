//! How to reach a Workspace customer.

use std::time::Duration;

use roster_core::{SourceError, Status, email_address};
use roster_http::check_url;
use secrecy::SecretString;
use url::Url;

use super::users::custom_field;
use crate::Exclusions;
use crate::remote::accounts::check_disabled_status;
use crate::remote::{USUAL_TIMEOUT, default_url, require};

/// An assertion is made out to this address, wherever it is sent.
pub(super) const TOKEN_URL: &str = "https://oauth2.googleapis.com/token";

/// What a [`GoogleSource`](super::GoogleSource) needs. `Debug` hides the key.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct GoogleSettings {
    pub(super) key: SecretString,
    pub(super) admin_email: String,
    /// Where to sign in: `https://oauth2.googleapis.com/token` by default.
    pub token_url: Url,
    /// Where the Admin SDK is: `https://admin.googleapis.com` by default.
    pub base_url: Url,
    /// The custom schema and field that hold the GitHub login, such as `Work.GitHub`.
    pub github_field: Option<String>,
    /// What a suspended account means: terminated by default, or else on leave, pending or unknown.
    pub disabled_status: Status,
    /// Which accounts are not people. Patterns are also held against the organisational unit's path.
    pub exclusions: Exclusions,
    /// How long one request may take: 45 seconds by default.
    pub timeout: Duration,
}

impl GoogleSettings {
    /// Settings for the service account whose JSON key file has the text `key`, acting as an administrator.
    pub fn new(key: impl Into<SecretString>, admin_email: impl Into<String>) -> Self {
        Self {
            key: key.into(),
            admin_email: admin_email.into(),
            token_url: default_url(TOKEN_URL),
            base_url: default_url("https://admin.googleapis.com"),
            github_field: None,
            disabled_status: Status::Terminated,
            exclusions: Exclusions::default(),
            timeout: USUAL_TIMEOUT,
        }
    }

    pub(super) fn check(&self) -> Result<(), SourceError> {
        require(
            email_address(&self.admin_email).is_some(),
            "the Google administrator must be an e-mail address",
        )?;
        self.github_field.as_deref().map(custom_field).transpose()?;
        check_url("the Google token URL", &self.token_url)?;
        check_url("the Google base URL", &self.base_url)?;
        check_disabled_status(self.disabled_status)
    }
}
