//! The MySQL store, on the real server that `scripts/with-mysql` starts.

#![allow(clippy::unwrap_used, reason = "a test's helpers fail as the test does")]

mod collation;
mod connecting;
mod migrating;

use roster_core::testing::Scenario;
use roster_mysql::MysqlStore;
use roster_testkit::Database;

async fn migrated() -> (MysqlStore, Database) {
    let database = Database::mysql();
    let store = MysqlStore::new(&database.url()).unwrap();
    store.migrate().await.unwrap();
    (store, database)
}

roster_core::books_conformance!(
    #[ignore = "needs a MySQL server"]
    async {
        let (store, database) = migrated().await;
        (roster_sql::SqlStore::clone(&store), database)
    }
);

roster_core::store_conformance!(
    #[ignore = "needs a MySQL server"]
    async {
        migrated().await
    }
);

#[tokio::test]
#[ignore = "needs a MySQL server"]
async fn times_are_utc_whatever_the_servers_zone() {
    let (store, database) = migrated().await;
    Scenario::small_company(&store).sync().await;
    assert_eq!(database.query("SELECT MAX(updated_at) FROM roster_employees"), ["2026-05-01 00:00:00"]);
}

#[tokio::test]
#[ignore = "needs a MySQL server"]
async fn a_rewrite_never_lands_on_a_row_that_was_inserted_meanwhile() {
    use roster_core::{Store, StoreError};

    let (store, database) = migrated().await;
    let mut org = Scenario::small_company(&store);
    org.sync().await;
    org.person("di").email = Some("dee@example.com".into());
    let report = roster_core::preview(&org.source, &store, &org.options, || org.now).await.unwrap();
    database.execute(
        "INSERT INTO roster_employees (lark_id, name, email) VALUES ('bot', 'Bot', 'dee@example.com')",
    );

    assert!(matches!(store.apply(&report.plan, &report.run).await, Err(StoreError::Conflict(_))));
    assert_eq!(org.employee("bot").await.name, "Bot");
}

#[tokio::test]
#[ignore = "needs a MySQL server"]
async fn a_call_that_has_returned_holds_no_lock() {
    let (store, database) = migrated().await;
    let org = Scenario::small_company(&store);
    // The database's methods block this runtime, so no connection is closed in the background meanwhile.
    org.sync().await;
    assert_eq!(database.query("SELECT IS_FREE_LOCK(CONCAT('roster:', SHA2(DATABASE(), 224)))"), ["1"]);
    org.roster().await;
    database.execute("SET lock_wait_timeout = 1; ALTER TABLE roster_employees ADD note TEXT");
}
