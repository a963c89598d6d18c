//! Whoever watches a schedule.

/// Hears how a [`Schedule`](crate::Schedule) is doing. A server's pulse is one, and `()` ignores it all.
pub trait Monitor: Sync {
    /// A sync has ended.
    fn synced(&self, _succeeded: bool) {}

    /// The connection that brings the source's events has opened or closed.
    fn connected(&self, _is_open: bool) {}

    /// Whether the store is known to have held a roster. The schedule then never starts another in its place.
    fn has_seen_a_roster(&self) -> bool {
        false
    }
}

impl Monitor for () {}
