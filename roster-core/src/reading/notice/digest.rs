//! Choosing the events of a period.

use std::ops::Range;

use crate::model::ledger::Extent;
use crate::{Event, EventFilter, EventKind, JoinKey, Reader, Roster, Run, RunFilter, StoreError, Time};

/// Who joined, left and moved in a period. Each list is in order of time and then of name.
///
/// Nothing is netted, so somebody who joined and left is in both lists. The first import is left out.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Digest {
    /// The period, which does not include its end.
    pub period: Range<Time>,
    /// The `hire` events.
    pub hires: Vec<Event>,
    /// The `leave` events.
    pub leaves: Vec<Event>,
    /// The `group_change` events.
    pub moves: Vec<Event>,
    /// A roster of the groups alone, to tell two of one name apart.
    pub(super) groups: Roster,
}

impl Digest {
    /// Reads the events of `period`.
    pub async fn load(store: &dyn Reader, period: Range<Time>) -> Result<Self, StoreError> {
        let events = store.events(EventFilter::During(period.clone())).await?;
        let first_import = store.runs(RunFilter::FirstImport).await?;
        Ok(Self::new(period, events, first_import.first(), &store.load(Extent::Roster).await?.roster))
    }

    /// Sorts out `events`, which are those of `period` in the order in which a [`Reader`] gives them.
    pub fn new(
        period: Range<Time>,
        mut events: Vec<Event>,
        first_import: Option<&Run>,
        roster: &Roster,
    ) -> Self {
        if let Some(import) = first_import {
            // Its hires are counted off, since another sync may have begun within the same second.
            let second = import.started_at.timestamp();
            let mut imported = 0..import.counts.hires;
            events.retain(|event| event.event_at.timestamp() != second || imported.next().is_none());
        }
        events.sort_by_cached_key(|event| (event.event_at, JoinKey::new(&event.employee_name).into_owned()));
        let mut take = |kind| events.extract_if(.., |event| event.event_type == kind).collect();
        Self {
            period,
            hires: take(EventKind::Hire),
            leaves: take(EventKind::Leave),
            moves: take(EventKind::GroupChange),
            groups: Roster::new(Vec::new(), roster.groups().to_vec()),
        }
    }
}
