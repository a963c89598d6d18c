//! What `status` tells a monitor.

use roster_testkit::Database;

use crate::product::{FAILED, Product, REFUSED};

#[test]
fn an_old_roster_is_called_stale_even_if_no_age_is_given() {
    let roster = Product::synced();
    assert_eq!(roster.json(&["status"])["stale"], false);
    roster.db.let_pass(116 * 24);
    let status = roster.json(&["status"]);
    assert_eq!((&status["stale"], &status["max_age_seconds"]), (&true.into(), &172_800.into()));
    assert_eq!(roster.json(&["status", "--max-age", "120d"])["stale"], false);
}

#[test]
fn metrics_give_the_age_and_the_headcount_and_name_nobody() {
    let roster = Product::new(Database::sqlite());
    assert!(roster.ok(&["status", "--prometheus"]).contains("\nroster_last_sync_timestamp_seconds 0\n"));
    roster.write("people.csv", "id,name,email,github\n1,Ada,ada@example.com,\n2,Bo,,\n");
    roster.ok(&["sync", "people.csv", "--as-of", "2025-01-01"]);
    roster.run(&["sync", "missing.csv"], FAILED);

    let metrics = roster.run(&["status", "--prometheus", "--max-age", "30h"], REFUSED).stdout;
    let samples = Vec::from_iter(metrics.lines().filter(|line| !line.starts_with('#')));
    insta::assert_snapshot!(samples.join("\n"), @r#"
    roster_employees 2
    roster_employees_with_email 1
    roster_employees_with_github_id 0
    roster_groups 0
    roster_last_run_failed{source="file"} 1
    roster_last_sync_timestamp_seconds 1735689600
    roster_leavers 0
    roster_revision 1
    roster_source_changed_timestamp_seconds{source="file"} 1735689600
    roster_source_people{source="file",status="active"} 2
    "#);
}

#[test]
fn an_export_that_nobody_renews_is_noticed_although_it_is_synced() {
    let roster = Product::new(Database::sqlite());
    let status = ["status", "--max-age", "30h", "--max-unchanged", "45d"];
    assert!(roster.run(&status, REFUSED).stdout.contains("\nUnknown: "));
    roster.write("people.csv", "id,name\n1,Ada\n");
    roster.ok(&["sync", "people.csv", "--as-of", "2025-01-01"]);
    roster.ok(&["sync", "people.csv"]);

    let said = roster.run(&status, REFUSED).stdout;
    assert!(said.contains("last changed 2025-01-01 00:00 UTC") && !said.contains("Stale"), "{said}");
    assert!(said.ends_with("Unchanged: the driving source has said nothing new in the last 45d.\n"));
    roster.write("people.csv", "id,name\n1,Ada\n2,Bo\n");
    roster.ok(&["sync", "people.csv"]);
    roster.ok(&status);
}
