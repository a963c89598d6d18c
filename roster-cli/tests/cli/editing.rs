//! `alias`, `override`, `split`, `merge`, `forget`, fills, take-overs and a group's history.

use roster_testkit::Database;

use crate::product::{FAILED, MISUSED, NEXT_WEEK, Product, REFUSED};

on_each_database!(
    a_forgotten_person_is_in_no_cell_of_any_table_and_stays_out,
    the_driver_outlasts_an_emptied_log,
    rows_are_split_and_merged_as_the_findings_advise
);

#[test]
fn aliases_are_previewed_imported_and_listed() {
    let roster = Product::replayed(Database::sqlite());
    roster.write(
        "aliases.csv",
        "alias,owner\nci-bot,zihan.wang\ncluster,group:Cloud\ndeploy,nobody@example.com\n",
    );
    roster
        .run(&["alias", "import", "aliases.csv"], FAILED)
        .says("line 4: no person matches \"nobody@example.com\"");
    roster.write("aliases.csv", "alias,owner\nci-bot,zihan.wang\ncluster,group:Cloud\n");
    assert_eq!(roster.json(&["alias", "import", "aliases.csv", "--dry-run"])["outcome"], "previewed");
    assert_eq!(roster.json(&["alias", "list"]), serde_json::json!([]));

    roster.ok(&["alias", "import", "aliases.csv"]);
    roster.ok(&["alias", "add", "ci-bot", "--nobody", "--from", "2026-04-01"]);
    roster.run(&["alias", "add", "ci-bot"], MISUSED);
    insta::assert_snapshot!(roster.ok(&["alias", "list"]), @r"
    Label    Owner                        From (UTC)        Until
    ci-bot   王子涵 / Zihan Wang          -                 2026-04-01 00:00
    ci-bot   nobody                       2026-04-01 00:00  -
    cluster  the group Engineering/Cloud  -                 -
    ");
}

#[test]
fn an_override_shows_what_it_changes() {
    let roster = Product::replayed(Database::sqlite());
    insta::assert_snapshot!(roster.ok(&["override", "set", "hannah.okafor", "github", "@hokafor", "--reason", "not in HR"]), @r"
    The github of Hannah Okafor is hokafor, whatever the sources say

    Employees
      ~ Hannah Okafor (u1004)
          github_id:  (none) -> hokafor
    ");
    let listed = &roster.json(&["override", "list"])[0];
    assert_eq!([&listed["value"], &listed["reason"]], ["hokafor", "not in HR"]);
    roster.run(&["override", "set", "rachel.lin", "manager", "hokafor"], FAILED).says("loop");
}

#[test]
fn a_groups_history_is_found_by_a_former_name() {
    let roster = Product::synced();
    roster.db.execute("UPDATE roster_group_spans SET name = 'Old name', began_at = '2026-01-05 00:00:00' WHERE name = 'Sales'");
    roster.ok(&["sync"]);
    let history = &roster.json(&["history", "old name"])["history"];
    assert_eq!(
        [&history[1]["field"], &history[1]["old_value"], &history[1]["new_value"]],
        ["name", "Old name", "Sales"]
    );
}

fn the_driver_outlasts_an_emptied_log(db: Database) {
    let roster = Product::replayed(db);
    roster.write("hr.csv", std::fs::read_to_string(NEXT_WEEK).unwrap().replace("u10", "hr-"));
    assert!(
        roster.ok(&["sync", "hr.csv", "--name", "hr", "--take-over"]).contains("People paired: 50 by email")
    );
    roster.db.execute("DELETE FROM roster_sync_runs");
    roster.run(&["sync", NEXT_WEEK], MISUSED).says("--take-over");
    assert_eq!(roster.json(&["sync", "hr.csv", "--name", "hr"])["changes"], serde_json::json!([]));
}

/// Every value of Zelda's has `zelda` in it. She led Di, changed her name and address, and left.
fn a_forgotten_person_is_in_no_cell_of_any_table_and_stays_out(db: Database) {
    let roster = Product::new(db);
    let staff = |zelda: &str, manager: &str| {
        let header = "id,name,email,github,employee_no,department,manager,status,Buddy";
        roster.write("staff.csv", format!("{header}\n1,Ada,ada@example.com,,,Eng,,Active,\n{zelda}\n3,Di,di@example.com,,,Eng,{manager},Active,zelda-gh\n"));
    };
    let sync = |args: &[&str]| roster.ok(&[&["sync", "staff.csv"], args].concat());
    staff("id-zelda,Zelda Orr,zelda@example.com,zelda-gh,E-zelda,Eng,1,Active,zelda's desk", "id-zelda");
    sync(&["--as-of", "2026-01-01", "--attribute", "buddy=Buddy"]);
    let leaver = "id-zelda,Zelda Quill,zelda.quill@example.com,zelda-gh,E-zelda,Eng,1,Terminated,";
    staff(&leaver.replace("Terminated", "Active"), "id-zelda");
    sync(&["--as-of", "2026-02-01"]);
    roster.write("logins.csv", "email,github\nzelda.quill@example.com,zelda-too\nada@example.com,ada-gh\n");
    roster.ok(&["sync", "logins.csv", "--name", "logins", "--fill", "github", "--as-of", "2026-02-02"]);
    roster.run(&["forget", "zelda-gh", "--yes"], FAILED).says("is active");
    staff(leaver, "id-zelda");
    sync(&["--as-of", "2026-03-01"]);

    roster.ok(&["alias", "add", "zelda@home.example", "zelda-gh"]);
    roster.ok(&["override", "set", "zelda-gh", "title", "zelda the great", "--reason", "zelda asked"]);
    roster.ok(&["override", "set", "di", "title", "Lead", "--reason", "as Zelda Orr said"]);
    roster.run(&["sync", "zelda-gh.csv"], FAILED);
    let cells = || {
        let tables = roster.db.tables().into_keys();
        let rows = tables.flat_map(|table| {
            Vec::from_iter(
                roster
                    .db
                    .query(&format!("SELECT * FROM {table}"))
                    .iter()
                    .map(|row| format!("{table}: {row}")),
            )
        });
        Vec::from_iter(rows.filter(|row| row.to_lowercase().contains("zelda")))
    };
    let before = cells();
    assert!(roster.run(&["forget", "zelda-gh"], MISUSED).stdout.contains("zelda@example.com"));
    assert_eq!(cells(), before);

    roster.ok(&["forget", "zelda-gh", "--yes"]);
    assert_eq!(cells(), [""; 0]);
    if roster.db.url().starts_with("sqlite") {
        assert!(
            !std::fs::read(roster.db.path())
                .unwrap()
                .to_ascii_lowercase()
                .windows(5)
                .any(|bytes| bytes == b"zelda")
        );
    }
    let headcount = "SELECT COUNT(*) FROM roster_employee_spans WHERE is_active = 1 AND began_at <= '2026-02-15' AND '2026-02-15' < ended_at";
    assert_eq!(roster.db.query(headcount), ["3"]);

    sync(&[]);
    roster.ok(&["sync", "logins.csv", "--name", "logins"]);
    assert_eq!(cells(), [""; 0]);
    assert_eq!(roster.json(&["show", "di"])["managers"][0]["name"], "Forgotten (3)");
    roster.ok(&["check"]);

    staff(&leaver.replace("Terminated", "Active"), "id-zelda");
    sync(&[]);
    assert_eq!(roster.json(&["show", "zelda-gh"])["id"], 4);
    assert_eq!(
        roster.db.query("SELECT * FROM roster_owners WHERE handle = 'zelda-gh' AND began_at < '2026-03-01'"),
        [""; 0]
    );
}

fn rows_are_split_and_merged_as_the_findings_advise(db: Database) {
    let roster = Product::new(db);
    let sync = |day, [first, second]: [&str; 2], expected| {
        roster.write("staff.csv", format!("id,name,email,department\n1,{first}\n2,{second}\n"));
        roster.run(&["sync", "staff.csv", "--as-of", day], expected)
    };
    let owner = |day| roster.json(&["show", "alex.m", "--at", day])["name"].clone();
    let (ada, nakamura) = ("Ada,ada@example.com,Eng", "Alex Nakamura,alex.n@example.com,Storage");
    sync("2026-01-01", [ada, "Alex Moreau,alex.m@example.com,Support"], 0);
    let report = sync("2026-02-01", [ada, nakamura], 0).stdout;
    assert!(report.contains("split id:2 from 2026-02-01") && report.contains("roster split"), "{report}");
    sync("2026-02-15", [nakamura, ada], REFUSED).says("--take-over");

    roster.ok(&["split", "id:2", "--from", "2026-02-01", "--dry-run"]);
    assert_eq!(owner("2026-01-15"), "Alex Nakamura");
    roster.ok(&["split", "id:2", "--from", "2026-02-01"]);
    assert_eq!(owner("2026-01-15"), "Alex Moreau");

    let report = sync("2026-03-01", [ada, "Lex Lind,lex@example.com,Storage"], 0).stdout;
    assert!(report.contains("stays with id:2") && report.contains("roster merge"), "{report}");
    roster.ok(&["merge", "lex", "id:2"]);
    assert_eq!(roster.json(&["show", "alex.n", "--at", "2026-02-15"])["name"], "Lex Lind");
    roster.run(&["merge", "lex", "ada"], FAILED).says("two people");
    roster.ok(&["check"]);
}
