//! What a sync did or would do.

use super::diff::{self, RowDiff};
use crate::snapshot::Snapshot;
use crate::state::State;
use crate::{Plan, Roster, Run};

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
    pub(crate) before: Roster,
}

impl Report {
    pub(super) fn new(run: Run, plan: Plan, snapshot: &Snapshot, state: State) -> Self {
        Self { run, plan, notes: snapshot.notes.clone(), before: state.roster }
    }

    /// The plan as people read it, row by row: groups, then employees, then the source's people.
    pub fn diff(&self) -> Vec<RowDiff> {
        diff::of(&self.plan, &self.before)
    }
}
