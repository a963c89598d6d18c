//! How to reach a BambooHR company.

use std::time::Duration;

use roster_core::SourceError;
use roster_http::{below, check_url};
use secrecy::{ExposeSecret, SecretString};
use url::Url;

use crate::Exclusions;
use crate::remote::{USUAL_TIMEOUT, require};

/// What a [`BambooHrSource`](super::BambooHrSource) needs. `Debug` hides the key.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct BambooHrSettings {
    company: String,
    pub(super) api_key: SecretString,
    /// Where the API is, if not at `https://{company}.bamboohr.com/api/`.
    pub base_url: Option<Url>,
    /// The alias of the field that holds the GitHub login, such as `customGitHub`.
    pub github_field: Option<String>,
    /// The company's employment statuses that mean being on leave. Case is ignored.
    pub leave_statuses: Vec<String>,
    /// The company's employment statuses that mean the same as `Terminated`. Case is ignored.
    pub terminated_statuses: Vec<String>,
    /// Which records are not people.
    pub exclusions: Exclusions,
    /// How long the report may take: 45 seconds by default.
    pub timeout: Duration,
}

impl BambooHrSettings {
    /// Settings for the company at `{company}.bamboohr.com`.
    pub fn new(company: impl Into<String>, api_key: impl Into<SecretString>) -> Self {
        Self {
            company: company.into(),
            api_key: api_key.into(),
            base_url: None,
            github_field: None,
            leave_statuses: Vec::new(),
            terminated_statuses: Vec::new(),
            exclusions: Exclusions::default(),
            timeout: USUAL_TIMEOUT,
        }
    }

    pub(super) fn check(&self) -> Result<(), SourceError> {
        // The company becomes part of the host that is sent the key.
        let is_label = (1..=63).contains(&self.company.len())
            && self.company.bytes().all(|byte| byte.is_ascii_alphanumeric() || byte == b'-');
        require(is_label, "the BambooHR company must be the subdomain alone, as in COMPANY.bamboohr.com")?;
        require(!self.api_key.expose_secret().trim().is_empty(), "the BambooHR API key is empty")?;
        // A field that is asked for by number can come back under another.
        require(
            self.github_field.as_ref().is_none_or(|field| field.starts_with(char::is_alphabetic)),
            "name BambooHR's GitHub field by its alias, such as customGitHub; v1/meta/fields lists them",
        )
    }

    pub(super) fn report_url(&self) -> Result<Url, SourceError> {
        let base = match &self.base_url {
            Some(base) => base.clone(),
            None => Url::parse(&format!("https://{}.bamboohr.com/api/", self.company)).map_err(|error| {
                SourceError::Settings(format!("the BambooHR company is no subdomain: {error}").into())
            })?,
        };
        check_url("the BambooHR base URL", &base)?;
        let mut url = below(&base, &["v1", "reports", "custom"]);
        url.set_query(Some("format=JSON&onlyCurrent=true"));
        Ok(url)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_report_is_at_the_companys_subdomain() {
        assert_eq!(
            BambooHrSettings::new("acme", "key").report_url().unwrap().as_str(),
            "https://acme.bamboohr.com/api/v1/reports/custom?format=JSON&onlyCurrent=true"
        );
    }
}
