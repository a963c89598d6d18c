//! Google Workspace, read through the Admin SDK as a service account with domain-wide delegation.
//!
//! ```no_run
//! use roster_core::Source;
//! use roster_hr::google::{GoogleSettings, GoogleSource};
//!
//! # async fn read(client: reqwest::Client) -> Result<(), Box<dyn std::error::Error>> {
//! let mut settings = GoogleSettings::new(std::fs::read_to_string("key.json")?, "admin@example.com");
//! settings.github_field = Some("Work.GitHub".into());
//! let fetch = GoogleSource::new(settings, client)?.fetch().await?;
//! # Ok(())
//! # }
//! ```

mod key;
mod settings;
mod users;

use async_trait::async_trait;
use chrono::Utc;
use reqwest::Client;
use roster_core::{Fetch, Loss, Progress, Request, Source, SourceError};
use roster_http::{Api, Meaning, Page, Refusal, Reply, Vendor, below};
pub use settings::GoogleSettings;

use crate::remote::json::{items, objects, reason, text};
use crate::remote::{Row, accounts};

const GOOGLE: Vendor = Vendor::new("Google", refusal);

/// Every user of a Workspace customer but guests, suspended and archived ones included.
#[derive(Debug)]
pub struct GoogleSource {
    settings: GoogleSettings,
    api: Api,
}

impl GoogleSource {
    /// Checks the settings and the key, without calling Google.
    pub fn new(settings: GoogleSettings, client: Client) -> Result<Self, SourceError> {
        settings.check()?;
        let api = Api::new(GOOGLE, key::credentials(&settings)?, client, settings.timeout)?;
        Ok(Self { settings, api })
    }

    /// Calls `report` whenever a fetch has come further. It must not block.
    #[must_use]
    pub fn on_progress(self, report: impl Fn(Progress) + Send + Sync + 'static) -> Self {
        Self { api: self.api.on_progress(report), ..self }
    }
}

#[async_trait]
impl Source for GoogleSource {
    fn kind(&self) -> &str {
        "google"
    }

    async fn fetch(&self) -> Result<Fetch, SourceError> {
        self.fetch_with(&Request::default()).await
    }

    async fn fetch_with(&self, request: &Request) -> Result<Fetch, SourceError> {
        let mut first = below(&self.settings.base_url, &["admin", "directory", "v1", "users"]);
        first.query_pairs_mut().extend_pairs(users::query(&self.settings, request)?);
        let (first, tally, now) = (&first, &self.api.tally("accounts"), Utc::now());
        let page = |token: Option<String>| async move {
            let mut url = first.clone();
            url.query_pairs_mut().extend_pairs(token.map(|token| ("pageToken", token)));
            let body = self.api.get(&url).await?.json();
            // Google leaves out an empty list.
            let is_empty = body["users"].is_null() && body["kind"] == "admin#directory#users";
            let users = if is_empty { &[] } else { objects(&body["users"], GOOGLE.name, "users")? };
            tally.read(users.len());
            let items = users.iter().map(|user| users::row(user, &self.settings, request, now)).collect();
            Ok(Page { items, next: text(&body["nextPageToken"]) })
        };
        Ok(users::into_fetch(self.api.list(page, Row::id).await?, &self.settings, request))
    }

    fn likely_cause(&self, loss: Loss) -> Option<String> {
        Some(accounts::cause(
            loss,
            self.settings.github_field.as_deref(),
            "the administrator whom roster acts as may no longer read the users of every organisational unit",
            "whatever provisions the users has changed this field, or a custom schema was renamed",
        ))
    }
}

fn refusal(reply: &Reply) -> Option<Refusal> {
    let (meaning, body) = (Meaning::of(reply)?, reply.json());
    let error = &body["error"];
    let is_limited = items(&error["errors"]).iter().any(|error| {
        matches!(
            error["reason"].as_str(),
            Some("rateLimitExceeded" | "userRateLimitExceeded" | "quotaExceeded")
        )
    });
    let (meaning, advice) = match meaning {
        Meaning::Throttled(None) => (Meaning::SLOW_DOWN, "try again later"),
        Meaning::Denied if is_limited => (Meaning::SLOW_DOWN, "try again later"),
        Meaning::Throttled(_) | Meaning::Passing(_) => (meaning, "try again later"),
        Meaning::Denied | Meaning::StaleToken => (
            meaning,
            "enable the Admin SDK API in the key's project, and name an administrator who may read users",
        ),
        _ => (meaning, "check the base URL, and the schemas of the GitHub field and of any attributes"),
    };
    // The token endpoint has OAuth's shape of error.
    let reason = if error.is_string() {
        reason(error, &body["error_description"])
    } else {
        reason(&error["errors"][0]["reason"], &error["message"])
    };
    Some(Refusal { meaning, reason, advice })
}
