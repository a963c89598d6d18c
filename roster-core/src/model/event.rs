//! Hires, leaves and moves.

use serde::Serialize;
use strum::{Display, EnumString};

use crate::{IdPath, PersonId, Time};

/// A row of `roster_employee_change_events`. The fields are named as the columns are.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize)]
#[cfg_attr(feature = "openapi", derive(utoipa::ToSchema))]
#[non_exhaustive]
pub struct Event {
    /// What happened.
    pub event_type: EventKind,
    /// The driving source's id for the person.
    pub employee_lark_id: PersonId,
    /// The person's name.
    pub employee_name: String,
    /// The person's address. A leave keeps it, even if it has passed to somebody else.
    pub employee_email: Option<String>,
    /// The direct manager's name.
    pub manager_name: Option<String>,
    /// The direct manager's address.
    pub manager_email: Option<String>,
    /// The primary group's own name.
    pub group_name: Option<String>,
    /// The primary group's path.
    pub group_path: Option<IdPath>,
    /// For a move, the name that the group left behind had before the sync.
    pub previous_group_name: Option<String>,
    /// For a move, the path that the group left behind had before the sync.
    pub previous_group_path: Option<IdPath>,
    /// The start of the sync that noticed.
    #[cfg_attr(feature = "openapi", schema(value_type = String, format = DateTime))]
    pub event_at: Time,
}

/// The sorts of [`Event`]. The text form is the stored one, such as `group_change`.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Display, EnumString, Serialize)]
#[cfg_attr(feature = "openapi", derive(utoipa::ToSchema))]
#[serde(rename_all = "snake_case")]
#[strum(serialize_all = "snake_case")]
#[non_exhaustive]
pub enum EventKind {
    /// A row was added, or became active again.
    #[default]
    Hire,
    /// A row went inactive.
    Leave,
    /// An active person's primary group is now another one.
    GroupChange,
}
