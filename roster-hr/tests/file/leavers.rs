//! A leaver is never silently active.

use roster_core::{Fetch, FindingKind, Request, Status};

use crate::support::{assert_says, each, fetch, try_fetch, try_fetch_with};

fn statuses(fetch: &Fetch) -> Vec<String> {
    each(fetch, |person| Some(person.status))
}

#[track_caller]
fn doubt(fetch: &Fetch) -> &str {
    let [finding] = &fetch.findings[..] else { panic!("{:?}", fetch.findings) };
    assert_eq!(finding.kind, FindingKind::DoubtfulStatus);
    &finding.message
}

#[test]
fn without_a_status_a_past_termination_date_ends_the_employment() {
    let file = "id,name,hire_date,exit date\n1,Left,,2020-01-31\n2,Leaving,,2999-01-31\n\
                3,Rehired,2021-01-01,2020-01-31\n4,Never,,1970-01-01\n5,Nor,,1601-01-01\n";
    let found = fetch(file);
    assert_eq!(statuses(&found), ["terminated", "active", "active", "active", "active"]);
    assert_eq!(found.findings, []);
}

#[test]
fn an_old_export_is_judged_as_of_its_own_time() {
    for (time, status) in [("2020-01-31T23:59:59Z", "active"), ("2020-02-01T00:00:00Z", "terminated")] {
        let mut request = Request::default();
        request.as_of = time.parse().ok();
        let found = try_fetch_with("id,name,exit date\n1,Ada,2020-01-31\n", &[], &request).unwrap();
        assert_eq!(statuses(&found), [status]);
    }
}

#[test]
fn a_status_outranks_a_date_or_a_second_status_and_the_conflict_is_reported() {
    let conflicts = [
        ("termination date", "2020-01-31", "termination date 2020-01-31"),
        ("Account Enabled", "False", "--map \"status=Account Enabled\""),
    ];
    for (header, cell, expected) in conflicts {
        let found = fetch(format!("id,name,status,{header}\n1,Ada,Active,{cell}\n"));
        assert_eq!(statuses(&found), ["active"]);
        assert_says(doubt(&found), &["Ada (1)", expected]);
    }
}

#[test]
fn somebody_is_pending_until_their_hire_date() {
    let found = fetch("id,name,status,hire date\n1,Ada,Active,2999-01-31\n");
    assert_eq!(statuses(&found), ["pending"]);
    assert_says(doubt(&found), &["Ada (1)", "future hire date 2999-01-31"]);
}

#[test]
fn an_unread_column_that_tells_of_leavers_gives_the_flag_that_reads_it() {
    let columns = [
        ("Standing", ["Active", "Resigned"], "status"),
        ("Attrition", ["No", "Yes"], "status"),
        ("CurrentEmployee", ["Y", "N"], "status"),
        ("Departed", ["No", "Yes"], "status"),
        ("Unemployed", ["No", "Yes"], "status"),
        ("Deactivated", ["", "2020-01-31"], "termination_date"),
        ("LWD", ["", "2020-01-31"], "termination_date"),
        ("ContractEnd", ["", "2020-01-31"], "termination_date"),
    ];
    for (header, [stays, left], field) in columns {
        let (file, map) =
            (format!("id,name,{header}\n1,Ada,{stays}\n2,Bo,{left}\n"), format!("{field}={header}"));
        assert_says(doubt(&fetch(&file)), &[&format!("`--map {map}`")]);
        let mapped = try_fetch(&file, &[("--map", &map)]).unwrap();
        assert_eq!(
            (statuses(&mapped), mapped.findings),
            (vec!["active".into(), "terminated".into()], vec![])
        );
        assert_eq!(try_fetch(&file, &[("--map", "status=")]).unwrap().findings, []);
    }
}

#[test]
fn a_column_that_tells_nothing_hides_none_that_does() {
    let files = [
        ("Employment Status,Standing\n1,Ada,Full-Time,Active\n2,Bo,Full-Time,Resigned", "status=Standing"),
        ("Termination Date,End Date\n1,Ada,,\n2,Bo,,2020-01-31", "termination_date=End Date"),
        ("Termination Reason\n1,Ada,\n2,Bo,Another position", "status=Termination Reason"),
    ];
    for (rest, map) in files {
        let file = format!("id,name,{rest}\n");
        assert_says(doubt(&fetch(&file)), &[map]);
        let mapped = try_fetch(&file, &[("--map", map)]).unwrap();
        assert_eq!(each(&mapped, |person| Some(person.status.is_employed())), ["true", "false"], "{map}");
    }
}

#[test]
fn a_negation_in_a_mapped_header_turns_yes_and_no_round() {
    let headers = [
        ("Not Active", "terminated"),
        ("No longer employed?", "terminated"),
        ("Not terminated", "active"),
        ("On payroll (Yes/No)", "active"),
        ("On payroll yes or no", "active"),
    ];
    for (header, yes) in headers {
        let found =
            try_fetch(format!("id,name,{header}\n1,Ada,Yes\n"), &[("--map", &format!("status={header}"))]);
        assert_eq!(statuses(&found.unwrap()), [yes], "{header}");
    }
}

#[test]
fn other_answers_and_dates_are_no_sign_of_leaving() {
    let found = fetch("id,name,Remote,Activated,激活状态\n1,Ada,No,2020-01-31,未激活\n");
    assert_eq!((statuses(&found), found.findings), (vec!["active".into()], vec![]));
}

#[test]
fn only_a_status_in_brackets_is_taken_off_a_name() {
    let found = fetch("id,name\n1,苏念（离职）\n2,Bo (Robert)\n3,Cy Marsh (3)\n");
    assert_eq!(each(&found, |person| person.name), ["苏念", "Bo (Robert)", "Cy Marsh"]);
    assert_eq!(statuses(&found), ["terminated", "active", "active"]);
}

#[test]
fn unknown_status_words_come_with_the_flag_that_explains_them() {
    for (status, flag) in
        [("On secondment", "`--status \"On secondment=active\"`"), ("Y", "`--map status=Status`")]
    {
        assert_says(&fetch(format!("id,name,Status\n1,Ada,{status}\n")).notes[1], &[flag]);
    }
}

#[test]
fn a_status_that_is_a_number_survives_a_number_format() {
    let flags = fetch("id,name,userAccountControl\n1,A,512.0\n2,B,\"66,050\"\n3,C,5.14E+02\n4,D,514.00\n");
    assert_eq!(statuses(&flags), ["active", "terminated", "terminated", "unknown"]);
    assert_eq!(statuses(&fetch("id,name,Active\n1,A,1.0\n2,B,0.0\n")), ["active", "terminated"]);
}

#[test]
fn an_account_says_less_than_a_word_on_the_employment() {
    let found = fetch("id,name,enabled,exit date\n1,Ada,true,2021-01-31\n2,Bo,false,2068-01-31\n");
    let standings: Vec<_> = found.people.iter().map(|person| (person.status, person.is_disabled)).collect();
    assert_eq!(standings, [(Status::Terminated, false), (Status::Terminated, true)]);
    let found = fetch("id,name,status\n1,Ada,Resigned\n2,Bo,DEPROVISIONED\n");
    assert_eq!(each(&found, |person| Some(person.is_disabled)), ["false", "true"]);
}
