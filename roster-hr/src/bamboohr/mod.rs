//! BambooHR, read through one custom report.
//!
//! ```no_run
//! use roster_core::Source;
//! use roster_hr::bamboohr::{BambooHrSettings, BambooHrSource};
//!
//! # async fn read(api_key: &str, client: reqwest::Client) -> Result<(), roster_core::SourceError> {
//! let mut settings = BambooHrSettings::new("example", api_key);
//! settings.github_field = Some("customGitHub".into());
//! let fetch = BambooHrSource::new(settings, client)?.fetch().await?;
//! # Ok(())
//! # }
//! ```

mod report;
mod settings;
mod status;

use async_trait::async_trait;
use base64::prelude::{BASE64_STANDARD, Engine};
use chrono::Utc;
use reqwest::header::ACCEPT;
use reqwest::{Client, StatusCode};
use roster_core::{Fetch, Loss, Request, Source, SourceError};
use roster_http::{Api, Reply, quote};
use secrecy::ExposeSecret;
use serde_json::json;
pub use settings::BambooHrSettings;
use url::Url;

const MAX_REPLY_BYTES: usize = 256 << 20;

/// Everybody that a BambooHR key can see, leavers and future hires included.
#[derive(Debug)]
pub struct BambooHrSource {
    settings: BambooHrSettings,
    api: Api,
    url: Url,
}

impl BambooHrSource {
    /// Checks the settings, without calling BambooHR.
    pub fn new(settings: BambooHrSettings, client: Client) -> Result<Self, SourceError> {
        settings.check()?;
        let api = Api::new("BambooHR", client, settings.timeout, MAX_REPLY_BYTES)?;
        Ok(Self { url: settings.report_url()?, settings, api })
    }

    fn refusal(&self, reply: &Reply) -> SourceError {
        let key = self.settings.api_key.expose_secret();
        let reason = reply.header("x-bamboohr-error-message").or_else(|| reply.header("x-bamboohr-message"));
        let reason = reason.map(|reason| quote(reason, &[&BASE64_STANDARD.encode(format!("{key}:x")), key]));
        let advice = match reply.status {
            StatusCode::UNAUTHORIZED => "check the API key, and that it belongs to this company",
            StatusCode::FORBIDDEN => {
                "the key's owner needs an access level that may run reports on everybody"
            }
            StatusCode::BAD_REQUEST | StatusCode::NOT_FOUND => {
                "check the company's subdomain and the base URL"
            }
            _ => "try again later",
        };
        self.api.refusal(reply, reason, advice)
    }
}

#[async_trait]
impl Source for BambooHrSource {
    fn kind(&self) -> &str {
        "bamboohr"
    }

    async fn fetch(&self) -> Result<Fetch, SourceError> {
        self.fetch_with(&Request::default()).await
    }

    async fn fetch_with(&self, request: &Request) -> Result<Fetch, SourceError> {
        let now = Utc::now();
        let key = self.settings.api_key.expose_secret();
        let body = json!({ "fields": report::fields(&self.settings, request) });
        let call = |client: &Client| {
            // `json` adds no charset to the content type, which would make BambooHR read the body as XML.
            client
                .post(self.url.clone())
                .basic_auth(key, Some("x"))
                .header(ACCEPT, "application/json")
                .json(&body)
        };
        let reply = self.api.call(call).await?;
        if !reply.status.is_success() {
            return Err(self.refusal(&reply));
        }
        report::read(&reply.body, &self.settings, request, now)
    }

    fn likely_cause(&self, loss: Loss) -> Option<String> {
        let field = match loss {
            Loss::People => {
                let cause = "the access level of the API key's owner no longer covers all employees";
                return Some(cause.to_owned());
            }
            Loss::EmployeeNo => "employeeNumber",
            Loss::Email => "workEmail",
            Loss::GithubId => match &self.settings.github_field {
                Some(field) => field,
                None => return Some("the setting that names the GitHub field is no longer given".to_owned()),
            },
            Loss::Manager => "supervisorEId",
            Loss::Group => "department",
            _ => return None,
        };
        Some(format!("the access level of the API key's owner no longer lets them view the field {field}"))
    }
}
