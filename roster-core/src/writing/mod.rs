//! How the roster changes: a snapshot or an edit becomes a plan, which the guard judges and a store applies.

pub(crate) mod census;
pub(crate) mod edit;
pub(crate) mod guard;
pub(crate) mod plan;
pub(crate) mod rebuild;
pub(crate) mod snapshot;
pub(crate) mod sync;
