use roster_core::{FindingKind, SourceError};
use roster_hr::file::{ColumnMapping, DateFormat, Encoding, StatusMapping};

use crate::support::{assert_refused, assert_says, each, fetch, ids, try_fetch};

#[test]
fn headers_are_recognised_as_people_write_them() {
    let headers = [
        "Employee ID,Full Name,Work Email",
        " EMPLOYEE\u{a0}# ,employee_name,E-mail",
        "*工号,姓名（必填）,邮箱",
        "工号 Employee ID,姓名/Name,\"邮箱\nEmail\"",
        "ＩＤ,Name (required),Email Address",
    ];
    for header in headers {
        let found = fetch(format!("{header}\n007,Ada,ada@example.com\n"));
        assert_eq!(ids(&found), ["007"], "{header}");
        assert_eq!(each(&found, |person| person.name), ["Ada"]);
        assert_eq!(each(&found, |person| person.email), ["ada@example.com"]);
    }
}

#[test]
fn the_more_telling_header_wins_and_the_notes_say_so() {
    let found = fetch("id,name,Email,Work Email,Title,Job Title\n1,Ada,home@x,work@x,Dr,Engineer\n");
    assert_eq!(each(&found, |person| person.email), ["work@x"]);
    assert_eq!(each(&found, |person| person.title), ["Engineer"]);
    assert_eq!(
        found.notes,
        [
            "Columns used: id, name, \"Work Email\" as email, \"Email\" as email, \"Job Title\" as title.",
            "Columns not used: \"Title\".",
            "There is no status column, so everyone listed is active.",
        ]
    );
}

#[test]
fn two_equal_claims_to_a_field_need_a_mapping() {
    let file = "id,name,Email,E-mail\n1,Ada,a@x,b@x\n";
    assert_refused(file, &["\"Email\", \"E-mail\"", "`--map email=Email` or `--map email=E-mail`"]);
    let mapped = try_fetch(file, &[("--map", "email=E-mail")]).unwrap();
    assert_eq!(each(&mapped, |person| person.email), ["b@x"]);
    let unread = try_fetch(file, &[("--map", "email=")]).unwrap();
    assert_eq!(each(&unread, |person| person.email), ["-"]);
}

#[test]
fn a_mapped_column_loses_its_usual_meaning() {
    let found =
        try_fetch("ID,Employee ID,Name\n9,E1,Ada\n", &[("--map", "employee_no=employee id")]).unwrap();
    assert_eq!(ids(&found), ["9"]);
    assert_eq!(each(&found, |person| person.employee_no), ["E1"]);
}

#[test]
fn a_missing_header_or_column_lists_those_that_there_are() {
    let file = "Staff\nBadge;Who\n1;Ada\n";
    assert_refused(file, &["\"Badge\", \"Who\"", "--map id=HEADER"]);
    let mappings = [("--map", "id=Badge"), ("--map", "name=Who"), ("--map", "status=State")];
    assert_eq!(ids(&try_fetch(file, &mappings[..2]).unwrap()), ["1"]);
    assert_says(try_fetch(file, &mappings).unwrap_err(), &["status", "\"State\"", "\"Badge\", \"Who\""]);
}

#[test]
fn a_blank_id_is_passed_on_and_never_replaced_by_the_employee_number() {
    assert_eq!(ids(&fetch("id,employee_no,name\n,E1,Ada\n2,E2,Bo\n2,E2,Bo\n")), ["", "2", "2"]);
}

#[test]
fn first_and_last_names_stand_in_for_a_name() {
    let found = fetch("Employee #,First Name,Last Name\n1,Ada,Quill\n2,念,苏\n3,Bo,\n");
    assert_eq!(each(&found, |person| person.name), ["Ada Quill", "苏念", "Bo"]);
}

#[test]
fn a_status_that_is_not_recognised_is_unknown() {
    let file = "id,name,status\n1,A,ON-LEAVE\n2,B,Inactive\n3,C,\n4,D,Not active\n5,E,yes\n6,F,1\n7,G,-1\n";
    let statuses = |options| each(&try_fetch(file, options).unwrap(), |person| Some(person.status));
    assert_eq!(
        statuses(&[]),
        ["on_leave", "terminated", "unknown", "unknown", "unknown", "unknown", "unknown"]
    );
    assert_eq!(
        statuses(&[("--status", "inactive=on_leave"), ("--status", "1=Active")]),
        ["on_leave", "on_leave", "unknown", "unknown", "unknown", "active", "unknown"]
    );
}

#[test]
fn yes_and_no_are_statuses_under_a_header_that_asks() {
    let found = fetch("id,name,Active?\n1,Ada,TRUE\n2,Bo,No\n");
    assert_eq!(each(&found, |person| Some(person.status)), ["active", "terminated"]);
}

#[test]
fn a_second_email_column_stands_in_only_with_an_address_at_work() {
    let emails = |first| {
        let file = format!(
            "id,name,Work Email,Email\n1,Ada,{first},\n2,Bo,,bo@example.com\n3,Cy,,cy@home.example\n"
        );
        each(&fetch(file), |person| person.email)
    };
    assert_eq!(emails("ada@example.com"), ["ada@example.com", "bo@example.com", "-"]);
    assert_eq!(emails(""), ["-", "bo@example.com", "cy@home.example"]);
}

#[test]
fn an_address_at_another_domain_is_used_if_its_header_says_work_and_else_reported() {
    let file = |header| {
        format!("id,name,Business email,{header}\n1,Ada,ada@mail.example.com,\n2,Bo,,bo@example.com\n")
    };
    let found = fetch(file("Work email"));
    assert_eq!(each(&found, |person| person.email), ["ada@mail.example.com", "bo@example.com"]);
    assert_eq!(found.findings, []);
    assert_says(
        &fetch(file("Email")).findings[0].message,
        &["Bo (2)", "bo@example.com", "`--map email=Email`"],
    );
}

