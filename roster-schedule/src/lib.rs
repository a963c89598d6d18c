//! Keeps a roster in sync: at the start, on an interval, and as a live source announces changes.
//!
//! It takes the ports of `roster-core`, and knows nothing of HTTP. Beside a server, give it `&server.pulse()`
//! in place of `&()`.
//!
//! ```no_run
//! # use std::time::Duration;
//! # use roster_core::{Source, Store, SyncOptions};
//! # async fn keep(source: Box<dyn Source>, store: &dyn Store) {
//! let schedule = roster_schedule::Schedule::new(source, Duration::from_hours(1), SyncOptions::default());
//! schedule.run(store, async || store.migrate().await.map(drop), chrono::Utc::now, &()).await;
//! # }
//! ```

mod alerts;
mod inbox;
mod monitor;
mod worker;

use std::convert::Infallible;
use std::fmt;
use std::time::Duration;

use roster_core::{Hint, LiveSource, Source, Store, StoreError, SyncOptions, Time, causes};

pub use self::alerts::Alerts;
use self::inbox::Inbox;
pub use self::monitor::Monitor;
use self::worker::Worker;

/// Frequent syncs could lose a few people each, so the guard also judges against everybody seen this recently.
const GUARD_MEMORY: Duration = Duration::from_hours(24);

/// What to sync, how often, and whom to tell.
pub struct Schedule {
    source: Followed,
    every: Duration,
    options: SyncOptions,
    alerts: Option<Alerts>,
}

enum Followed {
    Polled(Box<dyn Source>),
    Live(Box<dyn LiveSource>),
}

impl Schedule {
    /// Fetches everything `every` so often. The guard gets a memory of 24 hours, unless `options` give it another.
    pub fn new(source: Box<dyn Source>, every: Duration, options: SyncOptions) -> Self {
        Self::following(Followed::Polled(source), every, options)
    }

    /// Like [`new`](Self::new), and in between patches the last fetch with the records that the source announces.
    pub fn live(source: Box<dyn LiveSource>, every: Duration, options: SyncOptions) -> Self {
        Self::following(Followed::Live(source), every, options)
    }

    /// Sends `alerts` when the syncs start to fail or be refused, and when they work again.
    #[must_use]
    pub fn with_alerts(self, alerts: Alerts) -> Self {
        Self { alerts: Some(alerts), ..self }
    }

    /// Syncs into `store` until the future is dropped, which rolls back a sync under way. No failure ends it.
    ///
    /// `migrate` is awaited before each whole sync, so the database may be down or empty at the start. `clock` is
    /// usually `chrono::Utc::now`. Planning keeps the thread busy, so answer requests on others.
    pub async fn run(
        self,
        store: &dyn Store,
        migrate: impl AsyncFn() -> Result<(), StoreError>,
        clock: impl Fn() -> Time + Send + Sync,
        monitor: &dyn Monitor,
    ) -> Infallible {
        let Self { source, every, options, alerts } = self;
        let (source, live): (&dyn Source, _) = match &source {
            Followed::Polled(source) => (source.as_ref(), None),
            Followed::Live(source) => (source.as_ref(), Some(source.as_ref())),
        };
        let inbox = &Inbox::default();
        let worker = Worker { source, live, store, every, options, clock: &clock, inbox, monitor };
        let work = worker.run(migrate, alerts);
        let Some(live) = live else { return work.await };

        monitor.connected(false);
        let tell = |hint| {
            match &hint {
                Hint::Connected => tracing::info!("Listening to the events of {}", source.kind()),
                Hint::Disconnected(error) => tracing::warn!("No events are arriving: {}", causes(error)),
                _ => return inbox.add(hint),
            }
            monitor.connected(matches!(hint, Hint::Connected));
            inbox.add(hint);
        };
        tokio::select! {
            never = live.listen(&tell) => never,
            never = work => never,
        }
    }

    fn following(source: Followed, every: Duration, mut options: SyncOptions) -> Self {
        options.guard_memory.get_or_insert(GUARD_MEMORY);
        Self { source, every, options, alerts: None }
    }
}

impl fmt::Debug for Schedule {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Schedule")
            .field("every", &self.every)
            .field("options", &self.options)
            .finish_non_exhaustive()
    }
}
