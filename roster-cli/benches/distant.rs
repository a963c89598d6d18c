//! Times the executable's sync of 10,000 people into each server that there is, 30 ms away.
//!
//! ```sh
//! scripts/with-mysql scripts/with-postgres cargo bench --bench distant
//! ```
//!
//! `ROSTER_BIN` names another executable to time, such as an earlier release.

use std::io::Write;
use std::process::Command;
use std::time::{Duration, Instant};

use anyhow::{Result, ensure};
use roster_testkit::{Database, Relay};

const PEOPLE: usize = 10_000;
const TEAMS: usize = 1000;
const ROUND_TRIP: Duration = Duration::from_millis(30);

fn main() -> Result<()> {
    if std::env::var_os("ROSTER_TEST_MYSQL_URL").is_some() {
        measure("mysql", &Database::mysql())?;
    }
    if std::env::var_os("ROSTER_TEST_POSTGRES_URL").is_some() {
        measure("postgres", &Database::postgres())?;
    }
    Ok(())
}

fn measure(server: &str, database: &Database) -> Result<()> {
    let executable = std::env::var_os("ROSTER_BIN").unwrap_or(env!("CARGO_BIN_EXE_roster").into());
    let folder = tempfile::tempdir()?;
    let file = folder.path().join("people.csv");
    for (case, shift) in [("first import", 0), ("no change", 0), ("everybody moves", 1)] {
        std::fs::write(&file, export(shift))?;
        let (relay, started) = (Relay::new(database, ROUND_TRIP), Instant::now());
        let output =
            Command::new(&executable).arg("sync").arg(&file).args(["--db", &relay.url()]).output()?;
        ensure!(output.status.success(), "{}", String::from_utf8_lossy(&output.stderr));
        let (seconds, trips) = (started.elapsed().as_secs_f64(), relay.round_trips());
        writeln!(std::io::stdout(), "{server}, {case}: {seconds:.2} s, {trips} round trips")?;
    }
    Ok(())
}

/// A tree of managers six wide, in which each person is `shift` teams on from their first.
fn export(shift: usize) -> String {
    let rows = (0..PEOPLE).map(|n| {
        let manager = n.checked_sub(1).map(|below| format!("E{}", below / 6)).unwrap_or_default();
        let team = (n + shift) % TEAMS;
        format!("E{n},Person {n},p{n}@example.com,gh{n},{manager},Unit {}/Team {team}\n", team / 25)
    });
    std::iter::once("id,name,email,github,manager,department\n".to_owned()).chain(rows).collect()
}
