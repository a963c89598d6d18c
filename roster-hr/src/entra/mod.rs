//! Microsoft Entra ID, read through Microsoft Graph.
//!
//! ```no_run
//! use roster_core::Source;
//! use roster_hr::entra::{EntraSettings, EntraSource};
//!
//! # async fn read(app: &str, secret: &str, client: reqwest::Client) -> Result<(), roster_core::SourceError> {
//! let mut settings = EntraSettings::new("example.onmicrosoft.com", app, secret);
//! settings.github_field = Some("extensionAttribute1".into());
//! let fetch = EntraSource::new(settings, client)?.fetch().await?;
//! # Ok(())
//! # }
//! ```

mod listing;
mod property;
mod settings;
mod status;
mod users;

use async_trait::async_trait;
use chrono::Utc;
use property::Property;
use reqwest::Client;
use roster_core::{Fetch, Loss, Request, Source, SourceError};
use roster_http::{Api, Grant, Session};
pub use settings::EntraSettings;

const VENDOR: &str = "Entra ID";
const MAX_PAGE_BYTES: usize = 16 << 20;

/// Every user of a tenant but guests and agents, whether or not the account is enabled.
#[derive(Debug)]
pub struct EntraSource {
    settings: EntraSettings,
    api: Api,
    grant: Grant,
}

impl EntraSource {
    /// Checks the settings, without calling Microsoft.
    pub fn new(settings: EntraSettings, client: Client) -> Result<Self, SourceError> {
        settings.check()?;
        let api = Api::new(VENDOR, client, settings.timeout, MAX_PAGE_BYTES)?;
        Ok(Self { grant: settings.grant(), settings, api })
    }
}

#[async_trait]
impl Source for EntraSource {
    fn kind(&self) -> &str {
        "entra"
    }

    async fn fetch(&self) -> Result<Fetch, SourceError> {
        self.fetch_with(&Request::default()).await
    }

    async fn fetch_with(&self, request: &Request) -> Result<Fetch, SourceError> {
        for (name, field) in &request.attributes {
            Property::new(field).check(&format!("the field {field:?} for the attribute {name}"))?;
        }
        let now = Utc::now();
        let session = Session::new(&self.api, &self.grant);
        let rows = listing::list(&self.api, &session, &self.settings, request, now).await?;
        Ok(users::into_fetch(rows, &self.settings, request))
    }

    fn likely_cause(&self, loss: Loss) -> Option<String> {
        let property = match loss {
            Loss::People => "accountEnabled",
            Loss::EmployeeNo => "employeeId",
            Loss::Email => "mail",
            Loss::GithubId => match &self.settings.github_field {
                Some(field) => field,
                None => return Some("the setting that names the GitHub field is no longer given".to_owned()),
            },
            Loss::Manager => "manager",
            Loss::Group => "department",
            _ => return None,
        };
        Some(format!(
            "the app has lost the application permission User.Read.All, or {property} was changed for many \
             users by whatever provisions them"
        ))
    }
}
