//! Seeing to it that their labels' past goes to nobody else, and that nobody else's goes with it.

use std::collections::BTreeSet;

use crate::model::label;
use crate::model::ledger::{OPEN, Target};
use crate::writing::edit::desk::{self, Desk};
use crate::writing::edit::error::Unfit;
use crate::{EmployeeId, Verdict};

impl Desk<'_> {
    /// Gives the labels to keep a digest of: the erased `handles` and their respellings.
    ///
    /// A digest takes the whole past from a label. One that another's address is also respelt as need not be
    /// hidden, so an alias gives just their part of it to nobody.
    pub(super) fn retire_labels(
        &mut self,
        handles: &BTreeSet<String>,
        row: Option<EmployeeId>,
    ) -> Result<Vec<String>, Unfit> {
        self.aliases = desk::labels(&self.ledger.aliases);
        let respellings = handles.iter().flat_map(|handle| label::respellings(handle));
        let mut retired = Vec::new();
        for label in BTreeSet::from_iter(respellings.chain(handles.iter().cloned())) {
            let answers = self.before.trace(&label).without_aliases().answers();
            if answers.iter().all(|(_, answer)| answer.employee.is_none() || answer.employee == row) {
                retired.push(label);
                continue;
            }
            let ends = answers.iter().skip(1).map(|&(time, _)| time).chain([OPEN]);
            for (&(from, answer), until) in answers.iter().zip(ends) {
                let was_theirs =
                    answer.verdict == Verdict::Ambiguous || row.is_some() && answer.employee == row;
                if was_theirs && from < self.time {
                    self.point(&label, Target::Nobody, Some(from))?;
                    self.point(&label, Target::Unset, Some(until.min(self.time)))?;
                    self.aliases = desk::labels(&self.ledger.aliases);
                }
            }
        }
        Ok(retired)
    }
}
