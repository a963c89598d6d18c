//! Lets the ordinary sync read a fetch that is kept in memory, and lets that be kept.

use std::sync::{Mutex, MutexGuard, PoisonError};

use async_trait::async_trait;
use roster_core::{Fetch, Loss, PersonId, Request, Source, SourceError};

/// A source's answer, and what it was asked.
pub(super) struct Kept {
    pub(super) fetch: Fetch,
    pub(super) request: Request,
}

/// Stands in for a source during one sync.
pub(super) struct Relay<'a> {
    source: &'a dyn Source,
    /// The fetch to give in place of asking the source.
    patched: Option<&'a Fetch>,
    kept: Mutex<Option<Kept>>,
}

impl<'a> Relay<'a> {
    /// Asks `source`, and keeps a copy of its answer.
    pub(super) fn keeping(source: &'a dyn Source) -> Self {
        Self { source, patched: None, kept: Mutex::default() }
    }

    /// Answers with `patched`, in the name of `source`.
    pub(super) fn replaying(source: &'a dyn Source, patched: &'a Fetch) -> Self {
        Self { patched: Some(patched), ..Self::keeping(source) }
    }

    pub(super) fn into_kept(self) -> Option<Kept> {
        self.kept().take()
    }

    fn keep(&self, fetch: &Fetch, request: &Request) {
        *self.kept() = Some(Kept { fetch: fetch.clone(), request: request.clone() });
    }

    fn kept(&self) -> MutexGuard<'_, Option<Kept>> {
        self.kept.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

#[async_trait]
impl Source for Relay<'_> {
    fn kind(&self) -> &str {
        self.source.kind()
    }

    async fn fetch(&self) -> Result<Fetch, SourceError> {
        self.fetch_with(&Request::default()).await
    }

    async fn fetch_with(&self, request: &Request) -> Result<Fetch, SourceError> {
        match self.patched {
            Some(patched) => Ok(patched.clone()),
            None => self.source.fetch_with(request).await.inspect(|fetch| self.keep(fetch, request)),
        }
    }

    async fn recheck(
        &self,
        fetch: &mut Fetch,
        missing: &[PersonId],
        request: &Request,
    ) -> Result<(), SourceError> {
        if self.patched.is_none() {
            self.source.recheck(fetch, missing, request).await?;
            self.keep(fetch, request);
        }
        Ok(())
    }

    fn lists_github_accounts(&self) -> bool {
        self.source.lists_github_accounts()
    }

    fn likely_cause(&self, loss: Loss) -> Option<String> {
        self.source.likely_cause(loss)
    }
}
