//! One sync after another: a whole one, and then patches until the next is due.

use std::collections::BTreeSet;
use std::convert::Infallible;
use std::time::Duration;

use roster_core::ledger::Extent;
use roster_core::{
    Counts, Fetch, Fetched, LiveSource, Outcome, RecordId, Request, Run, Source, Store, StoreError,
    SyncError, SyncOptions, Time, causes, printable, sync_fetched,
};
use tokio::time::{Instant, sleep, timeout};

use crate::alerts::Alerts;
use crate::inbox::{Errand, Inbox};
use crate::monitor::Monitor;

/// A fetch that begins before the connection is open has to be made again, so the first waits a little for it.
const TIME_TO_CONNECT: Duration = Duration::from_secs(5);
/// The pause after a whole sync that was not applied. It doubles with each in a row, up to the interval.
const FIRST_PAUSE: Duration = Duration::from_secs(5);

pub(crate) struct Worker<'a> {
    pub(crate) source: &'a dyn Source,
    pub(crate) live: Option<&'a dyn LiveSource>,
    pub(crate) store: &'a dyn Store,
    pub(crate) every: Duration,
    pub(crate) options: SyncOptions,
    pub(crate) clock: &'a (dyn Fn() -> Time + Send + Sync),
    pub(crate) inbox: &'a Inbox,
    pub(crate) monitor: &'a dyn Monitor,
}

/// The last whole fetch that was applied, with every patch since.
struct Base {
    fetch: Fetch,
    request: Request,
    fetched_at: Instant,
    /// That of the last run which this process applied.
    sequence: i64,
}

/// Why a patch will not do.
#[derive(Debug, thiserror::Error)]
enum FetchEverything {
    #[error("the source has connected, or announced more than single records")]
    Announced,
    #[error("there is no recent fetch to patch")]
    NoBase,
    #[error("a record could not be read by its id")]
    Unread,
    #[error("another process has synced this source")]
    Superseded,
    #[error("a patch was not applied")]
    Failed(#[from] SyncError),
}

impl Worker<'_> {
    pub(crate) async fn run(
        &self,
        migrate: impl AsyncFn() -> Result<(), StoreError>,
        mut alerts: Option<Alerts>,
    ) -> Infallible {
        let name = self.options.source_name(self.source).unwrap_or_else(|_| self.source.kind().to_owned());
        if self.live.is_some() {
            timeout(TIME_TO_CONNECT, self.inbox.arrival()).await.ok();
        }
        let (mut base, mut pause, mut has_synced) = (None, Duration::ZERO, false);
        loop {
            let started = Instant::now();
            let had_roster = has_synced || self.monitor.has_seen_a_roster();
            let result = self.sync_whole(&migrate, had_roster, &mut base).await;
            has_synced |= result.is_ok() && !self.options.people_only;
            self.monitor.synced(result.is_ok());
            match &result {
                Ok(run) => log(run, "Synced"),
                Err(error) => causes(error).lines().for_each(|line| tracing::error!("{}", printable(line))),
            }
            if let Some(alerts) = &mut alerts {
                alerts.update(&name, result.as_ref().err(), (self.clock)()).await;
            }

            let (is_applied, is_owed) = match &result {
                Ok(run) if run.outcome == Outcome::Applied => (true, false),
                // What overtook it may be another replica's patch, which lacks the changes announced here.
                Ok(_) => (false, self.live.is_some()),
                Err(_) => (false, true),
            };
            pause = if is_applied {
                Duration::ZERO
            } else {
                pause.saturating_mul(2).max(FIRST_PAUSE).min(self.every)
            };
            // Both count from the start of this sync.
            let earliest = started.elapsed().saturating_add(pause).min(self.every);
            let mut due = if is_owed { earliest } else { self.every };
            loop {
                let errand = tokio::select! {
                    biased;
                    () = sleep(due.saturating_sub(started.elapsed())) => break,
                    errand = self.inbox.next() => errand,
                };
                if let Err(reason) = self.attend(errand, &mut base, result.is_ok()).await {
                    tracing::info!("Everything will be fetched, since {}", printable(&causes(&reason)));
                    due = earliest;
                }
            }
        }
    }

