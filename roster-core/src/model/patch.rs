//! Bringing a few records of a fetch up to date.

use std::collections::{BTreeSet, HashSet};

use crate::{DepartmentRecord, Fetch, PersonRecord};

/// The source's id for a record of a [`Fetch`].
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum RecordId {
    /// The `id` of a [`PersonRecord`].
    Person(String),
    /// The `id` of a [`DepartmentRecord`].
    Department(String),
}

/// Records that were read by id, after the rest of a [`Fetch`].
#[derive(Clone, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct Patch {
    /// Records of people.
    pub people: Vec<PersonRecord>,
    /// Records of departments.
    pub departments: Vec<DepartmentRecord>,
    /// Those asked for of which only a whole fetch can tell what has become.
    pub unread: BTreeSet<RecordId>,
}

impl Fetch {
    /// Puts the records of `patch` in place of all that have their ids, and says whether any differed.
    ///
    /// No id ever leaves the fetch, since a record that could not be read is no departure.
    pub fn patch(&mut self, patch: Patch) -> bool {
        replace(&mut self.people, patch.people, |person| &person.id)
            | replace(&mut self.departments, patch.departments, |department| &department.id)
    }

    /// Whether there is a record with this id.
    pub fn holds(&self, id: &RecordId) -> bool {
        match id {
            RecordId::Person(id) => self.people.iter().any(|person| person.id == *id),
            RecordId::Department(id) => self.departments.iter().any(|department| department.id == *id),
        }
    }
}

fn replace<R: Ord>(records: &mut Vec<R>, mut fresh: Vec<R>, id: fn(&R) -> &String) -> bool {
    let ids: HashSet<_> = fresh.iter().map(id).collect();
    let mut stale: Vec<_> = records.extract_if(.., |record| ids.contains(id(record))).collect();
    stale.sort_unstable();
    fresh.sort_unstable();
    let differs = stale != fresh;
    records.append(&mut fresh);
    differs
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::Status;

    fn people(records: &[(&str, &str)]) -> Vec<PersonRecord> {
        records.iter().map(|&(id, name)| PersonRecord::new(id, name, Status::Active)).collect()
    }

    #[test]
    fn a_patch_replaces_and_adds_but_never_removes() {
        let mut fetch = Fetch::new(people(&[("ada", "Ada"), ("bo", "Bo"), ("bo", "Beau")]), Vec::new());
        let patch = Patch {
            people: people(&[("cy", "Cy"), ("bo", "Bob")]),
            departments: vec![DepartmentRecord::new("eng", "Eng")],
            unread: [RecordId::Person("ada".into())].into(),
        };

        assert!(fetch.patch(patch.clone()));
        assert_eq!(fetch.people, people(&[("ada", "Ada"), ("bo", "Bob"), ("cy", "Cy")]));
        assert!(
            fetch.holds(&RecordId::Department("eng".into())) && !fetch.holds(&RecordId::Person("eng".into()))
        );
        assert!(!fetch.patch(patch), "the second time, nothing differs");
    }
}
