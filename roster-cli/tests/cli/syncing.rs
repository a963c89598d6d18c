//! `sync`: what it writes, prints and refuses.

use roster_testkit::Database;
use roster_testkit::lark::{Company, Endpoint, Mishap};
use serde_json::json;

use crate::product::{COMPANY, FAILED, MISUSED, NEXT_WEEK, Product, REFUSED};

on_each_database!(
    lark_is_mirrored_and_a_repeat_changes_only_the_clock,
    a_failed_fetch_changes_nothing_and_is_logged,
    a_lost_permission_is_refused_until_forced,
    simultaneous_syncs_record_each_event_once,
);

fn lark_is_mirrored_and_a_repeat_changes_only_the_clock(db: Database) {
    let roster = Product::new(db);
    roster.ok(&["sync"]);
    let di = "SELECT email, github_id, join_time, manager_path, group_path FROM roster_employees WHERE lark_id = 'on_di'";
    assert_eq!(roster.db.query(di), ["di@example.com | di-gh | 2024-03-04 00:00:00 | /1/2/3/ | /1/2/4/"]);

    roster.db.let_pass(24);
    let report = roster.json(&["sync"]);
    assert_eq!(
        (&report["outcome"], &report["changes"], &report["revision"]),
        (&json!("applied"), &json!([]), &json!(1))
    );
    let fresh =
        "SELECT COUNT(*) FROM roster_employees WHERE updated_at > created_at AND last_seen_at = updated_at";
    assert_eq!(roster.db.query(fresh), ["6"]);
}

fn a_failed_fetch_changes_nothing_and_is_logged(db: Database) {
    let mut roster = Product::new(db);
    roster.ok(&["sync"]);
    roster.db.let_pass(72);
    let before = roster.db.dump();
    roster.lark.fail(Endpoint::Members, 1, Mishap::refusal(400, 99991672));
    roster.run(&["sync"], FAILED).says("99991672");

    roster.set("ROSTER_LARK_APP_SECRET", "hunter2").set("ROSTER_LOG_LEVEL", "debug");
    assert_eq!(
        roster.run(&["sync", "--json"], FAILED).says("10014").hides("hunter2").json()["outcome"],
        "failed"
    );
    assert_eq!(roster.db.dump(), before);
    assert_eq!(roster.outcomes(), ["applied", "failed", "failed"]);
    assert!(!roster.db.query("SELECT error FROM roster_sync_runs").concat().contains("hunter2"));
}

fn a_lost_permission_is_refused_until_forced(db: Database) {
    let roster = Product::new(db);
    roster.ok(&["sync"]);
    let before = roster.db.dump();
    roster.lark.change(|tenant| tenant.withheld_fields = vec!["email", "enterprise_email"]);

    roster.run(&["sync"], REFUSED).says("6 of 6").says("contact:user.email:readonly").says("--force");
    let preview = roster.run(&["sync", "--dry-run", "--json"], REFUSED).json();
    assert_eq!(
        (&preview["outcome"], &preview["refusal"]["reasons"][0]["loss"]),
        (&json!("refused"), &json!("email"))
    );
    assert_eq!(roster.db.dump(), before);

    roster.ok(&["sync", "--force"]);
    assert_eq!(roster.outcomes(), ["applied", "refused", "applied"]);
}

fn simultaneous_syncs_record_each_event_once(db: Database) {
    let roster = Product::new(db);
    let race = || [(); 4].map(|()| roster.start(&["sync"])).map(|child| roster.finish(child, 0));
    race();
    roster.lark.change(|tenant| tenant.company.person("on_di").departments = vec!["od-sales".into()]);
    race();
    let events =
        "SELECT event_type, COUNT(*) FROM roster_employee_change_events GROUP BY event_type ORDER BY 1";
    assert_eq!(roster.db.query(events), ["group_change | 1", "hire | 6"]);
    assert_eq!(roster.outcomes().len(), 8);
}

