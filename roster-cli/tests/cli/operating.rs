//! `check`, `status`, `migrate`, and taking over from another job.

use roster_testkit::Database;
use serde_json::json;

use crate::product::{FAILED, NEXT_WEEK, Product, REFUSED};

on_each_database!(
    check_names_a_damaged_row_and_a_sync_mends_it,
    status_notices_a_stale_roster,
    a_dropped_table_is_neither_read_as_empty_nor_made_again_unasked,
    a_question_neither_creates_a_roster_nor_answers_without_one,
    the_tables_of_another_job_are_previewed_and_then_taken_over,
);

fn check_names_a_damaged_row_and_a_sync_mends_it(db: Database) {
    let roster = Product::new(db);
    roster.ok(&["sync"]);
    roster
        .db
        .execute("UPDATE roster_employees SET manager_path = '/999/', email = NULL WHERE lark_id = 'on_di'");
    insta::allow_duplicates! {
        insta::assert_snapshot!(roster.run(&["check"], REFUSED).stdout, @r"
        Error: wrong_path (1)
          Di (on_di) has manager_path /999/, where the references give /1/2/3/

        Warning: missing_email (1)
          Di (on_di) has no e-mail

        1 error, 1 warning.
        The next sync mends all of these but blank ids and repeated people, which need SQL.
        ");
    }
    assert_eq!(roster.run(&["check", "--json"], REFUSED).json()["errors"][0]["ids"], json!(["on_di"]));
    roster.ok(&["sync"]);
    assert_eq!(roster.ok(&["check"]), "0 errors, 0 warnings.\n");
}

fn status_notices_a_stale_roster(db: Database) {
    let roster = Product::new(db);
    let status = ["status", "--max-age", "30h"];
    assert!(roster.run(&status, REFUSED).stdout.starts_with("No sync has filled"));
    roster.ok(&["sync"]);
    roster.db.let_pass(29);
    assert_eq!(roster.json(&status)["stale"], false);
    roster.db.let_pass(2);
    assert!(roster.run(&status, REFUSED).stdout.ends_with("Stale: no sync was applied in the last 30h.\n"));
    roster.ok(&["status"]);
}

fn a_question_neither_creates_a_roster_nor_answers_without_one(db: Database) {
    let roster = Product::new(db);
    for question in [
        &["check"][..],
        &["tree"],
        &["show", "ada"],
        &["history", "ada"],
        &["reconcile"],
        &["weekly-summary"],
    ] {
        roster.run(question, FAILED).says("there is no roster in");
    }
    assert_eq!(
        roster.json(&["migrate"])["applied"],
        json!(["roster0001", "roster0002", "roster0003", "roster0004", "roster0005", "roster0006"])
    );
    assert!(roster.ok(&["migrate"]).starts_with("Nothing to apply"));
}

fn a_dropped_table_is_neither_read_as_empty_nor_made_again_unasked(db: Database) {
    let roster = Product::new(db);
    roster.ok(&["sync"]);
    roster.db.execute("DROP TABLE roster_employee_change_events");
    roster.run(&["weekly-summary"], FAILED).says("there is no roster in");
    roster.run(&["sync"], FAILED).says("roster_employee_change_events").says("migrate --print");
    roster.db.execute(&roster.ok(&["migrate", "--print"]));
    roster.ok(&["sync"]);
}

fn the_tables_of_another_job_are_previewed_and_then_taken_over(db: Database) {
    let roster = Product::new(db);
    let script = roster.ok(&["migrate", "--print"]);
    let three_tables = &script[script.find("-- The three tables").unwrap()..script.find("\nINSERT").unwrap()];
    roster.db.execute(three_tables);
    roster.db.execute(
        "INSERT INTO roster_employees (id, lark_id, name, email, github_id, is_active, last_seen_at) VALUES
           (700, 'on_di', 'Di', 'di@example.com', 'by-hand', 1, CURRENT_TIMESTAMP),
           (701, 'on_gone', 'Gone', 'gone@example.com', NULL, 0, '2020-01-01 00:00:00'),
           (702, 'ci-bot', 'CI bot', NULL, 'ci-bot', 1, NULL)",
    );
    roster.lark.change(|tenant| tenant.company.person("on_di").github.clear());

    roster.run(&["sync", "--dry-run"], FAILED).says("run `roster migrate`");
    assert_eq!(roster.json(&["migrate"])["applied"].as_array().unwrap().len(), 6, "the dry run migrated");
    roster.ok(&["status", "--max-age", "1h"]);
    let preview = roster.ok(&["sync", "--dry-run"]);
    assert!(preview.contains("~ Di (on_di)"), "{preview}");

    let printed = roster.run(&["sync-roster"], 0);
    assert_eq!(printed.says("5 joined, 0 left").stdout, "");
    assert_eq!(
        roster.db.query(
            "SELECT id, lark_id, email, github_id, is_active FROM roster_employees WHERE id < 704 ORDER BY id"
        ),
        [
            "700 | on_di | di@example.com | by-hand | 1",
            "701 | on_gone | gone@example.com | NULL | 0",
            "702 | ci-bot | NULL | ci-bot | 1",
            "703 | on_ada | ada@example.com | ada-gh | 1",
        ]
    );
}

#[test]
#[ignore = "needs a MySQL server"]
fn on_mysql_an_account_without_ddl_is_pointed_to_the_printed_sql() {
    let mut roster = Product::new(Database::mysql());
    let url = roster.db.account("SELECT, INSERT, UPDATE", "hunter2");
    roster.set("ROSTER_DB_URL", url);
    roster.run(&["sync"], FAILED).says("migrate --print").hides("hunter2");
    roster.db.execute(&roster.ok(&["migrate", "--print"]));
    roster.run(&["sync"], 0).hides("hunter2");
}

#[test]
#[ignore = "needs a MySQL server"]
fn on_mysql_a_reader_of_only_the_three_main_tables_is_told_the_grant_that_it_lacks() {
    let mut roster = Product::new(Database::mysql());
    roster.ok(&["sync"]);
    let (url, user) = (roster.db.account("USAGE", "secret"), roster.db.query("SELECT DATABASE()").remove(0));
    for table in ["roster_employees", "roster_groups", "roster_employee_change_events"] {
        roster.db.execute(&format!("GRANT SELECT ON {table} TO {user}@'%', {user}@localhost"));
    }
    roster.set("ROSTER_DB_URL", url);
    roster.run(&["reports", "bo"], FAILED).says("GRANT SELECT on roster_aliases");
    roster.run(&["status"], FAILED).says("GRANT SELECT on roster_people");
}

#[test]
fn status_gives_age_coverage_headcount_and_runs() {
    let roster = Product::synced();
    roster.lark.change(|tenant| tenant.company.people.clear());
    roster.run(&["sync"], REFUSED);
    roster.write("hr.csv", "id,name,status\n1,Ada,Active\n2,Bo,Terminated\n");
    roster.ok(&["sync", "hr.csv", "--people-only"]);
    roster.fix_clock();
    roster.db.execute("UPDATE roster_sync_runs SET started_micros = 0");

    let status = roster.ok(&["status"]);
    let age = status.split_once("lark, ").unwrap().1.split_once(" ago").unwrap().0;
    insta::assert_snapshot!(status.replacen(&format!("{age} ago"), "AGE ago", 1), @r#"
    Roster in DB
      Last sync          2026-01-05 19:00 UTC from lark, AGE ago
      Revision           1
      People             6 active, 0 left
      Groups             4 active
      With e-mail        6 of 6 (100%)
      With GitHub login  6 of 6 (100%)

    Sources (2)
      file  1 active, 1 terminated  last changed 2026-01-05 19:00 UTC
      lark  6 active                last changed 2026-01-05 19:00 UTC

    Stored options and columns (1)
      file  column.id "id", column.name "name", column.status "status"

    Last runs, in UTC (3)
      2026-01-05 19:00  file  applied  1 employed; rows: 2 added, 0 changed; findings: 0
      2026-01-05 19:00  lark  refused  The source returned nobody.
      2026-01-05 19:00  lark  applied  6 employed; rows: 10 added, 0 changed; findings: 0
    "#);
}

#[test]
fn validate_lark_prints_the_established_counts_and_logs_the_names() {
    let mut roster = Product::new(Database::sqlite());
    roster.lark.change(|tenant| tenant.company.person("on_ed").email = "DI@example.com".into());
    let printed = roster.unset("ROSTER_DB_URL").run(&["validate-lark"], 0);
    insta::assert_snapshot!(printed.says("Di (on_di) and Ed (on_ed)").stdout, @r#"
    {
      "duplicate_email": 1,
      "duplicate_employee_no": 0,
      "duplicate_github_id": 0,
      "employees": 6,
      "employees_with_missing_group": 0,
      "employees_without_email": 0,
      "employees_without_employee_no": 0,
      "employees_without_github_id": 0,
      "employees_without_group": 1,
      "groups": 4,
      "groups_with_missing_parent": 0,
      "groups_without_manager": 1,
      "root_groups": 2
    }
    "#);
    assert_eq!(std::fs::read_dir(&roster.folder).unwrap().count(), 0);
}

#[test]
fn the_version_and_completions_are_printed() {
    let roster = Product::new(Database::sqlite());
    assert_eq!(roster.ok(&["--version"]), format!("roster {}\n", env!("CARGO_PKG_VERSION")));
    assert!(roster.ok(&["completions", "bash"]).contains("--max-loss-percent"));
}

#[test]
fn emptying_the_log_does_not_lock_the_driving_source_out() {
    let roster = Product::with_fixtures(Database::sqlite());
    roster.db.execute("DELETE FROM roster_sync_runs");
    assert_eq!(roster.json(&["sync", NEXT_WEEK])["first_import"], false);
}
