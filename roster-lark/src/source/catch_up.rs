//! Reads by id what has changed since it was listed, and whatever that newly refers to.
//!
//! Lark gives by id anything in the contact range, the resigned too. Only what a listing would hold is kept.

use std::collections::{BTreeMap, BTreeSet, HashMap, HashSet};

use futures_util::future::try_join;
use roster_core::{Fetch, Patch, PersonRecord, RecordId};

use super::department::{Department, below_root, is_root};
use super::directory::is_whole_tenant;
use super::user::RESIGNED;
use super::walk::Member;
use super::{Reading, by_id, filled};
use crate::LarkSettings;
use crate::api::Error;
use crate::settings::TENANT_ROOT;

/// Departments nest 25 deep. This only stops a server that invents references for ever.
const MOST_ROUNDS: usize = 100;

/// What the records of `fetch` refer to and it lacks, as it does a department that opened while it was read.
pub(super) fn loose_ends(fetch: &Fetch, settings: &LarkSettings) -> BTreeSet<RecordId> {
    let people = fetch.people.iter().map(|person| (&person.department_id, &person.manager_id));
    let departments =
        fetch.departments.iter().map(|department| (&department.parent_id, &department.manager_id));
    let known = Known::new(fetch, settings);
    let lacking = |(department, manager): (&Option<String>, &Option<String>)| {
        [known.lacking_department(department.as_deref()), known.lacking_manager(manager.as_deref())]
    };
    people.chain(departments).flat_map(lacking).flatten().collect()
}

pub(super) async fn read(
    reading: &Reading<'_>,
    fetch: &Fetch,
    ids: &BTreeSet<RecordId>,
) -> Result<Patch, Error> {
    if ids.is_empty() {
        return Ok(Patch::default());
    }
    let known = Known::new(fetch, reading.settings);
    let mut found = Found::default();
    let (mut asked, mut next) = (ids.clone(), ids.clone());
    for _ in 0..MOST_ROUNDS {
        next = found.read(reading, next, &known).await?;
        next.retain(|id| asked.insert(id.clone()));
        if next.is_empty() {
            break;
        }
    }
    Ok(found.into_patch(ids.clone(), &known))
}

/// The records of the earlier fetch.
struct Known<'a> {
    people: HashMap<&'a str, &'a PersonRecord>,
    departments: HashSet<&'a str>,
    is_whole_tenant: bool,
    settings: &'a LarkSettings,
}

impl<'a> Known<'a> {
    fn new(fetch: &'a Fetch, settings: &'a LarkSettings) -> Self {
        Self {
            people: fetch.people.iter().map(|person| (person.id.as_str(), person)).collect(),
            departments: fetch.departments.iter().map(|department| department.id.as_str()).collect(),
            is_whole_tenant: is_whole_tenant(fetch, settings),
            settings,
        }
    }

    fn lacking_department(&self, id: Option<&str>) -> Option<RecordId> {
        let id = id.filter(|id| !is_root(id, self.settings) && !self.departments.contains(id))?;
        Some(RecordId::Department(id.to_owned()))
    }

    /// In a part of the tenant it is usual to have a manager outside it, who is not worth a call on every sync.
    fn lacking_manager(&self, id: Option<&str>) -> Option<RecordId> {
        let id = id.filter(|id| self.is_whole_tenant && !self.people.contains_key(id))?;
        Some(RecordId::Person(id.to_owned()))
    }
}

/// What Lark gave by id.
#[derive(Default)]
struct Found {
    /// Each with all of their departments.
    people: Vec<(Member, Vec<String>)>,
    departments: BTreeMap<String, Department>,
}

