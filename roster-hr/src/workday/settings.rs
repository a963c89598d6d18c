//! How to reach a report.

use std::time::Duration;

use roster_core::SourceError;
use roster_http::{Credentials, Exchange, Grant, check_url};
use secrecy::{ExposeSecret, SecretString};
use url::Url;

use super::{Columns, StatusWords};
use crate::Exclusions;
use crate::remote::require;

/// What a [`WorkdaySource`](super::WorkdaySource) needs. `Debug` hides the credentials.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct WorkdaySettings {
    report_url: Url,
    sign_in: SignIn,
    /// What the report calls its columns, the one with the GitHub login among them.
    pub columns: Columns,
    /// What the report's status words mean, beyond `Active`, `On Leave` and `Terminated`.
    pub status_words: StatusWords,
    /// Which workers are not people.
    pub exclusions: Exclusions,
    /// How long the report may take: 10 minutes by default.
    pub timeout: Duration,
}

impl WorkdaySettings {
    /// Settings for the report at `report_url`. Its query is kept, so it can answer the report's prompts.
    pub fn new(report_url: Url, sign_in: SignIn) -> Self {
        Self {
            report_url,
            sign_in,
            columns: Columns::default(),
            status_words: StatusWords::default(),
            exclusions: Exclusions::default(),
            timeout: Duration::from_secs(600),
        }
    }

    pub(super) fn check(&self) -> Result<(), SourceError> {
        check_url("the Workday report URL", &self.report_url)?;
        let given = |name: &str, value: &str| {
            require(!value.trim().is_empty(), &format!("the Workday {name} is empty"))
        };
        match &self.sign_in.0 {
            Method::Basic { user, password } => {
                given("user", user)?;
                given("password", password.expose_secret())
            }
            Method::OAuth(grant) => {
                check_url("the Workday token URL", &grant.url)?;
                grant.fields.iter().try_for_each(|(name, value)| given(name, value.expose_secret()))
            }
        }
    }

    pub(super) fn credentials(&self) -> Credentials {
        match &self.sign_in.0 {
            Method::Basic { user, password } => Credentials::basic(user, password),
            Method::OAuth(grant) => grant.clone().into(),
        }
    }

    /// The report's URL with `format=json`. The prompts stay byte for byte as Workday wrote them.
    pub(super) fn json_url(&self) -> Url {
        let is_prompt = |pair: &&str| !matches!(pair.split('=').next(), Some("" | "format"));
        let prompts = self.report_url.query().unwrap_or_default().split('&').filter(is_prompt);
        let mut url = self.report_url.clone();
        url.set_query(Some(&prompts.chain(["format=json"]).collect::<Vec<_>>().join("&")));
        url
    }
}

/// How to sign in to Workday.
#[derive(Clone, Debug)]
pub struct SignIn(Method);

impl SignIn {
    /// With the password of an integration system user.
    pub fn basic(user: impl Into<String>, password: impl Into<SecretString>) -> Self {
        Self(Method::Basic { user: user.into(), password: password.into() })
    }

    /// As an API client for integrations, whose refresh token must not expire.
    pub fn oauth(
        token_url: Url,
        client_id: impl Into<String>,
        client_secret: impl Into<SecretString>,
        refresh_token: impl Into<SecretString>,
    ) -> Self {
        Self(Method::OAuth(Grant {
            url: token_url,
            fields: vec![
                ("grant_type", "refresh_token".into()),
                ("refresh_token", refresh_token.into()),
                ("client_id", client_id.into().into()),
                ("client_secret", client_secret.into()),
            ],
            exchange: Exchange::OAuth,
            advice: "check the token URL, the client's id and secret, and that the refresh token has not expired",
        }))
    }
}

#[derive(Clone, Debug)]
enum Method {
    Basic { user: String, password: SecretString },
    OAuth(Grant),
}
