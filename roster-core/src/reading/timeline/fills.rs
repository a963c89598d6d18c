//! Which of today's values a second source supplies.

use std::collections::HashMap;

use crate::EmployeeId;
use crate::model::field::Key;
use crate::model::ledger::Spans;
use crate::model::said::{Additions, Said};
use crate::model::same_key;
use crate::model::state::State;

/// For each row, the fields that a fill supplies and its source.
pub(super) fn filled(state: &State, spans: &Spans) -> HashMap<EmployeeId, Vec<(String, String)>> {
    let mut filled = HashMap::<_, Vec<_>>::new();
    if spans.sources.iter().all(|rules| rules.value.fills.is_empty()) {
        return filled;
    }
    let said = Said::new(&state.people, &spans.person_attributes);
    let additions = Additions::new(&said, &[], &spans.sources, &spans.links);
    let driver = state.driving_source().unwrap_or_default();
    for row in state.roster.employees() {
        for fill in additions.fills(row.id).iter().rev() {
            let given = said.person(driver, &row.lark_id).and_then(|person| said.value(person, fill.field));
            let is_held = Key::named(fill.field).is_none_or(|key| same_key(key.of(row), Some(fill.value)));
            if given.is_none() && is_held {
                filled.entry(row.id).or_default().push((fill.field.to_owned(), fill.source.to_owned()));
            }
        }
    }
    filled
}