impl Found {
    /// Reads `ids`, and gives what those records refer to that is not `known`.
    async fn read(
        &mut self,
        reading: &Reading<'_>,
        ids: BTreeSet<RecordId>,
        known: &Known<'_>,
    ) -> Result<BTreeSet<RecordId>, Error> {
        let (mut people, mut departments) = (Vec::new(), Vec::new());
        for id in ids {
            match id {
                RecordId::Person(id) => people.push(id),
                RecordId::Department(id) => departments.push(id),
            }
        }
        let (users, departments) =
            try_join(by_id::people(reading.api, &people), by_id::departments(reading.api, &departments))
                .await?;

        let mut lacking = BTreeSet::new();
        for user in users {
            let places = user.department_ids.clone().unwrap_or_default();
            let member = user.into_member(None, reading)?;
            if member.record.id.is_empty() {
                continue;
            }
            if !has_resigned(&member.record) {
                lacking.extend(places.iter().filter_map(|id| known.lacking_department(Some(id))));
                lacking.extend(known.lacking_manager(member.record.manager_id.as_deref()));
            }
            self.people.push((member, places));
        }
        for department in departments.into_iter().filter(|department| department.is_kept(known.settings)) {
            let parent = below_root(department.parent_department_id.clone(), known.settings);
            lacking.extend(known.lacking_department(parent.as_deref()));
            lacking.extend(known.lacking_manager(filled(department.leader_user_id.clone()).as_deref()));
            self.departments.insert(department.id.clone(), department);
        }
        Ok(lacking)
    }

    /// Whatever was asked for stays `unread` unless it is in the patch, or surely no concern of the fetch.
    fn into_patch(mut self, mut unread: BTreeSet<RecordId>, known: &Known<'_>) -> Patch {
        let mut patch = Patch::default();
        for (Member { record, names_department, .. }, places) in std::mem::take(&mut self.people) {
            let (id, before) = (RecordId::Person(record.id.clone()), known.people.get(record.id.as_str()));
            if has_resigned(&record) {
                // Lark may strip a leaver's record, so only the status is taken from it.
                patch.people.extend(before.map(|&before| {
                    let mut leaver = before.clone();
                    (leaver.status, leaver.raw_status) = (record.status, record.raw_status);
                    leaver
                }));
            } else if record.raw_status.is_none() || !names_department {
                // A scope is missing, and only a listing shows who is still here and where.
                continue;
            } else if known.is_whole_tenant && !self.has_department_of(&record, known) {
                // The roster would show a move to nowhere, and then another.
                continue;
            } else if places.iter().any(|id| self.is_under_root(id, known)) {
                patch.people.push(record);
            } else if before.is_some() {
                continue;
            }
            unread.remove(&id);
        }

        let inside: Vec<_> = self.departments.keys().map(|id| self.is_under_root(id, known)).collect();
        for ((id, department), is_inside) in self.departments.into_iter().zip(inside) {
            let is_new = !known.departments.contains(id.as_str());
            // One that was moved into a part of the tenant brings along people of whom no event tells.
            let may_bring_people = is_new && !known.is_whole_tenant && department.member_count != Some(0);
            let is_settled = if is_inside { !may_bring_people } else { is_new };
            if is_settled {
                unread.remove(&RecordId::Department(id));
            }
            patch.departments.extend(is_inside.then(|| department.into_record(known.settings)));
        }
        patch.unread = unread;
        patch
    }

    fn has_department_of(&self, person: &PersonRecord, known: &Known<'_>) -> bool {
        let id = person.department_id.as_deref();
        id.is_none_or(|id| known.departments.contains(id) || self.departments.contains_key(id))
    }

    /// Whether the department is the configured root, or somewhere below it.
    fn is_under_root(&self, id: &str, known: &Known<'_>) -> bool {
        let root = &known.settings.root_department;
        let above = |id: &&str| self.departments.get(*id)?.parent_department_id.as_deref();
        let is_inside =
            |id: &str| id == root || known.departments.contains(id) && !self.departments.contains_key(id);
        root == TENANT_ROOT || std::iter::successors(Some(id), above).take(MOST_ROUNDS).any(is_inside)
    }
}

fn has_resigned(record: &PersonRecord) -> bool {
    record.raw_status.as_deref() == Some(RESIGNED)
}
