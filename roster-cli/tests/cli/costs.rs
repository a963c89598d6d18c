//! `costs`, and the recipe that sums as it does.

use roster_core::costs::Amount;
use roster_testkit::Database;

use crate::product::{COMPANY, FAILED, MISUSED, NEXT_WEEK, Product, REFUSED};

pub(crate) const BILL: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/../fixtures/cloud-bill-march.csv");

on_each_database!(the_warehouse_recipe_gives_the_sums_of_the_command);

/// Both exports of the fixture, in March.
pub(crate) fn in_march(db: Database) -> Product {
    let roster = Product::new(db);
    roster.ok(&["sync", COMPANY, "--as-of", "2026-03-01"]);
    roster.ok(&["sync", NEXT_WEEK, "--as-of", "2026-03-16"]);
    roster
}

pub(crate) fn manual(page: &str) -> String {
    std::fs::read_to_string(format!("{}/../docs/{page}", env!("CARGO_MANIFEST_DIR"))).unwrap()
}

fn the_warehouse_recipe_gives_the_sums_of_the_command(db: Database) {
    let roster = in_march(db);
    let owners =
        ["JJHuang-kv", "alex@example.com", "amoreau-help", "anakamura-rs", "mateo.quiroga", "ci-bot", ""];
    let times = ["2025-12-31 23:59:59", "2026-03-15 23:59:59", "2026-03-16 00:00:00", "2026-04-01 00:00:00"];
    let mut rows = Vec::new();
    for (owner, time) in owners.iter().flat_map(|owner| times.map(|time| (owner, time))) {
        // Quarters are exact even in SQLite, which sums in floating point.
        let (currency, amount) =
            (["USD", "EUR", "USD"][rows.len() % 3], rows.len().pow(2) as f64 / 4.0 - 9.0);
        rows.push(format!("'{owner}', '{time}', '{currency}', {amount}"));
    }
    roster.write("bill.csv", format!("owner,date,currency,cost\n{}\n", rows.join("\n").replace('\'', "")));
    let (text, time) = match roster.db.url().starts_with("mysql") {
        true => ("VARCHAR(255) CHARACTER SET utf8mb4 COLLATE utf8mb4_unicode_ci", "DATETIME"),
        false => ("VARCHAR(255)", "TIMESTAMP"),
    };
    roster.db.execute(&format!(
        "CREATE TABLE bill (owner {text}, charged_at {time}, currency CHAR(3), amount DECIMAL(38, 12));
         INSERT INTO bill VALUES ({})",
        rows.join("), (")
    ));

    let page = manual("costs.md");
    let recipe = page.split_once("```sql").unwrap().1.split_once("```").unwrap().0;
    let exact = |row: &String| {
        let (group, amount) = row.rsplit_once(" | ").unwrap();
        format!("{group} | {}", amount.parse::<Amount>().unwrap())
    };
    let mut in_sql: Vec<_> = roster.db.query(recipe).iter().map(exact).collect();
    let report = roster.json(&["costs", "bill.csv"]);
    let cell = |value: &serde_json::Value| value.to_string().replace('"', "").replace("null", "NULL");
    let row = |row: &serde_json::Value| {
        ["month", "currency", "id", "amount"].map(|key| cell(&row[key])).join(" | ")
    };
    let mut printed: Vec<_> = report["rows"].as_array().unwrap().iter().map(row).collect();
    in_sql.sort();
    printed.sort();
    assert!(printed.len() > 15);
    assert_eq!(in_sql, printed);
}

#[test]
fn the_sums_can_be_by_person_manager_or_attribute_and_as_of_today() {
    let roster = in_march(Database::sqlite());
    let bill = "owner,cost,date\njjhuang-kv,1,2026-03-15\njjhuang-kv,2,2026-03-16\nrachel.lin,4,2026-03-01\n";
    let sums = |flags: &[&str]| {
        let report = roster.feed(&[&["costs", "-", "--json"], flags].concat(), bill, 0).json();
        let row = |row: &serde_json::Value| format!("{}={}", row["key"], row["amount"]).replace('"', "");
        Vec::from_iter(report["rows"].as_array().unwrap().iter().map(row)).join(" ")
    };
    assert_eq!(sums(&["--by", "person"]), "林若晴=4 黄俊杰=3");
    assert_eq!(sums(&["--by", "manager"]), "=4 Elena Marchetti=2 王子涵=1");
    assert_eq!(sums(&["--by", "title"]), "Chief Executive Officer=4 Engineer=3");
    assert_eq!(sums(&["--today"]), "Executive=4 Engineering/Database/Query=3");
    roster.run(&["costs", BILL, "--by", "colour"], MISUSED).says("give team, person, manager,");
    roster.run(&["costs", BILL, "--by", "person", "--depth", "1"], MISUSED).says("only with --by team");
}

#[test]
fn a_fault_in_any_file_prints_no_sums() {
    let roster = in_march(Database::sqlite());
    roster.write("april.csv", "owner,cost\nada,1\nbo,one\n");
    let printed = roster.run(&["costs", BILL, "april.csv"], FAILED);
    assert_eq!(printed.says("april.csv: line 3: \"one\" in \"cost\" is not a number").stdout, "");
}

#[test]
fn a_file_that_is_given_twice_is_refused() {
    let roster = in_march(Database::sqlite());
    roster.write("cur.csv", "lineItem/UnblendedCost\n1\n");
    assert_eq!(roster.run(&["costs", "cur.csv", "./cur.csv"], REFUSED).says("repeat each other").stdout, "");
    roster.run(&["costs", "cur.csv", "./cur.csv", "--force"], 0).says("has no tags");
}

#[test]
fn labels_and_names_stay_text_in_a_shell_and_a_spreadsheet() {
    let roster = in_march(Database::sqlite());
    roster.write(
        "bill.csv",
        "owner,cost,currency\n$(date) bot,1234567,=A\n-x,-600000,=A\n\u{1b}[2J,1,=A\nci-bot,5,=A\n",
    );
    roster.write("aliases.csv", "ci-bot,rachel.lin@example.com\n");
    insta::assert_snapshot!(roster.ok(&["costs", "bill.csv", "--aliases", "aliases.csv"]), @r"
    Cost by team, no dates, as of today, in =A
      Executive         5.00
      (no owner)  634,568.00  ████████████████████████
      Total       634,573.00

    Found an owner for 0% of the charges. The costliest labels with none:
      1,234,567.00  $(date) bot  roster alias add '$(date) bot' OWNER
              1.00  [2J
       -600,000.00  -x           roster alias add -- -x OWNER
    ");
    assert!(roster.ok(&["costs", "bill.csv", "--csv"]).ends_with("\n,'=A,,,634573,0\n"));
}
