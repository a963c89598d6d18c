//! How to reach a WeCom company.

use std::time::Duration;

use roster_core::{SourceError, Status, email_address};
use roster_http::{Exchange, Grant, below, check_url};
use secrecy::SecretString;
use url::Url;

use crate::Exclusions;
use crate::remote::accounts::check_disabled_status;
use crate::remote::{USUAL_TIMEOUT, check_token, default_url, require};

/// What a [`WeComSource`](super::WeComSource) needs. `Debug` hides the secret.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct WeComSettings {
    corp_id: String,
    secret: SecretString,
    /// Where the API is: `https://qyapi.weixin.qq.com` by default.
    pub base_url: Url,
    /// The name of the custom field that holds the GitHub login, such as `GitHub`.
    pub github_field: Option<String>,
    /// The name of a custom field that holds the work address, since WeCom keeps its own from most apps.
    pub email_field: Option<String>,
    /// Gives whoever has no other address their user id at this domain, such as `example.com`.
    pub email_domain: Option<String>,
    /// What a disabled account means: terminated by default, or else on leave, pending or unknown.
    pub disabled_status: Status,
    /// Which accounts are not people.
    pub exclusions: Exclusions,
    /// How long one request may take: 45 seconds by default.
    pub timeout: Duration,
}

impl WeComSettings {
    /// Settings for the company with this id, and the secret of a self-built app.
    pub fn new(corp_id: impl Into<String>, secret: impl Into<SecretString>) -> Self {
        Self {
            corp_id: corp_id.into(),
            secret: secret.into(),
            base_url: default_url("https://qyapi.weixin.qq.com"),
            github_field: None,
            email_field: None,
            email_domain: None,
            disabled_status: Status::Terminated,
            exclusions: Exclusions::default(),
            timeout: USUAL_TIMEOUT,
        }
    }

    pub(super) fn check(&self) -> Result<(), SourceError> {
        require(!self.corp_id.trim().is_empty(), "the WeCom company id is empty")?;
        check_token("the WeCom secret", &self.secret)?;
        let address = self.email_domain.as_ref().map(|domain| format!("id@{domain}"));
        require(
            address.as_deref().and_then(email_address) == address,
            "the WeCom e-mail domain must be a domain alone, such as example.com",
        )?;
        require(!self.exclusions.require_employee_number, "WeCom has no employee numbers to require")?;
        check_url("the WeCom base URL", &self.base_url)?;
        check_disabled_status(self.disabled_status)
    }

    pub(super) fn grant(&self) -> Grant {
        Grant {
            url: below(&self.base_url, &["cgi-bin", "gettoken"]),
            fields: vec![("corpid", self.corp_id.as_str().into()), ("corpsecret", self.secret.clone())],
            exchange: Exchange::Query,
            advice: "check the company's id, and that the secret is that of an enabled self-built app",
        }
    }
}
