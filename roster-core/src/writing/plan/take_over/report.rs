//! What a take-over did to each row.

use serde::Serialize;

use crate::PairedBy;

/// Which rows a take-over paired with the new source's records, and which active ones it did not.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct TakeOver {
    /// Rows of `roster_employees`, in order of id.
    pub people: Vec<Pairing>,
    /// Rows of `roster_groups`, in order of id.
    pub groups: Vec<Pairing>,
}

/// What a [`TakeOver`] does to one row.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct Pairing {
    /// The row's `id`, which stays.
    pub id: i64,
    /// A person's name, or a group's readable path.
    pub name: String,
    /// The id that the old source had for it.
    pub old_id: String,
    /// The id that it gets.
    pub new_id: String,
    /// What paired it. A row that nothing paired leaves in the usual way.
    pub paired_by: Option<PairedBy>,
}
