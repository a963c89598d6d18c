use proptest::prelude::*;
use proptest::test_runner::RngSeed;
use roster_core::{Employee, EmployeeId, Group, GroupId, Roster};

use super::{Line, Subject, by_group, by_manager};

fn employee(id: i64, manager: Option<i64>, group: Option<i64>, is_active: bool) -> Employee {
    let mut row = Employee::default();
    (row.id, row.name, row.is_active) = (EmployeeId(id), format!("P{id}"), is_active);
    (row.manager_id, row.group_id) = (manager.map(EmployeeId), group.map(GroupId));
    row
}

fn group(id: i64, parent: Option<i64>, is_active: bool) -> Group {
    let mut row = Group::default();
    (row.id, row.name, row.is_active) = (GroupId(id), format!("G{id}"), is_active);
    row.parent_id = parent.map(GroupId);
    row
}

fn text(lines: &[Line<'_>]) -> String {
    let line = |Line { depth, count, subject, marks }: &Line<'_>| {
        let name = match subject {
            Subject::Person { person } => &person.name,
            Subject::Group { name, .. } => &**name,
            Subject::Without { name, .. } => name,
        };
        let marks: String = marks.iter().map(|mark| format!(" {}", serde_json::json!(mark))).collect();
        format!("{}{name} {count}{marks}\n", "  ".repeat(*depth))
    };
    lines.iter().map(line).collect()
}

#[test]
fn a_leaver_is_shown_only_above_somebody_active_and_a_loop_is_opened() {
    let rows = [
        (1, None, true),
        (2, Some(1), true),
        (3, Some(1), false),
        (4, Some(3), true),
        (5, Some(1), false),
        (6, None, true),
        (7, Some(8), true),
        (8, Some(7), true),
    ];
    let people = rows.map(|(id, manager, is_active)| employee(id, manager, None, is_active));
    insta::assert_snapshot!(text(&by_manager(&Roster::new(people.into(), Vec::new()))), @r#"
    P1 2
      P3 1 "left"
        P4 0
      P2 0
    P7 1 "loop"
      P8 0
    No manager 1
      P6 0
    "#);
}

#[test]
fn people_in_a_closed_group_a_looped_group_or_none_are_all_listed() {
    let groups = vec![group(1, None, true), group(2, Some(1), false), group(3, Some(3), true)];
    let people = (1..=4).map(|id| employee(id, None, Some(id), true)).collect();
    insta::assert_snapshot!(text(&by_group(&Roster::new(people, groups))), @r#"
    G1 2
      G2 1 "closed"
        P2 0
      P1 0
    G3 1 "loop"
      P3 0
    No group 1
      P4 0
    "#);
}

proptest! {
    #![proptest_config(ProptestConfig {
        cases: 2000,
        rng_seed: RngSeed::Fixed(5),
        failure_persistence: None,
        ..ProptestConfig::default()
    })]

    #[test]
    fn whatever_the_references_everybody_is_listed_once_and_counted(
        people in prop::collection::vec(
            (prop::option::of(0..8_i64), prop::option::of(0..5_i64), any::<bool>()),
            0..10,
        ),
        groups in prop::collection::vec((prop::option::of(0..5_i64), any::<bool>()), 0..5),
    ) {
        let roster = Roster::new(
            people.into_iter().zip(0..).map(|((above, group, on), id)| employee(id, above, group, on)).collect(),
            groups.into_iter().zip(0..).map(|((above, on), id)| group(id, above, on)).collect(),
        );
        let active = |line: &Line<'_>| line.employee().filter(|person| person.is_active).map(|person| person.id);
        for lines in [by_group(&roster), by_manager(&roster)] {
            let mut listed: Vec<_> = lines.iter().filter_map(active).collect();
            listed.sort();
            prop_assert_eq!(listed, Vec::from_iter(roster.active_employees().map(|person| person.id)));
            for (at, line) in lines.iter().enumerate() {
                let under = lines[at + 1..].iter().take_while(|next| next.depth > line.depth);
                prop_assert_eq!(line.count, under.filter_map(active).count());
            }
        }
    }
}
