//! A tenant's directory as a [`Source`].

mod department;
mod directory;
mod gaps;
mod levels;
mod partners;
mod range;
mod user;
mod walk;

use std::fmt;

use async_trait::async_trait;
use futures_util::future::try_join;
use reqwest::Client;
use roster_core::{Fetch, Loss, Source, SourceError};
use serde::{Deserialize, Deserializer};

use crate::LarkSettings;
use crate::api::Api;

/// Reads people and departments from Lark or Feishu. Its kind is `lark`.
///
/// People are keyed by `union_id` and departments by `open_department_id`. Fetches through one value share
/// a token and the rate windows.
pub struct LarkSource {
    api: Api,
    settings: LarkSettings,
    on_progress: Box<dyn Fn(Progress) + Send + Sync>,
}

/// How far a fetch has come through the tenant's own departments, the root included.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Progress {
    /// The departments whose members have been listed.
    pub listed: usize,
    /// The departments found so far, which grows while the tree arrives.
    pub known: usize,
}

impl LarkSource {
    /// Checks `settings`, without calling Lark.
    pub fn new(settings: LarkSettings, client: Client) -> Result<Self, SourceError> {
        let api = Api::new(&settings, client).map_err(SourceError::Settings)?;
        Ok(Self { api, settings, on_progress: Box::new(|_| {}) })
    }

    /// Calls `report` whenever a fetch has come further. It must not block.
    #[must_use]
    pub fn on_progress(self, report: impl Fn(Progress) + Send + Sync + 'static) -> Self {
        Self { on_progress: Box::new(report), ..self }
    }
}

#[async_trait]
impl Source for LarkSource {
    fn kind(&self) -> &str {
        "lark"
    }

    async fn fetch(&self) -> Result<Fetch, SourceError> {
        let partners = partners::read(&self.api, &self.settings.partner_tenants);
        let (mut fetch, partners) = try_join(directory::read(self), partners).await?;
        partners.add_to(&mut fetch);
        Ok(fetch)
    }

    fn likely_cause(&self, loss: Loss) -> Option<String> {
        gaps::likely_cause(loss, &self.settings).map(String::from)
    }
}

impl fmt::Debug for LarkSource {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("LarkSource").field("settings", &self.settings).finish_non_exhaustive()
    }
}

/// Lark spells "not set" as an absent key, as null and as blank text.
fn filled(text: Option<String>) -> Option<String> {
    text.filter(|text| !text.trim().is_empty())
}

/// Reads anything but an integer as nothing, for a field that is not worth failing a sync over.
fn integer<'de, D: Deserializer<'de>>(deserializer: D) -> Result<Option<i64>, D::Error> {
    #[derive(Deserialize)]
    #[serde(untagged)]
    enum Field {
        Integer(i64),
        Other(serde::de::IgnoredAny),
    }
    Ok(if let Field::Integer(number) = Field::deserialize(deserializer)? { Some(number) } else { None })
}