    /// A failure leaves the base, since the roster still rests on it.
    async fn sync_whole(
        &self,
        migrate: &impl AsyncFn() -> Result<(), StoreError>,
        had_roster: bool,
        base: &mut Option<Base>,
    ) -> Result<Run, SyncError> {
        if had_roster && !self.store.exists().await? {
            return Err(gone());
        }
        migrate().await?;
        self.inbox.clear();
        let Self { source, store, options, clock, .. } = self;
        let fetched_at = Instant::now();
        let fetched = roster_core::fetch(*source, *store, options, clock).await?;
        if had_roster && store.load(Extent::Roster).await?.roster.employees().is_empty() {
            return Err(gone());
        }
        let kept = self.live.map(|_| (fetched.fetch.clone(), fetched.request.clone()));
        let result = sync_fetched(fetched, *source, *store, options, clock).await.map(|report| report.run);
        match &result {
            Ok(run) => {
                let kept = kept.zip(run.sequence);
                *base =
                    kept.map(|((fetch, request), sequence)| Base { fetch, request, fetched_at, sequence });
            }
            Err(SyncError::Refused { .. }) => *base = None,
            Err(_) => {}
        }
        result
    }

    /// A patch says nothing of whether whole syncs work, so the monitor is told again whether the last one did.
    async fn attend(
        &self,
        errand: Errand,
        base: &mut Option<Base>,
        is_working: bool,
    ) -> Result<(), FetchEverything> {
        // Each patch is a fresh sighting of everybody, so without this a broken source would look healthy.
        base.take_if(|base| base.fetched_at.elapsed() >= self.every.saturating_mul(2));
        let (ids, is_news) = match errand {
            Errand::Everything => return Err(FetchEverything::Announced),
            Errand::SecondLook(_) if base.is_none() => return Ok(()),
            Errand::SecondLook(ids) => (ids, false),
            Errand::Announced(ids) => (ids, true),
        };
        if let Some(run) = self.patch(&ids, is_news, base).await? {
            self.monitor.synced(is_working);
            log(&run, "Patched");
        }
        Ok(())
    }

    /// Gives the run, if anything was written. The base is kept only while the roster agrees with it.
    async fn patch(
        &self,
        ids: &BTreeSet<RecordId>,
        is_news: bool,
        base: &mut Option<Base>,
    ) -> Result<Option<Run>, FetchEverything> {
        let (live, Base { fetch, request, .. }) =
            self.live.zip(base.as_mut()).ok_or(FetchEverything::NoBase)?;
        let patch = live.reread(ids, fetch, request).await.map_err(SyncError::from)?;
        // On a second look, a record that is in neither the source nor the fetch has been dealt with.
        if patch.unread.iter().any(|id| is_news || fetch.holds(id)) {
            return Err(FetchEverything::Unread);
        }
        // News goes to the planner even if it is none here, since another process may have written otherwise.
        if !fetch.patch(patch) && !is_news {
            return Ok(None);
        }

        let mut patched = base.take().ok_or(FetchEverything::NoBase)?;
        let mut options = self.options.clone();
        options.patch_of = Some(patched.sequence);
        let fetched = Fetched::new(patched.fetch.clone(), patched.request.clone(), (self.clock)());
        let run = sync_fetched(fetched, self.source, self.store, &options, self.clock).await?.run;
        if run.outcome == Outcome::Superseded {
            return Err(FetchEverything::Superseded);
        }
        patched.sequence = run.sequence.unwrap_or(patched.sequence);
        *base = Some(patched);
        Ok(run.sequence.is_some().then_some(run))
    }
}

/// A new roster would have other ids and no past, and would be served as if nothing had happened.
fn gone() -> SyncError {
    let advice = "the roster has gone from the database; restore it, or restart to begin a new one";
    StoreError::MissingTable(advice.to_owned()).into()
}

fn log(run: &Run, verb: &str) {
    let Counts { employed, hires, leaves, moves, added, changed, findings, .. } = run.counts;
    let source = &run.source;
    if run.outcome == Outcome::Superseded {
        return tracing::info!("Nothing written: a fetch of {source} that began later has landed");
    }
    tracing::info!(
        "{verb} {source}: {employed} employed; rows {added} added, {changed} changed; \
         {hires} joined, {leaves} left, {moves} moved; findings {findings}"
    );
}
