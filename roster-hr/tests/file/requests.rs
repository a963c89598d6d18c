//! Attributes, sheets that only fill, and exclusions.

use roster_core::Request;

use crate::support::{assert_says, each, fixture, ids, try_fetch, try_fetch_with};

fn asking(column: &str) -> Request {
    let mut request = Request::default();
    request.attributes.insert("cost_centre".into(), column.into());
    request
}

#[test]
fn an_attribute_comes_from_any_column() {
    let file = "id,name,Cost Centre\n1,Ada,4100.0\n2,Bo,N/A\n3,Cy,#REF!\n";
    let found = try_fetch_with(file, &[], &asking("cost-centre")).unwrap();
    assert_eq!(each(&found, |mut person| person.attributes.remove("cost_centre")), ["4100", "-", "-"]);
    assert_says(&found.findings[0].message, &["Cy (3)", "cost_centre", "#REF!"]);
    assert_eq!(found.notes[0], "Columns used: id, name, \"Cost Centre\" as cost_centre.");
}

#[test]
fn an_attribute_needs_exactly_one_column() {
    let error = |file| try_fetch_with(file, &[], &asking("CC")).unwrap_err();
    assert_says(error("id,name,Centre\n1,Ada,1\n"), &["--attribute", "cost_centre", "\"CC\"", "\"Centre\""]);
    assert_says(error("id,name,CC,CC\n1,Ada,1,2\n"), &["--attribute", "several"]);
}

#[test]
fn a_sheet_that_only_fills_needs_no_id_and_no_name() {
    let mut request = Request::default();
    request.only_fills = true;
    let sheet = fixture("exports/logins.csv");
    assert_says(try_fetch(&sheet, &[]).unwrap_err(), &["--map name=HEADER"]);

    let untidy = format!("Email\n{}Total,2\n", sheet.replace("ada@example.com", "mailto:Ada@Example.com"));
    for text in [sheet.replace("GitHub", "Login"), sheet, untidy] {
        let found = try_fetch_with(text, &[], &request).unwrap();
        assert_eq!(ids(&found), ["ada@example.com", "bo@example.com"]);
        assert_eq!(each(&found, |person| person.github), ["ada-o", "blund"]);
    }
    let numbered = try_fetch_with("工号,GitHub\nE1,ada-o\nE2,\n", &[], &request).unwrap();
    assert_eq!(ids(&numbered), ["E1", "E2"]);
    let headless = try_fetch_with("ada@example.com,ada-o\n", &[], &request);
    assert_says(headless.unwrap_err(), &["header", "--map email=HEADER"]);
}

#[test]
fn excluded_rows_leave_with_their_findings() {
    let file =
        "id,name,username,工号,hire_date\n1,Ada,ada,E1,\n2,Backup,svc-backup,E2,soon\n3,Oslo room,oslo,,\n";
    let found = try_fetch(file, &[("--exclude", "SVC-*"), ("--require-employee-number", "")]).unwrap();
    assert_eq!((ids(&found), &found.findings[..]), (vec!["1"], &[][..]));
    assert_says(found.notes.join("\n"), &["exclusion pattern: 1", "without an employee number: 1"]);

    let error = try_fetch("id,name\n1,Ada\n", &[("--require-employee-number", "")]).unwrap_err();
    assert_says(error, &["--map employee_no="]);
}
