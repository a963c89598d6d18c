//! The tenant's own people and departments.

use std::collections::BTreeSet;

use roster_core::{Fetch, Finding, RecordId};

use super::walk::{Listed, Member, Start, walk};
use super::{Reading, catch_up, gaps, range};
use crate::LarkSettings;
use crate::api::Error;
use crate::settings::TENANT_ROOT;

const PARTIAL_RANGE: &str = "The app's contact range is not all members, so only what it grants was read. \
    People granted one by one are found only with the scope contact:user.employee_id:readonly.";

/// Reads everything under the root, or else whatever the contact range grants.
pub(super) async fn read(reading: &Reading<'_>) -> Result<Fetch, Error> {
    let settings = reading.settings;
    let from_root = walk(reading, Start::Root).await;
    // No call tells whether the range is partial. One that is refuses the tenant's root, or shows it empty.
    let is_partial = settings.root_department == TENANT_ROOT
        && match &from_root {
            Ok(listed) => listed.departments.is_empty() && listed.members.is_empty(),
            Err(error) => error.is_out_of_range(TENANT_ROOT),
        };
    let (mut listed, findings) = if is_partial { granted(reading).await? } else { (from_root?, Vec::new()) };

    // Of a person's listings, one with a department wins, and then the content decides: never the arrival.
    listed.members.sort_unstable_by(|Member { record: a, .. }, Member { record: b, .. }| {
        (&a.id, a.department_id.is_none(), a).cmp(&(&b.id, b.department_id.is_none(), b))
    });
    let mut doubtful = changed_meanwhile(&listed);
    let mut fetch = into_fetch(listed, findings, settings);
    fetch.notes.extend(is_partial.then(|| PARTIAL_RANGE.into()));

    doubtful.extend(catch_up::loose_ends(&fetch, settings));
    let patch = catch_up::read(reading, &fetch, &doubtful).await?;
    fetch.patch(patch);
    Ok(fetch)
}

/// Whether `fetch` is of the whole tenant, so that whatever Lark gives by id belongs in it.
pub(super) fn is_whole_tenant(fetch: &Fetch, settings: &LarkSettings) -> bool {
    settings.root_department == TENANT_ROOT && !fetch.notes.iter().any(|note| note == PARTIAL_RANGE)
}

async fn granted(reading: &Reading<'_>) -> Result<(Listed, Vec<Finding>), Error> {
    let grants = range::read(reading.api).await?;
    let mut listed = walk(reading, Start::Granted(grants.departments)).await?;
    for user in grants.people {
        listed.members.push(user.into_member(None, reading)?);
    }
    Ok((listed, grants.findings))
}

/// The people whose listings disagree, or who were in a department that has closed since. Members are sorted.
fn changed_meanwhile(listed: &Listed) -> BTreeSet<RecordId> {
    let has_changed = |listings: &&[Member]| {
        let Member { record, names_department, .. } = &listings[0];
        let is_in_closed = record.department_id.as_ref().is_some_and(|id| listed.closed.contains(id));
        *names_department
            && !record.id.is_empty()
            && (is_in_closed || listings[1..].iter().any(|other| other.record != *record))
    };
    let people = listed.members.chunk_by(|a, b| a.record.id == b.record.id);
    people.filter(has_changed).map(|listings| RecordId::Person(listings[0].record.id.clone())).collect()
}

fn into_fetch(listed: Listed, mut findings: Vec<Finding>, settings: &LarkSettings) -> Fetch {
    let Listed { departments, members, .. } = listed;
    findings.extend(gaps::short_departments(&departments, &members));
    findings.extend(gaps::withheld_fields(&departments, &members, settings));

    let mut people: Vec<_> = members.into_iter().map(|member| member.record).collect();
    // Records without an id may be different people, and the core reports each of them.
    people.dedup_by(|a, b| a.id == b.id && (!a.id.is_empty() || a == b));
    people.shrink_to_fit();

    let departments = departments.into_values().map(|department| department.into_record(settings));
    let mut fetch = Fetch::new(people, departments.collect());
    fetch.findings = findings;
    fetch
}
