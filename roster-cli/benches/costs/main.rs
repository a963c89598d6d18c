//! Times `roster costs` on an invented FOCUS bill in each format, for 10,000 people over a year of moves.
//!
//! If `python3` can import `duckdb`, that sums the same files on the same cores, and must get the same sums.
//! It reads `/proc`, so it needs Linux. A million rows take about a gigabyte of the temporary folder.
//!
//! ```sh
//! cargo bench --bench costs [-- ROWS]
//! ```

mod bill;
#[path = "../measure/mod.rs"]
mod measure;

use std::collections::BTreeMap;
use std::fs::{self, File};
use std::io::{self, Write};
use std::process::{Command, Stdio};

use anyhow::{Context, Result, ensure};
use roster_core::costs::Amount;

use self::bill::{PEOPLE, mixed};
use self::measure::{Cost, measure};

/// DuckDB is given a ready table of owners, and joins by exact address.
const DUCKDB: &str = r#"
import duckdb, json, sys
types = "{'BilledCost': 'DECIMAL(38, 11)', 'ChargePeriodStart': 'TIMESTAMP', 'Tags': 'VARCHAR'}"
bill = f"'{sys.argv[1]}'" if sys.argv[1].endswith("parquet") else f"read_csv('{sys.argv[1]}', types = {types})"
duckdb.sql("SET enable_progress_bar = false")
rows = duckdb.sql(f"""SELECT strftime(ChargePeriodStart, '%Y-%m'), team, SUM(BilledCost)::VARCHAR FROM {bill} b
    ASOF LEFT JOIN 'owners.csv' o ON (b.Tags ->> 'owner') = o.email AND b.ChargePeriodStart >= o.since GROUP BY ALL""")
print(json.dumps({"rows": [dict(zip(("month", "key", "amount"), row)) for row in rows.fetchall()]}))
"#;

type Sums = BTreeMap<String, Amount>;

fn main() -> Result<()> {
    let rows = std::env::args().skip(1).find(|argument| !argument.starts_with('-'));
    let rows = rows.map_or(Ok(1_000_000), |rows| rows.parse())?;
    let folder = tempfile::tempdir()?;
    std::env::set_current_dir(&folder)?;
    live_a_year()?;
    let total = bill::write(rows)?;
    let has_duckdb =
        Command::new("python3").args(["-c", "import duckdb"]).output().is_ok_and(|run| run.status.success());

    for file in bill::FILES {
        let (cost, sums) = best_of_three(roster().args(["costs", file, "--json"]))?;
        ensure!(sums.values().copied().sum::<Amount>() == total, "the rows do not add up to {file}");
        writeln!(io::stdout(), "{file}, {} MiB: {cost}", fs::metadata(file)?.len() >> 20)?;
        if has_duckdb {
            let (cost, expected) = best_of_three(Command::new("python3").args(["-c", DUCKDB, file]))?;
            ensure!(sums == expected, "DuckDB has other sums for {file}");
            writeln!(io::stdout(), "  DuckDB: {cost}")?;
        }
    }
    if !has_duckdb {
        writeln!(io::stdout(), "To compare with DuckDB, run `pip install duckdb`.")?;
    }
    Ok(())
}

fn roster() -> Command {
    let mut command = Command::new(env!("CARGO_BIN_EXE_roster"));
    command.env_clear().stdout(Stdio::null());
    command
}

/// Syncs an export for each month, in which 2% of people move, and writes the same moves for DuckDB.
fn live_a_year() -> Result<()> {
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
        measure(roster().args(["sync", "people.csv", "--as-of", &day]))?;
    }
    Ok(fs::write("owners.csv", owners)?)
}

fn best_of_three(command: &mut Command) -> Result<(Cost, Sums)> {
    let costs =
        (0..3).map(|_| measure(command.stdout(File::create("sums.json")?))).collect::<Result<Vec<_>>>()?;
    let report: serde_json::Value = serde_json::from_slice(&fs::read("sums.json")?)?;
    let sum = |row: &serde_json::Value| {
        Some((format!("{} {}", row["month"], row["key"]), row["amount"].as_str()?.parse().ok()?))
    };
    let sums = report["rows"].as_array().and_then(|rows| rows.iter().map(sum).collect());
    costs.into_iter().min_by_key(|cost| cost.wall).zip(sums).context("the sums cannot be read")
}
