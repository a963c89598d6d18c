//! Asking the server what it holds.
//!
//! The aliases in these queries are needed: MySQL would otherwise name the columns in capitals.

use diesel::QueryableByName;
use diesel::sql_types::Text;
use diesel_async::{AsyncMysqlConnection, RunQueryDsl};
use roster_core::StoreError;
use roster_sql::{Catalogue, CatalogueRow, failed};

const COLUMNS: &str = "
    SELECT table_name AS table_name, column_name AS column_name FROM information_schema.columns
    WHERE table_schema = DATABASE() AND (table_name LIKE 'roster%' OR table_name LIKE '%diesel%')";

const UNIQUE_COLUMNS: &str = "
    SELECT table_name AS table_name, MIN(column_name) AS column_name FROM information_schema.statistics
    WHERE table_schema = DATABASE() AND table_name LIKE 'roster%' AND non_unique = 0
    GROUP BY table_name, index_name HAVING COUNT(*) = 1";

const WITHOUT_TRANSACTIONS: &str = "
    SELECT table_name AS table_name FROM information_schema.tables
    WHERE table_schema = DATABASE() AND engine <> 'InnoDB'
      AND table_name IN ('roster_employees', 'roster_groups', 'roster_employee_change_events')";

const NEEDED_KEYS: [(&str, &str); 4] = [
    ("roster_employees", "lark_id"),
    ("roster_employees", "email"),
    ("roster_employees", "github_id"),
    ("roster_groups", "lark_group_id"),
];

#[derive(QueryableByName)]
struct Table {
    #[diesel(sql_type = Text)]
    table_name: String,
}

pub(crate) async fn catalogue(connection: &mut AsyncMysqlConnection) -> Result<Catalogue, StoreError> {
    diesel::sql_query(COLUMNS).load(connection).await.map(Catalogue).map_err(failed("list the tables"))
}

/// For an adopted table the right columns are not enough: all-or-nothing needs transactions, and readers'
/// joins need unique keys.
pub(crate) async fn check_guarantees(
    connection: &mut AsyncMysqlConnection,
    catalogue: &Catalogue,
) -> Result<(), StoreError> {
    let tables = diesel::sql_query(WITHOUT_TRANSACTIONS).load::<Table>(connection).await;
    if let Some(Table { table_name: table }) = tables.map_err(failed("list the tables"))?.pop() {
        let problem = format!("it has no transactions; run ALTER TABLE {table} ENGINE=InnoDB");
        return Err(StoreError::WrongShape { table, problem });
    }

    let keys = diesel::sql_query(UNIQUE_COLUMNS).load::<CatalogueRow>(connection).await;
    let keys = keys.map_err(failed("list the unique keys"))?;
    for (table, column) in NEEDED_KEYS {
        let is_it =
            |key: &CatalogueRow| key.table_name == table && key.column_name.eq_ignore_ascii_case(column);
        if catalogue.has(table)? && !keys.iter().any(is_it) {
            let problem =
                format!("{column} is not unique; run ALTER TABLE {table} ADD UNIQUE KEY ({column})");
            return Err(StoreError::WrongShape { table: table.to_owned(), problem });
        }
    }
    Ok(())
}
