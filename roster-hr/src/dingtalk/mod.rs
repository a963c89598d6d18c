//! DingTalk's contacts, read as an internal app.
//!
//! ```no_run
//! use roster_core::Source;
//! use roster_hr::dingtalk::{DingTalkSettings, DingTalkSource};
//!
//! # async fn read(key: &str, secret: &str, client: reqwest::Client) -> Result<(), roster_core::SourceError> {
//! let mut settings = DingTalkSettings::new(key, secret);
//! settings.read_managers = true;
//! let fetch = DingTalkSource::new(settings, client)?.fetch().await?;
//! # Ok(())
//! # }
//! ```

mod calls;
mod members;
mod settings;

use async_trait::async_trait;
use calls::DINGTALK;
use members::Company;
use reqwest::Client;
use roster_core::{Fetch, Loss, PersonId, Progress, Request, Source, SourceError};
use roster_http::Api;
pub use settings::DingTalkSettings;

use crate::remote::accounts::{self, lists_any};

/// Everybody in a DingTalk organisation, and its tree of departments. Leavers are no longer listed.
#[derive(Debug)]
pub struct DingTalkSource {
    settings: DingTalkSettings,
    api: Api,
}

impl DingTalkSource {
    /// Checks the settings, without calling DingTalk.
    pub fn new(settings: DingTalkSettings, client: Client) -> Result<Self, SourceError> {
        settings.check()?;
        let api = Api::new(DINGTALK, settings.grant(), client, settings.timeout)?;
        Ok(Self { settings, api })
    }

    /// Calls `report` whenever a fetch has come further. It must not block.
    #[must_use]
    pub fn on_progress(self, report: impl Fn(Progress) + Send + Sync + 'static) -> Self {
        Self { api: self.api.on_progress(report), ..self }
    }

    async fn complete(&self, mut company: Company, request: &Request) -> Result<Fetch, SourceError> {
        if self.settings.read_managers {
            self.read_managers(&mut company).await?;
        }
        Ok(company.into_fetch(&self.settings, request))
    }
}

#[async_trait]
impl Source for DingTalkSource {
    fn kind(&self) -> &str {
        "dingtalk"
    }

    async fn fetch(&self) -> Result<Fetch, SourceError> {
        self.fetch_with(&Request::default()).await
    }

    async fn fetch_with(&self, request: &Request) -> Result<Fetch, SourceError> {
        self.complete(self.walk(request).await?, request).await
    }

    /// Somebody who moves into a department that has been read is in no listing, so the tree is read once more.
    async fn recheck(
        &self,
        fetch: &mut Fetch,
        missing: &[PersonId],
        request: &Request,
    ) -> Result<(), SourceError> {
        let company = self.walk(request).await?;
        if lists_any(company.people.values().map(|row| &row.record), missing) {
            *fetch = self.complete(company, request).await?;
        }
        Ok(())
    }

    fn likely_cause(&self, loss: Loss) -> Option<String> {
        let fields = match loss {
            Loss::Manager if !self.settings.read_managers => {
                "ROSTER_DINGTALK_READ_MANAGERS is no longer true"
            }
            _ => "the app has lost the permission to read this field",
        };
        let people = "the app's scope no longer covers all employees";
        Some(accounts::cause(loss, self.settings.github_field.as_deref(), people, fields))
    }
}
