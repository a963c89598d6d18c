//! Erasing somebody from the ledger. No row can be deleted, so each is blanked and ended.

use std::collections::{BTreeSet, HashSet};

use super::values::Values;
use crate::model::label;
use crate::model::ledger::record;
use crate::model::ledger::{Alias, DAWN, Handle, Position, Span, Spans, Standing, Target};
use crate::{EmployeeId, PersonId, Subject, Time, Timeline};

/// Returns the keys of the handles and aliases that nobody else ever had, and that are now blank.
pub(super) fn erase(
    ledger: &mut Spans,
    before: &Timeline,
    row: Option<EmployeeId>,
    subject: &Subject,
    values: &Values,
    id: &PersonId,
    time: Time,
) -> BTreeSet<String> {
    let is_their_record = |source: &str, id: &PersonId| {
        subject.people.iter().any(|person| person.source == source && person.source_person_id == *id)
    };
    for span in &mut ledger.links {
        if is_their_record(&span.value.source, &span.value.source_person_id)
            || row.is_some() && span.value.employee_id == row
        {
            span.amend().source_person_id = id.clone();
            span.end(DAWN);
        }
    }
    for span in &mut ledger.person_attributes {
        let is_theirs = is_their_record(&span.value.source, &span.value.source_person_id);
        if is_theirs {
            span.amend().source_person_id = id.clone();
        }
        if is_theirs || values.is_named_by(&span.value.name, &span.value.value) {
            span.amend().value.clear();
            span.end(DAWN);
        }
    }
    for span in ledger.attributes.iter_mut().filter(|span| {
        Some(span.value.employee_id) == row || values.is_named_by(&span.value.name, &span.value.value)
    }) {
        span.amend().value.clear();
        span.end(DAWN);
    }
    for span in &mut ledger.sources {
        // A file may have been told to leave them out by name.
        let mut remembered = span.value.remembered();
        if remembered.extract_if(.., |_, value| values.is_named_in(value)).count() > 0 {
            span.amend().remember(&remembered);
        }
    }
    for span in &mut ledger.overrides {
        let names_them =
            span.value.value.as_deref().is_some_and(|value| values.is_named_by(&span.value.field, value));
        if Some(span.value.employee_id) == row || names_them {
            let each = span.amend();
            (each.value, each.reason) = (None, None);
            span.end(span.ended_at.min(time));
        } else if let Some(mut reason) = span.value.reason.clone()
            && values.scrub(&mut reason)
        {
            span.amend().reason = Some(reason);
        }
    }

    let handles = row.map(|row| erase_handles(ledger, row, time)).unwrap_or_default();
    let others =
        ledger.handles.iter().map(|span| label::key(&span.value.handle).as_str().to_owned()).collect();
    let names_them = |alias: &str| {
        let is_blanked = |handle: &str| handles.contains(label::key(handle).as_str());
        values.is_named_in(alias) || before.handles_in(alias).into_iter().any(is_blanked)
    };
    erase_aliases(&mut ledger.aliases, row, names_them, others).into_iter().chain(handles).collect()
}

/// A label that was only ever theirs may well be a private address. What was theirs of any other, or of
/// one of the `shared` handles of other people, goes to nobody.
fn erase_aliases(
    spans: &mut [Span<Alias>],
    row: Option<EmployeeId>,
    names_them: impl Fn(&str) -> bool,
    mut shared: HashSet<String>,
) -> BTreeSet<String> {
    let is_theirs = |alias: &Alias| row.is_some_and(|row| alias.target == Target::Person(row));
    let key = |alias: &Alias| label::key(&alias.handle).as_str().to_owned();
    let aliases = || spans.iter().map(|span| &span.value);
    shared.extend(aliases().filter(|alias| !is_theirs(alias) && alias.target != Target::Unset).map(key));
    let blanked: BTreeSet<_> = aliases()
        .filter(|alias| is_theirs(alias) && !shared.contains(&key(alias)) || names_them(&alias.handle))
        .map(key)
        .collect();

    for span in spans {
        if blanked.contains(&key(&span.value)) {
            *span.amend() = Alias::default();
            span.end(DAWN);
        } else if is_theirs(&span.value) {
            span.amend().target = Target::Nobody;
        }
    }
    blanked
}

fn erase_handles(ledger: &mut Spans, row: EmployeeId, time: Time) -> BTreeSet<String> {
    let claimed = |is_theirs: bool| {
        let positions =
            ledger.employees.iter().filter(move |span| (span.value.employee_id == row) == is_theirs);
        positions
            .flat_map(|span| record::claimed_by(&span.value))
            .map(|(_, handle)| label::key(&handle).as_str().to_owned())
    };
    let mut blanked: BTreeSet<_> = claimed(true).collect();
    claimed(false).for_each(|shared| _ = blanked.remove(&shared));

    for span in &mut ledger.handles {
        let forgotten = |handle| Handle { handle, standing: Standing::Forgotten, ..Handle::default() };
        if blanked.contains(label::key(&span.value.handle).as_str()) {
            *span.amend() = forgotten(String::new());
            span.end(span.ended_at.min(time));
        } else if span.value.employee_id == Some(row) {
            *span.amend() = Handle { kind: span.value.kind, ..forgotten(span.value.handle.clone()) };
        }
    }
    for span in ledger.employees.iter_mut().filter(|span| span.value.employee_id == row) {
        // When they joined is their hire date.
        *span.amend() = Position { joined_at: DAWN, ..span.value.without_keys() };
    }
    blanked
}
