//! The use cases that read a source: [`sync`], its two halves, and [`preview`].

mod attempt;
mod diff;
mod error;
mod options;
mod report;

use chrono::SubsecRound;

use self::attempt::{Attempt, Stored};
pub use self::diff::{FieldDiff, RowDiff, Table};
pub use self::error::SyncError;
pub use self::options::SyncOptions;
pub use self::report::Report;
use crate::model::ledger::Extent;
use crate::model::state::State;
use crate::writing::plan::horizon;
use crate::writing::snapshot::Snapshot;
use crate::{Fetch, Reader, Request, Source, Store, StoreError, Time};

/// Each conflict means that another run has landed, so only a crowd or a fault uses these up.
pub(crate) const MOST_PLANS: usize = 10;

/// Brings `store` into line with `source`, all or nothing, and logs the run however it ends.
///
/// `clock` is usually `chrono::Utc::now`. If a fetch that began later has been written meanwhile, nothing
/// is, and the report's outcome is [`Superseded`](crate::Outcome::Superseded).
///
/// Dropping the future leaves the old roster or the new one, but may leave no row in the log.
pub async fn sync(
    source: &dyn Source,
    store: &dyn Store,
    options: &SyncOptions,
    clock: impl Fn() -> Time + Send + Sync,
) -> Result<Report, SyncError> {
    let fetched = fetch(source, store, options, &clock).await?;
    sync_fetched(fetched, source, store, options, &clock).await
}

/// A source's answer, on its way from [`fetch`] to [`sync_fetched`].
#[derive(Debug)]
pub struct Fetched {
    /// What the source said.
    pub fetch: Fetch,
    /// What it was asked.
    pub request: Request,
    started_at: Time,
    /// The tables, if they had to be read to see who is missing.
    stored: Option<Stored>,
}

impl Fetched {
    /// An answer that the caller has put together, such as an earlier one with changes patched in.
    ///
    /// Of two answers from one source, the one that `started_at` the later time wins.
    pub fn new(fetch: Fetch, request: Request, started_at: Time) -> Self {
        Self { fetch, request, started_at: started_at.trunc_subsecs(6), stored: None }
    }
}

/// The first half of [`sync`]: reads `source` as its stored rules ask, and writes only a failure to the log.
pub async fn fetch(
    source: &dyn Source,
    store: &dyn Store,
    options: &SyncOptions,
    clock: impl Fn() -> Time + Send + Sync,
) -> Result<Fetched, SyncError> {
    let mut attempt = Attempt::begin(source, options, &clock)?;
    let result = ask(&mut attempt, Some(store)).await;
    attempt.log_failure(result, store).await
}

/// The second half of [`sync`]: plans, judges and writes what was `fetched` from `source`, which is not read.
pub async fn sync_fetched(
    fetched: Fetched,
    source: &dyn Source,
    store: &dyn Store,
    options: &SyncOptions,
    clock: impl Fn() -> Time + Send + Sync,
) -> Result<Report, SyncError> {
    let mut attempt = Attempt::begin(source, options, &clock)?;
    attempt.started_at = fetched.started_at;
    let result = write(&mut attempt, fetched, store).await;
    attempt.log_failure(result, store).await
}

/// Says what [`sync`] would do now, a refusal included, and writes nothing at all.
///
/// A store that does not [exist](Reader::exists) yet is taken as empty.
pub async fn preview(
    source: &dyn Source,
    store: &dyn Reader,
    options: &SyncOptions,
    clock: impl Fn() -> Time + Send + Sync,
) -> Result<Report, SyncError> {
    let mut attempt = Attempt::begin(source, options, &clock)?;
    let reader = store.exists().await?.then_some(store);
    let Fetched { fetch, stored, .. } = ask(&mut attempt, reader).await?;
    attempt.decide(&mut Snapshot::new(&attempt.name, fetch), stored.unwrap_or_default(), store).await
}

async fn ask(attempt: &mut Attempt<'_>, store: Option<&dyn Reader>) -> Result<Fetched, SyncError> {
    // A fetch can take minutes, and the log and the rules alone usually show that it would be in vain.
    let rules = load(store, Extent::Rules).await?;
    let request = attempt.role(&rules)?.request(attempt.options.as_of);

    let mut fetch = attempt.source.fetch_with(&request).await?;
    let stored = load(store, Extent::Since(horizon(&rules.0, attempt.options.grace))).await?;
    let missing = stored.0.missing_from(&attempt.name, &fetch);
    if !missing.is_empty() && !attempt.options.take_over {
        attempt.source.recheck(&mut fetch, &missing, &request).await?;
    }
    Ok(Fetched { fetch, request, started_at: attempt.started_at, stored: Some(stored) })
}

async fn load(store: Option<&dyn Reader>, extent: Extent) -> Result<Stored, StoreError> {
    match store {
        Some(store) => State::load(store, extent).await,
        None => Ok(Stored::default()),
    }
}

async fn write(attempt: &mut Attempt<'_>, fetched: Fetched, store: &dyn Store) -> Result<Report, SyncError> {
    let Fetched { fetch, mut stored, .. } = fetched;
    let (mut snapshot, mut plans) = (Snapshot::new(&attempt.name, fetch), 1);
    loop {
        let stored = match stored.take() {
            Some(stored) => stored,
            None => {
                let (rules, _) = State::load(store, Extent::Rules).await?;
                State::load(store, Extent::Since(horizon(&rules, attempt.options.grace))).await?
            }
        };
        let report = attempt.decide(&mut snapshot, stored, store).await?;
        let written = match report.run.sequence {
            Some(_) => store.apply(&report.plan, &report.run).await,
            None if attempt.options.patch_of.is_some() => Ok(()),
            None => store.record(&report.run).await,
        };
        match written {
            Ok(()) => return Ok(report),
            Err(StoreError::Conflict(_)) if plans < MOST_PLANS => plans += 1,
            Err(error) => return Err(error.into()),
        }
        snapshot.take_back(report.plan.people.added);
    }
}
