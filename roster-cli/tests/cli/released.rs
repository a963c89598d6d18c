//! What a release stored opens, whole, in every later one.

use roster_testkit::Database;
use sha2::{Digest, Sha256};

use crate::product::{FAILED, Product};

const ROOT: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/..");

/// As `sha256sum roster-*/migrations/*/up.sql` printed them at each release.
const MIGRATIONS: &str = "\
7f1f7c251f2ec9ae1715b409e08d9d88375f94d058bcd018674220ebb42a39d0  roster-mysql/migrations/roster0001_roster/up.sql
604667c06790d9eb402e761a23a9dea635cfbaf571d415c88462440999431889  roster-mysql/migrations/roster0002_people/up.sql
76a44c7cb55582e2d7eed021ed1808465bc5b4b1060c489789fa6bf4364a17c9  roster-mysql/migrations/roster0003_handles/up.sql
16c5ed39f8a0323ed915f34635e55b2e0a0423f02829ab75034994fc2393992f  roster-mysql/migrations/roster0004_ledger/up.sql
321482d79d759deb6ea939662fb08900287be6966798e1722ca77a0a0e06320a  roster-postgres/migrations/roster0001_roster/up.sql
0cd6666f54fe440107afe6917ad618b4c87be962246c48e6708a6068a2cfa737  roster-postgres/migrations/roster0002_people/up.sql
87416fe61aa2fd00b393090a3a4dd9510547b52720b4fd598a75d38451f829ab  roster-postgres/migrations/roster0003_handles/up.sql
abbb483fdfea1fe232fc1502a88b888d044a7a8157a0d7f513998c7daa1bcd1b  roster-postgres/migrations/roster0004_ledger/up.sql
50b793c01365d93e4ae737e32c5b4a3d3ff873325490839c7884a3e36b33ea14  roster-sqlite/migrations/roster0001_roster/up.sql
e58c74c8e21fb8ec4ebb934be4732191389b8a19488a5f23ee2622f6b4f01136  roster-sqlite/migrations/roster0002_people/up.sql
3c1ede8a42e33cc3f4964526e7bab05e912f6299bf939de1655ad38648258b95  roster-sqlite/migrations/roster0003_handles/up.sql
59ac75b6f2ea66784dffac2e8a458d04dcfcb011af92498d238c1a038f74d1ef  roster-sqlite/migrations/roster0004_ledger/up.sql";

fn read(path: &str) -> String {
    std::fs::read_to_string(format!("{ROOT}/{path}")).unwrap()
}

#[test]
fn no_released_migration_has_changed() {
    for (released, path) in MIGRATIONS.lines().map(|line| line.split_once("  ").unwrap()) {
        let digest = String::from_iter(Sha256::digest(read(path)).iter().map(|byte| format!("{byte:02x}")));
        assert_eq!(digest, released, "{path} is released; put the change in a new migration");
    }
}

/// The first release had no store for PostgreSQL.
#[test]
fn format_1_opens_whole_and_syncs_on_sqlite() {
    format_1_opens_whole_and_syncs(Database::sqlite());
}

#[test]
#[ignore = "needs a MySQL server"]
fn format_1_opens_whole_and_syncs_on_mysql() {
    format_1_opens_whole_and_syncs(Database::mysql());
}

on_each_database!(
    format_2_answers_before_its_migration_and_opens_whole,
    the_past_is_rebuilt_after_an_administrator_has_run_the_sql,
);

fn kind(db: &Database) -> String {
    db.url().split(':').next().unwrap().to_owned()
}

/// Every row of the tables that are there now, whenever it is called.
fn rows_of_these_tables(db: &Database) -> impl Fn() -> Vec<String> {
    let tables = db.tables();
    move || {
        tables.keys().flat_map(|table| db.query(&format!("SELECT * FROM {table} ORDER BY 1, 2"))).collect()
    }
}

fn assert_the_last_export_changes_nothing(roster: &Product, format: u8) {
    let counts = &roster.json(&["sync", &format!("{ROOT}/fixtures/format-{format}/people.csv")])["counts"];
    assert_eq!(["added", "changed", "hires", "leaves", "moves"].map(|count| &counts[count]), [0; 5]);
}

/// Di before her move, and Cy before his address was given out again.
fn assert_february_is_known(db: &Database) {
    let in_february = "SELECT handle, employee_id, name FROM roster_owners JOIN roster_groups ON id = group_id
        WHERE handle IN ('cy@example.com', 'di@example.com') AND began_at <= '2025-02-01' AND '2025-02-01' < ended_at
        ORDER BY handle";
    assert_eq!(db.query(in_february), ["cy@example.com | 3 | Storage", "di@example.com | 4 | Storage"]);
}

