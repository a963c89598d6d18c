//! A file is read today as it was yesterday.

use roster_core::{Fetch, Request, SourceError, Status};

use crate::support::{assert_says, each, fetch, fixture, group, ids, try_fetch, try_fetch_with};
use crate::workbooks::{save, sheet};

fn after(last: &Fetch, bytes: impl AsRef<[u8]>, options: &[(&str, &str)]) -> Result<Fetch, SourceError> {
    let mut request = Request::default();
    request.remembered.clone_from(&last.remember);
    try_fetch_with(bytes, options, &request)
}

fn groups(found: &Fetch) -> Vec<String> {
    found.people.iter().map(|person| group(found, person)).collect()
}

#[test]
fn a_later_fetch_needs_no_option() {
    let file =
        b"Badge,name,State,team,hired,title\n1,Zo\xeb,a=b.c,Eng-Ops,03/04/2021,Dr\nsvc-1,Bot,a=b.c,Eng,,\n";
    let options = [
        ("--map", "id=Badge"),
        ("--map", "status=State"),
        ("--map", "title="),
        ("--status", "a=b.c=on_leave"),
        ("--date-format", "mdy"),
        ("--encoding", "latin1"),
        ("--department-separator", "-"),
        ("--exclude", "svc-*"),
    ];
    let first = try_fetch(file, &options).unwrap();
    assert_eq!((ids(&first), first.people[0].status), (vec!["1"], Status::OnLeave));
    assert_eq!(after(&first, file, &[]).unwrap(), first);
}

#[test]
fn every_export_is_read_alike_the_second_time() {
    let mut compared = 0;
    for entry in std::fs::read_dir(concat!(env!("CARGO_MANIFEST_DIR"), "/../fixtures/exports")).unwrap() {
        let bytes = std::fs::read(entry.unwrap().path()).unwrap();
        let Ok(first) = try_fetch(&bytes, &[]) else { continue };
        let second = after(&first, &bytes, &[]).unwrap();
        assert_eq!(
            (second.people, second.findings, second.remember),
            (first.people, first.findings, first.remember)
        );
        compared += 1;
    }
    assert!(compared > 10);
}

#[test]
fn an_option_replaces_only_its_own_and_an_empty_one_clears() {
    let file = "id,name,Email,team,Squad\n1,Ada,ada@example.com,Eng,Red\n2,Bot,bot@example.com,Eng,Red\n";
    let first = try_fetch(file, &[("--map", "id=Email"), ("--exclude", "bot")]).unwrap();
    let second = after(&first, file, &[("--map", "department=Squad"), ("--exclude", "ada")]).unwrap();
    assert_eq!((ids(&second), groups(&second)), (vec!["bot@example.com"], vec!["Red".into()]));
    assert_eq!(after(&second, file, &[("--map", ""), ("--exclude", "")]).unwrap(), fetch(file));
}

#[test]
fn a_column_that_gains_values_or_appears_displaces_no_choice() {
    let file = |id: &str, rest: &str| {
        format!(
            "id,工号,name,Department,Org Unit Path,Work email,email\n{id},E1,Ada,{rest},ada@example.com\n"
        )
    };
    let first = fetch(file("", ",/Eng,"));
    assert_says(first.notes.join(" "), &["\"工号\" is the id", "\"id\" is blank"]);
    let second = after(&first, file("7", "Exec,/Eng,a@example.org"), &[]).unwrap();
    assert_eq!((ids(&second), groups(&second)), (vec!["E1"], vec!["Eng".into()]));
    assert_eq!(each(&second, |person| person.email), ["ada@example.com"]);

    let first = fetch("id,name,Dept\n1,Ada,Eng\n");
    let second =
        after(&first, "Staff ID,id,name,Department,Dept,title\nS1,1,Ada,Ops,Eng,CTO\n", &[]).unwrap();
    assert_eq!((ids(&second), groups(&second)), (vec!["1"], vec!["Eng".into()]));
    assert_eq!(each(&second, |person| person.title), ["CTO"]);
}

#[test]
fn the_levels_of_a_path_are_kept_together() {
    let first = fetch("id,name,Department,Level 1,Level 2\n1,Ada,,Eng,\n");
    let second = after(&first, "id,name,Department,Level 2,Level 1\n1,Ada,Exec,Storage,Eng\n", &[]).unwrap();
    assert_eq!(groups(&second), ["Eng > Storage"]);
}

#[test]
fn a_column_that_never_told_anything_was_no_choice() {
    let first = fetch("id,name,Department\n1,Ada,\n");
    assert_eq!(groups(&after(&first, "id,name,Department,Team\n1,Ada,,Eng\n", &[]).unwrap()), ["Eng"]);
}

#[test]
fn a_column_that_has_gone_is_chosen_again_or_missed() {
    for options in [&[][..], &[("--map", "department=Team")]] {
        let first = try_fetch("id,name,Team\n1,Ada,Eng\n", options).unwrap();
        let second = after(&first, "id,name,Dept\n1,Ada,Ops\n", &[]).unwrap();
        assert_says(second.notes.join(" "), &["\"Team\" of the last sync has gone", "read from \"Dept\""]);
        assert_eq!(second.remember, fetch("id,name,Dept\n1,Ada,Ops\n").remember);
    }
    let first = try_fetch("id,name,State\n1,Ada,Left\n", &[("--map", "status=State")]).unwrap();
    assert_says(
        after(&first, "id,name,Stage\n1,Ada,Left\n", &[]).unwrap_err(),
        &["\"State\"", "--map status="],
    );
}

#[test]
fn a_sheet_of_logins_may_gain_a_column() {
    let mut request = Request::default();
    request.only_fills = true;
    request.remembered = try_fetch_with("email,login\na@example.com,ada\n", &[], &request).unwrap().remember;
    let found = try_fetch_with("email,login,note\na@example.com,ada,x\n", &[], &request).unwrap();
    assert_eq!(each(&found, |person| person.github), ["ada"]);
}

#[test]
fn a_stored_encoding_is_only_for_a_file_that_is_not_utf_8() {
    let export = fixture("hr-export-zh.csv");
    let first = try_fetch(encoding_rs::GBK.encode(&export).0, &[("--encoding", "gbk")]).unwrap();
    assert_eq!(after(&first, &export, &[]).unwrap(), first);
}

#[test]
fn a_stored_sheet_yields_once_it_has_gone() {
    let both = || save([sheet("Old", "id,name\n1,Ada"), sheet("May", "id,name\n2,Bo")]);
    let first = try_fetch(both(), &[("--sheet", "May")]).unwrap();
    assert_eq!(ids(&after(&first, both(), &[]).unwrap()), ["2"]);
    assert_eq!(ids(&after(&first, save([sheet("June", "id,name\n3,Cy")]), &[]).unwrap()), ["3"]);
}
