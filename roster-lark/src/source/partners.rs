//! Linked organisations, which share little more than names.

use std::collections::{BTreeSet, HashSet};

use roster_core::{DepartmentRecord, Fetch, PersonRecord, RecordId, Status};
use roster_http::level_by_level;
use serde::Deserialize;

use super::filled;
use crate::api::{Api, Endpoint, Error, Request};
use crate::settings::TENANT_ROOT;

const PAGE_SIZE: usize = 200;

/// What the partners list: tenant by tenant, each breadth first.
#[derive(Default)]
pub(super) struct Partners {
    people: Vec<PersonRecord>,
    departments: Vec<DepartmentRecord>,
}

pub(super) async fn read(api: &Api, tenants: &[String]) -> Result<Partners, Error> {
    let mut partners = Partners::default();
    for tenant in tenants {
        let endless = |limit, unit| Error::endless(&Request::new(Endpoint::Partner, tenant), limit, unit);
        let walk = || level_by_level(TENANT_ROOT, |id| list(api, tenant, id), endless);
        let levels = match walk().await {
            // A department that closes during the walk looks like one that is not shared, but only once.
            Err(error) if error.is_unshared_department() => walk().await,
            levels => levels,
        };
        for listed in levels? {
            partners.people.extend(listed.people);
            partners.departments.extend(listed.departments);
        }
    }
    Ok(partners)
}

impl Partners {
    /// Without any people but these.
    pub(super) fn only(mut self, ids: &BTreeSet<RecordId>) -> Self {
        self.people.retain(|person| ids.contains(&RecordId::Person(person.id.clone())));
        self
    }

    /// Adds whatever is new, so the tenant's own record of a person wins, and then the first listing.
    pub(super) fn add_to(mut self, fetch: &mut Fetch) {
        let own: HashSet<_> = fetch.people.iter().map(|person| &person.id).collect();
        let mut seen = HashSet::new();
        // A record without an id is passed on for the core to report.
        self.people
            .retain(|PersonRecord { id, .. }| id.is_empty() || !own.contains(id) && seen.insert(id.clone()));
        fetch.people.append(&mut self.people);

        let mut seen: HashSet<_> = fetch.departments.iter().map(|department| department.id.clone()).collect();
        self.departments.retain(|department| seen.insert(department.id.clone()));
        fetch.departments.append(&mut self.departments);
    }
}

/// Gives the ids of the departments directly under `parent`, and the records of all that is there.
async fn list(api: &Api, tenant: &str, parent: String) -> Result<(Vec<String>, Partners), Error> {
    let request = Request::new(Endpoint::Partner, tenant)
        .with("target_department_id", &parent)
        .with("department_id_type", "open_department_id")
        .with("page_size", PAGE_SIZE);
    // Department ids are unique only within a tenant.
    let stored_id = |id: &str| (id != TENANT_ROOT).then(|| format!("collab:{tenant}:{id}"));

    let (mut children, mut listed) = (Vec::new(), Partners::default());
    for entity in api.list(request).await? {
        match entity {
            Entity::Department { open_department_id, department_name, i18n_department_name } => {
                let Some(id) = stored_id(&open_department_id) else { continue };
                let mut record = DepartmentRecord::default();
                record.id = id;
                record.name = i18n_department_name.unwrap_or_default().after(department_name);
                record.parent_id = stored_id(&parent);
                listed.departments.push(record);
                children.push(open_department_id);
            }
            Entity::User { union_user_id, user_name, i18n_user_name, open_department_id } => {
                let translations = i18n_user_name.unwrap_or_default();
                let department = filled(open_department_id).and_then(|id| stored_id(&id));
                let mut record = PersonRecord::default();
                record.id = filled(union_user_id).unwrap_or_default();
                record.en_name = filled(translations.en_us.clone());
                record.name = translations.after(user_name);
                record.department_id = department.or_else(|| stored_id(&parent));
                record.status = Status::Active;
                listed.people.push(record);
            }
            Entity::Other => {}
        }
    }
    Ok((children, listed))
}

#[derive(Deserialize)]
#[serde(tag = "collaboration_entity_type", rename_all = "lowercase")]
enum Entity {
    Department {
        open_department_id: String,
        department_name: Option<String>,
        i18n_department_name: Option<Translations>,
    },
    User {
        union_user_id: Option<String>,
        user_name: Option<String>,
        i18n_user_name: Option<Translations>,
        open_department_id: Option<String>,
    },
    #[serde(other)]
    Other,
}

#[derive(Default, Deserialize)]
struct Translations {
    zh_cn: Option<String>,
    en_us: Option<String>,
}

impl Translations {
    /// The name itself, or else a translation.
    fn after(self, name: Option<String>) -> Option<String> {
        [name, self.zh_cn, self.en_us].into_iter().find_map(filled)
    }
}
