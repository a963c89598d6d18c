//! A plan as old and new values.

use std::borrow::Cow;
use std::collections::{BTreeMap, HashMap};

use serde::Serialize;

use crate::model::field;
use crate::model::ledger::Attribute;
use crate::model::{Row, Who};
use crate::{Changes, Employee, EmployeeId, Group, GroupId, IdPath, Person, Plan, Roster};

/// One row that a sync adds or changes.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct RowDiff {
    /// The table that holds the row.
    pub table: Table,
    /// Whether the row is new.
    pub added: bool,
    /// The source's id for the person or department.
    pub id: String,
    /// Their name, or the id again if they have none.
    pub name: String,
    /// The columns that differ, the clock columns apart.
    pub fields: Vec<FieldDiff>,
}

/// The tables whose rows a sync can change.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub enum Table {
    /// `roster_groups`.
    #[serde(rename = "roster_groups")]
    Groups,
    /// `roster_employees`.
    #[serde(rename = "roster_employees")]
    Employees,
    /// `roster_people`.
    #[serde(rename = "roster_people")]
    People,
    /// `roster_attributes`. Its one field is `attribute`, with values such as `cost_centre=CC-1`.
    #[serde(rename = "roster_attributes")]
    Attributes,
}

/// One column's old and new value.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct FieldDiff {
    /// The column's name. References are `manager`, `group` and `parent`, and their values are the
    /// name and source id of the row referred to.
    pub field: &'static str,
    /// The value before.
    pub old: Option<String>,
    /// The value after.
    pub new: Option<String>,
}

type Fields<'a> = Vec<(&'static str, Option<Cow<'a, str>>)>;

pub(super) fn of(plan: &Plan, before: &Roster, is_driven: bool) -> Vec<RowDiff> {
    let names = Names {
        employees: names(before.employees(), &plan.employees),
        groups: names(before.groups(), &plan.groups),
    };
    let groups = rows(Table::Groups, &plan.groups, Group::who, |row| names.group_fields(row));
    let employees = rows(Table::Employees, &plan.employees, Employee::who, |row| names.employee_fields(row));
    let people = rows(Table::People, &plan.people, Person::who, |row| row.tracked_fields().into());
    groups
        .chain(employees)
        .chain(people)
        .chain(attributes(plan, &names, is_driven))
        .filter(|row| !row.fields.is_empty())
        .collect()
}

/// The attributes that change, but for those that the driving source's `roster_people` shows already.
fn attributes(plan: &Plan, names: &Names<'_>, is_driven: bool) -> impl Iterator<Item = RowDiff> {
    let mut changes = BTreeMap::<_, BTreeMap<_, [Option<String>; 2]>>::new();
    let ended = plan.amended.attributes.iter().map(|span| (0, span));
    for (side, span) in
        ended.chain(plan.opened.attributes.iter().filter(|span| !span.is_inferred).map(|span| (1, span)))
    {
        let Attribute { employee_id, name, value } = &span.value;
        let is_shown_already = is_driven && field::BUILT_IN_ATTRIBUTES.contains(&name.as_str());
        if !value.is_empty() && !is_shown_already {
            changes.entry(*employee_id).or_default().entry(name).or_default()[side] =
                Some(format!("{name}={value}"));
        }
    }
    changes.into_iter().filter_map(|(id, values)| {
        let Who { id, name } = *names.employees.get(&id)?;
        let fields =
            values.into_values().map(|[old, new]| FieldDiff { field: "attribute", old, new }).collect();
        Some(RowDiff {
            table: Table::Attributes,
            added: false,
            id: id.to_owned(),
            name: name.unwrap_or(id).to_owned(),
            fields,
        })
    })
}

fn rows<'a, R>(
    table: Table,
    changes: &'a Changes<R>,
    who: fn(&R) -> Who<'_>,
    fields: impl Fn(&'a R) -> Fields<'a>,
) -> impl Iterator<Item = RowDiff> {
    let added = changes.added.iter().map(|after| (None, after));
    let changed = changes.changed.iter().map(|change| (Some(&change.before), &change.after));
    added.chain(changed).map(move |(before, after)| {
        let mut old_values = before.map(&fields).unwrap_or_default().into_iter();
        let differing = fields(after).into_iter().filter_map(|(field, new)| {
            let old = old_values.next().and_then(|(_, old)| old);
            (old != new).then(|| FieldDiff {
                field,
                old: old.map(Cow::into_owned),
                new: new.map(Cow::into_owned),
            })
        });
        let Who { id, name } = who(after);
        let old_id = before.map(|before| who(before).id).filter(|&old| old != id);
        let renamed = old_id.map(|old| FieldDiff {
            field: "source_id",
            old: Some(old.to_owned()),
            new: Some(id.to_owned()),
        });
        RowDiff {
            table,
            added: before.is_none(),
            id: id.to_owned(),
            name: name.unwrap_or(id).to_owned(),
            fields: renamed.into_iter().chain(differing).collect(),
        }
    })
}

/// What each row is called once the plan is applied, so that a rename is not shown on all who refer to it.
struct Names<'a> {
    employees: HashMap<EmployeeId, Who<'a>>,
    groups: HashMap<GroupId, Who<'a>>,
}

fn names<'a, R: Row>(stored: &'a [R], changes: &'a Changes<R>) -> HashMap<R::Id, Who<'a>> {
    stored.iter().chain(&changes.added).chain(changes.rewritten()).map(|row| (row.id(), row.who())).collect()
}

// The rows are taken apart without `..`, so that a new column cannot be left out of the diff.
impl Names<'_> {
    fn employee_fields<'r>(&self, row: &'r Employee) -> Fields<'r> {
        let Employee {
            id: _,
            lark_id: _,
            name,
            en_name,
            employee_no,
            email,
            github_id,
            join_time,
            manager_id,
            manager_path,
            group_id,
            group_path,
            is_active,
            leaving: _,
            last_seen_at: _,
            created_at: _,
            updated_at: _,
        } = row;
        vec![
            ("name", Some(name.into())),
            ("en_name", en_name.as_ref().map(Cow::from)),
            ("employee_no", employee_no.as_ref().map(Cow::from)),
            ("email", email.as_ref().map(Cow::from)),
            ("github_id", github_id.as_ref().map(Cow::from)),
            ("join_time", join_time.map(|time| time.naive_utc().to_string().into())),
            ("manager", reference::<Employee>(&self.employees, *manager_id)),
            ("manager_path", path(manager_path)),
            ("group", reference::<Group>(&self.groups, *group_id)),
            ("group_path", path(group_path)),
            ("is_active", Some(is_active.to_string().into())),
        ]
    }

    fn group_fields<'r>(&self, row: &'r Group) -> Fields<'r> {
        let Group {
            id: _,
            lark_group_id: _,
            parent_id,
            name,
            manager_id,
            path: own_path,
            is_active,
            last_seen_at: _,
            created_at: _,
            updated_at: _,
        } = row;
        vec![
            ("name", Some(name.into())),
            ("parent", reference::<Group>(&self.groups, *parent_id)),
            ("manager", reference::<Employee>(&self.employees, *manager_id)),
            ("path", path(own_path)),
            ("is_active", Some(is_active.to_string().into())),
        ]
    }
}

fn reference<R: Row>(names: &HashMap<R::Id, Who<'_>>, id: Option<R::Id>) -> Option<Cow<'static, str>> {
    id.map(|id| names.get(&id).map_or_else(|| format!("row {}", id.into()), Who::to_string).into())
}

fn path(path: &Option<IdPath>) -> Option<Cow<'_, str>> {
    path.as_ref().map(|path| path.as_str().into())
}
