//! What every SQL store does alike, beyond the conformance suites.

mod grants;
mod network;
mod owners_view;
mod tables;

use roster_mysql::MysqlStore;
use roster_postgres::PostgresStore;
use roster_sql::SqlStore;
use roster_sqlite::SqliteStore;
use tokio::runtime::{Builder, Runtime};

pub(crate) fn store_at(url: &str) -> SqlStore {
    match url.split_once("://").unwrap() {
        ("sqlite", path) => SqlStore::clone(&SqliteStore::new(path)),
        ("mysql", _) => SqlStore::clone(&MysqlStore::new(url).unwrap()),
        _ => SqlStore::clone(&PostgresStore::new(url).unwrap()),
    }
}

pub(crate) fn runtime() -> Runtime {
    Builder::new_current_thread().enable_all().build().unwrap()
}
