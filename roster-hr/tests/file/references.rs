use roster_core::{Fetch, FindingKind};

use crate::support::{assert_says, each, fetch};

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

fn with_departments(paths: &[&str]) -> Fetch {
    let rows = paths.iter().enumerate().map(|(id, path)| format!("{id},Ada,{path}\n"));
    fetch(format!("id,name,department\n{}", rows.collect::<String>()))
}

#[test]
fn each_level_is_one_department_in_its_commonest_spelling() {
    let found =
        with_departments(&["ENG / Storage/", "Eng/Storage", "/Eng／storage", "Sales//Storage", " / "]);
    let tree = found.departments.iter().map(|d| (d.id.as_str(), d.name.as_deref(), d.parent_id.as_deref()));
    assert_eq!(
        tree.collect::<Vec<_>>(),
        [
            ("Eng", Some("Eng"), None),
            ("Eng/Storage", Some("Storage"), Some("Eng")),
            ("Sales", Some("Sales"), None),
            ("Sales/Storage", Some("Storage"), Some("Sales")),
        ]
    );
    assert_eq!(
        each(&found, |person| person.department_id),
        ["Eng/Storage", "Eng/Storage", "Eng/Storage", "Sales/Storage", "-"]
    );
    assert!(found.departments_are_implied);
}

#[test]
fn a_long_path_has_a_short_id_that_no_spelling_or_release_changes() {
    let parent = "X".repeat(128);
    let found = with_departments(&[&format!("{parent}/Équipe"), &format!("{parent}/Other")]);
    let [top, first, second] = &found.departments[..] else { panic!("{:?}", found.departments) };
    assert_eq!(top.id, parent);
    assert_eq!(first.id, format!("{}~9ef8ad3a222d5241", "x".repeat(111)));
    assert_eq!((first.name.as_deref(), first.parent_id.as_ref()), (Some("Équipe"), Some(&parent)));
    assert_ne!(first.id, second.id);
}

#[test]
fn a_path_that_is_too_deep_is_reported() {
    let found = with_departments(&[&"a/".repeat(32), &"b/".repeat(33)]);
    assert_eq!((found.departments.len(), &found.people[1].department_id), (32, &None));
    assert_says(&found.findings[0].message, &["Ada (1)", "32 levels"]);
}
