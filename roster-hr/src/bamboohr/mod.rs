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
use chrono::Utc;
use reqwest::Client;
use roster_core::{Fetch, Loss, Request, Source, SourceError};
use roster_http::{Api, Credentials, Meaning, Refusal, Reply, Vendor};
use serde_json::json;
pub use settings::BambooHrSettings;
use url::Url;

use crate::remote::accounts;

const BAMBOOHR: Vendor = Vendor { max_reply_bytes: 256 << 20, ..Vendor::new("BambooHR", refusal) };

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
        let api = Api::new(BAMBOOHR, Credentials::basic_key(&settings.api_key), client, settings.timeout)?;
        Ok(Self { url: settings.report_url()?, settings, api })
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
        // The content type has no charset, which would make BambooHR read the body as XML.
        let reply =
            self.api.post(&self.url, &json!({"fields": report::fields(&self.settings, request)})).await?;
        report::read(&reply.body, &self.settings, request, now)
    }

    fn likely_cause(&self, loss: Loss) -> Option<String> {
        let github_field = self.settings.github_field.as_deref();
        let field = match loss {
            Loss::People => "status",
            Loss::EmployeeNo => "employeeNumber",
            Loss::Email => "workEmail",
            Loss::GithubId => github_field.unwrap_or_default(),
            Loss::Manager => "supervisorEId",
            Loss::Group => "department",
            _ => return None,
        };
        Some(accounts::cause(
            loss,
            github_field,
            "the access level of the API key's owner no longer covers all employees",
            &format!("the access level of the API key's owner no longer lets them view the field {field}"),
        ))
    }
}

fn refusal(reply: &Reply) -> Option<Refusal> {
    let meaning = Meaning::of(reply)?;
    let advice = match meaning {
        Meaning::StaleToken => "check the API key, and that it belongs to this company",
        Meaning::Denied => "the key's owner needs an access level that may run reports on everybody",
        Meaning::Invalid => "check the company's subdomain and the base URL",
        _ => "try again later",
    };
    let reason = reply.header("x-bamboohr-error-message").or_else(|| reply.header("x-bamboohr-message"));
    Some(Refusal { meaning, reason: reason.map(str::to_owned), advice })
}
