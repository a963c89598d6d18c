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
mod year;

use std::fs;
use std::io::{self, Write};
use std::process::Command;

use anyhow::{Result, ensure};
use roster_core::costs::Figure;

use self::year::{best_of_three, has_duckdb, live_a_year, roster, size};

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

fn main() -> Result<()> {
    let rows = size(1_000_000)?;
    let folder = tempfile::tempdir()?;
    std::env::set_current_dir(&folder)?;
    live_a_year("sqlite://roster.db")?;
    let total = bill::write(rows)?;
    let has_duckdb = has_duckdb();

    for file in bill::FILES {
        let (cost, sums) = best_of_three(roster().args(["costs", file, "--json"]))?;
        ensure!(sums.values().sum::<Figure>() == total.into(), "the rows do not add up to {file}");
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
