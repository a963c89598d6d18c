//! Signs that Lark held something back, and what usually causes each. It does so without any error.

use std::cmp::Reverse;
use std::collections::{BTreeMap, HashMap};

use roster_core::{Finding, FindingKind, Loss, PersonRecord};

use super::department::Department;
use super::walk::Member;
use crate::LarkSettings;

// Counts lag, and may include accounts that are not listed, so a shortfall must pass both of these.
const TOLERATED_PEOPLE: i64 = 5;
const TOLERATED_PERCENT: i64 = 10;

const MOST_NAMED: usize = 5;

const NO_NAME: &str = "the app lacks the scope contact:user.base:readonly";
const NO_EMPLOYMENT: &str = "the app lacks the scope contact:user.employee:readonly";
const NO_PLACEMENT: &str = "the app lacks the scope contact:user.department:readonly";
const NO_TREE: &str = "the app lacks the scope contact:department.organize:readonly";
const NO_EMAIL: &str = "the app lacks the scope contact:user.employee:readonly (for enterprise_email) or \
    contact:user.email:readonly (for email)";
const NO_LOGIN: &str = "the GitHub attribute id is wrong, API access to custom attributes is off in the admin \
    console, or the app lacks the scope contact:user.employee:readonly";
pub(super) const NO_CUSTOM_FIELD: &str = "the id is wrong, API access to custom attributes is off in the admin \
    console, or the app lacks the scope contact:user.employee:readonly";

pub(super) fn likely_cause(loss: Loss, settings: &LarkSettings) -> Option<&'static str> {
    Some(match loss {
        Loss::People => {
            "the app's contact range was narrowed, the root department or the partner tenants were changed, or \
             the app is another developer's and so sees other union ids"
        }
        Loss::EnName => NO_NAME,
        Loss::EmployeeNo => NO_EMPLOYMENT,
        Loss::Email => NO_EMAIL,
        Loss::GithubId if settings.github_attribute.is_none() => "the GitHub attribute id is not set",
        Loss::GithubId => NO_LOGIN,
        Loss::Manager | Loss::Group => {
            "the app lacks the scope contact:user.department:readonly, or its contact range was narrowed"
        }
        Loss::ParentGroup => {
            "the app lacks the scope contact:department.organize:readonly, or the root department was changed"
        }
        _ => return None,
    })
}

/// Reports each field that nobody has, which the guard cannot notice on a first sync.
pub(super) fn withheld_fields(
    departments: &BTreeMap<String, Department>,
    members: &[Member],
    settings: &LarkSettings,
) -> Vec<Finding> {
    let nobody_has = |field: fn(&PersonRecord) -> &Option<String>| {
        !members.is_empty() && members.iter().all(|member| field(&member.record).is_none())
    };
    // A tenant may have no managers and a flat tree, but Lark would still name the root in these two fields.
    let no_placement = !members.is_empty() && !members.iter().any(|member| member.names_department);
    let no_parents = !departments.is_empty()
        && departments.values().all(|department| department.parent_department_id.is_none());
    [
        (nobody_has(|person| &person.name), "nobody a name", NO_NAME),
        (nobody_has(|person| &person.email), "nobody an e-mail", NO_EMAIL),
        (
            nobody_has(|person| &person.raw_status),
            "nobody a status, so everybody counts as active",
            NO_EMPLOYMENT,
        ),
        (
            settings.github_attribute.is_some() && nobody_has(|person| &person.github),
            "nobody a GitHub login",
            NO_LOGIN,
        ),
        (no_placement, "nobody a manager or a primary department", NO_PLACEMENT),
        (no_parents, "no department a parent or a head", NO_TREE),
    ]
    .into_iter()
    .filter(|(is_withheld, ..)| *is_withheld)
    .map(|(_, what, cause)| format!("Lark gave {what}; most likely {cause}"))
    .map(|message| Finding::new(FindingKind::WithheldField, Vec::new(), message))
    .collect()
}

/// Holds each `member_count` against the people listed in that subtree. `members` is sorted by id.
pub(super) fn short_departments(
    departments: &BTreeMap<String, Department>,
    members: &[Member],
) -> Option<Finding> {
    let listed = people_by_subtree(departments, members);
    let mut short: Vec<_> = departments
        .values()
        .zip(listed)
        .filter_map(|(department, listed)| Some((department, listed, department.member_count?)))
        .filter(|&(_, listed, count)| {
            count.saturating_sub(listed) > TOLERATED_PEOPLE.max(count.saturating_mul(TOLERATED_PERCENT) / 100)
        })
        .collect();
    short.sort_by_key(|&(_, listed, count)| Reverse(count - listed));

    let named = short.iter().take(MOST_NAMED).map(|(Department { id, name, .. }, listed, count)| {
        format!("{listed} of {count} in {} ({id})", name.as_deref().unwrap_or(id))
    });
    let rest = (short.len() > MOST_NAMED).then(|| format!("and {} more", short.len() - MOST_NAMED));
    let message = format!(
        "Lark listed fewer people than it counts: {}. Those listed were used; if this lasts, check the app's \
         contact range",
        named.chain(rest).collect::<Vec<_>>().join(", ")
    );
    let ids: Vec<_> = short.iter().map(|(department, ..)| department.id.clone()).collect();
    (!ids.is_empty()).then(|| Finding::new(FindingKind::IncompleteSource, ids, message))
}

/// The distinct people in each department and below it, in the order of `departments`.
fn people_by_subtree(departments: &BTreeMap<String, Department>, members: &[Member]) -> Vec<i64> {
    let positions: HashMap<_, _> = departments.keys().zip(0..).collect();
    let position = |id: &Option<String>| positions.get(id.as_ref()?).copied();
    let parents: Vec<Option<usize>> =
        departments.values().map(|department| position(&department.parent_department_id)).collect();

    let mut counts = vec![0; departments.len()];
    // Marking a department stops the climb where two of a person's paths meet, and in a cycle.
    let mut last_counted = vec![None; departments.len()];
    for (person, listings) in members.chunk_by(|a, b| a.record.id == b.record.id).enumerate() {
        for listing in listings {
            let mut next = position(&listing.listed_in);
            while let Some(at) = next.filter(|&at| last_counted[at] != Some(person)) {
                last_counted[at] = Some(person);
                counts[at] += 1;
                next = parents[at];
            }
        }
    }
    counts
}
