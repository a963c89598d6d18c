//! Times storing a month's bill and asking about it, for 10,000 people. Each resource has 50 rows a month.
//!
//! It runs on SQLite, and on the servers in `ROSTER_TEST_MYSQL_URL` and `ROSTER_TEST_POSTGRES_URL`. If `python3` can
//! import `duckdb`, that stores and sums the same bill, and must get the same sums. It needs Linux.
//!
//! ```sh
//! scripts/with-mysql scripts/with-postgres cargo bench --bench books [-- RESOURCES]
//! ```

mod measure;
#[path = "costs/year.rs"]
mod year;

use std::fs;
use std::io::{self, Write};
use std::process::Command;

use anyhow::{Context, Result, ensure};
use roster_core::costs::{Amount, Figure};
use roster_testkit::Database;

use self::measure::{Cost, measure};
use self::year::{PEOPLE, Sums, best_of_three, has_duckdb, live_a_year, mixed, roster, size};

const RULES: &str = include_str!("costs/rules.toml");

const DUCKDB_ADD: &str = r#"
import duckdb
db = duckdb.connect("peer.db")
db.sql("SET enable_progress_bar = false")
db.sql("""CREATE OR REPLACE TABLE charges AS SELECT ChargePeriodStart::DATE AS day, BillingCurrency, SubAccountId, ServiceName,
    RegionId, ResourceId, Tags, SUM(BilledCost) AS amount FROM read_csv('2025-12.csv', types = {'BilledCost': 'DECIMAL(38, 11)',
    'ChargePeriodStart': 'TIMESTAMP', 'Tags': 'VARCHAR', 'SubAccountId': 'VARCHAR'}) GROUP BY ALL""")
db.close()
"#;

/// DuckDB is given a ready table of owners, and splits in floating point.
const DUCKDB_ASK: &str = r#"
import duckdb, json
rows = duckdb.connect("peer.db", read_only=True).sql("""WITH direct AS (
    SELECT COALESCE(team, IF(SubAccountId LIKE '1%', 'Unit 0/Team 1', NULL)) AS team, SUM(amount)::DOUBLE AS amount
    FROM charges c ASOF LEFT JOIN 'owners.csv' o ON (c.Tags ->> 'owner') = o.email AND c.day >= o.since GROUP BY ALL)
    SELECT '2025-12', team, (amount * (SELECT SUM(amount) FROM direct) / SUM(amount) OVER ())::VARCHAR
    FROM direct WHERE team IS NOT NULL""")
print(json.dumps({"rows": [dict(zip(("month", "key", "amount"), row)) for row in rows.fetchall()]}))
"#;

fn main() -> Result<()> {
    let (resources, folder) = (size(20_000)?, tempfile::tempdir()?);
    std::env::set_current_dir(&folder)?;
    fs::write("rules.toml", RULES)?;
    ["2025-11", "2025-12"].into_iter().try_for_each(|month| write_bill(month, resources))?;

    let sums = time("SQLite", &Database::sqlite())?;
    for (name, variable, database) in [
        ("MySQL", "ROSTER_TEST_MYSQL_URL", Database::mysql as fn() -> Database),
        ("PostgreSQL", "ROSTER_TEST_POSTGRES_URL", Database::postgres),
    ] {
        if std::env::var_os(variable).is_some() {
            ensure!(time(name, &database())? == sums, "{name} has other sums");
        }
    }
    if !has_duckdb() {
        return Ok(writeln!(io::stdout(), "To compare with DuckDB, run `pip install duckdb`.")?);
    }
    let add = quickest(|| measure(Command::new("python3").args(["-c", DUCKDB_ADD])))?;
    let (ask, expected) = best_of_three(Command::new("python3").args(["-c", DUCKDB_ASK]))?;
    let is_near = |(key, sum): (&String, &Figure)| {
        expected.get(key).is_some_and(|other| (sum - other).abs().to_f64() < 1e-3)
    };
    ensure!(sums.len() == expected.len() && sums.iter().all(is_near), "DuckDB has other sums");
    Ok(writeln!(io::stdout(), "DuckDB\n  add: {add}\n  costs: {ask}")?)
}

