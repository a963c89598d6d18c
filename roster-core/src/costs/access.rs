//! The roster as the access list: who may sign in, and whose cost they see.

use std::collections::HashSet;
use std::str::FromStr;

use crate::{Employee, EmployeeId, Identity, Person, Roster};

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

/// Those whom the driving source employed at its last sync. The grace period does not count here.
#[derive(Debug)]
pub struct Staff(HashSet<EmployeeId>);

impl Staff {
    /// `unseen` are the driving source's people whom it no longer employs or no longer lists.
    pub fn new(today: &Roster, unseen: &[Person]) -> Self {
        let unseen: HashSet<_> = unseen.iter().map(|person| person.source_person_id.key()).collect();
        let employed = today.active_employees().filter(|row| !unseen.contains(&row.lark_id.key()));
        Self(employed.map(|row| row.id).collect())
    }

    /// The row with this id, while its person is employed.
    pub fn member<'a>(&self, id: EmployeeId, today: &'a Roster) -> Option<&'a Employee> {
        today.employee(id).filter(|_| self.0.contains(&id))
    }

    /// The employed person whom a provider vouches for. No alias, former address or respelling counts.
    pub fn identify<'a>(&self, identity: &Identity, today: &'a Roster) -> Option<&'a Employee> {
        let rows = || today.employees().iter();
        let by_id = identity.source_id.as_ref().and_then(|id| rows().find(|row| row.lark_id == *id));
        let by_address =
            || identity.email.as_ref().and_then(|email| rows().find(|row| has_address(row, email)));
        self.member(by_id.or_else(by_address)?.id, today)
    }
}

/// A join key would also ignore accents, and so take two mailboxes for one.
fn has_address(employee: &Employee, address: &str) -> bool {
    employee.email.as_deref().is_some_and(|own| own.eq_ignore_ascii_case(address))
}
