//! Testing the stored tables, whoever wrote them.

mod edits;
mod errors;
mod problem;
#[cfg(test)]
mod tests;
mod warnings;

pub use self::problem::{Problem, Rule};
use crate::model::ledger::{Extent, OPEN, Spans};
use crate::model::state::State;
use crate::{Reader, StoreError};

/// Applies every [`Rule`] to the store, and gives the problems sorted by rule, errors first.
pub async fn check(store: &dyn Reader) -> Result<Vec<Problem>, StoreError> {
    let (state, ledger) = State::load(store, Extent::Since(OPEN)).await?;
    Ok(problems(&state, &ledger))
}

fn problems(state @ State { roster, people, .. }: &State, ledger: &Spans) -> Vec<Problem> {
    let mut problems = [
        errors::cycles(roster),
        errors::dangling_references(roster),
        errors::wrong_paths(roster),
        errors::blank_keys(roster, people),
        errors::repeated_people(people),
        warnings::unknown_statuses(people),
        warnings::shared_keys(people),
        warnings::shared_employee_numbers(roster),
        warnings::inactive_managers(roster),
        warnings::missing_keys(roster),
        edits::stale_aliases(roster, ledger),
        edits::stale_overrides(state, ledger),
    ]
    .concat();
    problems.sort_unstable();
    problems
}
