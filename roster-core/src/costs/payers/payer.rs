//! A person or a team, with where they stood.

use serde::{Deserialize, Serialize};

use crate::{EmployeeId, GroupId};

/// A person, or a team for what it owns itself, on the days that they were charged.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub(in crate::costs) struct Payer {
    pub(in crate::costs) person: Option<EmployeeId>,
    pub(in crate::costs) has_left: bool,
    /// The groups from the top down to their own.
    pub(in crate::costs) lineage: Vec<GroupId>,
    /// A person's manager, or a team's head.
    pub(in crate::costs) manager: Option<EmployeeId>,
    pub(in crate::costs) attributes: Vec<(String, String)>,
}

/// A place in a list of [`Payer`]s.
pub(in crate::costs) type PayerId = u32;

/// A payer, wherever they stand.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
pub enum Who {
    /// A person.
    Person(EmployeeId),
    /// A team, for what it owns itself.
    Team(GroupId),
}

/// How much is found out about each payer.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Detail {
    /// Who they are, and their groups.
    Teams,
    /// Also their manager and attributes. For a team that takes a look at everybody, on each day of a change.
    Everything,
}

impl Payer {
    pub(in crate::costs) fn team(&self) -> Option<GroupId> {
        self.lineage.last().copied()
    }

    pub(in crate::costs) fn who(&self) -> Option<Who> {
        self.person.map(Who::Person).or(self.team().map(Who::Team))
    }

    pub(in crate::costs) fn attribute(&self, name: &str) -> &str {
        self.attributes.iter().find(|(held, _)| held == name).map_or("", |(_, value)| value)
    }
}
