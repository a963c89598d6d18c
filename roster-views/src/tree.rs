//! The groups.

use roster_core::{Branch, Group};
use serde::Serialize;
use utoipa::ToSchema;

/// A group's row, with its place in the tree and its headcounts.
#[derive(Debug, Serialize, ToSchema)]
pub struct TreeRow<'a> {
    #[serde(flatten)]
    group: &'a Group,
    /// How many levels it is below the top.
    depth: usize,
    /// The active people in it or in any group under it.
    headcount: usize,
    /// The active people whose own group it is.
    direct_headcount: usize,
}

impl<'a> From<&Branch<'a>> for TreeRow<'a> {
    fn from(&Branch { group, depth, direct, total, .. }: &Branch<'a>) -> Self {
        Self { group, depth, headcount: total, direct_headcount: direct }
    }
}
