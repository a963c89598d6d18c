//! Each rule, broken in tables that are otherwise sound.

use super::*;
use crate::memory::MemoryStore;
use crate::testing::Scenario;
use crate::{Employee, EmployeeId, Group, GroupId, Person, Roster, Status};

/// The rows are ada, bo, cy and di, and eng, sales and storage.
async fn after(damage: impl FnOnce(&mut [Employee], &mut [Group], &mut Vec<Person>)) -> Vec<(Rule, String)> {
    let store = MemoryStore::new();
    Scenario::small_company(&store).sync().await;
    let mut state = State::load(&store, Extent::Since(OPEN)).await.unwrap().0;
    let (mut employees, mut groups) = (state.roster.employees().to_vec(), state.roster.groups().to_vec());
    damage(&mut employees, &mut groups, &mut state.people);
    state.roster = Roster::new(employees, groups);
    problems(&state, &Spans::default())
        .into_iter()
        .map(|problem| (problem.rule, problem.ids.join(" ")))
        .collect()
}

#[tokio::test]
async fn a_synced_roster_has_no_problems() {
    assert_eq!(after(|_, _, _| {}).await, []);
}

#[tokio::test]
async fn a_loop_is_found_among_managers_and_among_parents() {
    let found = after(|employees, groups, _| {
        employees[0].manager_id = Some(employees[1].id);
        groups[1].parent_id = Some(groups[1].id);
    });
    assert_eq!(found.await[..2], [(Rule::Cycle, "ada bo".into()), (Rule::Cycle, "sales".into())]);
}

#[tokio::test]
async fn a_reference_to_no_row_is_found_in_each_column() {
    let found = after(|employees, groups, _| {
        employees[0].manager_id = Some(EmployeeId(99));
        (employees[1].group_id, employees[1].group_path) = (Some(GroupId(99)), None);
        groups[1].parent_id = Some(GroupId(99));
        groups[2].manager_id = Some(EmployeeId(99));
    });
    assert_eq!(found.await, ["ada", "bo", "sales", "storage"].map(|id| (Rule::DanglingReference, id.into())));
}

#[tokio::test]
async fn a_path_that_does_not_follow_is_found_in_each_column() {
    let found = after(|employees, groups, _| {
        employees[0].manager_path = Some("/".to_owned().into());
        employees[1].group_path = None;
        groups[1].path = Some("/1/2/".to_owned().into());
    });
    assert_eq!(found.await, ["ada", "bo", "sales"].map(|id| (Rule::WrongPath, id.into())));
}

#[tokio::test]
async fn a_blank_key_is_found() {
    let found = after(|employees, _, _| {
        employees[0].email = Some(String::new());
        employees[1].github_id = Some("\t".into());
    });
    assert_eq!(found.await, ["ada", "bo"].map(|id| (Rule::BlankKey, id.into())));
}

#[tokio::test]
async fn a_second_row_for_a_person_is_found_only_within_one_source() {
    let found = after(|_, _, people| {
        people.push(Person { source_person_id: "ADA".into(), status: Status::Absent, ..people[0].clone() });
        people.push(Person { source: "hr".into(), ..people[1].clone() });
    });
    assert_eq!(found.await, [(Rule::RepeatedPerson, "ada ADA".into())]);
}

#[tokio::test]
async fn an_unknown_status_is_found() {
    let found = after(|_, _, people| people[2].status = Status::Unknown);
    assert_eq!(found.await, [(Rule::UnknownStatus, "cy".into())]);
}

#[tokio::test]
async fn a_key_is_shared_only_by_the_employed() {
    let found = after(|_, _, people| {
        people[1].email = Some("ADA@example.com".into());
        (people[3].github_id, people[3].status) = (Some("cy-gh".into()), Status::Terminated);
    });
    assert_eq!(found.await, [(Rule::SharedKey, "ada bo".into())]);
}

#[tokio::test]
async fn an_employee_number_is_shared_only_by_the_active() {
    let found = after(|employees, _, _| {
        employees[1].employee_no = Some("E-ada".into());
        (employees[3].employee_no, employees[3].is_active) = (Some("E-cy".into()), false);
    });
    assert_eq!(found.await, [(Rule::SharedEmployeeNo, "ada bo".into())]);
}

#[tokio::test]
async fn a_manager_who_has_left_is_found() {
    let found = after(|employees, _, _| employees[1].is_active = false);
    assert_eq!(found.await, [(Rule::InactiveManager, "bo cy di storage".into())]);
}

#[tokio::test]
async fn a_missing_key_is_found() {
    let found = after(|employees, _, _| (employees[0].email, employees[1].github_id) = (None, None));
    assert_eq!(found.await, [(Rule::MissingEmail, "ada".into()), (Rule::MissingGithubId, "bo".into())]);
}

#[test]
fn only_what_gives_wrong_answers_is_an_error() {
    assert!([Rule::Cycle, Rule::WrongPath, Rule::RepeatedPerson].into_iter().all(Rule::is_error));
    assert!(![Rule::UnknownStatus, Rule::MissingGithubId].into_iter().any(Rule::is_error));
}
