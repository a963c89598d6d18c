//! A company's year, and timing a command that sums its cost.

use std::collections::BTreeMap;
use std::fs::{self, File};
use std::process::{Command, Stdio};

use anyhow::{Context, Result};
use roster_core::costs::Figure;

use crate::measure::{Cost, measure};

pub(crate) const PEOPLE: u64 = 10_000;

/// By month and key.
pub(crate) type Sums = BTreeMap<String, Figure>;

/// A number that looks random, and is the same on every run.
pub(crate) fn mixed(seed: u64) -> u64 {
    let once = (seed ^ 0x9e37_79b9).wrapping_mul(0xbf58_476d_1ce4_e5b9);
    (once ^ once >> 31).wrapping_mul(0x94d0_49bb_1331_11eb) >> 16
}

pub(crate) fn has_duckdb() -> bool {
    Command::new("python3").args(["-c", "import duckdb"]).output().is_ok_and(|run| run.status.success())
}

/// The first argument, if there is one, or else `default`.
pub(crate) fn size(default: u64) -> Result<u64> {
    let given = std::env::args().skip(1).find(|argument| !argument.starts_with('-'));
    Ok(given.map_or(Ok(default), |number| number.parse())?)
}

pub(crate) fn roster() -> Command {
    let mut command = Command::new(env!("CARGO_BIN_EXE_roster"));
    command.env_clear().stdout(Stdio::null());
    command
}

/// Syncs an export for each month, in which 2% of people move, and writes the same moves for DuckDB.
pub(crate) fn live_a_year(database: &str) -> Result<()> {
    let (mut teams, mut owners) = (BTreeMap::new(), "email,since,team\n".to_owned());
    for month in 1..=12 {
        let (day, mut export) = (format!("2025-{month:02}-01"), "id,name,email,department\n".to_owned());
        for person in 0..PEOPLE {
            let chance = mixed(month * PEOPLE + person);
            if month == 1 || chance.is_multiple_of(50) {
                let team = chance / 50 % 200;
                teams.insert(person, format!("Unit {}/Team {team}", team / 10));
                owners += &format!("p{person}@example.com,{day} 00:00:00,{}\n", teams[&person]);
            }
            export += &format!("{person},Person {person},p{person}@example.com,{}\n", teams[&person]);
        }
        fs::write("people.csv", export)?;
        measure(roster().args(["sync", "people.csv", "--as-of", &day, "--db", database]))?;
    }
    Ok(fs::write("owners.csv", owners)?)
}

pub(crate) fn best_of_three(command: &mut Command) -> Result<(Cost, Sums)> {
    let costs =
        (0..3).map(|_| measure(command.stdout(File::create("sums.json")?))).collect::<Result<Vec<_>>>()?;
    let report: serde_json::Value = serde_json::from_slice(&fs::read("sums.json")?)?;
    let sum = |row: &serde_json::Value| {
        Some((format!("{} {}", row["month"], row["key"]), row["amount"].as_str()?.parse().ok()?))
    };
    let sums = report["rows"].as_array().and_then(|rows| rows.iter().map(sum).collect());
    costs.into_iter().min_by_key(|cost| cost.wall).zip(sums).context("the sums cannot be read")
}
