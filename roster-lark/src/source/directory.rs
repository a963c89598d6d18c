//! The tenant's own people and departments.

use roster_core::{Fetch, Finding};

use super::walk::{Listed, Member, Start, walk};
use super::{LarkSource, gaps, range};
use crate::LarkSettings;
use crate::api::Error;
use crate::settings::TENANT_ROOT;

const PARTIAL_RANGE: &str = "The app's contact range is not all members, so only what it grants was read. \
    People granted one by one are found only with the scope contact:user.employee_id:readonly.";

/// Reads everything under the root, or else whatever the contact range grants.
pub(super) async fn read(source: &LarkSource) -> Result<Fetch, Error> {
    let settings = &source.settings;
    let from_root = walk(source, Start::Root).await;
    // No call tells whether the range is partial. One that is refuses the tenant's root, or shows it empty.
    let is_partial = settings.root_department == TENANT_ROOT
        && match &from_root {
            Ok(listed) => listed.departments.is_empty() && listed.members.is_empty(),
            Err(error) => error.is_out_of_range(TENANT_ROOT),
        };
    if !is_partial {
        return Ok(into_fetch(from_root?, Vec::new(), settings));
    }

    let grants = range::read(&source.api).await?;
    let mut listed = walk(source, Start::Granted(grants.departments)).await?;
    for user in grants.people {
        listed.members.push(user.into_member(None, settings)?);
    }
    let mut fetch = into_fetch(listed, grants.findings, settings);
    fetch.notes.push(PARTIAL_RANGE.into());
    Ok(fetch)
}

fn into_fetch(listed: Listed, mut findings: Vec<Finding>, settings: &LarkSettings) -> Fetch {
    let Listed { departments, mut members, .. } = listed;
    // Of a person's listings, one with a department wins, and then the content decides: never the arrival.
    members.sort_unstable_by(|Member { record: a, .. }, Member { record: b, .. }| {
        (&a.id, a.department_id.is_none(), a).cmp(&(&b.id, b.department_id.is_none(), b))
    });
    findings.extend(gaps::short_departments(&departments, &members));
    findings.extend(gaps::withheld_fields(&departments, &members, settings));

    let mut people: Vec<_> = members.into_iter().map(|member| member.record).collect();
    // Records without an id may be different people, and the core reports each of them.
    people.dedup_by(|a, b| a.id == b.id && (!a.id.is_empty() || a == b));

    let departments = departments.into_values().map(|department| department.into_record(settings));
    let mut fetch = Fetch::new(people, departments.collect());
    fetch.findings = findings;
    fetch
}
