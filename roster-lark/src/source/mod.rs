//! A tenant's directory as a [`Source`].

mod attributes;
mod by_id;
mod catch_up;
mod department;
mod directory;
mod gaps;
mod partners;
mod range;
mod user;
mod walk;

use std::collections::BTreeSet;
use std::convert::Infallible;
use std::fmt;

use async_trait::async_trait;
use futures_util::future::try_join;
use reqwest::Client;
use roster_core::{
    Fetch, Hint, LiveSource, Loss, Patch, PersonId, Progress, RecordId, Request, Source, SourceError,
};
use serde::{Deserialize, Deserializer};

use self::attributes::Attribute;
use crate::LarkSettings;
use crate::api::Api;
use crate::live::Listener;

/// Reads people and departments from Lark or Feishu. Its kind is `lark`.
///
/// People are keyed by `union_id` and departments by `open_department_id`. Fetches through one value share
/// a token and the rate windows.
pub struct LarkSource {
    api: Api,
    listener: Listener,
    settings: LarkSettings,
    on_progress: Box<dyn Fn(Progress) + Send + Sync>,
}

/// One answer to a [`Request`], under way.
struct Reading<'a> {
    api: &'a Api,
    settings: &'a LarkSettings,
    attributes: Vec<Attribute>,
    on_progress: &'a (dyn Fn(Progress) + Send + Sync),
}

impl LarkSource {
    /// Checks `settings`, without calling Lark.
    pub fn new(settings: LarkSettings, client: Client) -> Result<Self, SourceError> {
        let api = Api::new(&settings, client.clone()).map_err(SourceError::Settings)?;
        let listener = Listener::new(&settings, client).map_err(SourceError::Settings)?;
        Ok(Self { api, listener, settings, on_progress: Box::new(|_| {}) })
    }

    /// Calls `report` whenever a fetch has come further. It must not block.
    #[must_use]
    pub fn on_progress(self, report: impl Fn(Progress) + Send + Sync + 'static) -> Self {
        Self { on_progress: Box::new(report), ..self }
    }

    async fn reading(&self, request: &Request) -> Result<Reading<'_>, SourceError> {
        let Self { api, settings, on_progress, .. } = self;
        Ok(Reading { api, settings, attributes: attributes::find(api, request).await?, on_progress })
    }
}

#[async_trait]
impl Source for LarkSource {
    fn kind(&self) -> &str {
        "lark"
    }

    async fn fetch(&self) -> Result<Fetch, SourceError> {
        self.fetch_with(&Request::default()).await
    }

    async fn fetch_with(&self, request: &Request) -> Result<Fetch, SourceError> {
        let reading = self.reading(request).await?;
        let partners = partners::read(&self.api, &self.settings.partner_tenants);
        let (mut fetch, partners) = try_join(directory::read(&reading), partners).await?;
        fetch.findings.extend(attributes::withheld(&reading.attributes, &fetch.people));
        partners.add_to(&mut fetch);
        Ok(fetch)
    }

    async fn recheck(
        &self,
        fetch: &mut Fetch,
        missing: &[PersonId],
        request: &Request,
    ) -> Result<(), SourceError> {
        let missing = missing.iter().map(|id| RecordId::Person(id.to_string())).collect();
        let mut patch = self.reread(&missing, fetch, request).await?;
        let unread = std::mem::take(&mut patch.unread);
        fetch.patch(patch);
        if !unread.is_empty() {
            // Partners cannot be read in batches, so they are listed once more.
            partners::read(&self.api, &self.settings.partner_tenants).await?.only(&unread).add_to(fetch);
        }
        Ok(())
    }

    fn likely_cause(&self, loss: Loss) -> Option<String> {
        gaps::likely_cause(loss, &self.settings).map(String::from)
    }
}

#[async_trait]
impl LiveSource for LarkSource {
    async fn listen(&self, tell: &(dyn Fn(Hint) + Send + Sync)) -> Infallible {
        self.listener.listen(tell).await
    }

    async fn reread(
        &self,
        ids: &BTreeSet<RecordId>,
        fetch: &Fetch,
        request: &Request,
    ) -> Result<Patch, SourceError> {
        Ok(catch_up::read(&self.reading(request).await?, fetch, ids).await?)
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

/// Reads a value of any other type as nothing, for a field that is not worth failing a sync over.
fn lenient<'de, T: Deserialize<'de>, D: Deserializer<'de>>(deserializer: D) -> Result<Option<T>, D::Error> {
    #[derive(Deserialize)]
    #[serde(untagged)]
    enum Field<T> {
        Expected(T),
        Other(serde::de::IgnoredAny),
    }
    Ok(if let Field::Expected(value) = Field::deserialize(deserializer)? { Some(value) } else { None })
}
