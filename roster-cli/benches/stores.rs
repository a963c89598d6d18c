//! Times each store's part in a sync of 100,000 people. Each server is included if there is one.
//!
//! ```sh
//! scripts/with-mysql scripts/with-postgres cargo bench --bench stores
//! ```

use std::io::Write;
use std::time::Instant;

use anyhow::Result;
use roster_core::Store;
use roster_core::memory::MemoryStore;
use roster_core::testing::{Scenario, generated_company};
use roster_mysql::MysqlStore;
use roster_postgres::PostgresStore;
use roster_sqlite::SqliteStore;
use roster_testkit::Database;

const PEOPLE: usize = 100_000;

#[tokio::main(flavor = "current_thread")]
async fn main() -> Result<()> {
    measure("memory", &MemoryStore::new()).await?;

    let database = Database::sqlite();
    let store = SqliteStore::new(database.path());
    store.migrate().await?;
    measure("sqlite", &store).await?;

    if std::env::var_os("ROSTER_TEST_MYSQL_URL").is_some() {
        let database = Database::mysql();
        let store = MysqlStore::new(&database.url())?;
        store.migrate().await?;
        measure("mysql", &store).await?;
    }

    if std::env::var_os("ROSTER_TEST_POSTGRES_URL").is_some() {
        let database = Database::postgres();
        let store = PostgresStore::new(&database.url())?;
        store.migrate().await?;
        measure("postgres", &store).await?;
    }
    Ok(())
}

async fn measure(name: &str, store: &dyn Store) -> Result<()> {
    let mut org = Scenario::new(store);
    org.source = generated_company(PEOPLE, 6);
    let first = write(&mut org).await?;
    let unchanged = write(&mut org).await?;
    for person in org.source.people.iter_mut().step_by(100) {
        person.email = Some(format!("{}@new.example", person.id));
    }
    let few = write(&mut org).await?;

    let started = Instant::now();
    std::hint::black_box((store.roster().await?, store.people(None).await?));
    let load = started.elapsed().as_secs_f64();
    let figures = format!(
        "first import {first:.2} s, no change {unchanged:.2} s, 1% changed {few:.2} s, load {load:.2} s"
    );
    Ok(writeln!(std::io::stdout(), "{name}: {figures}")?)
}

/// The seconds that the next day's plan takes to apply.
async fn write(org: &mut Scenario<'_>) -> Result<f64> {
    org.wait_hours(24);
    let report = roster_core::preview(&org.source, org.store, &org.options, || org.now).await?;
    let started = Instant::now();
    org.store.apply(&report.plan, &report.run).await?;
    Ok(started.elapsed().as_secs_f64())
}
