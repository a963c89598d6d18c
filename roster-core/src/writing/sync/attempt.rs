//! One run of one source: its role, its plan and its entry in the log.

use chrono::SubsecRound;

use super::error::SyncError;
use super::options::SyncOptions;
use super::report::Report;
use crate::model::ledger::{Extent, Spans};
use crate::model::state::{MOST_CLOCK_SKEW, State};
use crate::writing::guard;
use crate::writing::plan::{self, Proposal, Role};
use crate::writing::snapshot::Snapshot;
use crate::{Counts, Outcome, Plan, Reader, Run, Source, Store, Time};

/// The tables that a plan starts from.
pub(super) type Stored = (State, Spans);

pub(super) struct Attempt<'a> {
    pub(super) source: &'a dyn Source,
    pub(super) options: &'a SyncOptions,
    clock: &'a (dyn Fn() -> Time + Send + Sync),
    pub(super) name: String,
    pub(super) started_at: Time,
    /// The options decide this until the source's stored rules have been read.
    people_only: bool,
}

impl<'a> Attempt<'a> {
    pub(super) fn begin(
        source: &'a dyn Source,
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
        Ok(Self { source, options, clock, name, started_at, people_only })
    }

    /// Plans the run and has the guard judge it. It reads `store` only for the handles, if a key changes.
    pub(super) async fn decide(
        &mut self,
        snapshot: &mut Snapshot,
        stored: Stored,
        store: &dyn Reader,
    ) -> Result<Report, SyncError> {
        let mut role = self.role(&stored)?;
        role.rules.remember(&snapshot.remember);
        let (state, ledger) = stored;
        if self.is_superseded(&state) {
            return Ok(Report::new(
                self.ended(Outcome::Superseded),
                Plan::default(),
                snapshot.notes.clone(),
                state.roster,
            ));
        }
        let (now, has_spans) = (self.started_at.trunc_subsecs(0), !ledger.employees.is_empty());
        plan::prepare(snapshot, &state, &ledger, &role, now)?;

        let (mut proposal, spans) = plan::propose(snapshot, &state, ledger, &role, self.options, now);
        // Before the first span there are no handles, and in a dry run not even a table for them.
        let handles = match spans.keys_changed_at.filter(|_| has_spans) {
            Some(since) => store.load(Extent::HandlesSince(since)).await?.spans.handles,
            None => Vec::new(),
        };
        spans.write_into(&mut proposal.plan, handles);
        let refusal =
            guard::judge(&proposal, &state, &role, self.options, &|loss| self.source.likely_cause(loss));
        let (people, employed) = (proposal.admitted.len(), proposal.employed());
        let Proposal { mut plan, newcomers, take_over, .. } = proposal;
        let is_everybody = newcomers.iter().copied().eq(snapshot.people.iter().map(|each| &each.person));
        plan.people.added =
            if is_everybody { snapshot.lend_people() } else { newcomers.into_iter().cloned().collect() };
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
        let mut report = Report::new(Run { counts, ..run }, plan, snapshot.notes.clone(), state.roster);
        report.take_over = take_over;
        match refusal {
            Some(refusal) => Err(SyncError::Refused { refusal, report: Box::new(report) }),
            None => Ok(report),
        }
    }

    /// What the source is used for, if the stored state allows it.
    pub(super) fn role(&mut self, (state, ledger): &Stored) -> Result<Role, SyncError> {
        let role = Role::new(&self.name, self.source.lists_github_accounts(), self.options, &ledger.sources)?;
        self.people_only = !role.drives();

        if let Some(last) =
            state.last_synced_at().filter(|&last| self.options.as_of.is_some_and(|as_of| as_of < last))
        {
            let last = last.trunc_subsecs(0);
            return Err(SyncError::invalid(format!(
                "the last sync was at {last}, and the timeline only grows forwards; replay exports oldest first, into a new database"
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

    pub(super) async fn log_failure<T>(
        &self,
        result: Result<T, SyncError>,
        store: &dyn Store,
    ) -> Result<T, SyncError> {
        if let Some(run) = result.as_ref().err().and_then(|error| self.ended_by(error)) {
            // If the log cannot be written either, the first failure is still the one to report.
            store.record(&run).await.ok();
        }
        result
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
