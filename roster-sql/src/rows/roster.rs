//! `roster_employees` and `roster_groups`.

use chrono::NaiveDateTime;
use diesel::prelude::*;
use roster_core::{BoxError, Employee, EmployeeId, Group, GroupId};

use super::{Stored, naive, utc};
use crate::schema::{roster_employees, roster_groups};

/// A row of `roster_employees`.
#[derive(Debug, AsChangeset, Identifiable, Insertable, Queryable)]
#[diesel(table_name = roster_employees, treat_none_as_default_value = false, treat_none_as_null = true)]
pub struct EmployeeRow {
    id: i64,
    lark_id: String,
    name: String,
    en_name: Option<String>,
    employee_no: Option<String>,
    email: Option<String>,
    github_id: Option<String>,
    join_time: Option<NaiveDateTime>,
    manager_id: Option<i64>,
    manager_path: Option<String>,
    group_id: Option<i64>,
    group_path: Option<String>,
    is_active: bool,
    last_seen_at: Option<NaiveDateTime>,
    created_at: NaiveDateTime,
    updated_at: NaiveDateTime,
}

impl From<&Employee> for EmployeeRow {
    fn from(employee: &Employee) -> Self {
        Self {
            id: employee.id.0,
            lark_id: employee.lark_id.to_string(),
            name: employee.name.clone(),
            en_name: employee.en_name.clone(),
            employee_no: employee.employee_no.clone(),
            email: employee.email.clone(),
            github_id: employee.github_id.clone(),
            join_time: employee.join_time.map(naive),
            manager_id: employee.manager_id.map(i64::from),
            manager_path: employee.manager_path.as_ref().map(ToString::to_string),
            group_id: employee.group_id.map(i64::from),
            group_path: employee.group_path.as_ref().map(ToString::to_string),
            is_active: employee.is_active,
            last_seen_at: employee.last_seen_at.map(naive),
            created_at: naive(employee.created_at),
            updated_at: naive(employee.updated_at),
        }
    }
}

impl Stored for EmployeeRow {
    const TABLE: &'static str = "roster_employees";
    type Value = Employee;

    fn into_value(self) -> Result<Employee, BoxError> {
        let mut employee = Employee::default();
        employee.id = EmployeeId(self.id);
        employee.lark_id = self.lark_id.into();
        employee.name = self.name;
        employee.en_name = self.en_name;
        employee.employee_no = self.employee_no;
        employee.email = self.email;
        employee.github_id = self.github_id;
        employee.join_time = self.join_time.map(utc);
        employee.manager_id = self.manager_id.map(EmployeeId);
        employee.manager_path = self.manager_path.map(Into::into);
        employee.group_id = self.group_id.map(GroupId);
        employee.group_path = self.group_path.map(Into::into);
        employee.is_active = self.is_active;
        employee.last_seen_at = self.last_seen_at.map(utc);
        employee.created_at = utc(self.created_at);
        employee.updated_at = utc(self.updated_at);
        Ok(employee)
    }
}

/// A row of `roster_groups`.
#[derive(Debug, AsChangeset, Identifiable, Insertable, Queryable)]
#[diesel(table_name = roster_groups, treat_none_as_default_value = false, treat_none_as_null = true)]
pub struct GroupRow {
    id: i64,
    lark_group_id: String,
    parent_id: Option<i64>,
    name: String,
    manager_id: Option<i64>,
    path: Option<String>,
    is_active: bool,
    last_seen_at: Option<NaiveDateTime>,
    created_at: NaiveDateTime,
    updated_at: NaiveDateTime,
}

impl From<&Group> for GroupRow {
    fn from(group: &Group) -> Self {
        Self {
            id: group.id.0,
            lark_group_id: group.lark_group_id.to_string(),
            parent_id: group.parent_id.map(i64::from),
            name: group.name.clone(),
            manager_id: group.manager_id.map(i64::from),
            path: group.path.as_ref().map(ToString::to_string),
            is_active: group.is_active,
            last_seen_at: group.last_seen_at.map(naive),
            created_at: naive(group.created_at),
            updated_at: naive(group.updated_at),
        }
    }
}

impl Stored for GroupRow {
    const TABLE: &'static str = "roster_groups";
    type Value = Group;

    fn into_value(self) -> Result<Group, BoxError> {
        let mut group = Group::default();
        group.id = GroupId(self.id);
        group.lark_group_id = self.lark_group_id.into();
        group.parent_id = self.parent_id.map(GroupId);
        group.name = self.name;
        group.manager_id = self.manager_id.map(EmployeeId);
        group.path = self.path.map(Into::into);
        group.is_active = self.is_active;
        group.last_seen_at = self.last_seen_at.map(utc);
        group.created_at = utc(self.created_at);
        group.updated_at = utc(self.updated_at);
        Ok(group)
    }
}
