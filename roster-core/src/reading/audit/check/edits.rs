//! Rules about aliases and overrides that have gone stale.

use super::{Problem, Rule};
use crate::model::field::{self, Key};
use crate::model::ledger::{self, Override, Spans, Target};
use crate::model::said::Said;
use crate::model::state::State;
use crate::model::{Row, same_key};
use crate::{Employee, EmployeeId, GroupId, JoinKey, Person, Roster, printable};

pub(super) fn stale_aliases(roster: &Roster, ledger: &Spans) -> Vec<Problem> {
    let problem = |(_, alias): (_, &ledger::Alias)| {
        let (who, fate) = match alias.target {
            Target::Person(id) => (roster.employee(id).filter(|row| !row.is_active)?.who(), "has left"),
            Target::Group(id) => (roster.group(id).filter(|row| !row.is_active)?.who(), "has closed"),
            Target::Nobody | Target::Unset => return None,
        };
        let message = format!("{who} {fate}, but still owns the alias {}", printable(&alias.handle));
        Some(Problem::new(Rule::StaleAlias, &[who], message))
    };
    ledger::open(&ledger.aliases).filter_map(problem).collect()
}

pub(super) fn stale_overrides(state: &State, ledger: &Spans) -> Vec<Problem> {
    let (said, driver) =
        (Said::new(&state.people, &ledger.person_attributes), state.driving_source().unwrap_or_default());
    let problem = |(_, each): (_, &Override)| {
        let row = state.roster.employee(each.employee_id)?;
        let (who, name) = (row.who(), printable(&each.field));
        if !is_in_effect(each, row) {
            let message = format!(
                "The override of the {name} of {who} has no effect, since it collides with another row"
            );
            return Some(Problem::new(Rule::IneffectiveOverride, &[who], message));
        }
        let group = state.roster.group_of(row).filter(|_| row.is_active && each.field == field::GROUP);
        if let Some(group) = group.filter(|group| !group.is_active) {
            let message = format!("An override keeps {who} in {}, which has closed", group.who());
            return Some(Problem::new(Rule::StaleOverride, &[who], message));
        }
        let message =
            format!("{driver} now agrees with the override of the {name} of {who}, which can be cleared");
        let person = said.person(driver, &row.lark_id)?;
        agrees(each, person, &said, &state.roster)
            .then(|| Problem::new(Rule::RedundantOverride, &[who], message))
    };
    ledger::open(&ledger.overrides).filter_map(problem).collect()
}

fn is_in_effect(each: &Override, row: &Employee) -> bool {
    match (each.field.as_str(), Key::named(&each.field)) {
        (field::MANAGER, _) => row.manager_id.map(|id| id.to_string()) == each.value,
        (field::GROUP, _) => row.group_id.map(|id| id.to_string()) == each.value,
        (_, Some(key)) => each.value.is_none() || same_key(key.of(row), each.value.as_deref()),
        (_, None) => true,
    }
}

fn agrees<'a>(each: &Override, person: &'a Person, said: &Said<'a>, roster: &Roster) -> bool {
    let target = each.value.as_ref().and_then(|id| id.parse().ok());
    let (ours, theirs) = match each.field.as_str() {
        field::MANAGER => (
            target.and_then(|id| roster.employee(EmployeeId(id))).map(|row| row.who().id),
            person.text("source_manager_id"),
        ),
        field::GROUP => (
            target.and_then(|id| roster.group(GroupId(id))).map(|row| row.who().id),
            person.text("source_department_id"),
        ),
        name => (each.value.as_deref(), said.value(person, name)),
    };
    if field::is_attribute(&each.field) {
        ours == theirs
    } else {
        ours.map(JoinKey::new) == theirs.map(JoinKey::new)
    }
}
