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
use crate::model::ledger::{Extent, Spans};
use crate::model::state::{self, Loaded, MOST_CLOCK_SKEW, State};
use crate::writing::guard;
use crate::writing::plan::{self, Proposal, Role};
use crate::writing::snapshot::Snapshot;
use crate::{Counts, NoPast, Outcome, Plan, Reader, Run, RunFilter, Source, Store, StoreError, Time};

/// Each conflict means that another run has landed, so only a crowd or a fault uses these up.
pub(crate) const MOST_PLANS: usize = 10;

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
    let mut attempt = Attempt::begin(source, store, options, &clock)?;
    let result = attempt.apply(store).await;
    if let Some(run) = result.as_ref().err().and_then(|error| attempt.ended_by(error)) {
        // If the log cannot be written either, the first failure is still the one to report.
        store.record(&run).await.ok();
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
    let mut attempt = Attempt { is_preview: true, ..Attempt::begin(source, store, options, &clock)? };
    let (mut snapshot, stored) = attempt.fetch().await?;
    attempt.decide(&mut snapshot, stored).await
}

struct Attempt<'a> {
    source: &'a dyn Source,
    reader: &'a dyn Reader,
    options: &'a SyncOptions,
    clock: &'a (dyn Fn() -> Time + Send + Sync),
    name: String,
    started_at: Time,
    /// The options decide this until the source's stored rules have been read.
    people_only: bool,
    is_preview: bool,
}

impl<'a> Attempt<'a> {
    fn begin(
        source: &'a dyn Source,
        reader: &'a dyn Reader,
        options: &'a SyncOptions,
        clock: &'a (dyn Fn() -> Time + Send + Sync),
    ) -> Result<Self, SyncError> {
        let (name, now) = (options.source_name(source)?, clock().trunc_subsecs(6));
        let people_only = !Role::new(&name, source.lists_github_accounts(), options, &[])?.drives();
        if let Some(as_of) = options.as_of.filter(|&as_of| as_of > now) {
            return Err(SyncError::invalid(format!(
                "{as_of} is in the future, so no export can be of that time"
            )));
        }
        let started_at = options.as_of.map_or(now, |as_of| as_of.trunc_subsecs(6));
        Ok(Self { source, reader, options, clock, name, started_at, people_only, is_preview: false })
    }

    async fn apply(&mut self, store: &dyn Store) -> Result<Report, SyncError> {
        let (mut snapshot, mut stored) = self.fetch().await?;
        let mut plans = 1;
        loop {
            let report = self.decide(&mut snapshot, stored).await?;
            let written = match report.run.sequence {
                Some(_) => store.apply(&report.plan, &report.run).await,
                None if self.options.patch_of.is_some() => Ok(()),
                None => store.record(&report.run).await,
            };
            match written {
                Ok(()) => return Ok(report),
                Err(StoreError::Conflict(_)) if plans < MOST_PLANS => plans += 1,
                Err(error) => return Err(error.into()),
            }
            snapshot.take_back(report.plan.people.added);
            stored = State::load(self.reader, Extent::Open).await?;
        }
    }

    async fn fetch(&mut self) -> Result<(Snapshot, (State, Loaded)), SyncError> {
        // A fetch can take minutes, and the log and the rules alone usually show that it would be in vain.
        let last_applied = self.reader.runs(RunFilter::LastApplied).await?;
        let mut rules = state::spans(self.reader, Extent::Sources).await?;
        let request =
            self.role(&State::of_log(last_applied, &rules), &mut rules)?.request(self.options.as_of);

        let mut fetch = self.source.fetch_with(&request).await?;
        let stored = State::load(self.reader, Extent::Open).await?;
        let missing = stored.0.missing_from(&self.name, &fetch);
        if !missing.is_empty() && !self.options.take_over {
            self.source.recheck(&mut fetch, &missing, &request).await?;
        }
        Ok((Snapshot::new(&self.name, fetch), stored))
    }

