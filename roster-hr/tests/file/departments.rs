use roster_core::{Fetch, FindingKind};

use crate::support::{assert_says, each, fetch, group, try_fetch};

fn file(paths: &[&str]) -> String {
    let rows = paths.iter().enumerate().map(|(id, path)| format!("{id},Ada,\"{path}\"\n"));
    format!("id,name,department\n{}", rows.collect::<String>())
}

fn with_departments(paths: &[&str]) -> Fetch {
    fetch(file(paths))
}

fn groups(fetch: &Fetch) -> Vec<String> {
    fetch.people.iter().map(|person| group(fetch, person)).collect()
}

#[test]
fn the_first_of_several_paths_is_used_and_a_comma_in_a_name_stays() {
    let cells = [
        ("Eng;Sales", "Eng"),
        ("；Eng/Storage；Sales", "Eng > Storage"),
        ("Eng,Legal", "Eng"),
        ("Eng/Storage, Legal/Tax", "Eng > Storage"),
        ("Sales", "Sales"),
        ("Sales, Eng", "Sales"),
        ("Sales, Marketing and PR", "Sales, Marketing and PR"),
        ("销售部（北京，上海）", "销售部（北京，上海）"),
        ("Sales | Eng", "Sales"),
        ("Sales、Eng/Storage", "Sales"),
        ("Sales\nEng", "Sales"),
        ("Sales | EMEA", "Sales | EMEA"),
        ("R&amp;D", "R&D"),
    ];
    let found = with_departments(&cells.map(|(cell, _)| cell));
    assert_eq!(groups(&found), cells.map(|(_, group)| group));
    assert_says(found.notes.join("\n"), &["the first was used: 8."]);
}

#[test]
fn arrows_part_levels_and_some_slashes_do_not() {
    let cells = [
        ("Eng > Storage", "Eng > Storage"),
        ("Eng>Storage", "Eng > Storage"),
        ("Eng -> Build/Release", "Eng > Build/Release"),
        ("Tax/Audit > Europe", "Tax/Audit > Europe"),
        ("Tax/Audit", "Tax/Audit"),
        ("Product/UI/UX Design", "Product > UI/UX Design"),
        ("Accounts >1M", "Accounts >1M"),
        ("24/7 Support", "24/7 Support"),
    ];
    assert_eq!(groups(&with_departments(&cells.map(|(cell, _)| cell))), cells.map(|(_, group)| group));
}

#[test]
fn a_separator_can_be_named_and_is_suggested() {
    let file = file(&["Eng", "Eng - Build/Release", "IT/IS"]);
    assert_says(fetch(&file).notes.join("\n"), &["\"Eng - Build\"", "--department-separator '-'"]);
    let with = |separator| groups(&try_fetch(&file, &[("--department-separator", separator)]).unwrap());
    assert_eq!(with("-"), ["Eng", "Eng > Build/Release", "IT/IS"]);
    assert_eq!(with("/"), ["Eng", "Eng - Build > Release", "IT > IS"]);
    assert_eq!(with("none"), ["Eng", "Eng - Build/Release", "IT/IS"]);
}

#[test]
fn numbered_columns_are_levels_in_the_order_of_their_numbers() {
    for header in ["二级部门,一级部门", "Department Level 2,Department Level 1"] {
        assert_eq!(
            groups(&fetch(format!("id,name,{header}\n1,Ada,Storage,Eng\n2,Bo,,Eng\n"))),
            ["Eng > Storage", "Eng"]
        );
    }
}

#[test]
fn a_department_with_an_id_keeps_it_whatever_its_path() {
    let file = "id,name,status,department,department_id\n1,Ada,Active,Eng,D1\n2,Bo,Active,Eng/Cloud/Storage,D2\n\
                3,Cy,Left,Old,D2\n4,Di,Left,Old,D2\n5,Ed,Active,Eng,\n6,Flo,Active,,D2\n";
    for text in [file.to_owned(), file.replace("Eng", "R&D").replace("Cloud/", "")] {
        let found = fetch(text);
        assert_eq!(each(&found, |person| person.department_id), ["D1", "D2", "D2", "D2", "D1", "D2"]);
        assert_eq!(found.findings, []);
    }
    assert_eq!(groups(&fetch(file))[2], "Eng > Cloud > Storage");
}

#[test]
fn ids_tell_apart_two_departments_of_one_name() {
    let found = fetch("id,name,department,department_id\n1,Ada,Ops,D1\n2,Bo,Ops,D2\n");
    assert_eq!(each(&found, |person| person.department_id), ["D1", "D2"]);
    assert_eq!(groups(&found), ["Ops", "Ops"]);
}

#[test]
fn departments_that_become_one_group_are_reported() {
    let one_id = fetch("id,name,department,department_id\n1,Ada,eng,D1\n2,Bo,ops,D1\n");
    for (found, names) in [
        (with_departments(&["Team 🚀", "Team 🍣"]), ["🚀", "🍣"]),
        (with_departments(&["パン", "バン"]), ["パン", "バン"]),
        (one_id, ["eng", "ops"]),
    ] {
        let [finding] = &found.findings[..] else { panic!("{:?}", found.findings) };
        assert_eq!(finding.kind, FindingKind::MergedDepartments);
        assert_says(&finding.message, &names);
    }
    assert_eq!(with_departments(&["Équipe 🚀", "equipe 🚀", "ＥＱＵＩＰＥ 🚀"]).findings, []);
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

fn groups_of(cells: &[&str]) -> Vec<String> {
    let rows = cells.iter().enumerate().map(|(id, cell)| format!("{id},Ada,\"{cell}\"\n"));
    let found = fetch(format!("id,name,department\n{}", rows.collect::<String>()));
    found.people.iter().map(|person| group(&found, person)).collect()
}

#[test]
fn a_slash_after_a_departments_name_is_a_level() {
    assert_eq!(groups_of(&["Data and AI/ML", "data and ai"])[0].to_lowercase(), "data and ai > ml");
    assert_eq!(
        groups_of(&["Eng/Data and AI/ML/Ops", "Eng / Data and AI / BI"])[0],
        "Eng > Data and AI > ML > Ops"
    );
    assert_eq!(
        groups_of(&["Research/AI/ML", "Sales/AI", "AI/ML"]),
        ["Research > AI/ML", "Sales > AI", "AI/ML"]
    );
}

#[test]
fn entities_are_decoded_before_a_cell_is_parted() {
    let cells = ["R&amp;D;Sales", "R&amp;amp;D", "R&#38;D &gt; Caf&eacute;", "R&D;Sales", "&nbsp;"];
    assert_eq!(groups_of(&cells), ["R&D", "R&D", "R&D > Café", "R&D", "-"]);
    let found = fetch("id,name,manager\n1,Ada O&#39;Neil,\n2,Bo,Ada O&#x27;Neil;Cy\n");
    assert_eq!(
        (found.people[0].name.as_deref(), found.people[1].manager_id.as_deref()),
        (Some("Ada O'Neil"), Some("1"))
    );
}
