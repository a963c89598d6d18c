//! `bill`, `rules`, `month`, `budget` and what else keeps the books, as commands.

use roster_testkit::Database;

use crate::costs::in_march;
use crate::product::{FAILED, MISUSED, Product, REFUSED};

on_each_database!(
    imports_at_once_lose_nothing,
    a_killed_import_leaves_one_issue_or_the_other,
    forgetting_reaches_the_stored_bills,
    sql_sees_the_closed_months_and_their_adjustments
);

const HEADER: &str = "date,cost,currency,owner,resource\n";

/// A row of 1 for each resource on each of March's first days.
fn so_far(days: u32, resources: u32) -> String {
    let row = |at: u32| format!("2026-03-{:02},1,USD,jjhuang-kv,r{}\n", 1 + at / resources, at % resources);
    (0..days * resources).map(row).fold(HEADER.to_owned(), |all, row| all + &row)
}

fn total(roster: &Product, flags: &[&str]) -> String {
    roster.json(&[&["costs"], flags].concat())["totals"][0]["amount"].as_str().unwrap().to_owned()
}

fn imports_at_once_lose_nothing(db: Database) {
    let roster = in_march(db);
    let names = ["1", "2", "4", "8"];
    names.iter().for_each(|cost| roster.write(cost, format!("{HEADER}2026-03-01,{cost},USD,,\n")));
    for import in names.map(|name| roster.start(&["bill", "add", name, "--name", name])) {
        roster.finish(import, 0);
    }
    assert_eq!(total(&roster, &[]), "15");
    assert_eq!(roster.db.query("SELECT COUNT(*) FROM roster_volumes"), ["4"]);
}

fn a_killed_import_leaves_one_issue_or_the_other(db: Database) {
    let roster = in_march(db);
    roster.write("old.csv", so_far(2, 300));
    roster.write("new.csv", so_far(9, 300));
    roster.ok(&["bill", "add", "old.csv", "--name", "cloud"]);
    for milliseconds in [10, 40, 80, 160, 320] {
        let mut import = roster.start(&["bill", "add", "new.csv", "--name", "cloud"]);
        std::thread::sleep(std::time::Duration::from_millis(milliseconds));
        import.kill().and_then(|()| import.wait()).unwrap();
        assert!(["600", "2700"].contains(&total(&roster, &[]).as_str()));
    }
    roster.ok(&["bill", "add", "new.csv", "--name", "cloud"]);
    assert_eq!(
        (total(&roster, &[]), roster.db.query("SELECT COUNT(*) FROM roster_volumes")),
        ("2700".into(), vec!["1".into()])
    );
}

fn forgetting_reaches_the_stored_bills(db: Database) {
    let roster = in_march(db);
    roster.write("bill.csv", format!("{HEADER}2026-03-02,7,USD,amoreau-help,vm\n"));
    roster.ok(&["bill", "add", "bill.csv", "--name", "cloud"]);
    roster.ok(&["month", "close", "2026-03"]);
    roster.ok(&["forget", "amoreau-help", "--yes"]);
    roster.ok(&["bill", "add", "bill.csv", "--name", "cloud", "--force"]);

    let shown = roster.ok(&["costs", "--by", "team,person,tag:owner", "--csv"]).to_lowercase();
    assert!(shown.contains("go-to-market/support,7,") && !shown.contains("moreau"), "{shown}");
    if roster.db.url().starts_with("sqlite") {
        assert!(
            !String::from_utf8_lossy(&std::fs::read(roster.db.path()).unwrap())
                .to_lowercase()
                .contains("moreau")
        );
    }
}

fn sql_sees_the_closed_months_and_their_adjustments(db: Database) {
    let roster = in_march(db);
    for (days, month) in [(2, "2026-03"), (5, "2026-04")] {
        roster.feed(&["bill", "add", "-", "--name", "cloud"], &so_far(days, 1), 0);
        roster.ok(&["month", "close", month]);
    }
    let query = "SELECT c.month, c.adjusts, g.name, c.rule FROM roster_costs c JOIN roster_groups g ON g.id = c.group_id \
                 WHERE c.amount IN (2, 3) AND c.employee_id IS NOT NULL ORDER BY c.amount";
    assert_eq!(
        roster.db.query(query),
        ["2026-03 | NULL | Storage | Owner tag", "2026-04 | 2026-03 | Storage | Owner tag"]
    );
    roster.ok(&["month", "reopen", "2026-04"]);
    assert_eq!(roster.db.query("SELECT COUNT(*) FROM roster_volume_costs"), ["1"]);
    assert_eq!(
        roster.db.query("SELECT action FROM roster_book_log WHERE revision > 3 ORDER BY revision"),
        ["close 2026-04", "reopen 2026-04"]
    );
}

