//! Employment status.

use serde::Serialize;
use strum::{Display, EnumString, IntoStaticStr};

/// Where a person stands with the company, according to one source.
///
/// The order runs from the most employed to the least. The text form is the stored one, such as
/// `on_leave`.
#[derive(
    Clone,
    Copy,
    Debug,
    Default,
    PartialEq,
    Eq,
    PartialOrd,
    Ord,
    Hash,
    Display,
    EnumString,
    IntoStaticStr,
    Serialize,
)]
#[cfg_attr(feature = "openapi", derive(utoipa::ToSchema))]
#[serde(rename_all = "snake_case")]
#[strum(serialize_all = "snake_case")]
#[non_exhaustive]
pub enum Status {
    /// Employed and working.
    Active,
    /// Employed, and away for now.
    OnLeave,
    /// Hired, but yet to start.
    Pending,
    /// No longer employed.
    Terminated,
    /// The source said something that was not recognised. It is the default, so that nobody becomes
    /// active by omission.
    #[default]
    Unknown,
    /// The source no longer returns this person. Roster sets this, and sources do not.
    Absent,
}

impl Status {
    /// Whether the person belongs in the roster.
    pub fn is_employed(self) -> bool {
        matches!(self, Self::Active | Self::OnLeave)
    }
}
