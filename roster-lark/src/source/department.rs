//! A department, from Lark's words into roster's.

use roster_core::DepartmentRecord;
use serde::Deserialize;

use super::{filled, lenient};
use crate::LarkSettings;
use crate::settings::TENANT_ROOT;

/// Any field but the id may be withheld for want of a scope.
#[derive(Deserialize, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Department {
    #[serde(rename = "open_department_id")]
    pub(super) id: String,
    pub(super) name: Option<String>,
    pub(super) parent_department_id: Option<String>,
    pub(super) leader_user_id: Option<String>,
    /// The people in this department and all below it.
    #[serde(default, deserialize_with = "lenient")]
    pub(super) member_count: Option<i64>,
    status: Option<Flags>,
}

#[derive(Deserialize, PartialEq, Eq, PartialOrd, Ord)]
struct Flags {
    is_deleted: Option<bool>,
}

impl Department {
    /// Whether roster keeps it: it exists, and is not the root.
    pub(super) fn is_kept(&self, settings: &LarkSettings) -> bool {
        !is_root(&self.id, settings) && !matches!(self.status, Some(Flags { is_deleted: Some(true) }))
    }

    pub(super) fn into_record(self, settings: &LarkSettings) -> DepartmentRecord {
        let mut record = DepartmentRecord::default();
        record.id = self.id;
        record.name = filled(self.name);
        record.parent_id = below_root(self.parent_department_id, settings);
        record.manager_id = filled(self.leader_user_id);
        record
    }
}

/// The root is not stored, so a reference to it is no reference.
pub(super) fn below_root(id: Option<String>, settings: &LarkSettings) -> Option<String> {
    filled(id).filter(|id| !is_root(id, settings))
}

pub(super) fn is_root(id: &str, settings: &LarkSettings) -> bool {
    id == TENANT_ROOT || id == settings.root_department
}
