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

mod property;
mod refusal;
mod settings;
mod users;

use async_trait::async_trait;
use chrono::Utc;
use property::Property;
use reqwest::Client;
use roster_core::{Fetch, Loss, Progress, Request, Source, SourceError};
use roster_http::{Api, Page, Vendor, below};
use serde::Deserialize;
pub use settings::EntraSettings;

use crate::remote::json::{Cells, not_a_list};
use crate::remote::{Row, accounts};

const ENTRA: Vendor = Vendor::new("Entra ID", refusal::refusal);

/// Every user of a tenant but guests and agents, whether or not the account is enabled.
#[derive(Debug)]
pub struct EntraSource {
    settings: EntraSettings,
    api: Api,
}

impl EntraSource {
    /// Checks the settings, without calling Microsoft.
    pub fn new(settings: EntraSettings, client: Client) -> Result<Self, SourceError> {
        settings.check()?;
        let api = Api::new(ENTRA, settings.grant(), client, settings.timeout)?;
        Ok(Self { settings, api })
    }

    /// Calls `report` whenever a fetch has come further. It must not block.
    #[must_use]
    pub fn on_progress(self, report: impl Fn(Progress) + Send + Sync + 'static) -> Self {
        Self { api: self.api.on_progress(report), ..self }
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
        let mut first = below(&self.settings.graph_url, &["v1.0", "users"]);
        // With `$expand`, Graph never gives more than 100 to a page.
        let select = users::properties(&self.settings, request).join(",");
        first.set_query(Some(&format!("$select={select}&$expand=manager($select=id)&$top=100")));
        let (first, tally, now) = (&first, &self.api.tally("accounts"), Utc::now());
        let page = |link| async move {
            let reply = self.api.get(&self.api.page_at(first, link)?).await?;
            let Users { value, next } =
                serde_json::from_slice(&reply.body).map_err(|_| not_a_list(ENTRA.name, "value"))?;
            tally.read(value.len());
            Ok(Page {
                items: value.iter().map(|user| users::row(user, &self.settings, request, now)).collect(),
                next,
            })
        };
        Ok(users::into_fetch(self.api.list(page, Row::id).await?, &self.settings, request))
    }

    fn likely_cause(&self, loss: Loss) -> Option<String> {
        let github_field = self.settings.github_field.as_deref();
        let property = match loss {
            Loss::People => "accountEnabled",
            Loss::EmployeeNo => "employeeId",
            Loss::Email => "mail",
            Loss::GithubId => github_field.unwrap_or_default(),
            Loss::Manager => "manager",
            Loss::Group => "department",
            _ => return None,
        };
        let cause = format!(
            "the app has lost the application permission User.Read.All, or {property} was changed for many \
             users by whatever provisions them"
        );
        Some(accounts::cause(loss, github_field, &cause, &cause))
    }
}

#[derive(Deserialize)]
struct Users {
    value: Vec<Cells>,
    #[serde(rename = "@odata.nextLink")]
    next: Option<String>,
}
