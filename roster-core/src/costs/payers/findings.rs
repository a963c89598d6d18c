//! What has been found out about labels and rows. A closed month keeps it, and so needs no timeline.

use foldhash::HashMap;
use serde::{Deserialize, Serialize};

use super::payer::PayerId;
use crate::costs::charge::Month;
use crate::costs::days::Days;
use crate::{EmployeeId, GroupId};

/// Something whose payer a rule asks for.
#[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub(in crate::costs) enum Subject {
    /// An address, a login or an alias.
    Label(String),
    /// A group's alias, name or path.
    TeamLabel(String),
    Person(EmployeeId),
    /// The group if it is open, or else the nearest open one above it.
    OpenGroup(GroupId),
    /// The group itself.
    Group(GroupId),
}

#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub(in crate::costs) struct Findings {
    /// The runs of days of one subject do not overlap.
    pub(in crate::costs) payers: HashMap<Subject, Vec<(Days, Option<PayerId>)>>,
    /// For each month, the days that each team's people were employed in it.
    pub(in crate::costs) staff_days: HashMap<Option<Month>, Vec<(GroupId, i64)>>,
}
