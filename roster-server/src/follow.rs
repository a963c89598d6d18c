//! Keeping the roster in memory up to date with the database.

use std::convert::Infallible;
use std::sync::Arc;
use std::time::Duration;

use chrono::Utc;
use roster_core::{BoxError, Reader, Run, RunFilter};
use tokio::time::{Instant, timeout};

use crate::Server;
use crate::edition::Edition;
use crate::trouble::{GLANCE_INTERVAL, Trouble, in_time};

/// An edit in SQL leaves no mark in the log, so everything is read again after this time.
const RELOAD_INTERVAL: Duration = Duration::from_secs(30);

/// What the edition that is being served was read from.
struct Loaded<'a> {
    store: &'a dyn Reader,
    log: [Vec<Run>; 2],
    at: Instant,
    /// Freeing an edition takes milliseconds, which should not fall to whichever request finishes last.
    replaced: Option<Arc<Edition>>,
}

impl Server {
    /// Loads the roster and any books, and then loads them again whenever they may have changed, for as long as it is polled.
    ///
    /// `open` is called before each load. It gives the store, or says why that cannot be trusted, as when a
    /// table is missing. While anything fails, the last roster is served.
    ///
    /// A load keeps its thread busy, so poll this on one that answers no requests.
    pub async fn follow<'a>(&self, open: impl AsyncFn() -> Result<&'a dyn Reader, BoxError>) -> Infallible {
        let Some(desk) = &self.desk else { return self.follow_roster(open).await };
        tokio::select! {
            never = self.follow_roster(open) => never,
            never = desk.follow(self.edition.subscribe()) => never,
        }
    }

    async fn follow_roster<'a>(
        &self,
        open: impl AsyncFn() -> Result<&'a dyn Reader, BoxError>,
    ) -> Infallible {
        let (mut loaded, mut trouble) = (None, Trouble::with("the roster"));
        loop {
            let refreshed = self.refresh(loaded.take(), &open).await;
            self.pulse.read_database(refreshed.is_ok());
            trouble.note(&refreshed);
            loaded = refreshed.ok();
            timeout(GLANCE_INTERVAL, self.pulse.next_sync()).await.ok();
        }
    }

    async fn refresh<'a>(
        &self,
        loaded: Option<Loaded<'a>>,
        open: &impl AsyncFn() -> Result<&'a dyn Reader, BoxError>,
    ) -> Result<Loaded<'a>, BoxError> {
        let applied_before = loaded.as_ref().map(|loaded| loaded.log[0].clone());
        if let Some(mut loaded) = loaded {
            drop(loaded.replaced.take());
            if loaded.at.elapsed() < RELOAD_INTERVAL && glance(loaded.store).await? == loaded.log {
                return Ok(loaded);
            }
        }
        let (at, store) = (Instant::now(), open().await?);
        let log = glance(store).await?;
        let unsynced = self.edition().ok().filter(|_| applied_before.as_ref() == Some(&log[0]));
        let edition = Edition::load(store, Utc::now(), unsynced.as_deref()).await?;
        // Rows are never deleted, so "nobody" is never the answer of a roster that has been synced.
        if edition.timeline.today().employees().is_empty() {
            return Err("no sync has filled it yet".into());
        }
        self.pulse.loaded(Utc::now());
        Ok(Loaded { store, log, at, replaced: self.edition.send_replace(Some(Arc::new(edition))) })
    }
}

/// The runs that changed the roster last, and the latest one however it ended.
async fn glance(store: &dyn Reader) -> Result<[Vec<Run>; 2], BoxError> {
    in_time(async {
        Ok([store.runs(RunFilter::LastApplied).await?, store.runs(RunFilter::Latest(1)).await?])
    })
    .await
}