#[test]
fn the_report_gives_counts_then_people_then_findings() {
    let roster = Product::new(Database::sqlite());
    insta::assert_snapshot!(roster.ok(&["sync", COMPANY]), @r"
    Synced file into DB
      Source    50 people, 47 employed, 20 departments
      Rows      67 added, 0 changed
      Events    first import
      Findings  0

    Notes
      Columns used: id, name, en_name, email, github, employee_no, department, manager, status, hire_date, termination_date, title, employment_type, location, weekly_hours.
    ");
    insta::assert_snapshot!(roster.ok(&["sync", NEXT_WEEK]), @r"
    Synced file into DB
      Source    53 people, 49 employed, 20 departments
      Rows      3 added, 3 changed
      Events    3 joined, 0 left, 2 moved
      Findings  1

    Joined (3)
      Alex Nakamura    alex@example.com             Storage
      叶知秋           zhiqiu.ye@example.com        Platform
      Beatriz Salgado  beatriz.salgado@example.com  Support

    Moved (2)
      黄俊杰         jason.huang@example.com    Storage -> Query
      Mateo Quiroga  mateo.quiroga@example.com  Platform -> Reliability

    Leaving when the grace period ends (1)
      Alex Moreau  alex@example.com  terminated

    Finding: key_handover (1)
      The e-mail alex@example.com passes from Alex Moreau (u1043) to Alex Nakamura (u1051), as do past costs in a join without dates

    Notes
      Columns used: id, name, en_name, email, github, employee_no, department, manager, status, hire_date, termination_date, title, employment_type, location, weekly_hours.
    ");
}

#[test]
fn a_long_list_is_folded_in_a_report_and_whole_in_a_dry_run() {
    let roster = Product::synced();
    roster
        .lark
        .change(|tenant| (10..40).for_each(|n| _ = tenant.company.hire(&format!("on_new{n}"), "od-sales")));
    let (preview, report) = (roster.ok(&["sync", "--dry-run"]), roster.ok(&["sync"]));
    assert_eq!((preview.matches("  + New").count(), report.matches("  New").count()), (30, 10));
    assert!(report.contains("Joined (30)") && report.contains("and 20 more"), "{report}");
}

#[test]
fn a_dry_run_gives_old_and_new_values_and_writes_nothing() {
    let roster = Product::synced();
    roster.lark.change(|tenant| {
        tenant.company.open("od-lab", "od-engineering");
        tenant.company.hire("on_nadia", "od-lab").name = "Nadia\u{1b}[31m\nNewcomer".into();
        tenant.company.person("on_di").email = "dee@example.com".into();
        tenant.company.people.remove("on_ed");
    });
    let before = std::fs::read(roster.db.path()).unwrap();
    insta::assert_snapshot!(roster.ok(&["sync", "--dry-run"]), @r"
    Groups
      + Lab (od-lab)  Engineering (od-engineering)  -

    Employees
      + Nadia[31m Newcomer (on_nadia)  nadia@example.com  Lab (od-lab)
      ~ Di (on_di)
          email:  di@example.com -> dee@example.com

    What the source says (roster_people)
      ~ Ed (on_ed)
          status:  active -> absent

    Dry run, nothing written to DB
      Source    6 people, 6 employed, 5 departments
      Rows      2 added, 1 changed
      Events    1 joined, 0 left, 0 moved
      Findings  0
    ");
    assert_eq!(std::fs::read(roster.db.path()).unwrap(), before);

    let report = roster.json(&["sync", "--dry-run"]);
    let email = json!([{ "field": "email", "old": "di@example.com", "new": "dee@example.com" }]);
    assert_eq!((&report["outcome"], &report["changes"][2]["fields"]), (&json!("previewed"), &email));
}

#[test]
fn a_dry_run_of_a_reorganisation_counts_the_paths_that_follow() {
    let roster = Product::new(Database::sqlite());
    roster
        .lark
        .change(|tenant| (0..20).for_each(|n| _ = tenant.company.hire(&format!("on_p{n}"), "od-storage")));
    roster.ok(&["sync"]);
    roster.lark.change(|tenant| tenant.company.department("od-platform").parent = "od-sales".into());
    insta::assert_snapshot!(roster.ok(&["sync", "--dry-run"]), @r"
    Groups
      ~ Platform (od-platform)
          parent:  Engineering (od-engineering) -> Sales (od-sales)
          path:    /1/2/ -> /3/2/

    24 more rows change only in their paths; --json lists them.

    Dry run, nothing written to DB
      Source    26 people, 26 employed, 4 departments
      Rows      0 added, 25 changed
      Events    0 joined, 0 left, 0 moved
      Findings  0
    ");
}

#[test]
fn a_dry_run_creates_no_database() {
    let roster = Product::new(Database::sqlite());
    assert!(roster.ok(&["sync", "--dry-run"]).contains("+ Ada (on_ada)"));
    assert!(!roster.db.path().exists());
}

#[test]
fn a_refusal_gives_numbers_names_cause_and_the_way_on() {
    let roster = Product::new(Database::sqlite());
    roster
        .lark
        .change(|tenant| (0..20).for_each(|n| _ = tenant.company.hire(&format!("on_p{n}"), "od-sales")));
    roster.ok(&["sync"]);
    roster.lark.change(|tenant| tenant.company = Company::small());
    insta::assert_snapshot!(roster.run(&["sync"], REFUSED).stderr, @r"
    error: the guard refused this sync, and the roster is as it was
    - 20 of 26 people employed at the last sync are no longer seen: P0 (on_p0), P1 (on_p1), P10 (on_p10) and 17 more.
      Likely cause: the app's contact range was narrowed, the root department or the partner tenants were changed, or the app is another developer's and so sees other union ids.
    Mend the cause and run again. If the change is real, read it with --dry-run and apply it once with --force.
    ");
    roster.ok(&["sync", "--max-loss-percent", "80", "--grace", "1h"]);
    roster.db.let_pass(2);
    assert_eq!(roster.json(&["sync", "--grace", "1h"])["counts"]["leaves"], 20);

    roster.lark.change(|tenant| tenant.company.people.clear());
    roster.run(&["sync", "--force"], REFUSED).says("returned nobody");
}

#[test]
fn a_second_source_is_told_both_ways_out() {
    let roster = Product::synced();
    roster.run(&["sync", COMPANY], MISUSED).says("--people-only").says("another database");
    roster.run(&["sync", "--people-only"], MISUSED).says("drives this roster");
}

#[test]
fn an_overtaken_fetch_says_so_and_succeeds() {
    let roster = Product::synced();
    roster.db.execute("UPDATE roster_sync_runs SET started_at = datetime('now', '+2 minutes')");
    assert_eq!(roster.ok(&["sync"]), "Nothing written: a fetch of lark that began later is already in DB.\n");
}

#[test]
fn json_escapes_what_could_steer_a_terminal() {
    let roster = Product::new(Database::sqlite());
    roster.lark.change(|tenant| tenant.company.person("on_di").name = "迪\u{9b}\u{202e}".into());
    assert!(roster.ok(&["sync", "--json"]).contains(r#""迪\u009b\u202e""#));
}
