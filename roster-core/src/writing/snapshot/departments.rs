//! From department records to departments.

use std::collections::{HashMap, HashSet};

use super::clean::{self, Cleaner, ID};
use super::sighting::Sighting;
use crate::model::Who;
use crate::model::text::excerpt;
use crate::{DepartmentId, DepartmentRecord, Finding, FindingKind, PersonId};

/// A department as the source returned it.
#[derive(Debug, PartialEq, Eq)]
pub(crate) struct Department {
    pub(crate) id: DepartmentId,
    pub(crate) name: Option<String>,
    pub(crate) parent_id: Option<DepartmentId>,
    pub(crate) manager_id: Option<PersonId>,
}

impl Department {
    pub(crate) fn who(&self) -> Who<'_> {
        Who { id: self.id.as_str(), name: self.name.as_deref() }
    }
}

/// Keeps one clean department for each id, in order of id.
pub(super) fn clean(mut records: Vec<DepartmentRecord>, findings: &mut Vec<Finding>) -> Vec<Department> {
    records.retain_mut(|record| {
        let Err(fault) = clean::id(&mut record.id) else { return true };
        let name = excerpt(record.name.as_deref().unwrap_or_default());
        let message = format!("The department {name} {fault}, and was set aside");
        findings.push(Finding::new(FindingKind::UnusableId, Vec::new(), message));
        false
    });
    records.sort_unstable();
    records.dedup();

    let mut departments = Vec::with_capacity(records.len());
    for same_id in records.chunk_by_mut(|a, b| a.id == b.id) {
        // The last is the fullest, since nothing sorts before something.
        let [others @ .., last] = same_id else { continue };
        let department = department(std::mem::take(last), findings);
        if !others.is_empty() {
            let (who, count) = (department.who(), others.len() + 1);
            let message =
                format!("The department {who} has {count} records; one was chosen by a fixed order");
            findings.push(Finding::about(FindingKind::RepeatedId, &[who], message));
        }
        departments.push(department);
    }
    departments
}

fn department(record: DepartmentRecord, findings: &mut Vec<Finding>) -> Department {
    let name = clean::name(record.name, &record.id, findings);
    let mut cleaner = Cleaner { who: Who { id: &record.id, name: name.as_deref() }, findings };
    Department {
        parent_id: cleaner.key("parent id", record.parent_id, ID).map(Into::into),
        manager_id: cleaner.key("manager id", record.manager_id, ID).map(Into::into),
        name,
        id: record.id.into(),
    }
}

/// Keeps the departments that an employed person is in or under.
pub(super) fn retain_staffed(departments: &mut Vec<Department>, people: &[Sighting]) {
    let parents: HashMap<_, _> = departments.iter().map(|each| (&each.id, each.parent_id.as_ref())).collect();
    let mut staffed = HashSet::new();
    for Sighting { person, .. } in people.iter().filter(|sighting| sighting.person.status.is_employed()) {
        let mut next = person.source_department_id.as_ref();
        while let Some(id) = next.filter(|&id| !staffed.contains(id)) {
            staffed.insert(id.clone());
            next = parents.get(id).copied().flatten();
        }
    }
    departments.retain(|department| staffed.contains(&department.id));
}
