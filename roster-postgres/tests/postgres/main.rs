//! The PostgreSQL store, on the real server that `scripts/with-postgres` starts.

#![allow(clippy::unwrap_used, reason = "a test's helpers fail as the test does")]

mod connecting;

use roster_core::StoreError;
use roster_core::testing::Scenario;
use roster_postgres::PostgresStore;
use roster_testkit::Database;

async fn migrated() -> (PostgresStore, Database) {
    let database = Database::postgres();
    let store = PostgresStore::new(&database.url()).unwrap();
    store.migrate().await.unwrap();
    (store, database)
}

roster_core::books_conformance!(
    #[ignore = "needs a PostgreSQL server"]
    async {
        let (store, database) = migrated().await;
        (roster_sql::SqlStore::clone(&store), database)
    }
);

roster_core::store_conformance!(
    #[ignore = "needs a PostgreSQL server"]
    async {
        migrated().await
    }
);

#[tokio::test]
#[ignore = "needs a PostgreSQL server"]
async fn an_insert_by_hand_gets_a_free_id_and_a_time_in_utc() {
    let (store, database) = migrated().await;
    let mut org = Scenario::small_company(&store);
    org.sync().await;
    database.execute("SET TIME ZONE 'Asia/Shanghai'");
    database.execute("INSERT INTO roster_employees (lark_id, name) VALUES ('bot', 'Bot')");
    org.hire("ed", "storage", None);
    org.sync().await;

    let bot = org.employee("bot").await;
    assert_eq!((bot.id.0, (chrono::Utc::now() - bot.created_at).num_hours()), (5, 0));
    let insert = |table, key| {
        database.query(&format!("INSERT INTO {table} ({key}, name) VALUES ('x', 'X') RETURNING id"))
    };
    assert_eq!(insert("roster_employees", "lark_id"), ["7"]);
    assert_eq!(insert("roster_groups", "lark_group_id"), [org.roster().await.groups().len().to_string()]);
    assert_eq!(
        database.query("SELECT updated_at FROM roster_employees WHERE id = 1"),
        ["2026-05-01 00:00:00"]
    );
}

#[tokio::test]
#[ignore = "needs a PostgreSQL server"]
async fn keys_that_the_core_tells_apart_are_both_stored() {
    let (store, _database) = migrated().await;
    let mut org = Scenario::small_company(&store);
    org.person("cy").email = Some("bjorn@example.com".into());
    org.person("di").email = Some("bjørn@example.com".into());
    org.sync().await;
    assert_eq!(org.employee("di").await.email.as_deref(), Some("bjørn@example.com"));
}

#[tokio::test]
#[ignore = "needs a PostgreSQL server"]
async fn after_the_printed_sql_an_account_with_only_row_rights_can_sync() {
    let database = Database::postgres();
    let store = PostgresStore::new(&database.account("SELECT, INSERT, UPDATE", "secret")).unwrap();
    database.execute("REVOKE CREATE ON SCHEMA public FROM PUBLIC");
    assert!(matches!(store.migrate().await, Err(StoreError::MigrationDenied(_))));

    database.execute(&PostgresStore::migration_sql().repeat(2));
    assert_eq!(store.migrate().await.unwrap(), Vec::<String>::new());
    let mut org = Scenario::small_company(&store);
    org.sync().await;
    org.person("di").email = None;
    assert_eq!(org.sync().await.run.counts.changed, 1);
}

#[tokio::test]
#[ignore = "needs a PostgreSQL server"]
async fn simultaneous_migrations_take_turns_and_leave_no_lock() {
    let database = Database::postgres();
    let store = PostgresStore::new(&database.url()).unwrap();
    let (first, second) = tokio::join!(store.migrate(), store.migrate());
    assert_ne!(first.unwrap().is_empty(), second.unwrap().is_empty());

    Scenario::small_company(&store).sync().await;
    assert_eq!(database.query("SELECT pg_try_advisory_lock(x'726f73746572'::bigint)"), ["t"]);
}

/// By any index that begins with the source alone, rewriting everybody takes quadratic time.
#[tokio::test]
#[ignore = "needs a PostgreSQL server"]
async fn a_person_is_found_by_their_whole_key_before_there_are_statistics() {
    let (store, database) = migrated().await;
    database.execute("ALTER TABLE roster_people SET (autovacuum_enabled = false)");
    let mut org = Scenario::new(&store);
    org.source = roster_core::testing::generated_company(1000, 6);
    org.sync().await;
    let update = "UPDATE roster_people SET title = NULL WHERE source = 'memory' AND source_person_id = 'p5'";
    let plan = database.query(&format!("EXPLAIN {update}")).concat();
    assert!(plan.contains("roster_people_pkey") && !plan.contains("Filter"), "{plan}");
}
