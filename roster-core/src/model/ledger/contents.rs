//! What one read of a store gives.

use super::spans::Spans;
use crate::{Event, FieldChange, Person, Roster, Run, Time};

/// A store's tables at one moment. Those outside the [`Extent`] that was asked for are empty.
#[derive(Clone, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct Contents {
    /// For each source, the applied run with the highest sequence. The latest start comes first.
    pub last_applied: Vec<Run>,
    /// The employees and groups.
    pub roster: Roster,
    /// What every source last said, in any order.
    pub people: Vec<Person>,
    /// Each table in order of id.
    pub spans: Spans,
}

/// Which of a store's [`Contents`] to read.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Extent {
    /// The roster alone.
    Roster,
    /// The last runs and [`Spans::sources`].
    Rules,
    /// Those, the roster, and the people who are terminated while a row with their id is active.
    Today,
    /// The rules, the roster and all the people.
    Sources,
    /// Those, and in every table but [`Spans::handles`] the spans that end at this time or later.
    Since(Time),
    /// Such spans of the handles alone. They are the largest table, and a sync needs them only when a key changes.
    HandlesSince(Time),
    /// Everything, but only the people of [`Today`](Self::Today), unless a source fills any field.
    Timeline,
    /// Everything.
    All,
}

impl Extent {
    /// Whether it has [`Contents::last_applied`] and [`Spans::sources`].
    pub fn has_rules(self) -> bool {
        !matches!(self, Self::Roster | Self::HandlesSince(_))
    }

    /// Whether it has [`Contents::roster`].
    pub fn has_roster(self) -> bool {
        !matches!(self, Self::Rules | Self::HandlesSince(_))
    }

    /// Whether it has all of [`Contents::people`].
    pub fn has_people(self) -> bool {
        matches!(self, Self::Sources | Self::Since(_) | Self::All)
    }
}

/// Rows of the tables that log what happened, each with its id.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Log {
    /// Rows of `roster_person_history`.
    pub history: Vec<(i64, FieldChange)>,
    /// Rows of `roster_employee_change_events`.
    pub events: Vec<(i64, Event)>,
    /// The `error` of each row of `roster_sync_runs` that has one.
    pub errors: Vec<(i64, String)>,
}
