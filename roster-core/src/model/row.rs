//! What employees and groups have in common, so that each rule about both is written once.

use super::Who;
use crate::{Employee, EmployeeId, Group, GroupId, Time};

/// A row in a hierarchy, which stays active for as long as its source returns it.
pub(crate) trait Row: Clone + PartialEq {
    type Id: Copy + Eq + std::hash::Hash + Into<i64>;

    /// What messages call the row above.
    const ABOVE: &'static str;

    fn id(&self) -> Self::Id;
    fn who(&self) -> Who<'_>;
    fn above(&self) -> Option<Self::Id>;
    fn detach(&mut self);
    fn last_seen_at(&self) -> Option<Time>;
    fn deactivate(&mut self);
    fn stamp(&mut self, last_seen_at: Option<Time>, updated_at: Time);
}

macro_rules! impl_row {
    ($row:ty, $id:ty, $source_id:ident, $above:ident, $noun:literal) => {
        impl Row for $row {
            type Id = $id;

            const ABOVE: &'static str = $noun;

            fn id(&self) -> $id {
                self.id
            }

            fn who(&self) -> Who<'_> {
                Who { id: self.$source_id.as_str(), name: Some(&self.name) }
            }

            fn above(&self) -> Option<$id> {
                self.$above
            }

            fn detach(&mut self) {
                self.$above = None;
            }

            fn last_seen_at(&self) -> Option<Time> {
                self.last_seen_at
            }

            fn deactivate(&mut self) {
                self.is_active = false;
            }

            fn stamp(&mut self, last_seen_at: Option<Time>, updated_at: Time) {
                (self.last_seen_at, self.updated_at) = (last_seen_at, updated_at);
            }
        }
    };
}

impl_row!(Employee, EmployeeId, lark_id, manager_id, "manager");
impl_row!(Group, GroupId, lark_group_id, parent_id, "parent");
