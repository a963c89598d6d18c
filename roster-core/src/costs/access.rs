//! The roster as the access list: who may sign in, and whose cost they see.

use std::collections::{BTreeSet, HashMap, HashSet};
use std::str::FromStr;
use std::sync::Arc;

use super::scope::Scope;
use crate::{Employee, EmployeeId, GroupId, Identity, Person, Roster, Timeline};

/// Somebody who sees all cost: an address, or `group:PATH` for everybody at or under a group.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Finance {
    /// The person who has this address today.
    Address(String),
    /// The whole path, since any team could take a name.
    Group(String),
}

/// Text that is no [`Finance`].
#[derive(Debug, thiserror::Error)]
#[error("{0:?} is neither an address nor like group:Operations/Finance")]
pub struct InvalidFinance(String);

impl FromStr for Finance {
    type Err = InvalidFinance;

    fn from_str(text: &str) -> Result<Self, InvalidFinance> {
        match text.strip_prefix("group:").map(str::trim) {
            Some(path) if !path.is_empty() => Ok(Self::Group(path.to_owned())),
            None if text.contains('@') && !text.contains([' ', ';']) => Ok(Self::Address(text.to_owned())),
            _ => Err(InvalidFinance(text.to_owned())),
        }
    }
}

impl Finance {
    /// Whether this names `employee`, who is a row of `roster`.
    pub fn includes(&self, employee: &Employee, roster: &Roster) -> bool {
        match self {
            Self::Address(address) => has_address(employee, address),
            Self::Group(path) => roster.group_of(employee).is_some_and(|own| {
                roster.lineage(own).any(|group| roster.readable_path(group).eq_ignore_ascii_case(path))
            }),
        }
    }
}

/// Who is employed today, and whom and what each of them leads.
#[derive(Debug)]
pub struct Staff {
    timeline: Arc<Timeline>,
    /// Those whom the driving source employed at its last sync. The grace period does not count here.
    employed: HashSet<EmployeeId>,
    /// Leavers are among them, so that their manager sees what they left running.
    reports: HashMap<EmployeeId, Vec<EmployeeId>>,
    heads: HashMap<GroupId, EmployeeId>,
}

impl Staff {
    /// `said` are all of the driving source's people. If only the Python job has synced there are none, and the
    /// rows decide.
    pub fn new(timeline: Arc<Timeline>, said: &[Person]) -> Self {
        let listed = said.iter().filter(|person| person.status.is_employed());
        let listed: HashSet<_> = listed.map(|person| person.source_person_id.key()).collect();
        let is_listed = |row: &&Employee| said.is_empty() || listed.contains(&row.lark_id.key());
        let employed = timeline.today().active_employees().filter(is_listed).map(|row| row.id).collect();
        let mut reports = HashMap::<_, Vec<_>>::new();
        for row in timeline.today().employees() {
            row.manager_id.into_iter().for_each(|manager| reports.entry(manager).or_default().push(row.id));
        }
        Self { employed, reports, heads: timeline.heads(None), timeline }
    }

    /// The row with this id, while its person is employed.
    pub fn member(&self, id: EmployeeId) -> Option<&Employee> {
        self.timeline.today().employee(id).filter(|_| self.employed.contains(&id))
    }

    /// The employed person whom a provider vouches for. No alias, former address or respelling counts.
    pub fn identify(&self, identity: &Identity) -> Option<&Employee> {
        let rows = || self.timeline.today().employees().iter();
        let by_id = identity.source_id.as_ref().and_then(|id| rows().find(|row| row.lark_id == *id));
        let by_address =
            || identity.email.as_ref().and_then(|email| rows().find(|row| has_address(row, email)));
        self.member(by_id.or_else(by_address)?.id)
    }

    /// What `person` sees: their own cost, that of the groups that they head, and the same for everybody under
    /// them. Somebody who is not employed sees nothing.
    pub fn scope(&self, person: EmployeeId) -> Scope {
        let (mut people, mut waiting) =
            (BTreeSet::new(), Vec::from_iter(self.employed.get(&person).copied()));
        while let Some(next) = waiting.pop() {
            // Somebody may have written a loop by hand.
            if people.insert(next) {
                waiting.extend(self.reports.get(&next).into_iter().flatten());
            }
        }
        let headed = self.heads.iter().filter(|(_, head)| people.contains(head));
        Scope::Only { groups: headed.map(|(&group, _)| group).collect(), people }
    }
}

/// A join key would also ignore accents, and so take two mailboxes for one.
fn has_address(employee: &Employee, address: &str) -> bool {
    employee.email.as_deref().is_some_and(|own| own.eq_ignore_ascii_case(address))
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::Group;

    #[test]
    fn finance_is_an_exact_address_or_everybody_under_a_whole_path() {
        let group = |id, name: &str, parent: Option<i64>| Group {
            id: GroupId(id),
            name: name.into(),
            parent_id: parent.map(GroupId),
            ..Group::default()
        };
        let groups = vec![group(1, "Ops", None), group(2, "Finance", Some(1)), group(3, "Tax", Some(2))];
        let roster = Roster::new(Vec::new(), groups);
        let ada = Employee {
            email: Some("ada@example.com".into()),
            group_id: Some(GroupId(3)),
            ..Employee::default()
        };
        let names_her = |text: &&str| text.parse::<Finance>().unwrap().includes(&ada, &roster);

        assert!(["ADA@example.com", "group:ops/finance", "group: Ops/Finance/Tax"].iter().all(names_her));
        assert!(!["adá@example.com", "group:Finance", "group:Ops/Fin"].iter().any(names_her));
        assert!(["Finance", "group:", "a@b.c; d@e.f"].iter().all(|text| text.parse::<Finance>().is_err()));
    }
}
