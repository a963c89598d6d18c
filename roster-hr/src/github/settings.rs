//! How to reach an organisation.

use std::time::Duration;

use roster_core::SourceError;
use roster_http::check_url;
use secrecy::{ExposeSecret, SecretString};
use url::Url;

use crate::Exclusions;
use crate::remote::{USUAL_TIMEOUT, check_token, default_url, require};

/// What a [`GitHubSource`](super::GitHubSource) needs. `Debug` hides the token.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct GitHubSettings {
    pub(super) organisation: String,
    pub(super) token: SecretString,
    /// The GraphQL endpoint: `https://api.github.com/graphql` by default.
    pub url: Url,
    /// The enterprise's slug, if single sign-on is set up there and not in the organisation. The token then has
    /// to be an enterprise owner's, with `read:enterprise`.
    pub enterprise: Option<String>,
    /// Whether to read SAML and SCIM identities, as by default. Without them only verified addresses are known.
    pub read_identities: bool,
    /// Which members are not people. Patterns are also held against the login.
    pub exclusions: Exclusions,
    /// How long one request may take: 45 seconds by default.
    pub timeout: Duration,
}

impl GitHubSettings {
    /// Settings for `github.com/{organisation}`.
    ///
    /// The token is an owner's classic one with `read:org`, or that of an app's installation that may read members.
    pub fn new(organisation: impl Into<String>, token: impl Into<SecretString>) -> Self {
        Self {
            organisation: organisation.into(),
            token: token.into(),
            url: default_url("https://api.github.com/graphql"),
            enterprise: None,
            read_identities: true,
            exclusions: Exclusions::default(),
            timeout: USUAL_TIMEOUT,
        }
    }

    pub(super) fn check(&self) -> Result<(), SourceError> {
        let is_slug = |name: &String| {
            !name.is_empty() && name.bytes().all(|byte| byte.is_ascii_alphanumeric() || b"-_".contains(&byte))
        };
        require(
            is_slug(&self.organisation),
            "the GitHub organisation must be its name alone, as in github.com/NAME",
        )?;
        require(
            self.enterprise.as_ref().is_none_or(is_slug),
            "the GitHub enterprise must be its name alone, as in github.com/enterprises/NAME",
        )?;
        check_token("the GitHub token", &self.token)?;
        require(!self.exclusions.require_employee_number, "GitHub has no employee numbers to require")?;
        check_url("the GitHub URL", &self.url)
    }

    /// An app is no member of the organisation that installed it, and sees all who are.
    pub(super) fn is_an_app(&self) -> bool {
        self.token.expose_secret().starts_with("ghs_")
    }
}