#[test]
fn an_id_column_that_only_stands_in_says_so() {
    let notes = |number, options| {
        try_fetch(format!("员工UserID,姓名,工号\nu1,苏念,{number}\n"), options).unwrap().notes.join("\n")
    };
    assert_says(notes("", &[]), &["\"工号\" is blank for everybody", "\"员工UserID\" is the id"]);
    assert!(!notes("7", &[]).contains("is blank"));
    assert!(!notes("", &[("--map", "id=员工UserID")]).contains("is blank"));
}

#[test]
fn a_name_beside_a_surname_is_joined_to_it_unless_it_is_whole() {
    for (name, last, whole) in
        [("Ada", "Okafor", "Ada Okafor"), ("Ada Okafor", "OKAFOR", "Ada Okafor"), ("苏念", "Su", "苏念")]
    {
        assert_eq!(
            each(&fetch(format!("id,Name,Surname\n1,{name},{last}\n")), |person| person.name),
            [whole]
        );
    }
}

#[test]
fn a_name_beside_a_first_name_may_be_the_surname() {
    assert_eq!(each(&fetch("id,Name,First name\n1,Okafor,Ada\n"), |person| person.name), ["Ada Okafor"]);
}

#[test]
fn the_name_of_a_type_is_no_value() {
    for cell in
        ["System.Object[]", "System.Collections.Generic.List`1[System.String]", "Microsoft.Graph.Models.User"]
    {
        let found = fetch(format!("id,name,title\n1,Ada,{cell}\n2,Bo,System.Admin\n"));
        assert_eq!(each(&found, |person| person.title), ["-", "System.Admin"]);
        assert_says(&found.findings[0].message, &["Ada (1)", "name of a type"]);
    }
}

#[test]
fn placeholders_are_blank_and_errors_are_reported() {
    let found = fetch("id,name,github,department,email\n1,Ada,NULL,N/A,#REF!\n#N/A,Null,-,无,n@x\n");
    assert_eq!(ids(&found), ["1", ""]);
    assert_eq!(each(&found, |person| person.name), ["Ada", "Null"]);
    assert!(found.people.iter().all(|person| person.github.is_none()) && found.departments.is_empty());
    assert!(found.findings.iter().all(|finding| finding.kind == FindingKind::UnusableValue));
    assert_eq!(
        found.findings.iter().map(|finding| &finding.message).collect::<Vec<_>>(),
        [
            "Null (n@x) is read with no id: \"#N/A\" is a spreadsheet's error.",
            "Ada (1) is read with no email: \"#REF!\" is a spreadsheet's error.",
        ]
    );
}

#[test]
fn ids_lose_only_what_an_export_added() {
    let found = fetch("id,name\n007,A\n=\"008\",B\n1001.0,C\n1.10,D\n12E3,E\n9\0,F\n1.002E+03,G\n");
    assert_eq!(ids(&found), ["007", "008", "1001", "1.10", "12E3", "9", "1002"]);
}

#[test]
fn an_id_that_a_spreadsheet_rounded_is_refused() {
    assert_refused("id,name\n1.10101E+17,Ada\n", &["line 2", "1.10101E+17", "as text"]);
}

#[test]
fn settings_that_cannot_work_say_what_would() {
    assert_says("email".parse::<ColumnMapping>().unwrap_err(), &["field=Header"]);
    assert_says("mail=X".parse::<ColumnMapping>().unwrap_err(), &["\"mail\"", "email, github"]);
    assert_says("=active".parse::<StatusMapping>().unwrap_err(), &["word=status"]);
    assert_says("Gone=absent".parse::<StatusMapping>().unwrap_err(), &["\"absent\"", "terminated"]);
    assert_says("dummy".parse::<DateFormat>().unwrap_err(), &["dmy"]);
    assert_says("ansi".parse::<Encoding>().unwrap_err(), &["gbk"]);
}

#[test]
fn mappings_that_contradict_each_other_are_a_settings_error() {
    let columns = [("--map", "id=A"), ("--map", "id=B")];
    let statuses = [("--status", "Away=active"), ("--status", "away=on_leave")];
    for options in [columns, statuses] {
        assert!(matches!(try_fetch("", &options), Err(SourceError::Settings(_))));
    }
}

#[test]
fn a_placeholder_is_no_login_in_any_case_but_may_be_a_name() {
    for word in ["none", "None", "NONE", "nan", "NA", "TBD"] {
        let found = fetch(format!("id,first_name,last_name,email,github\n1,Chris,{word},{word},{word}\n"));
        assert_eq!(each(&found, |person| person.name), [format!("Chris {word}")]);
        assert_eq!(each(&found, |person| person.email.or(person.github)), ["-"]);
    }
}

#[test]
fn a_rounded_employee_number_is_reported_unless_it_is_the_id() {
    let found = fetch("id,name,employee_no\n1,Ada,1.10101E+17\n2,Bo,7\n");
    assert_eq!(each(&found, |person| person.employee_no), ["-", "7"]);
    assert_says(&found.findings[0].message, &["Ada (1)", "employee_no", "rounded"]);
    assert_refused("name,employee_no\nAda,1.10101E+17\n", &["line 2", "rounded"]);
}

#[test]
fn employment_status_is_the_status_only_for_want_of_a_better_column() {
    for rest in [",Status\n1,Ada,Full-Time,Active", ",Active\n1,Ada,Full-Time,Yes", "\n1,Ada,Active"] {
        let found = fetch(format!("id,name,Employment Status{rest}\n"));
        assert_eq!(each(&found, |person| Some(person.status)), ["active"], "{rest}");
    }
}
