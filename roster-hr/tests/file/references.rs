use roster_core::{Fetch, FindingKind};

use crate::support::{assert_says, each, fetch, try_fetch};

fn managers(fetch: &Fetch) -> Vec<String> {
    each(fetch, |person| person.manager_id)
}

#[test]
fn a_manager_is_an_id_or_anything_that_fits_one_person() {
    let boss = "1,José Ruiz,Joe,jose@example.com,E1,\n".repeat(2);
    for written in ["1", "1.0", "JOSE@example.com", "e1", "Jose\u{301}\u{a0}Ruiz", "joe"] {
        let found = fetch(format!("id,name,en_name,email,employee_no,manager\n{boss}2,Bo,,,,{written}\n"));
        assert_eq!(managers(&found), ["-", "-", "1"], "{written}");
        assert_eq!(found.findings, []);
    }
}

#[test]
fn a_manager_who_is_not_listed_is_passed_on_as_an_id() {
    assert_eq!(managers(&fetch("id,name,manager\n1,Ada,u9\n")), ["u9"]);
}

#[test]
fn a_manager_who_could_be_two_people_is_nobody() {
    for other_id in ["2", ""] {
        let found = fetch(format!("id,name,manager\n1,张伟,\n{other_id},张伟,\n3,Cy,张伟\n"));
        assert_eq!(managers(&found), ["-", "-", "-"]);
        let [finding] = &found.findings[..] else { panic!("{:?}", found.findings) };
        assert_eq!((finding.kind, &finding.ids[..]), (FindingKind::UnknownReference, &["3".to_owned()][..]));
        assert_says(&finding.message, &["Cy (3)", "张伟 (1)", " or "]);
    }
}

#[test]
fn the_header_decides_between_an_id_and_an_equal_employee_number() {
    let rows = "1,2,Ada,\n2,1,Bo,\n3,3,Cy,1\n";
    assert_eq!(managers(&fetch(format!("id,工号,name,Manager\n{rows}")))[2], "1");
    assert_eq!(managers(&fetch(format!("id,工号,name,上级工号\n{rows}")))[2], "2");
}

#[test]
fn a_second_column_of_ids_names_managers_only_if_the_first_does_not() {
    let file =
        |manager| format!("Employee ID,User ID,name,manager\n1,71,Ada,\n2,72,Bo,{manager}\n3,73,Cy,72\n");
    assert_eq!(managers(&fetch(file("71"))), ["-", "1", "2"]);
    assert_eq!(managers(&fetch(file("1"))), ["-", "1", "72"]);
}

#[test]
fn a_blank_manager_cell_yields_to_the_next_column() {
    let found = fetch("id,name,Manager ID,Manager Name\n1,Ada,,\n2,Bo,1,Cy\n3,Cy,,Bo\n");
    assert_eq!(managers(&found), ["-", "1", "2"]);
}

#[test]
fn a_distinguished_name_is_matched_whole_if_the_file_has_them_and_else_by_its_first_part() {
    let manager = r#""CN=Okafor\, Ada,OU=Sales""#;
    assert_eq!(managers(&fetch(format!("id,name,manager\n1,Ada Okafor,\n2,Bo,{manager}\n"))), ["-", "1"]);
    let namesake =
        format!("id,name,dn,manager\n1,Ada Okafor,\"CN=Okafor\\, Ada,OU=Eng\",\n2,Bo,,{manager}\n");
    assert_eq!(managers(&fetch(namesake)), ["-", manager.trim_matches('"')]);
}

#[test]
fn the_first_of_several_managers_is_found_by_the_usual_id_when_another_is_mapped() {
    let file = "Employee ID,Email,name,manager\nE1,a@x,Ada,\nE2,b@x,Bo,E1;E3\n";
    assert_eq!(managers(&try_fetch(file, &[("--map", "id=Email")]).unwrap()), ["-", "a@x"]);
}

#[test]
fn a_manager_is_found_by_an_id_beside_a_name() {
    let labels =
        ["1 - Ada", "Ada Okafor – 1", "1: Ada", "[1] Ada", "Ada [1]", "(1) Ada", "Ada | ada@example.com"];
    for (label, expected) in
        labels.map(|label| (label, "1")).into_iter().chain([("9 - Ada Okafor", "9 - Ada Okafor")])
    {
        let found = fetch(format!("id,name,email,manager\n1,Ada Okafor,ada@example.com,\n2,Bo,,{label}\n"));
        assert_eq!(found.people[1].manager_id.as_deref(), Some(expected), "{label}");
    }
}