    async fn decide(
        &mut self,
        snapshot: &mut Snapshot,
        (state, mut ledger): (State, Loaded),
    ) -> Result<Report, SyncError> {
        let role = self.role(&state, &mut ledger)?;
        if self.is_superseded(&state) {
            return Ok(Report::new(
                self.ended(Outcome::Superseded),
                Plan::default(),
                snapshot.notes.clone(),
                state.roster,
            ));
        }
        let mut notes = snapshot.notes.clone();
        if let (Some(_), Err(why)) = (self.reader.ledger(), &ledger) {
            notes.push(format!("The timeline, overrides and fills were left out: {why}."));
        }
        let (now, mut ledger) = (self.started_at.trunc_subsecs(0), ledger.ok());
        let has_spans = ledger.as_ref().is_some_and(|stored| !stored.employees.is_empty());
        if let Some(ledger) = &mut ledger {
            plan::forgotten::screen(snapshot, &self.name, role.drives(), &state, ledger);
            if role.fills() || role.drives() {
                state.infer_past(self.reader, ledger, now).await?;
            }
        }

        let (mut proposal, spans) = plan::propose(snapshot, &state, ledger, &role, self.options, now);
        let handles = match self.reader.ledger() {
            // Before the first span there are no handles, and in a dry run not even a table for them.
            Some(stored) if spans.needs_handles && has_spans => {
                stored.spans(Extent::OpenHandles).await?.handles
            }
            _ => Vec::new(),
        };
        spans.write_into(&mut proposal.plan, handles);
        let refusal =
            guard::judge(&proposal, &state, &role, self.options, &|loss| self.source.likely_cause(loss));
        let (people, employed) = (proposal.admitted.len(), proposal.employed());
        let Proposal { mut plan, newcomers, take_over, .. } = proposal;
        plan.people.added = if newcomers.len() == snapshot.people.len() {
            snapshot.lend_people()
        } else {
            newcomers.into_iter().cloned().collect()
        };
        let counts = Counts {
            people,
            employed,
            departments: snapshot.departments.len(),
            ..plan.counts(!role.drives())
        };
        let run = match &refusal {
            Some(refusal) => Run { error: Some(refusal.to_string()), ..self.ended(Outcome::Refused) },
            None if self.options.patch_of.is_some() && plan.is_empty() => self.ended(Outcome::Applied),
            None => Run {
                first_import: role.drives() && state.driving_source().is_none(),
                ..state.numbered(self.ended(Outcome::Applied), plan.changes_content(role.fills()))
            },
        };
        let mut report = Report::new(Run { counts, ..run }, plan, notes, state.roster);
        report.take_over = take_over.map(|(pairings, _)| pairings);
        match refusal {
            Some(refusal) => Err(SyncError::Refused { refusal, report: Box::new(report) }),
            None => Ok(report),
        }
    }

    /// What the source is used for, if the stored state allows it.
    fn role(&mut self, state: &State, ledger: &mut Loaded) -> Result<Role, SyncError> {
        // A dry run does not migrate, but there is nothing that it could miss in a database never synced.
        if self.is_preview
            && ledger.is_err()
            && self.reader.ledger().is_some()
            && state.last_applied.is_empty()
            && state.roster.employees().is_empty()
        {
            *ledger = Ok(Spans::default());
        }
        let stored = ledger.as_ref().map_or(&[][..], |spans| &spans.sources);
        let role = Role::new(&self.name, self.source.lists_github_accounts(), self.options, stored)?;
        self.people_only = !role.drives();
        if let (true, Err(NoPast::NoLedger(why))) = (role.needs_ledger(), ledger) {
            return Err(StoreError::NoLedger(why.clone()).into());
        }

        let runs = state.last_applied.iter().map(|run| run.started_at);
        if let Some(last) = runs
            .chain(state.last_seen_at())
            .max()
            .filter(|&last| self.options.as_of.is_some_and(|as_of| as_of < last))
        {
            let last = last.trunc_subsecs(0);
            return Err(SyncError::invalid(format!(
                "the last applied run was at {last}, and the timeline only grows forwards; replay exports oldest first, into a new database"
            )));
        }

        // Only one source drives the roster, so somebody known to two is never counted twice.
        let name = self.name.clone();
        match (state.driving_source(), !role.drives()) {
            (Some(driver), false) if driver != name && !role.takes_over() => {
                Err(SyncError::NotDriving { name, driver: driver.into() })
            }
            (Some(driver), true) if driver == name => Err(SyncError::Driving { name }),
            _ => Ok(role),
        }
    }

    fn is_superseded(&self, state: &State) -> bool {
        let last = state.last_run_of(&self.name);
        let is_stale_patch =
            self.options.patch_of.is_some_and(|own| last.and_then(|run| run.sequence) != Some(own));
        is_stale_patch
            || last.is_some_and(|other| {
                other.started_at > self.started_at && other.started_at - (self.clock)() <= MOST_CLOCK_SKEW
            })
    }

    fn ended(&self, outcome: Outcome) -> Run {
        Run::ended(outcome, &self.name, self.people_only, self.started_at, (self.clock)())
    }

    /// Wrong usage is no run.
    fn ended_by(&self, error: &SyncError) -> Option<Run> {
        match error {
            SyncError::Refused { report, .. } => Some(report.run.clone()),
            SyncError::InvalidOption { .. } => None,
            _ => Some(Run::failed(
                &self.name,
                self.people_only,
                self.started_at,
                (self.clock)(),
                &error.for_the_log(),
            )),
        }
    }
}
