//! From when each change of a run counts.

use chrono::TimeDelta;
use foldhash::HashMap;

use crate::model::ledger::{Override, Position, Span};
use crate::{EmployeeId, GroupId, Time};

/// The times of one run's changes. Whatever has no date of its own counts from the run.
#[derive(Clone, Debug)]
pub(crate) struct Dating {
    /// When the run's spans begin.
    pub(crate) time: Time,
    /// Since when what the driving source says of somebody employed has held.
    pub(crate) changed_at: HashMap<EmployeeId, Time>,
    /// When somebody's employment ended.
    pub(crate) left_at: HashMap<EmployeeId, Time>,
    /// The group and manager that the driving source gives somebody who has an override.
    pub(crate) beneath: HashMap<EmployeeId, (Option<GroupId>, Option<EmployeeId>)>,
    overrides: HashMap<EmployeeId, Vec<Span<Override>>>,
}

/// Which value a field has at one instant.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Layer {
    /// The one that the spans have already.
    Recorded,
    /// The sources' own, since the override that hides it had not begun.
    Beneath,
    /// The one that the row has now.
    Latest,
}

impl Dating {
    pub(crate) fn new(time: Time, overrides: &[Span<Override>]) -> Self {
        let mut by_row = HashMap::<_, Vec<_>>::default();
        overrides
            .iter()
            .for_each(|span| by_row.entry(span.value.employee_id).or_default().push(span.clone()));
        let (changed_at, left_at, beneath) = Default::default();
        Self { time, changed_at, left_at, beneath, overrides: by_row }
    }

    /// For attributes. What somebody has as their first span begins also stands for the days before it.
    pub(crate) fn sparing_first_instants(&self, positions: &[Span<Position>]) -> Self {
        let mut dating = self.clone();
        for first in positions.iter().filter(|span| span.value.is_first) {
            if let Some(since) = dating.changed_at.get_mut(&first.value.employee_id) {
                *since = (*since).max(first.began_at + TimeDelta::seconds(1)).min(self.time);
            }
        }
        dating
    }

    pub(crate) fn since(&self, row: EmployeeId) -> Time {
        self.changed_at.get(&row).copied().unwrap_or(self.time)
    }

    pub(crate) fn has_overrides(&self, row: EmployeeId) -> bool {
        self.overrides.contains_key(&row)
    }

    pub(crate) fn overrides(&self, row: EmployeeId, field: &str) -> impl Iterator<Item = &Span<Override>> {
        self.overrides.get(&row).into_iter().flatten().filter(move |span| span.value.field == field)
    }

    /// When an override that this run has set begins.
    pub(crate) fn overridden_from(&self, row: EmployeeId, field: &str) -> Option<Time> {
        self.overrides(row, field).find(|span| span.id == 0 && span.is_open()).map(|span| span.began_at)
    }

    /// The instants at which the [`layer`](Self::layer) of a field can change.
    pub(crate) fn times(&self, row: EmployeeId, field: &str) -> Vec<Time> {
        let since = self.since(row);
        let bounds = self.overrides(row, field).flat_map(|span| [span.began_at, span.ended_at]);
        bounds.filter(|&time| time > since).chain(self.overridden_from(row, field)).chain([since]).collect()
    }

    pub(crate) fn layer(&self, row: EmployeeId, field: &str, time: Time) -> Layer {
        let is_due = time >= self.since(row);
        match self.overrides(row, field).find(|span| span.holds_at(time)) {
            Some(span) if span.is_open() && (is_due || span.id == 0) => Layer::Latest,
            Some(_) => Layer::Recorded,
            None if !is_due => Layer::Recorded,
            None if self.overrides(row, field).any(Span::is_open) => Layer::Beneath,
            None => Layer::Latest,
        }
    }
}