fn format_1_opens_whole_and_syncs(db: Database) {
    db.execute(&read(&format!("fixtures/format-1/{}.sql", kind(&db))));
    let roster = Product::new(db);
    let rows = rows_of_these_tables(&roster.db);
    let before = rows();
    roster.run(&["show", "di-by-hand"], FAILED).says("run `roster migrate`");

    roster.ok(&["migrate"]);
    assert_eq!(rows(), before);
    let answers = || {
        let di = roster.json(&["show", "di-by-hand"]);
        assert_eq!((&di["email"], &di["group"]), (&"di.novak@example.com".into(), &"Sales".into()));
        assert!(roster.ok(&["history", "di-by-hand"]).contains("di@example.com"));
        assert_eq!(roster.json(&["reports", "ada"]).as_array().unwrap().len(), 4);
        assert_february_is_known(&roster.db);
        roster.ok(&["check"]);
    };
    answers();

    assert_the_last_export_changes_nothing(&roster, 1);
    assert_eq!(roster.outcomes(), ["applied", "applied", "failed", "applied", "applied", "applied"]);
    answers();
}

fn format_2(db: Database) -> Product {
    let folder = format!("roster-{}/", kind(&db));
    db.execute(
        "CREATE TABLE __diesel_schema_migrations (version VARCHAR(50) PRIMARY KEY, run_on TIMESTAMP DEFAULT CURRENT_TIMESTAMP)",
    );
    let paths = MIGRATIONS.lines().map(|line| line.split_once("  ").unwrap().1);
    paths.filter(|path| path.starts_with(&folder)).take(4).for_each(|path| db.execute(&read(path)));
    db.execute(&read(&format!("fixtures/format-2/{}.sql", kind(&db))));
    Product::new(db)
}

fn format_2_answers_before_its_migration_and_opens_whole(db: Database) {
    let roster = format_2(db);
    let owners = read("fixtures/format-2/owners.csv");
    let columns = |csv: &str, wanted: &[usize]| {
        let pick =
            |line: &str| Vec::from_iter(wanted.iter().map(|&at| line.split(',').nth(at).unwrap())).join(",");
        Vec::from_iter(csv.lines().map(pick)).join("\n") + "\n"
    };
    roster.write("labels.csv", columns(&owners, &[0, 1]));
    let answers = || {
        let resolved = roster.ok(&["resolve", "labels.csv", "--column", "label", "--date", "day"]);
        assert_eq!(columns(&resolved, &[0, 1, 2, 3, 4, 7]), owners);
        assert_eq!(roster.json(&["show", "ada@example.com"])["github_id"], "ada-overridden");
        assert_eq!(roster.json(&["show", "di.novak@example.com"])["github_id"], "di-filled");
        assert_february_is_known(&roster.db);
        roster.ok(&["check"]);
    };
    answers();

    let rows = rows_of_these_tables(&roster.db);
    let before = rows();
    assert_eq!(roster.json(&["migrate"])["applied"][0], "roster0005");
    assert_eq!(rows(), before);
    answers();

    // The export still lists the person who was forgotten.
    assert_the_last_export_changes_nothing(&roster, 2);
    assert!(!roster.db.dump().concat().to_lowercase().contains("zelda"));
    answers();
}

fn the_past_is_rebuilt_after_an_administrator_has_run_the_sql(db: Database) {
    let roster = format_2(db);
    for table in ["employee_spans", "group_spans", "handle_spans", "attributes", "sources"] {
        roster.db.execute(&format!("DELETE FROM roster_{table}"));
    }
    roster.db.execute(&roster.ok(&["migrate", "--print"]));
    assert_eq!(roster.json(&["migrate"])["applied"], serde_json::json!([]));
    assert_february_is_known(&roster.db);
    assert_eq!(roster.json(&["status"])["driving_source"], "file");
}

/// A volume's bytes follow the fields of the core's types, and are the same in every database.
#[test]
fn the_books_of_format_3_give_their_answers() {
    let roster = format_2(Database::sqlite());
    roster.ok(&["migrate"]);
    roster.db.execute(&read("fixtures/format-3/books.sql"));
    let sums = roster.ok(&[
        "costs",
        "--month",
        "2025-02..2025-04",
        "--by",
        "team,person,manager,rule,service",
        "--csv",
    ]);
    assert_eq!(sums, read("fixtures/format-3/costs.csv"));
    assert_eq!(roster.json(&["explain", "--month", "2025-03"])[0]["after"], "12.4");
    assert_eq!(roster.json(&["budget", "list"])[0]["amount"], "100");
}
