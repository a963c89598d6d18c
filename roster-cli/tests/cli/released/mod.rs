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
50b793c01365d93e4ae737e32c5b4a3d3ff873325490839c7884a3e36b33ea14  roster-sqlite/migrations/roster0001_roster/up.sql
e58c74c8e21fb8ec4ebb934be4732191389b8a19488a5f23ee2622f6b4f01136  roster-sqlite/migrations/roster0002_people/up.sql
3c1ede8a42e33cc3f4964526e7bab05e912f6299bf939de1655ad38648258b95  roster-sqlite/migrations/roster0003_handles/up.sql";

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

#[test]
fn a_format_1_file_opens_whole_and_syncs() {
    opens_whole_and_syncs(Database::sqlite(), "sqlite.sql");
}

#[test]
#[ignore = "needs a MySQL server"]
fn a_format_1_database_opens_whole_and_syncs_on_mysql() {
    opens_whole_and_syncs(Database::mysql(), "mysql.sql");
}

fn opens_whole_and_syncs(db: Database, dump: &str) {
    db.execute(&read(&format!("fixtures/format-1/{dump}")));
    let roster = Product::new(db);
    let (tables, rows) = (roster.db.tables(), roster.db.dump());
    let answers = || {
        let di = roster.json(&["show", "di-by-hand"]);
        assert_eq!((&di["email"], &di["group"]), (&"di.novak@example.com".into(), &"Sales".into()));
        assert!(roster.ok(&["history", "di-by-hand"]).contains("di@example.com"));
        assert_eq!(roster.json(&["reports", "ada"]).as_array().unwrap().len(), 4);
        roster.ok(&["check"]);
    };
    roster.run(&["show", "di-by-hand"], FAILED).says("run `roster migrate`");

    roster.ok(&["migrate"]);
    let migrated = roster.db.tables();
    assert!(migrated.len() > tables.len() && tables.iter().all(|(name, columns)| migrated[name] == *columns));
    assert_eq!(roster.db.dump(), rows);
    answers();

    let counts = &roster.json(&["sync", &format!("{ROOT}/fixtures/format-1/people.csv")])["counts"];
    assert_eq!(["added", "changed", "hires", "leaves", "moves"].map(|count| &counts[count]), [0; 5]);
    assert_eq!(roster.outcomes(), ["applied", "applied", "failed", "applied", "applied", "applied"]);
    answers();

    // That sync gave the roster its past: Di before her move, and Cy before his address was given out again.
    let in_february = "SELECT handle, employee_id, group_id FROM roster_owners
        WHERE handle IN ('cy@example.com', 'di@example.com') AND began_at <= '2025-02-01' AND '2025-02-01' < ended_at
        ORDER BY handle";
    assert_eq!(roster.db.query(in_february), ["cy@example.com | 3 | 2", "di@example.com | 4 | 2"]);
}
