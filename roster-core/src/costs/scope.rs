//! Whose cost an answer may hold.

use std::collections::BTreeSet;

use super::charge::Months;
use super::days::end_of;
use super::error::CostError;
use super::payers::Payer;
use crate::{EmployeeId, GroupId, Time, Timeline};

/// The lines that an asker may see. Every question takes one, and applies it before anything is summed.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Scope {
    /// Every line, also those with no owner.
    Everything,
    /// What was charged at or under these groups, and to these people.
    Only {
        /// The groups.
        groups: BTreeSet<GroupId>,
        /// The people.
        people: BTreeSet<EmployeeId>,
    },
}

impl Scope {
    /// Whether it holds all that is charged to `group`, where that stands today.
    pub fn has_team(&self, group: GroupId, timeline: &Timeline) -> bool {
        Part { scope: self, team: None }.has_team(group, timeline, None)
    }

    /// Likewise as each of `months` began and ended, since a team that has moved was charged elsewhere before.
    pub(super) fn had_team(&self, group: GroupId, timeline: &Timeline, months: Months) -> bool {
        let mut days = months.iter().flat_map(|month| [month.first_day(), month.last_day()]);
        days.all(|day| Part { scope: self, team: None }.has_team(group, timeline, Some(end_of(day))))
    }

    pub(super) fn has(&self, payer: &Payer) -> bool {
        match self {
            Self::Everything => true,
            Self::Only { groups, people } => {
                payer.person.is_some_and(|person| people.contains(&person))
                    || payer.lineage.iter().any(|group| groups.contains(group))
            }
        }
    }

    /// The lines of a question about `team`, or about all that the asker may see.
    pub(super) fn within(&self, team: Option<GroupId>, timeline: &Timeline) -> Result<Part<'_>, CostError> {
        match team {
            Some(team) if !self.has_team(team, timeline) => Err(CostError::Forbidden),
            _ => Ok(Part { scope: self, team }),
        }
    }
}

/// Those of a scope's lines that were charged at or under one team, or all of them.
#[derive(Clone, Copy, Debug)]
pub(super) struct Part<'a> {
    scope: &'a Scope,
    team: Option<GroupId>,
}

impl Part<'_> {
    pub(super) const WHOLE: Part<'static> = Part { scope: &Scope::Everything, team: None };

    pub(super) fn under(self, team: Option<GroupId>) -> Self {
        Self { team, ..self }
    }

    pub(super) fn has(self, payer: &Payer) -> bool {
        self.team.is_none_or(|team| payer.lineage.contains(&team)) && self.scope.has(payer)
    }

    /// Whether it holds all that is charged to `group`, where that stood at `time`.
    pub(super) fn has_team(self, group: GroupId, timeline: &Timeline, time: Option<Time>) -> bool {
        let lineage = timeline.lineage(group, time).into_iter().map(|(above, _)| above).collect();
        self.has(&Payer { lineage, ..Payer::default() })
    }

    /// Only the whole company has the cost with no owner.
    pub(super) fn is_whole(self) -> bool {
        self.team.is_none() && *self.scope == Scope::Everything
    }
}
