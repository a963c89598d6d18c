//! Naming what may be the same person, and is not erased. Only the operator can tell a rehire from an heir.

use std::collections::BTreeSet;

use super::values::{Values, has_a_row};
use crate::Subject;
use crate::model::ledger::Spans;
use crate::model::list;
use crate::model::state::State;
use crate::writing::edit::desk::describe;
use crate::writing::snapshot::plain_name;

pub(super) fn notes(state: &State, ledger: &Spans, subject: &Subject, values: &Values) -> Vec<String> {
    let has_their_name = |names: [Option<&String>; 2]| {
        names.into_iter().flatten().any(|name| values.is_theirs(&plain_name(name)))
    };
    let positions = ledger.employees.iter().map(|span| &span.value);
    let with_their_key = positions
        .filter(|each| [&each.email, &each.github_id].into_iter().flatten().any(|key| values.is_theirs(key)));
    let with_their_key: BTreeSet<_> = with_their_key.map(|position| position.employee_id).collect();

    let others = state
        .roster
        .employees()
        .iter()
        .filter(|row| subject.employee.as_ref().is_none_or(|own| own.id != row.id));
    let (by_key, others): (Vec<_>, Vec<_>) = others.partition(|row| with_their_key.contains(&row.id));
    let rows = others
        .into_iter()
        .filter(|row| has_their_name([Some(&row.name), row.en_name.as_ref()]))
        .map(describe);
    let has_a_row = has_a_row(state, ledger);
    let records = state.people.iter().filter(|person| {
        has_their_name([person.name.as_ref(), person.en_name.as_ref()])
            && !subject.people.contains(person)
            && !has_a_row(person)
    });
    let by_name =
        rows.chain(records.map(|person| format!("{} in {}", person.who(), person.source))).collect();

    let kept: [(_, Vec<_>); 2] =
        [("e-mail or login", by_key.into_iter().map(describe).collect()), ("name", by_name)];
    let kept = kept.into_iter().filter(|(_, kept)| !kept.is_empty());
    kept.map(|(what, kept)| format!("Kept, with the same {what}: {}", list(&kept, usize::MAX))).collect()
}
