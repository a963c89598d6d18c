//! The two use cases that read a source: [`sync`] and [`preview`].

mod diff;
mod error;
mod options;
mod report;

use chrono::SubsecRound;

pub use self::diff::{FieldDiff, RowDiff, Table};
pub use self::error::SyncError;
pub use self::options::SyncOptions;
pub use self::report::Report;
use crate::plan::{self, Proposal};
use crate::snapshot::Snapshot;
use crate::state::{MOST_CLOCK_SKEW, State};
use crate::{Outcome, Plan, Reader, Request, Run, RunFilter, Source, Store, StoreError, Time, guard};

/// Each conflict means that another sync has landed, so only a crowd or a fault uses these up.
const MOST_PLANS: usize = 10;

/// Brings `store` into line with `source`, all or nothing, and logs the run however it ends.
///
/// `clock` is usually `chrono::Utc::now`. If a fetch that began later has been written meanwhile, nothing
/// is, and the report's outcome is [`Outcome::Superseded`].
///
/// Dropping the future leaves the old roster or the new one, but may leave no row in the log.
pub async fn sync(
    source: &dyn Source,
    store: &dyn Store,
    options: &SyncOptions,
    clock: impl Fn() -> Time + Send + Sync,
) -> Result<Report, SyncError> {
    let attempt = Attempt::begin(source, store, options, &clock)?;
    let result = attempt.apply(store).await;
    if let Err(error) = &result {
        // If the log cannot be written either, the first failure is still the one to report.
        store.record(&attempt.ended_by(error)).await.ok();
    }
    result
}

/// Says what [`sync`] would do now, a refusal included, and writes nothing at all.
pub async fn preview(
    source: &dyn Source,
    store: &dyn Reader,
    options: &SyncOptions,
    clock: impl Fn() -> Time + Send + Sync,
) -> Result<Report, SyncError> {
    let attempt = Attempt::begin(source, store, options, &clock)?;
    let (snapshot, state) = attempt.fetch().await?;
    attempt.decide(&snapshot, state)
}

struct Attempt<'a> {
    source: &'a dyn Source,
    reader: &'a dyn Reader,
    options: &'a SyncOptions,
    clock: &'a (dyn Fn() -> Time + Send + Sync),
    name: String,
    started_at: Time,
}

impl<'a> Attempt<'a> {
    fn begin(
        source: &'a dyn Source,
        reader: &'a dyn Reader,
        options: &'a SyncOptions,
        clock: &'a (dyn Fn() -> Time + Send + Sync),
    ) -> Result<Self, SyncError> {
        let name = options.source_name(source)?;
        Ok(Self { source, reader, options, clock, name, started_at: clock().trunc_subsecs(6) })
    }

    async fn apply(&self, store: &dyn Store) -> Result<Report, SyncError> {
        let (snapshot, mut state) = self.fetch().await?;
        let mut plans = 1;
        loop {
            let report = self.decide(&snapshot, state)?;
            let written = match report.run.outcome {
                Outcome::Applied => store.apply(&report.plan, &report.run).await,
                _ => store.record(&report.run).await,
            };
            match written {
                Ok(()) => return Ok(report),
                Err(StoreError::Conflict(_)) if plans < MOST_PLANS => plans += 1,
                Err(error) => return Err(error.into()),
            }
            state = self.load().await?;
        }
    }

    async fn fetch(&self) -> Result<(Snapshot, State), SyncError> {
        // A fetch can take minutes, and the log alone usually shows that it would be in vain.
        let last_applied = self.reader.runs(RunFilter::LastApplied).await?;
        self.check_role(&State { last_applied, ..State::default() })?;

        let request = Request::default();
        let mut fetch = self.source.fetch_with(&request).await?;
        let state = self.load().await?;
        let missing = state.missing_from(&self.name, &fetch);
        if !missing.is_empty() {
            self.source.recheck(&mut fetch, &missing, &request).await?;
        }
        Ok((Snapshot::new(&self.name, fetch), state))
    }

    async fn load(&self) -> Result<State, StoreError> {
        State::load(self.reader, Some(&self.name)).await
    }

    fn decide(&self, snapshot: &Snapshot, state: State) -> Result<Report, SyncError> {
        self.check_role(&state)?;
        if self.is_superseded(&state) {
            return Ok(Report::new(self.ended(Outcome::Superseded), Plan::default(), snapshot, state));
        }

        let proposal = plan::propose(snapshot, &state, self.options, self.started_at.trunc_subsecs(0));
        let refusal = guard::judge(&proposal, &state, self.options, &|loss| self.source.likely_cause(loss));
        let Proposal { plan, counts, .. } = proposal;
        if let Some(refusal) = refusal {
            let run = Run { counts, error: Some(refusal.to_string()), ..self.ended(Outcome::Refused) };
            return Err(SyncError::Refused {
                refusal,
                report: Box::new(Report::new(run, plan, snapshot, state)),
            });
        }

        let changes_content = !plan.employees.is_empty() || !plan.groups.is_empty();
        let run = Run {
            counts,
            first_import: !self.options.people_only && state.driving_source().is_none(),
            sequence: Some(state.sequence().saturating_add(1)),
            revision: Some(state.revision().saturating_add(changes_content.into())),
            ..self.ended(Outcome::Applied)
        };
        Ok(Report::new(run, plan, snapshot, state))
    }

    /// Only one source drives the roster, so somebody known to two is never counted twice.
    fn check_role(&self, state: &State) -> Result<(), SyncError> {
        let name = self.name.clone();
        match (state.driving_source(), self.options.people_only) {
            (Some(driver), false) if driver != name => {
                Err(SyncError::NotDriving { name, driver: driver.into() })
            }
            (Some(driver), true) if driver == name => Err(SyncError::Driving { name }),
            _ => Ok(()),
        }
    }

    fn is_superseded(&self, state: &State) -> bool {
        state.last_run_of(&self.name).is_some_and(|other| {
            other.started_at > self.started_at && other.started_at - (self.clock)() <= MOST_CLOCK_SKEW
        })
    }

    fn ended(&self, outcome: Outcome) -> Run {
        Run::ended(outcome, &self.name, self.options.people_only, self.started_at, (self.clock)())
    }

    fn ended_by(&self, error: &SyncError) -> Run {
        match error {
            SyncError::Refused { report, .. } => report.run.clone(),
            _ => Run::failed(
                &self.name,
                self.options.people_only,
                self.started_at,
                (self.clock)(),
                &error.for_the_log(),
            ),
        }
    }
}
