//! What only the executable shows of a sync from a file.

use roster_testkit::Database;

use crate::product::{MISUSED, Product, REFUSED};

on_each_database!(
    a_renamed_department_with_an_id_moves_nobody,
    groups_stay_when_a_file_gains_or_loses_department_ids
);

fn a_renamed_department_with_an_id_moves_nobody(db: Database) {
    let roster = Product::new(db);
    for path in ["Eng->Storage", "Cloud->Persistence"] {
        roster
            .write("staff.csv", format!("id,name,department,department_id\n1,Ada,Eng,D1\n2,Bo,{path},D2\n"));
        let report = roster.json(&["sync", "staff.csv", "--department-separator", "->"]);
        assert_eq!(report["counts"]["moves"], 0);
    }
    assert_eq!(roster.db.query("SELECT name FROM roster_groups WHERE lark_group_id = 'D2'"), ["Persistence"]);
}

fn groups_stay_when_a_file_gains_or_loses_department_ids(db: Database) {
    let roster = Product::new(db);
    let sync = |header: &str, storage: &str| {
        let rows = format!("1,Ada,Eng,D1\n2,Bo,Eng/Cloud/Storage,{storage}\n");
        roster.write("staff.csv", format!("id,name,department,{header}\n{rows}"));
        let moves = roster.json(&["sync", "staff.csv"])["counts"]["moves"].to_string();
        (moves, roster.db.query("SELECT lark_group_id FROM roster_groups ORDER BY id").join(" "))
    };
    let by_path = ("0".to_owned(), "Eng Eng/Cloud Eng/Cloud/Storage".to_owned());
    assert_eq!(sync("other", "D2"), by_path);
    assert_eq!(sync("department_id", "D2"), ("0".into(), "D1 D1/Cloud D2".into()));
    assert_eq!(sync("other", "D2"), by_path);
    sync("department_id", "D2");
    assert_eq!(sync("department_id", "D3"), ("1".into(), "D1 D1/Cloud D2 D3".into()));
    roster.ok(&["check"]);
}

#[test]
fn ids_that_lost_their_zeros_are_refused() {
    let roster = Product::new(Database::sqlite());
    let sync = |rows: &str, expected| {
        roster.write("staff.csv", format!("id,name,email\n{rows}"));
        roster.run(&["sync", "staff.csv"], expected)
    };
    sync("007,Ada,ada@example.com\n008,Bo,bo@example.com\n9,Cy,\n", 0);
    sync("7,Ada Okafor,ada@example.com\n008,Bo,bo@example.com\n009,Cy,\n", REFUSED)
        .says("Ada (007) as 7")
        .says("Cy (9) as 009")
        .says("spreadsheet");
    sync("007,Ada,ada@example.com\n008,Bo,bo@example.com\n9.00,Cy,\n", REFUSED).says("Cy (9) as 9.00");
    // Somebody else may have the shorter id.
    sync("007,Ada,ada@example.com\n8,Di,di@example.com\n9,Cy,\n", 0);
}

#[test]
fn a_flag_or_a_variable_leaves_accounts_out() {
    let mut roster = Product::new(Database::sqlite());
    roster.write("staff.csv", "id,name\n1,Ada\n2,svc-backup\n3,Oslo room\n");
    roster.set("ROSTER_FILE_EXCLUDE", "svc-*");
    assert_eq!(roster.json(&["sync", "staff.csv", "--exclude", "* room"])["counts"]["people"], 1);
    roster.run(&["sync", "lark", "--exclude", "svc-*"], MISUSED).says("for files");
}

#[test]
fn a_url_in_the_wrong_place_keeps_its_secret() {
    let roster = Product::synced();
    let urls = [
        "mysql://roster:hunter2@127.0.0.1/people",
        "postgres://roster:hunter2/x@127.0.0.1/people",
        "https://hunter2@127.0.0.1/staff.csv",
        "https://127.0.0.1/staff.csv?Token=hunter2",
        "roster:hunter2@tcp(127.0.0.1)/people",
    ];
    for url in urls {
        let places: [&[&str]; 4] = [&["sync", url], &["resolve", "--aliases", url], &["status", url], &[url]];
        for arguments in places {
            roster.run(arguments, MISUSED).says("--db").hides("hunter2");
        }
    }
    assert_eq!(roster.outcomes(), ["applied"]);
}

#[test]
fn a_files_options_are_stored_until_they_are_cleared() {
    let mut roster = Product::new(Database::sqlite());
    roster.write(
        "staff.csv",
        "Name,Email,Team\nAda,ada@example.com,Eng-Ops\nBot,bot@example.com,Eng\nCy,cy@example.com,Eng\n",
    );
    let stored = |roster: &Product| roster.json(&["status"])["sources"][0].clone();
    let people = |roster: &Product| roster.db.query("SELECT name FROM roster_people ORDER BY name");

    roster.set("ROSTER_FILE_EXCLUDE", "cy");
    roster.ok(&["sync", "staff.csv", "--map", "id=Email", "--exclude", "bot", "--department-separator", "-"]);
    roster.unset("ROSTER_FILE_EXCLUDE").ok(&["sync", "staff.csv"]);
    assert_eq!(people(&roster), ["Ada", "Cy"]);
    assert_eq!(stored(&roster)["remembered"]["map.id"], "Email");
    assert_eq!(stored(&roster)["attributes"], serde_json::json!({}));

    roster.ok(&["sync", "staff.csv", "--department-separator", "", "--dry-run"]);
    roster.ok(&["sync", "staff.csv", "--exclude", ""]);
    assert_eq!(people(&roster), ["Ada", "Bot", "Cy"]);
    assert_eq!(stored(&roster)["remembered"]["department-separator"], "-");
}

#[test]
fn forgetting_reaches_a_stored_exclusion() {
    let roster = Product::new(Database::sqlite());
    roster.write("staff.csv", "id,name,email\n1,Ada,ada@example.com\n2,Zelda,zelda@example.com\n");
    roster.ok(&["sync", "staff.csv", "--as-of", "2025-01-01"]);
    roster.ok(&["sync", "staff.csv", "--exclude", "zelda@example.com", "--exclude", "svc-*"]);
    roster.ok(&["forget", "zelda@example.com", "--yes"]);
    let stored = roster.db.query("SELECT attributes FROM roster_sources").concat();
    assert!(stored.contains("svc-*") && !stored.contains("zelda"), "{stored}");
}

#[test]
fn of_a_job_history_the_row_in_force_counts() {
    let roster = Product::new(Database::sqlite());
    let rows = "1,Ada,Search,2020-01-01\n1,Ada,Pay,2024-01-01\n1,Ada,Web,2999-01-01\n";
    roster.write("staff.csv", format!("id,name,team,effective date\n{rows}"));
    assert!(roster.ok(&["sync", "staff.csv"]).contains("latest effective date"));
    assert_eq!(roster.db.query("SELECT department FROM roster_people"), ["Pay"]);
}

#[test]
fn the_known_headers_and_words_are_listed() {
    let roster = Product::new(Database::sqlite());
    assert!(roster.ok(&["headers"]).contains("effective_date      effective date, "));
    assert_eq!(roster.json(&["headers"])[1]["entries"][0]["meaning"], "active");
}
