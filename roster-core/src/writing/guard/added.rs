//! Losses among the values that fills and mapped attributes add to the rows.

use std::collections::{HashMap, HashSet};

use crate::model::field::{self, Key};
use crate::model::state::State;
use crate::model::{Row, Who, same_key};
use crate::writing::plan::{Proposal, Role};
use crate::{Employee, Loss};

/// What would be lost, by whom, and how many had it.
pub(super) type Tally<'a> = (Loss, Vec<Who<'a>>, usize);

pub(super) fn losses<'a>(proposal: &Proposal<'_>, state: &'a State, role: &Role) -> Vec<Tally<'a>> {
    let keys = role.rules.fills.iter().filter_map(|name| Key::named(name));
    let mut tallies: Vec<_> = keys.map(|key| filled_keys(proposal, state, key)).collect();

    let filled = role.rules.fills.iter().filter(|name| field::is_attribute(name));
    let mappings = role.rules.mappings();
    let mapped = mappings.keys().filter(|_| role.drives());
    tallies.extend(filled.chain(mapped).map(|name| attribute(proposal, state, name)));
    tallies
}

/// A sheet can keep all its values and still take them from the rows, by giving each to two people.
fn filled_keys<'a>(proposal: &Proposal<'_>, state: &'a State, key: Key) -> Tally<'a> {
    let given = state.driving_people().filter(|person| key.said_by(person).is_some());
    let given: HashSet<_> = given.map(|person| &person.source_person_id).collect();
    let had: Vec<_> = state
        .roster
        .active_employees()
        .filter(|row| key.of(row).is_some() && !given.contains(&row.lark_id))
        .collect();

    let rewritten: HashMap<_, _> = proposal.plan.employees.rewritten().map(|row| (row.id, row)).collect();
    let loses =
        |row: &&&Employee| rewritten.get(&row.id).is_some_and(|after| !same_key(key.of(row), key.of(after)));
    let loss = if key == Key::Email { Loss::Email } else { Loss::GithubId };
    (loss, had.iter().filter(loses).map(|row| row.who()).collect(), had.len())
}

fn attribute<'a>(proposal: &Proposal<'_>, state: &'a State, name: &str) -> Tally<'a> {
    let holders = |spans: &crate::model::ledger::Spans| -> HashSet<_> {
        spans
            .attributes
            .iter()
            .filter(|span| span.value.name == name)
            .map(|span| span.value.employee_id)
            .collect()
    };
    let (ended, opened) = (holders(&proposal.plan.amended), holders(&proposal.plan.opened));
    let lost =
        state.roster.active_employees().filter(|row| ended.contains(&row.id) && !opened.contains(&row.id));
    (
        Loss::Attribute,
        lost.map(Employee::who).collect(),
        proposal.holders.get(name).copied().unwrap_or_default(),
    )
}
