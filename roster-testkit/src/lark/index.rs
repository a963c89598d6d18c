//! Look-ups that keep a call's cost independent of the company's size.

use std::collections::{HashMap, HashSet};

use super::{Company, Standing};

type Lists = HashMap<String, Vec<String>>;

/// The company's listings, by department id.
#[derive(Default)]
pub(super) struct Index {
    children: Lists,
    descendants: Lists,
    members: Lists,
    member_counts: HashMap<String, usize>,
}

impl Index {
    pub(super) fn new(company: &Company) -> Self {
        let mut index = Self::default();
        // In reverse, since Lark does not promise that parents come first.
        for (id, department) in company.departments.iter().rev() {
            index.children.entry(department.parent.clone()).or_default().push(id.clone());
            for above in company.lineage(id).collect::<HashSet<_>>() {
                *index.member_counts.entry(above.into()).or_default() += department.unlisted_members;
                if above != id {
                    index.descendants.entry(above.into()).or_default().push(id.clone());
                }
            }
        }
        for (id, person) in company.people.iter().filter(|(_, person)| person.standing != Standing::Resigned)
        {
            for department in &person.departments {
                index.members.entry(department.clone()).or_default().push(id.clone());
            }
            for above in person.departments.iter().flat_map(|id| company.lineage(id)).collect::<HashSet<_>>()
            {
                *index.member_counts.entry(above.into()).or_default() += 1;
            }
        }
        index
    }

    pub(super) fn children(&self, id: &str, all_levels: bool) -> &[String] {
        if all_levels { &self.descendants } else { &self.children }.get(id).map_or(&[], Vec::as_slice)
    }

    pub(super) fn members(&self, id: &str) -> &[String] {
        self.members.get(id).map_or(&[], Vec::as_slice)
    }

    pub(super) fn member_count(&self, id: &str) -> usize {
        self.member_counts.get(id).copied().unwrap_or(0)
    }
}