#[test]
fn each_refusal_has_its_status_and_names_the_remedy() {
    let roster = in_march(Database::sqlite());
    roster.write("bill.csv", so_far(5, 1));
    roster.run(&["bill", "add", "bill.csv"], MISUSED).says("--name");
    roster.run(&["bill", "add", "bill.csv", "--name", "a", "--owner", "x"], MISUSED).says("every tag");
    roster.feed(&["bill", "add", "-", "--name", "a"], "owner,cost\nada,1\n", FAILED).says("--date");
    assert!(roster.ok(&["bill", "add", "bill.csv", "--name", "a", "--dry-run"]).contains("new"));
    roster.run(&["costs"], 0).says("No bill is stored");

    roster.ok(&["bill", "add", "bill.csv", "--name", "a"]);
    assert_eq!(roster.json(&["bill", "add", "bill.csv", "--name", "a"])["not_read_again"], 1);
    roster
        .feed(&["bill", "add", "-", "--name", "a"], &so_far(4, 1), REFUSED)
        .says("older issue")
        .says("--force");
    roster.run(&["bill", "add", "bill.csv", "--name", "b"], REFUSED).says("repeats the bill a");
    roster.run(&["bill", "remove", "b", "2026-03"], FAILED).says("bill list");
    roster.run(&["costs", "--month", "2025-03"], 0).says("from 2026-03 to 2026-03");
    roster.run(&["costs", "--amount", "cost"], MISUSED).says("--amount");
    roster.run(&["costs", "--where", "colour=red"], MISUSED).says("no field");
    roster.run(&["explain", "Nowhere"], FAILED).says("no group");
    roster.feed(&["rules", "load", "-"], "\n[[rule]]\nname = 1\nteam = \"Nowhere\"", FAILED).says("line 4");
}

#[test]
fn files_use_the_stored_rules_and_a_dry_run_stores_none() {
    let roster = in_march(Database::sqlite());
    roster.write("bill.csv", so_far(2, 1));
    roster.write("rules.toml", "\u{feff}[[rule]]\r\nname = \"All\"\r\nteam = \"Design\"\r\n");
    roster.ok(&["bill", "add", "bill.csv", "--name", "cloud"]);
    let team = |flags: &[&str]| roster.json(&[&["costs"], flags].concat())["rows"][0]["key"].clone();

    assert_eq!(roster.json(&["rules", "load", "rules.toml", "--dry-run"])["moves"][1]["after"], "2");
    assert_eq!(
        [team(&[]), team(&["--rules", "rules.toml"])],
        ["Engineering/Database/Storage", "Product/Design"]
    );
    roster.ok(&["rules", "load", "rules.toml"]);
    assert_eq!(
        [team(&["bill.csv"]), team(&["--owner", "owner"])],
        ["Product/Design", "Engineering/Database/Storage"]
    );
}

#[test]
fn a_budget_that_will_be_passed_fails_the_check() {
    let roster = in_march(Database::sqlite());
    roster.feed(&["bill", "add", "-", "--name", "cloud"], &so_far(10, 1), 0);
    for (amount, status) in [("30,99", REFUSED), ("31", 0)] {
        roster.feed(
            &["budget", "import", "-"],
            &format!("Team;Period;Amount\nDatabase;Mar 2026;{amount}\n"),
            0,
        );
        roster.run(&["budget", "list", "--check"], status);
    }
    roster.feed(&["budget", "import", "-"], "team,period,amount\nNowhere,2026,1\n", FAILED).says("line 2");
}

#[test]
fn a_nightly_run_reads_only_the_files_of_a_changed_bill_and_keeps_a_correction() {
    let roster = in_march(Database::sqlite());
    std::fs::create_dir(roster.folder.path().join("in")).unwrap();
    let write = |name, day, cost, resource| {
        roster.write(name, format!("{HEADER}2026-{day},{cost},USD,,{resource}\n"))
    };
    let nightly = || roster.json(&["bill", "add", "in", "--name", "cloud"])["not_read_again"].clone();
    write("in/a.csv", "03-01", 1, "x");
    write("in/b.csv", "02-01", 2, "x");
    write("in/c.csv", "03-01", 4, "y");
    assert_eq!([nightly(), nightly()], [0, 3]);
    write("in/c.csv", "03-01", 40, "y");
    assert_eq!((nightly(), total(&roster, &[])), (1.into(), "41".into()));

    write("corrected.csv", "02-01", 3, "x");
    roster.ok(&["bill", "add", "corrected.csv", "--name", "cloud"]);
    assert_eq!((nightly(), total(&roster, &["--month", "2026-02"])), (3.into(), "3".into()));
    roster.ok(&["bill", "add", "in/b.csv", "--name", "cloud"]);
    assert_eq!(total(&roster, &["--month", "2026-02"]), "2");

    write("in/copy.csv", "03-01", 40, "y");
    roster.run(&["bill", "add", "in", "--name", "cloud"], REFUSED).says("copy.csv").says("c.csv");
    roster.ok(&["month", "close", "2026-02"]);
    roster.run(&["month", "close", "2026-03"], 0).says("last synced on 2026-03-16");
}
