//! Rules that no sync leaves broken.

use std::collections::HashMap;

use super::{Problem, Rule};
use crate::model::forest::Forest;
use crate::model::{Row, Who, list};
use crate::{IdPath, JoinKey, Person, Roster, printable};

pub(super) fn cycles(roster: &Roster) -> Vec<Problem> {
    fn among<R: Row>(rows: &[R]) -> impl Iterator<Item = Problem> {
        Forest::of(rows).cycles().into_iter().map(|cycle| {
            let members: Vec<_> = cycle.into_iter().map(|at| rows[at].who()).collect();
            let message =
                format!("The {} references loop through {}", R::ABOVE, list(&members, Who::MOST_NAMED));
            Problem::new(Rule::Cycle, &members, message)
        })
    }
    among(roster.employees()).chain(among(roster.groups())).collect()
}

pub(super) fn dangling_references(roster: &Roster) -> Vec<Problem> {
    let no_employee = |id: Option<_>| id.filter(|&id| roster.employee(id).is_none()).map(i64::from);
    let no_group = |id: Option<_>| id.filter(|&id| roster.group(id).is_none()).map(i64::from);
    let of_employees = roster.employees().iter().flat_map(|row| {
        [
            (row.who(), "manager_id", no_employee(row.manager_id)),
            (row.who(), "group_id", no_group(row.group_id)),
        ]
    });
    let of_groups = roster.groups().iter().flat_map(|row| {
        [
            (row.who(), "manager_id", no_employee(row.manager_id)),
            (row.who(), "parent_id", no_group(row.parent_id)),
        ]
    });
    let problem = |(who, column, id): (Who<'_>, _, Option<i64>)| {
        let message = format!("{who} has {column} {}, and there is no such row", id?);
        Some(Problem::new(Rule::DanglingReference, &[who], message))
    };
    of_employees.chain(of_groups).filter_map(problem).collect()
}

pub(super) fn wrong_paths(roster: &Roster) -> Vec<Problem> {
    let mut problems = Vec::new();
    let mut expect = |who: Who<'_>, column, stored: &Option<IdPath>, expected: Option<&IdPath>| {
        if stored.as_ref() != expected {
            let [stored, expected] =
                [stored.as_ref(), expected].map(|path| path.map_or("NULL", IdPath::as_str));
            let message =
                format!("{who} has {column} {}, where the references give {expected}", printable(stored));
            problems.push(Problem::new(Rule::WrongPath, &[who], message));
        }
    };
    let (chains, group_paths) = (true_paths(roster.employees()), true_paths(roster.groups()));
    for row in roster.groups() {
        expect(row.who(), "path", &row.path, group_paths.get(&row.id));
    }
    for row in roster.employees() {
        expect(row.who(), "manager_path", &row.manager_path, row.manager_id.and_then(|id| chains.get(&id)));
        expect(row.who(), "group_path", &row.group_path, row.group_id.and_then(|id| group_paths.get(&id)));
    }
    problems
}

fn true_paths<R: Row>(rows: &[R]) -> HashMap<R::Id, IdPath> {
    rows.iter().zip(Forest::of(rows).paths(rows)).filter_map(|(row, path)| Some((row.id(), path?))).collect()
}

pub(super) fn blank_keys(roster: &Roster, people: &[Person]) -> Vec<Problem> {
    let of_employees = roster.employees().iter().flat_map(|row| {
        let keys = [
            ("lark_id", Some(row.lark_id.as_str())),
            ("email", row.email.as_deref()),
            ("github_id", row.github_id.as_deref()),
        ];
        keys.map(|(column, key)| (row.who(), column, key))
    });
    let of_groups =
        roster.groups().iter().map(|row| (row.who(), "lark_group_id", Some(row.lark_group_id.as_str())));
    let of_people =
        people.iter().map(|row| (row.who(), "source_person_id", Some(row.source_person_id.as_str())));
    (of_employees.chain(of_groups).chain(of_people))
        .filter(|(_, _, key)| key.is_some_and(|key| JoinKey::new(key.trim()).is_blank()))
        .map(|(who, column, _)| Problem::new(Rule::BlankKey, &[who], format!("{who} has a blank {column}")))
        .collect()
}

pub(super) fn repeated_people(people: &[Person]) -> Vec<Problem> {
    let mut rows = HashMap::<_, Vec<_>>::new();
    for person in people {
        rows.entry((&person.source, person.source_person_id.key())).or_default().push(person.who());
    }
    let problem = |((source, _), rows): ((&String, _), Vec<Who<'_>>)| {
        let message =
            format!("{source} has {} rows for one person: {}", rows.len(), list(&rows, Who::MOST_NAMED));
        Problem::new(Rule::RepeatedPerson, &rows, message)
    };
    rows.into_iter().filter(|(_, rows)| rows.len() > 1).map(problem).collect()
}
