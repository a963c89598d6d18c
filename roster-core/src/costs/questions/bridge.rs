//! Why a cost changed.

use serde::Serialize;
use strum::EnumIter;

use crate::costs::charge::Month;
use crate::costs::figure::Figure;
use crate::costs::payers::Who;

/// Why the cost in one currency changed. `before` and the steps add up to `after` exactly.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[cfg_attr(feature = "openapi", derive(utoipa::ToSchema))]
#[non_exhaustive]
pub struct Bridge {
    /// The later of the two months.
    #[cfg_attr(feature = "openapi", schema(value_type = String))]
    pub month: Month,
    /// `None` if the bills name none.
    pub currency: Option<String>,
    /// The cost of the month before.
    pub before: Figure,
    /// The cost of `month`.
    pub after: Figure,
    /// The days of the two months. A running month has those billed so far.
    pub days: [u32; 2],
    /// One for each reason, in their order.
    pub steps: Vec<Step>,
}

/// One reason's part of the change.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[cfg_attr(feature = "openapi", derive(utoipa::ToSchema))]
#[non_exhaustive]
pub struct Step {
    /// The reason.
    pub reason: Reason,
    /// What it added, or took away.
    pub amount: Figure,
    /// The ten largest of what it is made of, the largest first.
    pub parts: Vec<StepPart>,
}

/// A person, team, service, rule or month behind a [`Step`].
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[cfg_attr(feature = "openapi", derive(utoipa::ToSchema))]
#[non_exhaustive]
pub struct StepPart {
    /// Its name.
    pub key: String,
    /// The person or the team, if it is one.
    #[serde(skip)]
    pub who: Option<Who>,
    /// Its part of the step.
    pub amount: Figure,
}

/// A payer is a person, or a team for what it owns itself. Each counts under the first of the first four
/// reasons that fits them at the end of the month.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, EnumIter)]
#[cfg_attr(feature = "openapi", derive(utoipa::ToSchema))]
#[serde(rename_all = "snake_case")]
pub enum Reason {
    /// The change in what the group was charged for people who have left.
    Left,
    /// Likewise for payers who are outside the group.
    MovedOut,
    /// Likewise for people who joined the company in either month.
    Joined,
    /// Likewise for the rest, less the change in their whole cost wherever it was charged.
    MovedIn,
    /// What the length of the month did to the whole cost of those.
    Days,
    /// The rest of the change in their whole cost. Its parts are services.
    Usage,
    /// The change in what splits shared out. Its parts are rules.
    Shared,
    /// The change in adjustments. Its parts are the months that they adjust.
    Adjustments,
    /// The change in what has no owner, for the whole company only. Its parts are services.
    Unowned,
}
