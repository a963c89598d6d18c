//! Recognising those who have been forgotten, for whatever else has kept their labels.

use std::collections::HashSet;

use super::Timeline;
use crate::model::ledger::Mention;
use crate::{EmployeeId, Time};

impl Timeline {
    /// How many values have been forgotten. It only grows.
    pub(crate) fn forgotten_values(&self) -> usize {
        self.owners.forgotten.len()
    }

    pub(crate) fn forgotten_people(&self) -> HashSet<EmployeeId> {
        self.owners.forgotten.rows()
    }

    /// Whether `label` was a forgotten person's handle or name, and was nobody else's at `time`.
    pub(crate) fn is_forgotten(&self, label: &str, time: Time) -> bool {
        let trace = self.trace(label);
        let is_theirs = |mention| self.owners.forgotten.find(mention).is_some();
        (trace.leads_to_the_forgotten()
            || [Mention::Key(label), Mention::Name(label)].into_iter().any(is_theirs))
            && !trace.at(Some(time)).is_owned()
            && self.find_employees(label, Some(time)).is_empty()
    }
}