/// Gives December's cost by team.
fn time(name: &str, database: &Database) -> Result<Sums> {
    let url = database.url();
    let command = |arguments: &str| {
        let mut command = roster();
        command.args(arguments.split(' ')).args(["--db", &url]);
        command
    };
    let run = |arguments: &str| measure(&mut command(arguments));
    let show = |step: &str, cost: Cost| writeln!(io::stdout(), "  {step}: {cost}");
    writeln!(io::stdout(), "{name}")?;
    live_a_year(&url)?;
    run("rules load rules.toml")?;

    let bytes =
        || url.strip_prefix("sqlite://").and_then(|path| fs::metadata(path).ok()).map(|file| file.len());
    let before = bytes();
    let add = quickest(|| {
        run("bill add 2025-12.csv").and_then(|cost| run("bill remove aws-100 2025-12").map(|_| cost))
    })?;
    show("add", add)?;
    if let Some((after, before)) = bytes().zip(before) {
        writeln!(io::stdout(), "  stored: {} MiB", (after - before) >> 20)?;
    }
    run("bill add 2025-12.csv")?;
    show("add, unchanged", quickest(|| run("bill add 2025-12.csv"))?)?;
    show("costs", best_of_three(&mut command("costs --json"))?.0)?;

    run("bill add 2025-11.csv")?;
    let (open, sums) = best_of_three(&mut command("costs --json"))?;
    show("costs, beside a second month", open)?;
    show("explain", quickest(|| run("explain"))?)?;
    run("month close 2025-11")?;
    show("close", run("month close 2025-12")?)?;
    let (closed, same) = best_of_three(&mut command("costs --json"))?;
    ensure!(same == sums, "closing changed the sums");
    show("costs, closed", closed)?;
    Ok(sums)
}

fn quickest(run: impl Fn() -> Result<Cost>) -> Result<Cost> {
    [run()?, run()?, run()?].into_iter().min_by_key(|cost| cost.wall).context("no run")
}

/// A FOCUS bill as wide as a real one. A third of the resources have an owner, and each lives for 17 days.
fn write_bill(month: &str, resources: u64) -> Result<()> {
    const OTHER_COLUMNS: u64 = 33;
    let mut csv = csv::Writer::from_path(format!("{month}.csv"))?;
    let known = "BilledCost BillingCurrency BillingPeriodStart ChargePeriodStart ProviderName BillingAccountId SubAccountId \
                 ServiceName RegionId ResourceId Tags";
    csv.write_record(
        known.split(' ').map(String::from).chain((0..OTHER_COLUMNS).map(|column| format!("x_{column}"))),
    )?;
    for (step, resource) in (0..50).flat_map(|step| (0..resources).map(move |resource| (step, resource))) {
        let chance = mixed(resource);
        let owner = if resource % 3 == 0 {
            format!(r#", "owner": "p{}@example.com""#, chance % PEOPLE)
        } else {
            String::new()
        };
        let known = [
            Amount::new(
                (mixed(step * resources + resource) % 10_u64.pow(7 + (resource % 5) as u32)).into(),
                11,
            )?
            .to_string(),
            "USD".into(),
            format!("{month}-01T00:00:00Z"),
            format!("{month}-{:02}T{:02}:00:00Z", 1 + chance % 14 + step / 3, step % 3 * 8),
            "AWS".into(),
            "100".into(),
            format!("{}", 100_000_000_000 + mixed(chance % 60) % 900_000_000_000),
            format!("Service {}", chance / 60 % 25),
            format!("region-{}", chance % 7),
            format!("arn:aws:ec2:us-east-1:123456789012:instance/i-{resource:017x}"),
            format!(r#"{{"application": "Application{}", "environment": "prod"{owner}}}"#, chance % 97),
        ];
        let other = |column| {
            if column % 4 == 0 { String::new() } else { format!("value-{:x}", mixed(chance % 300 + column)) }
        };
        csv.write_record(known.into_iter().chain((0..OTHER_COLUMNS).map(other)))?;
    }
    Ok(csv.flush()?)
}
