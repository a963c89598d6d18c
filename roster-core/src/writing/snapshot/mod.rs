//! From records to people: one clean row for each id, whatever order the records came in.

mod clean;
mod departments;
mod exclusion;
mod holders;
mod labels;
mod managers;
mod sighting;
mod versions;

use std::collections::BTreeMap;

pub(crate) use self::departments::Department;
pub use self::exclusion::leave_out;
pub(crate) use self::holders::SharedId;
pub(crate) use self::labels::{Label, Labels, phrases, plain_name, readings};
pub(crate) use self::sighting::Sighting;
use crate::model::text::excerpt;
use crate::{Fetch, Finding, FindingKind, Person, PersonId, PersonRecord};

/// A fetch after cleaning. It does not depend on what is stored, so it outlives a conflict.
#[derive(Debug)]
pub(crate) struct Snapshot {
    /// In order of id.
    pub(crate) people: Vec<Sighting>,
    /// Those who are listed under an id that somebody else holds now.
    pub(crate) displaced: Vec<Person>,
    /// Why the fetch cannot be used, if two employed people have one id.
    pub(crate) shared_id: Option<SharedId>,
    /// In order of id.
    pub(crate) departments: Vec<Department>,
    departments_are_implied: bool,
    pub(crate) managers_are_named_freely: bool,
    pub(crate) remember: BTreeMap<String, String>,
    pub(crate) ids_can_be_reused: bool,
    pub(crate) findings: Vec<Finding>,
    pub(crate) notes: Vec<String>,
    /// What is left of each sighting while its person is in a plan.
    lent: Vec<Sighting<()>>,
}

impl Snapshot {
    pub(crate) fn new(source: &str, fetch: Fetch) -> Self {
        let Fetch {
            people,
            departments,
            departments_are_implied,
            managers_are_named_freely,
            remember,
            ids_can_be_reused,
            mut findings,
            notes,
        } = fetch;
        let departments = departments::clean(departments, &mut findings);
        let names = departments.iter().map(|department| (&department.id, &department.name)).collect();

        let mut records = with_usable_ids(people, &mut findings);
        records.sort_unstable();
        let (displaced, shared_id) =
            if ids_can_be_reused { holders::part(&mut records, &mut findings) } else { (Vec::new(), None) };
        let displaced = displaced
            .into_iter()
            .map(|record| sighting::of(source, record, &names, &mut Vec::new()).person)
            .collect();
        let people = versions::collapse(records, &mut findings)
            .into_iter()
            .map(|record| sighting::of(source, record, &names, &mut findings))
            .collect();
        Self {
            people,
            displaced,
            shared_id,
            departments,
            departments_are_implied,
            managers_are_named_freely,
            ids_can_be_reused,
            remember,
            findings,
            notes,
            lent: Vec::new(),
        }
    }

    /// Moves everybody out. A first import that held the company twice would take a quarter more memory.
    pub(crate) fn lend_people(&mut self) -> Vec<Person> {
        let people;
        (self.lent, people) =
            std::mem::take(&mut self.people).into_iter().map(|each| each.exchange(())).unzip();
        people
    }

    /// Takes `people` back from a plan that was not written, if they were lent.
    pub(crate) fn take_back(&mut self, people: Vec<Person>) {
        self.people.extend(self.lent.drain(..).zip(people).map(|(rest, person)| rest.exchange(person).0));
    }

    pub(crate) fn listed(&self, id: &PersonId) -> Option<&Sighting> {
        self.people.get(self.people.binary_search_by_key(&id, |each| &each.person.source_person_id).ok()?)
    }

    /// Once it is settled who is employed, drops the implied departments that none of them is in or under.
    pub(crate) fn drop_unstaffed_departments(&mut self) {
        if self.departments_are_implied {
            departments::retain_staffed(&mut self.departments, &self.people);
        }
    }
}

fn with_usable_ids(mut records: Vec<PersonRecord>, findings: &mut Vec<Finding>) -> Vec<PersonRecord> {
    records.retain_mut(|record| {
        let Err(fault) = clean::id(&mut record.id) else { return true };
        let known = [&record.name, &record.email].into_iter().filter_map(|text| clean::text(text.clone()));
        let known: Vec<_> = known.map(|text| excerpt(&text)).collect();
        let whose = if known.is_empty() { "nobody by name".to_owned() } else { known.join(", ") };
        let message = format!("The record for {whose} {fault}, and was set aside");
        findings.push(Finding::new(FindingKind::UnusableId, Vec::new(), message));
        false
    });
    records
}
