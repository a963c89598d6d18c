//! The commands of the month-end, which keep the books and ask them.

pub(super) mod bill;
pub(super) mod budget;
pub(super) mod explain;
pub(super) mod month;
mod opening;
pub(super) mod orphans;
pub(super) mod rules;

pub(super) use self::opening::{ask, warn_if_unbilled};
