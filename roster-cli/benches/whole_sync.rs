//! Times the executable from a fake Lark into a database, beside the least time that Lark's limits allow.
//!
//! It uses MySQL when there is a server, and else SQLite. It reads `/proc`, so it needs Linux.
//!
//! ```sh
//! scripts/with-mysql cargo bench --bench whole_sync [-- site large unlimited huge]
//! ```

mod measure;

use std::collections::HashMap;
use std::io::Write;
use std::process::{Command, Stdio};
use std::time::Duration;

use anyhow::{Result, ensure};
use roster_testkit::Database;
use roster_testkit::lark::{Company, FakeLark, Tenant};

use self::measure::measure;

const ROUND_TRIP: Duration = Duration::from_millis(200);

/// A name, people, departments, and whether Lark has its delay and its limits.
const CASES: [(&str, usize, usize, bool); 4] = [
    ("site", 500, 150, true),
    ("large", 10_000, 1_000, true),
    ("unlimited", 10_000, 1_000, false),
    ("huge", 100_000, 10_000, false),
];

fn main() -> Result<()> {
    let wanted: Vec<_> = std::env::args().skip(1).filter(|argument| !argument.starts_with('-')).collect();
    let is_wanted = |name: &str| wanted.is_empty() || wanted.iter().any(|each| each == name);
    for (name, people, departments, is_limited) in CASES.into_iter().filter(|(name, ..)| is_wanted(name)) {
        let company = Company::generated(people, departments);
        let (floor, lark) = (floor(&company), FakeLark::start(company));
        let has_server = std::env::var_os("ROSTER_TEST_MYSQL_URL").is_some();
        let database = if has_server { Database::mysql() } else { Database::sqlite() };
        let mut sync = Command::new(env!("CARGO_BIN_EXE_roster"));
        sync.args(["sync", "--db", &database.url()]).env_clear().envs(lark.variables()).stdout(Stdio::null());

        let line = if is_limited {
            lark.change(|tenant| {
                (tenant.latency, tenant.rate_windows) = (ROUND_TRIP, Tenant::PUBLISHED_LIMITS.into())
            });
            format!("{}; floor {floor:.1?}, {} calls throttled", measure(&mut sync)?, lark.throttled())
        } else {
            sync.envs(
                ["ROSTER_LARK_CALLS_PER_SECOND", "ROSTER_LARK_CALLS_PER_MINUTE"]
                    .map(|name| (name, "1000000")),
            );
            format!("{}; again: {}", measure(&mut sync)?, measure(&mut sync)?)
        };
        ensure!(
            database.query("SELECT COUNT(*) FROM roster_employees") == [people.to_string()],
            "people are missing"
        );
        writeln!(std::io::stdout(), "{name}: {line}")?;
    }
    Ok(())
}

/// A round trip each for the token, the first departments and the last members, and every page of members
/// at 50 a second and 1,000 a minute.
fn floor(company: &Company) -> Duration {
    let mut members: HashMap<_, u64> = company.departments.keys().map(|id| (id, 0)).collect();
    for department in company.people.values().flat_map(|person| &person.departments) {
        *members.entry(department).or_default() += 1;
    }
    // The root's own page is the first call, which waits for nothing.
    let later_calls: u64 = members.values().map(|members| members.div_ceil(50).max(1)).sum();
    3 * ROUND_TRIP + Duration::from_secs(later_calls / 1000 * 60 + later_calls % 1000 / 50)
}
