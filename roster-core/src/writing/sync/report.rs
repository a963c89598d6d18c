//! What a sync did or would do.

use super::diff::{self, RowDiff};
use crate::reading::notice::tell_apart;
use crate::{Event, Plan, Roster, Run, TakeOver};

/// The result of [`sync`](crate::sync()) or [`preview`](crate::preview).
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Report {
    /// The run as it was logged, or would be.
    pub run: Run,
    /// The rows, events and findings. It is empty if the run was superseded.
    pub plan: Plan,
    /// What the source said about how it was read.
    pub notes: Vec<String>,
    /// Who was paired, if the sync was a take-over.
    pub take_over: Option<TakeOver>,
    pub(crate) before: Roster,
}

impl Report {
    pub(crate) fn new(run: Run, plan: Plan, notes: Vec<String>, before: Roster) -> Self {
        Self { run, plan, notes, take_over: None, before }
    }

    /// The plan as people read it, row by row: groups, then employees, then the source's people.
    pub fn diff(&self) -> Vec<RowDiff> {
        diff::of(&self.plan, &self.before, !self.run.people_only)
    }

    /// [`Roster::groups_of_move`], for an event of this sync.
    pub fn groups_of_move(&self, event: &Event) -> [Option<String>; 2] {
        let planned = || self.plan.groups.added.iter().chain(self.plan.groups.rewritten());
        tell_apart(event, |id| planned().find(|group| group.id == id).or_else(|| self.before.group(id)))
    }
}
