//! Whose is this, at a roster's moment?

use std::sync::Arc;

use crate::model::owners::Owners;
use crate::{Answer, Employee, Group, Roster, Time, Trace};

/// Turns a label, such as the owner tag on a cloud resource, into its owner at one roster's moment.
///
/// It answers as [`Timeline::resolve`](crate::Timeline::resolve) does for that moment.
#[derive(Debug)]
pub struct Resolver<'a> {
    roster: &'a Roster,
    owners: Arc<Owners>,
    time: Time,
}

/// A [`Resolver`]'s answer, with the rows that it names.
#[derive(Clone, Copy, Debug)]
pub struct Resolution<'a> {
    answer: Answer,
    employee: Option<&'a Employee>,
    group: Option<&'a Group>,
}

impl Roster {
    /// Finds the owners of labels, each in a few hash look-ups.
    pub fn resolver(&self) -> Resolver<'_> {
        let (owners, time) = self.moment();
        Resolver { roster: self, owners, time }
    }
}

impl<'a> Resolver<'a> {
    /// Says whose `label` is.
    pub fn resolve(&self, label: &str) -> Resolution<'a> {
        let answer = Trace::new(&self.owners, label).at(Some(self.time));
        Resolution {
            answer,
            employee: answer.employee.and_then(|id| self.roster.employee(id)),
            group: answer.group.and_then(|id| self.roster.group(id)),
        }
    }
}

impl<'a> Resolution<'a> {
    /// The ids, and how they were found or why there are none.
    pub fn answer(&self) -> Answer {
        self.answer
    }

    /// The owner, who may have left. Somebody whom only a later sync added is not in this roster.
    pub fn employee(&self) -> Option<&'a Employee> {
        self.employee
    }

    /// The owner's group, or the group that an alias gives the label to.
    pub fn group(&self) -> Option<&'a Group> {
        self.group
    }
}
