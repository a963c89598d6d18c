//! The two tables that other systems join on.

use serde::Serialize;

use crate::{DepartmentId, EmployeeId, GroupId, IdPath, PersonId, Time};

/// A row of `roster_employees`. The fields are named as the columns are.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize)]
#[cfg_attr(feature = "openapi", derive(utoipa::ToSchema))]
#[non_exhaustive]
pub struct Employee {
    /// The id to join on.
    pub id: EmployeeId,
    /// The driving source's id for the person, whether or not that source is Lark.
    pub lark_id: PersonId,
    /// The name to display.
    pub name: String,
    /// The English name.
    pub en_name: Option<String>,
    /// The employee number, which a leaver and a newcomer may share.
    pub employee_no: Option<String>,
    /// The work address, which no other row has.
    pub email: Option<String>,
    /// The GitHub login, which no other row has.
    pub github_id: Option<String>,
    /// When the person joined.
    #[cfg_attr(feature = "openapi", schema(value_type = Option<String>, format = DateTime))]
    pub join_time: Option<Time>,
    /// The direct manager, who may have left.
    pub manager_id: Option<EmployeeId>,
    /// The managers from the top down to the direct one.
    pub manager_path: Option<IdPath>,
    /// The primary group.
    pub group_id: Option<GroupId>,
    /// The primary group's [`path`](Group::path).
    pub group_path: Option<IdPath>,
    /// False once the person has gone unseen for longer than the grace period.
    pub is_active: bool,
    /// Whether the row is still active although the driving source calls the person terminated.
    ///
    /// This alone is no column, and only today's roster sets it.
    pub leaving: bool,
    /// The start of the last sync that saw the person employed. A row inserted by hand has none.
    #[cfg_attr(feature = "openapi", schema(value_type = Option<String>, format = DateTime))]
    pub last_seen_at: Option<Time>,
    /// When the row was added.
    #[cfg_attr(feature = "openapi", schema(value_type = String, format = DateTime))]
    pub created_at: Time,
    /// When the row was last seen or changed.
    #[cfg_attr(feature = "openapi", schema(value_type = String, format = DateTime))]
    pub updated_at: Time,
}

/// A row of `roster_groups`. The fields are named as the columns are.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize)]
#[cfg_attr(feature = "openapi", derive(utoipa::ToSchema))]
#[non_exhaustive]
pub struct Group {
    /// The id to join on.
    pub id: GroupId,
    /// The driving source's id for the department.
    pub lark_group_id: DepartmentId,
    /// The group above.
    pub parent_id: Option<GroupId>,
    /// The name to display.
    pub name: String,
    /// The head, who may have left.
    pub manager_id: Option<EmployeeId>,
    /// The groups from the top down to this one.
    pub path: Option<IdPath>,
    /// False once the department has gone unseen for longer than the grace period.
    pub is_active: bool,
    /// The start of the last sync that saw the department. A row inserted by hand has none.
    #[cfg_attr(feature = "openapi", schema(value_type = Option<String>, format = DateTime))]
    pub last_seen_at: Option<Time>,
    /// When the row was added.
    #[cfg_attr(feature = "openapi", schema(value_type = String, format = DateTime))]
    pub created_at: Time,
    /// When the row was last seen or changed.
    #[cfg_attr(feature = "openapi", schema(value_type = String, format = DateTime))]
    pub updated_at: Time,
}

impl Employee {
    /// The `lark_id` that a row is left with when it is merged into `kept`.
    pub(crate) fn merged_id(row: EmployeeId, kept: EmployeeId) -> PersonId {
        format!("merged:{row}:{kept}").into()
    }

    /// The row that this one was merged into, if it was.
    pub(crate) fn merged_into(&self) -> Option<EmployeeId> {
        let (row, kept) = self.lark_id.as_str().strip_prefix("merged:")?.split_once(':')?;
        kept.parse().ok().map(EmployeeId).filter(|_| row.parse() == Ok(self.id.0))
    }
}
