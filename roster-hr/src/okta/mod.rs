//! Okta's Universal Directory, read with an API token.
//!
//! ```no_run
//! use roster_core::Source;
//! use roster_hr::okta::{OktaSettings, OktaSource};
//!
//! # async fn read(token: &str, client: reqwest::Client) -> Result<(), Box<dyn std::error::Error>> {
//! let mut settings = OktaSettings::new("https://acme.okta.com".parse()?, token);
//! settings.github_field = Some("githubLogin".into());
//! let fetch = OktaSource::new(settings, client)?.fetch().await?;
//! # Ok(())
//! # }
//! ```

mod settings;
mod users;

use std::collections::HashSet;
use std::time::Duration;

use async_trait::async_trait;
use chrono::Utc;
use reqwest::Client;
use roster_core::{Fetch, Loss, Progress, Request, Source, SourceError};
use roster_http::{Api, Credentials, Meaning, Page, Refusal, Reply, Tally, Vendor, below};
pub use settings::OktaSettings;

use crate::remote::json::{objects, reason};
use crate::remote::{Row, accounts};

const OKTA: Vendor = Vendor::new("Okta", refusal);
const PAGE_SIZE: usize = 200;

/// Every user of an Okta organisation, deprovisioned ones included.
#[derive(Debug)]
pub struct OktaSource {
    settings: OktaSettings,
    api: Api,
}

impl OktaSource {
    /// Checks the settings, without calling Okta.
    pub fn new(settings: OktaSettings, client: Client) -> Result<Self, SourceError> {
        settings.check()?;
        let api = Api::new(OKTA, Credentials::token("SSWS", &settings.api_token), client, settings.timeout)?;
        Ok(Self { settings, api })
    }

    /// Calls `report` whenever a fetch has come further. It must not block.
    #[must_use]
    pub fn on_progress(self, report: impl Fn(Progress) + Send + Sync + 'static) -> Self {
        Self { api: self.api.on_progress(report), ..self }
    }

    async fn list(
        &self,
        filter: Option<&str>,
        request: &Request,
        tally: &Tally<'_>,
    ) -> Result<Vec<Row>, SourceError> {
        let mut first = below(&self.settings.base_url, &["api", "v1", "users"]);
        first.query_pairs_mut().append_pair("limit", &PAGE_SIZE.to_string());
        first.query_pairs_mut().extend_pairs(filter.map(|filter| ("filter", filter)));
        let (first, now) = (&first, Utc::now());
        let page = |link| async move {
            let reply = self.api.get(&self.api.page_at(first, link)?).await?;
            let body = reply.json();
            let users = objects(&body, OKTA.name, "users")?;
            // Even the last page links to itself.
            if users.len() >= PAGE_SIZE && reply.header("link").is_none() {
                let problem = "a full page from Okta has no Link header; check that no proxy removes it";
                return Err(SourceError::Invalid(problem.into()));
            }
            tally.read(users.len());
            let items = users.iter().map(|user| users::row(user, &self.settings, request, now)).collect();
            Ok(Page { items, next: reply.next_link() })
        };
        self.api.list(page, Row::id).await
    }
}

#[async_trait]
impl Source for OktaSource {
    fn kind(&self) -> &str {
        "okta"
    }

    async fn fetch(&self) -> Result<Fetch, SourceError> {
        self.fetch_with(&Request::default()).await
    }

    async fn fetch_with(&self, request: &Request) -> Result<Fetch, SourceError> {
        let tally = self.api.tally("accounts");
        let mut rows = self.list(None, request, &tally).await?;
        // The plain list omits these. They come second, so that somebody who leaves meanwhile is in both.
        let gone = self.list(Some(r#"status eq "DEPROVISIONED""#), request, &tally).await?;
        let ids: HashSet<_> = gone.iter().map(|row| &row.record.id).collect();
        rows.retain(|row| !ids.contains(&row.record.id));
        rows.extend(gone);
        Ok(users::into_fetch(rows, &self.settings, request))
    }

    fn likely_cause(&self, loss: Loss) -> Option<String> {
        Some(accounts::cause(
            loss,
            self.settings.github_field.as_deref(),
            "the administrator who made the API token may no longer view all users",
            "the profile mapping that fills this property has changed",
        ))
    }
}

fn refusal(reply: &Reply) -> Option<Refusal> {
    let (meaning, advice) = match Meaning::of(reply)? {
        Meaning::Throttled(asked) => {
            // The reset is given in whole seconds.
            let reset = reply
                .wait_until("x-rate-limit-reset")
                .map(|wait| wait.saturating_add(Duration::from_secs(1)));
            (Meaning::Throttled(reset.or(asked)), "try again later")
        }
        meaning @ Meaning::StaleToken => {
            (meaning, "make a new API token: one ends with its maker's account, or after 30 days unused")
        }
        meaning @ Meaning::Denied => {
            (meaning, "make the API token as an administrator who may view all users")
        }
        meaning @ Meaning::Passing(_) => (meaning, "try again later"),
        meaning => (meaning, "check that the base URL is the organisation's, such as https://acme.okta.com"),
    };
    let body = reply.json();
    Some(Refusal { meaning, reason: reason(&body["errorCode"], &body["errorSummary"]), advice })
}
