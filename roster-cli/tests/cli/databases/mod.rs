//! What every SQL store does alike, beyond the conformance suites.

mod grants;
mod network;
mod owners_view;
mod tables;

use roster_core::Store;
use roster_mysql::MysqlStore;
use roster_postgres::PostgresStore;
use roster_sqlite::SqliteStore;
use tokio::runtime::{Builder, Runtime};

pub(crate) fn store_at(url: &str) -> Box<dyn Store> {
    match url.split_once("://").unwrap() {
        ("sqlite", path) => Box::new(SqliteStore::new(path)),
        ("mysql", _) => Box::new(MysqlStore::new(url).unwrap()),
        _ => Box::new(PostgresStore::new(url).unwrap()),
    }
}

pub(crate) fn runtime() -> Runtime {
    Builder::new_current_thread().enable_all().build().unwrap()
}
