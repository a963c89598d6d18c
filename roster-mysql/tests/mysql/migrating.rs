//! Making and adopting tables.

use roster_core::ledger::Extent;
use roster_core::testing::Scenario;
use roster_core::{Reader, RunFilter, StoreError};
use roster_mysql::MysqlStore;
use roster_testkit::Database;

use crate::migrated;

/// The tables as another job leaves them: no others beside them, and no record of migrations.
fn adoptable() -> (MysqlStore, Database) {
    let database = Database::mysql();
    database.execute(include_str!("../../migrations/roster0001_roster/up.sql"));
    (MysqlStore::new(&database.url()).unwrap(), database)
}

#[tokio::test]
#[ignore = "needs a MySQL server"]
async fn existing_tables_are_read_before_any_migration_and_then_adopted() {
    let (store, database) = adoptable();
    database.execute("INSERT INTO roster_employees (id, lark_id, name) VALUES (700, 'on_di', 'Di')");
    let before = store.load(Extent::Roster).await.unwrap();
    assert_eq!(before.roster.employees().len(), 1);
    assert!(matches!(store.runs(RunFilter::LastApplied).await, Err(StoreError::MissingTable(_))));
    assert_eq!(database.query("SHOW TABLES").len(), 3);

    assert_eq!(store.migrate().await.unwrap()[0], "roster0001");
    assert_eq!(database.query("SELECT employee_id, is_inferred FROM roster_employee_spans"), ["700 | 1"]);
    assert_eq!(store.load(Extent::Roster).await.unwrap(), before);
}

#[tokio::test]
#[ignore = "needs a MySQL server"]
async fn a_table_of_the_wrong_shape_is_named_before_anything_is_made() {
    let damages = [
        ("DROP COLUMN en_name, DROP COLUMN join_time", "lacks en_name, join_time"),
        ("DROP KEY uk_roster_employees_email", "email is not unique"),
        ("CONVERT TO CHARACTER SET latin1, ENGINE=MyISAM", "no transactions"),
        ("CONVERT TO CHARACTER SET utf8mb4 COLLATE utf8mb4_bin", "email has the collation utf8mb4_bin"),
        ("MODIFY name VARCHAR(255) CHARACTER SET latin1 NOT NULL", "name has the collation latin1"),
        ("ADD UNIQUE KEY short (email(10))", "its unique key short on email(10)"),
    ];
    for (damage, expected) in damages {
        let (store, database) = adoptable();
        database.execute(&format!("ALTER TABLE roster_employees {damage}"));
        let error = store.migrate().await.unwrap_err();
        assert!(
            matches!(error, StoreError::WrongShape { .. }) && error.to_string().contains(expected),
            "{error}"
        );
        assert_eq!(database.query("SHOW TABLES").len(), 3);
    }
}

#[tokio::test]
#[ignore = "needs a MySQL server"]
async fn after_the_printed_sql_an_account_with_only_row_rights_can_sync() {
    let database = Database::mysql();
    let store = MysqlStore::new(&database.account("SELECT, INSERT, UPDATE", "secret")).unwrap();
    assert!(matches!(store.migrate().await, Err(StoreError::MigrationDenied(_))));

    database.execute(&MysqlStore::migration_sql().repeat(2));
    assert_eq!(store.migrate().await.unwrap(), Vec::<String>::new());
    let mut org = Scenario::small_company(&store);
    org.sync().await;
    org.person("di").email = None;
    assert_eq!(org.sync().await.run.counts.changed, 1);
}

#[tokio::test]
#[ignore = "needs a MySQL server"]
async fn the_printed_sql_has_every_migration() {
    let (_, database) = migrated().await;
    let versions = database.query("SELECT version FROM __diesel_schema_migrations");
    assert!(versions.iter().all(|version| MysqlStore::migration_sql().contains(&format!("('{version}')"))));
}

#[tokio::test]
#[ignore = "needs a MySQL server"]
async fn simultaneous_migrations_take_turns_beside_another_applications() {
    let (store, database) = adoptable();
    database.execute(
        "CREATE TABLE __diesel_schema_migrations (version VARCHAR(50) PRIMARY KEY, run_on TIMESTAMP DEFAULT NOW());
         INSERT INTO __diesel_schema_migrations (version) VALUES ('0001')",
    );
    let (first, second) = tokio::join!(store.migrate(), store.migrate());
    assert_ne!(first.unwrap().is_empty(), second.unwrap().is_empty());
}

#[tokio::test]
#[ignore = "needs a MySQL server"]
async fn tables_that_were_adopted_with_another_collation_still_sync() {
    let (store, database) = migrated().await;
    database
        .execute("ALTER TABLE roster_employees CONVERT TO CHARACTER SET utf8mb4 COLLATE utf8mb4_general_ci");
    store.migrate().await.unwrap();
    let org = Scenario::small_company(&store);
    org.sync().await;
    assert_eq!(org.roster().await.employees().len(), 4);
}
