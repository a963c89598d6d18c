//! What the guard says.

use std::fmt;

use serde::Serialize;

use crate::Loss;
use crate::model::{Who, list};

pub(super) const EXAMPLES: usize = 3;

/// Why the guard refused a sync. It displays as one line for each reason, and one for each likely cause.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct Refusal {
    /// Every reason that holds.
    pub reasons: Vec<Reason>,
    /// Whether [`SyncOptions::force`](crate::SyncOptions::force) would let the sync through.
    pub can_be_forced: bool,
}

/// One thing that too many would lose.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct Reason {
    /// What would be lost.
    pub loss: Loss,
    /// How many would lose it.
    pub affected: usize,
    /// How many could have.
    pub out_of: usize,
    /// A sentence with the numbers and a few names.
    pub message: String,
    /// What usually lies behind this.
    pub likely_cause: String,
    /// Whether these seem to be the same people under other ids, which a
    /// [take-over](crate::SyncOptions::take_over) follows.
    #[serde(skip)]
    pub ids_have_changed: bool,
}

impl Refusal {
    pub(super) fn waivable(reasons: Vec<Reason>) -> Self {
        Self { reasons, can_be_forced: true }
    }

    pub(super) fn nobody(returned: usize, cause_if_empty: String) -> Self {
        let (message, likely_cause) = match returned {
            0 => ("The source returned nobody".to_owned(), cause_if_empty),
            _ => (
                format!("The source returned nobody who is employed, among {returned} listed"),
                "its status field is withheld, or holds words that are not recognised".to_owned(),
            ),
        };
        let reason = Reason {
            loss: Loss::People,
            affected: returned,
            out_of: returned,
            message,
            likely_cause,
            ids_have_changed: false,
        };
        Self { reasons: vec![reason], can_be_forced: false }
    }
}

impl Reason {
    pub(super) fn new(loss: Loss, affected: &[Who<'_>], out_of: usize, likely_cause: String) -> Self {
        let fate = match loss {
            Loss::People => "people employed at the last sync are no longer seen",
            Loss::EnName => "people with an English name (en_name) would lose it",
            Loss::EmployeeNo => "people with an employee number (employee_no) would lose it",
            Loss::Email => "people with an e-mail (email) would lose or change it",
            Loss::GithubId => "people with a GitHub login (github_id) would lose or change it",
            Loss::Manager => "people with a manager (manager_id) would lose them",
            Loss::Group => "people with a group (group_id) would lose it",
            Loss::Attribute => "people with a value for one attribute would lose it",
            Loss::ParentGroup => "groups with a parent (parent_id) would lose it",
        };
        let (count, names) = (affected.len(), list(affected, EXAMPLES));
        let message = format!("{count} of {out_of} {fate}: {names}");
        Self { loss, affected: count, out_of, message, likely_cause, ids_have_changed: false }
    }
}

pub(super) fn general_cause(loss: Loss) -> &'static str {
    match loss {
        Loss::People => {
            "the source shows less of the company than it did, through a filter or a lost permission"
        }
        _ => "the source no longer supplies this field, through a lost permission or a changed setting",
    }
}

impl fmt::Display for Refusal {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("the guard refused this sync, and the roster is as it was")?;
        for Reason { message, likely_cause, .. } in &self.reasons {
            write!(f, "\n- {message}.\n  Likely cause: {}.", likely_cause.trim_end_matches('.'))?;
        }
        Ok(())
    }
}
