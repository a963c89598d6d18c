//! The SQLite store, on real files.

#![allow(clippy::unwrap_used, reason = "a test's helpers fail as the test does")]

use roster_core::ledger::Span;
use roster_core::testing::{Scenario, generated_company};
use roster_core::{Edit, Reader, Store, StoreError};
use roster_sqlite::SqliteStore;
use roster_testkit::Database;

async fn migrated() -> (SqliteStore, Database) {
    let database = Database::sqlite();
    let store = SqliteStore::new(database.path());
    store.migrate().await.unwrap();
    (store, database)
}

roster_core::store_conformance!(async { migrated().await });
roster_core::books_conformance!(async {
    let (store, database) = migrated().await;
    (roster_sql::SqlStore::clone(&store), database)
});

#[tokio::test]
async fn reading_creates_no_file() {
    let database = Database::sqlite();
    let store = SqliteStore::new(database.path());
    assert!(!store.exists().await.unwrap());
    assert!(matches!(store.roster().await, Err(StoreError::MissingTable(_))));
    assert!(!database.path().exists());
}

#[tokio::test]
async fn any_client_finds_plain_times_and_keys_that_ignore_case() {
    let (store, database) = migrated().await;
    let mut org = Scenario::small_company(&store);
    org.now += chrono::TimeDelta::milliseconds(700);
    org.sync().await;
    let times = "SELECT last_seen_at, (SELECT started_at FROM roster_sync_runs) FROM roster_employees";
    assert_eq!(
        database.query(&format!("{times} WHERE email = 'ADA@example.com'")),
        ["2026-05-01 00:00:00 | 2026-05-01 00:00:00"]
    );
}

#[tokio::test]
async fn the_printed_sql_is_what_migrate_runs() {
    let (_, by_roster) = migrated().await;
    let by_hand = Database::sqlite();
    by_hand.execute(&SqliteStore::migration_sql().repeat(2));

    assert_eq!(SqliteStore::new(by_hand.path()).migrate().await.unwrap(), Vec::<String>::new());
    let schema = "SELECT sql FROM sqlite_master WHERE tbl_name LIKE 'roster%' ORDER BY name";
    assert_eq!(by_hand.query(schema), by_roster.query(schema));
}

#[tokio::test]
async fn simultaneous_migrations_take_turns() {
    let database = Database::sqlite();
    let store = SqliteStore::new(database.path());
    let (first, second) = tokio::join!(store.migrate(), store.migrate());
    assert_ne!(first.unwrap().is_empty(), second.unwrap().is_empty());
}

#[tokio::test]
async fn a_table_of_the_wrong_shape_is_named_and_left_alone() {
    let database = Database::sqlite();
    database.execute("CREATE TABLE roster_groups (id INTEGER PRIMARY KEY, name TEXT)");
    let error = SqliteStore::new(database.path()).migrate().await.unwrap_err();
    assert!(
        matches!(&error, StoreError::WrongShape { problem, .. } if problem.contains("lark_group_id, parent_id"))
    );
    assert_eq!(database.query("SELECT name FROM sqlite_master"), ["roster_groups"]);
}

#[tokio::test]
async fn a_file_that_is_no_database_is_named_and_left_alone() {
    let database = Database::sqlite();
    std::fs::write(database.path(), "id,name\n1,Ada\n").unwrap();
    let error = SqliteStore::new(database.path()).migrate().await.unwrap_err();
    assert!(error.to_string().contains("roster.db"), "{error}");
    assert_eq!(std::fs::read_to_string(database.path()).unwrap(), "id,name\n1,Ada\n");
}

#[tokio::test]
async fn a_plan_that_forgets_leaves_no_overwritten_value_in_the_files() {
    for journal in ["DELETE", "WAL"] {
        let (store, database) = migrated().await;
        database.query(&format!("PRAGMA journal_mode = {journal}"));
        let _idle = database.hold("SELECT * FROM roster_groups");
        let org = Scenario::small_company(&store);
        org.sync().await;
        // As an earlier sync might have, by an SQLite that does not clear what it frees.
        database.execute(
            "PRAGMA secure_delete = OFF;
             UPDATE roster_people SET title = REPLACE(HEX(ZEROBLOB(5000)), '00', 'zelda');
             UPDATE roster_people SET title = NULL",
        );
        let has_a_copy = || {
            let mut files = std::fs::read_dir(database.path().parent().unwrap()).unwrap();
            files.any(|file| std::fs::read(file.unwrap().path()).unwrap().windows(5).any(|at| at == b"zelda"))
        };
        assert!(has_a_copy());

        let mut report = roster_core::preview(&org.source, &store, &org.options, || org.now).await.unwrap();
        report.plan.opened.forgotten.push(Span::new(org.now, Default::default()));
        store.apply(&report.plan, &report.run).await.unwrap();
        assert!(!has_a_copy(), "with the journal mode {journal}");
    }
}

/// Pages split and merge as the rows change, which can leave a copy where no row is.
#[tokio::test]
async fn forgetting_leaves_no_copy_in_a_file_of_many_pages() {
    const PEOPLE: usize = 300;
    let (store, database) = migrated().await;
    let mut org = Scenario::new(&store);
    org.source = generated_company(PEOPLE, 20);
    let mark = |number: usize| format!("zq{number:03}x");
    for (number, person) in org.source.people.iter_mut().enumerate() {
        let mark = mark(number);
        (person.name, person.en_name) = (Some(format!("{mark} {}", "n".repeat(100))), None);
        (person.email, person.github) = (Some(format!("{mark}@example.com")), Some(format!("{mark}-gh")));
    }
    org.sync().await;
    let leavers = (1..15).chain((15..PEOPLE).step_by(20));
    leavers.clone().for_each(|number| org.remove(&format!("p{number}")));
    org.wait_hours(72);
    org.sync().await;

    for mark in leavers.map(mark) {
        let has_a_copy = || String::from_utf8_lossy(&std::fs::read(database.path()).unwrap()).contains(&mark);
        assert!(has_a_copy());
        let forget = Edit::Forget { who: format!("{mark}@example.com") };
        roster_core::edit(&store, &[forget], || org.now).await.unwrap();
        assert!(!has_a_copy(), "{mark}");
    }
}
