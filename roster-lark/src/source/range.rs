//! Finds out what a partial contact range grants.

use std::collections::BTreeSet;

use futures_util::future::try_join;
use roster_core::{Finding, FindingKind};
use serde::Deserialize;

use super::by_id;
use super::department::Department;
use super::user::User;
use crate::api::{Api, Endpoint, Error, Paged, Request};

const PAGE_SIZE: usize = 100;

/// The departments and people that are granted by name or through a user group.
pub(super) struct Grants {
    pub(super) departments: Vec<Department>,
    pub(super) people: Vec<User>,
    pub(super) findings: Vec<Finding>,
}

pub(super) async fn read(api: &Api) -> Result<Grants, Error> {
    let (mut people, mut departments, mut groups) = (BTreeSet::new(), BTreeSet::new(), BTreeSet::new());
    let request = Request::contact(Endpoint::Range, "").with("page_size", PAGE_SIZE);
    let take = |page: RangePage| {
        people.extend(page.user_ids.into_iter().flatten());
        departments.extend(page.department_ids.into_iter().flatten());
        groups.extend(page.group_ids.into_iter().flatten());
    };
    api.each_page(request, take).await?;

    let mut findings = Vec::new();
    for group in groups {
        // For a department, the id type `open_id` means its `open_department_id`.
        let its_departments = group_members(api, &group, "department", "open_id");
        match try_join(group_members(api, &group, "user", "union_id"), its_departments).await {
            Ok((its_people, its_departments)) => {
                people.extend(its_people);
                departments.extend(its_departments);
            }
            Err(error) if error.is_missing_scope() || error.is_out_of_range(&group) => {
                let message = format!("People granted only through a user group are left out: {error}");
                findings.push(Finding::new(FindingKind::IncompleteSource, Vec::new(), message));
            }
            Err(error) => return Err(error),
        }
    }

    let granted = departments.len() + people.len();
    let [departments, people] = [departments, people].map(Vec::from_iter);
    let (departments, people) =
        try_join(by_id::departments(api, &departments), by_id::people(api, &people)).await?;
    let returned = departments.len() + people.len();
    if returned < granted {
        let message = format!(
            "Lark returned {returned} of the {granted} departments and people that the contact range names, \
             so the rest are left out; remove any that no longer exist from the range"
        );
        findings.push(Finding::new(FindingKind::IncompleteSource, Vec::new(), message));
    }
    Ok(Grants { departments, people, findings })
}

async fn group_members(api: &Api, group: &str, kind: &str, id_type: &str) -> Result<Vec<String>, Error> {
    let request = Request::new(Endpoint::GroupMembers, group)
        .with("member_type", kind)
        .with("member_id_type", id_type)
        .with("page_size", PAGE_SIZE);
    Ok(api.list(request).await?.into_iter().map(|member: GroupMember| member.member_id).collect())
}

#[derive(Deserialize)]
struct RangePage {
    has_more: bool,
    page_token: Option<String>,
    user_ids: Option<Vec<String>>,
    department_ids: Option<Vec<String>>,
    group_ids: Option<Vec<String>>,
}

impl Paged for RangePage {
    fn next(&self) -> (bool, Option<&str>) {
        (self.has_more, self.page_token.as_deref())
    }
}

#[derive(Deserialize)]
struct GroupMember {
    member_id: String,
}
