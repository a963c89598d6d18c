//! Rules about data that is stored faithfully, but that somebody should mend at its source.

use std::collections::{BTreeMap, BTreeSet};

use super::{Problem, Rule};
use crate::model::text::excerpt;
use crate::model::{ByKey, Row, Who, list};
use crate::{Person, Roster, Status, printable};

pub(super) fn unknown_statuses(people: &[Person]) -> Vec<Problem> {
    let problem = |person: &Person| {
        let (who, status) = (person.who(), excerpt(person.raw_status.as_deref().unwrap_or_default()));
        Problem::new(
            Rule::UnknownStatus,
            &[who],
            format!("{who} has the status {status} in {}", person.source),
        )
    };
    people.iter().filter(|person| person.status == Status::Unknown).map(problem).collect()
}

pub(super) fn shared_keys(people: &[Person]) -> Vec<Problem> {
    let mut problems = Vec::new();
    for source in people.iter().map(|person| &person.source).collect::<BTreeSet<_>>() {
        let employed =
            || people.iter().filter(|person| person.source == *source && person.status.is_employed());
        let emails = employed().map(|person| (person.email.as_deref(), person.who()));
        let logins = employed().map(|person| (person.github_id.as_deref(), person.who()));
        problems.extend(shared(Rule::SharedKey, &format!("In {source}, the e-mail"), emails));
        problems.extend(shared(Rule::SharedKey, &format!("In {source}, the GitHub login"), logins));
    }
    problems
}

pub(super) fn shared_employee_numbers(roster: &Roster) -> Vec<Problem> {
    let numbers = roster.active_employees().map(|row| (row.employee_no.as_deref(), row.who()));
    shared(Rule::SharedEmployeeNo, "The employee number", numbers)
}

fn shared<'a>(
    rule: Rule,
    noun: &str,
    values: impl Iterator<Item = (Option<&'a str>, Who<'a>)>,
) -> Vec<Problem> {
    let problem = |holders: &[(Who<'_>, Option<&str>)]| {
        let mut holders = holders.to_vec();
        holders.sort_unstable_by_key(|(who, _)| who.id);
        let sharers: Vec<_> = holders.iter().map(|(who, _)| *who).collect();
        let (value, names) = (printable(holders[0].1.unwrap_or_default()), list(&sharers, Who::MOST_NAMED));
        Problem::new(rule, &sharers, format!("{noun} {value} is shared by {names}"))
    };
    ByKey::new(values.map(|(value, who)| (value, (who, value)))).shared().map(problem).collect()
}

pub(super) fn inactive_managers(roster: &Roster) -> Vec<Problem> {
    let people = roster.active_employees().map(|row| (row.manager_id, row.who()));
    let groups = roster.groups().iter().filter(|row| row.is_active).map(|row| (row.manager_id, row.who()));
    let mut stranded = BTreeMap::new();
    for (manager, managed) in people.chain(groups) {
        if let Some(manager) = manager.and_then(|id| roster.employee(id)).filter(|manager| !manager.is_active)
        {
            stranded.entry(manager.id).or_insert_with(|| vec![manager.who()]).push(managed);
        }
    }
    let problem = |concerned: Vec<Who<'_>>| {
        let message = format!("{} has left, but still manages {}", concerned[0], list(&concerned[1..], 3));
        Problem::new(Rule::InactiveManager, &concerned, message)
    };
    stranded.into_values().map(problem).collect()
}

pub(super) fn missing_keys(roster: &Roster) -> Vec<Problem> {
    let mut problems = Vec::new();
    for row in roster.active_employees() {
        let keys = [
            (Rule::MissingEmail, "e-mail", &row.email),
            (Rule::MissingGithubId, "GitHub login", &row.github_id),
        ];
        for (rule, noun, _) in keys.into_iter().filter(|(_, _, key)| key.is_none()) {
            problems.push(Problem::new(rule, &[row.who()], format!("{} has no {noun}", row.who())));
        }
    }
    problems
}
