//! The members of a GitHub organisation, read through the GraphQL API.
//!
//! GitHub knows logins but not who is employed, so this source cannot drive a roster. It supplies the logins
//! of people whom another source lists, and finds them by the addresses that the company vouches for.
//!
//! ```no_run
//! use roster_core::Source;
//! use roster_hr::github::{GitHubSettings, GitHubSource};
//!
//! # async fn read(token: &str, client: reqwest::Client) -> Result<(), roster_core::SourceError> {
//! let fetch = GitHubSource::new(GitHubSettings::new("acme", token), client)?.fetch().await?;
//! # Ok(())
//! # }
//! ```

mod graphql;
mod identities;
mod members;
mod refusal;
mod settings;

use std::time::Duration;

use async_trait::async_trait;
use reqwest::Client;
use roster_core::{Fetch, Loss, Request, Source, SourceError};
use roster_http::{Api, Credentials, Vendor};
pub use settings::GitHubSettings;

use crate::remote::assemble;

/// A spent allowance is renewed within the hour.
const GITHUB: Vendor =
    Vendor { longest_throttle: Duration::from_mins(65), ..Vendor::new("GitHub", refusal::refusal) };

/// Every member of one organisation, by GitHub's numeric id, which outlasts a change of login.
#[derive(Debug)]
pub struct GitHubSource {
    settings: GitHubSettings,
    api: Api,
}

impl GitHubSource {
    /// Checks the settings, without calling GitHub.
    pub fn new(settings: GitHubSettings, client: Client) -> Result<Self, SourceError> {
        settings.check()?;
        let api = Api::new(GITHUB, Credentials::token("Bearer", &settings.token), client, settings.timeout)?;
        Ok(Self { settings, api })
    }
}

#[async_trait]
impl Source for GitHubSource {
    fn kind(&self) -> &str {
        "github"
    }

    async fn fetch(&self) -> Result<Fetch, SourceError> {
        self.fetch_with(&Request::default()).await
    }

    async fn fetch_with(&self, request: &Request) -> Result<Fetch, SourceError> {
        let members = self.members(request).await?;
        let mut identities = self.identities().await?;
        let rows = members.into_iter().map(|member| {
            let identities = identities.remove(&member.id).unwrap_or_default();
            member.into_row(&identities, request)
        });
        let mut fetch = assemble(rows.collect(), &self.settings.exclusions);
        fetch.findings.extend(members::nobody_has_an_address(&fetch.people));
        Ok(fetch)
    }

    fn lists_github_accounts(&self) -> bool {
        true
    }

    fn likely_cause(&self, loss: Loss) -> Option<String> {
        let cause = match loss {
            Loss::People => {
                "the token is for another organisation, or many members were removed from this one"
            }
            Loss::Email | Loss::GithubId => {
                "the token's owner no longer owns the organisation, or its single sign-on or verified domains changed"
            }
            _ => return None,
        };
        Some(cause.to_owned())
    }
}
