//! Times the cost pages over twelve months of 20,000 resources and 10,000 people, and lookups beside them.
//!
//! A third of the resources have an owner, a rule gives some accounts to one team, and the rest is shared among a
//! thousand squads. Half of the months are closed. It uses SQLite and Linux's `/proc`, and takes two minutes.
//!
//! ```sh
//! cargo bench --bench cost_pages
//! ```

mod served;

use std::fs::{self, File};
use std::io::{BufWriter, Write};
use std::path::Path;
use std::sync::atomic::{AtomicBool, Ordering};
use std::thread;
use std::time::{Duration, Instant};

use anyhow::{Context, Result, ensure};
use roster_testkit::lark::{Company, FakeLark};
use served::{Client, LOOKUPS_PER_SECOND, PEOPLE, Service, load, percentiles, roster};
use tempfile::TempDir;

const RESOURCES: u32 = 20_000;
const VISITS: usize = 60;
const RULES: &str = include_str!("costs/rules.toml");

fn main() -> Result<()> {
    let (folder, lark, mut out) = (TempDir::new()?, FakeLark::start(Company::default()), std::io::stdout());
    keep_books(folder.path())?;
    let own =
        [("ROSTER_SERVE_URL", "http://localhost".into()), ("ROSTER_SERVE_FINANCE", "p7@example.com".into())];
    let started = Instant::now();
    let service =
        Service::start(folder.path(), &["--sign-in", "lark"], &[&lark.variables()[..], &own].concat())?;
    let address = &service.address;

    let head = sign_in(address, &lark, 1_000)?;
    visit(&mut Client::connect(address)?, &head, 0)?;
    writeln!(out, "from the start to the first page: {:.1?}", started.elapsed())?;
    for (who, person) in
        [("a squad of 10", 1_010), ("a team of 100", 1_100), ("a unit of 1,000", 1_000), ("finance", 7)]
    {
        let (session, mut client) = (sign_in(address, &lark, person)?, Client::connect(address)?);
        let times = (0..VISITS).map(|turn| visit(&mut client, &session, turn)).collect::<Result<_>>()?;
        let [median, p95] = percentiles(times, [50, 95]);
        writeln!(out, "the page of {who}: median {median:.0?}, 95th percentile {p95:.0?}")?;
    }

    writeln!(out, "with no pages: {}", load(address, Some(LOOKUPS_PER_SECOND))?)?;
    let is_done = AtomicBool::new(false);
    let (figures, pages) = thread::scope(|scope| {
        let pages = scope.spawn(|| {
            let (mut client, turns) =
                (Client::connect(address)?, (0..).take_while(|_| !is_done.load(Ordering::Relaxed)));
            turns.map(|turn| visit(&mut client, &head, turn)).collect::<Result<Vec<_>>>()
        });
        let figures = load(address, Some(LOOKUPS_PER_SECOND));
        is_done.store(true, Ordering::Relaxed);
        (figures, pages.join().expect("the visitor does not panic"))
    });
    writeln!(out, "beside {} pages: {}", pages?.len(), figures?)?;

    let status = fs::read_to_string(format!("/proc/{}/status", service.process.id()))?;
    let peak = status
        .split_once("VmHWM:")
        .and_then(|(_, rest)| rest.split_whitespace().next())
        .context("no peak")?;
    Ok(writeln!(out, "the server's peak: {} MiB", peak.parse::<u64>()? / 1024)?)
}

/// Opens the overview of one of the last months.
fn visit(client: &mut Client, session: &str, turn: usize) -> Result<Duration> {
    let started = Instant::now();
    let (head, page) = client.send(&format!("/costs?month=2025-{:02}", 12 - turn % 8), session)?;
    ensure!(head.starts_with("HTTP/1.1 200") && page.contains("Why it changed"), "{head}{page}");
    Ok(started.elapsed())
}

/// Gives the header that brings the session.
fn sign_in(address: &str, lark: &FakeLark, person: u32) -> Result<String> {
    lark.sign_in_as(serde_json::json!({ "enterprise_email": format!("p{person}@example.com") }));
    let mut cookie = "Cookie: none".to_owned();
    let mut path = "/auth/login".to_owned();
    for host in [address, lark.url().trim_start_matches("http://"), address] {
        let (head, _) = Client::connect(host)?.send(&path, &cookie)?;
        let header = |name| head.lines().find_map(|line| line.strip_prefix(name));
        let location = url::Url::parse(header("location: ").with_context(|| head.clone())?)?;
        path = location[url::Position::BeforePath..].to_owned();
        cookie = header("set-cookie: ")
            .and_then(|line| line.split(';').next())
            .map_or(cookie, |it| format!("Cookie: {it}"));
    }
    Ok(cookie)
}

fn keep_books(folder: &Path) -> Result<()> {
    for month in 1..=12 {
        fs::write(folder.join("people.csv"), people(month))?;
        roster(folder, &["sync", "people.csv", &format!("--as-of=2025-{month:02}-01")])?;
        write_bill(&folder.join("bill.csv"), month)?;
        roster(folder, &["bill", "add", "bill.csv"])?;
    }
    fs::write(folder.join("rules.toml"), RULES)?;
    roster(folder, &["rules", "load", "rules.toml"])?;
    let budgets = (0..100)
        .map(|team| format!("Unit {0}/Team {team},2025,9000,USD\nUnit {0},2025,90000,USD\n", team / 10));
    fs::write(
        folder.join("budgets.csv"),
        format!("team,period,amount,currency\n{}", String::from_iter(budgets)),
    )?;
    roster(folder, &["budget", "import", "budgets.csv"])?;
    (1..=6).try_for_each(|month| roster(folder, &["month", "close", &format!("2025-{month:02}")]))
}

/// The first person of each squad, team and unit leads it. Each month 1% of the others move.
fn people(month: u32) -> String {
    let row = |n: u32| {
        let has_moved = n % 10 == 9 && n / 10 % 12 < month;
        let squad = (n / 10 + 37 * u32::from(has_moved)) % 1000;
        let leads = [squad * 10, squad / 10 * 100, squad / 100 * 1000, 0];
        let manager =
            leads.into_iter().find(|&lead| lead != n).map_or(String::new(), |lead| format!("u{lead}"));
        let department = format!("Unit {}/Team {}/Squad {squad}", squad / 100, squad / 10);
        format!("u{n},Person {n},p{n}@example.com,gh-{n},{department},{manager}\n")
    };
    format!("id,name,email,github,department,manager\n{}", String::from_iter((0..PEOPLE).map(row)))
}

/// Each resource runs for 17 days. A fifth are new each month.
fn write_bill(path: &Path, month: u32) -> Result<()> {
    let mut out = BufWriter::new(File::create(path)?);
    let header = "BilledCost,BillingCurrency,ChargePeriodStart,ProviderName,BillingAccountId,SubAccountId,ServiceName,ResourceId,Tags";
    writeln!(out, "{header}")?;
    for n in (0..RESOURCES).map(|n| n + month * RESOURCES / 5) {
        let owner = if n % 3 == 0 {
            format!(r#",""owner"":""p{}@example.com"""#, n * 7919 % PEOPLE)
        } else {
            String::new()
        };
        let tags = format!(
            r#""{{""application"":""app-{}"",""environment"":""prod"",""business_unit"":""unit-{}""{owner}}}""#,
            n % 400,
            n % 30
        );
        let thing = format!(
            "{},Service {},arn:aws:ec2:us-east-1:123456789012:instance/i-{n:017x}",
            100 + n % 70 * 12,
            n % 40
        );
        for day in (1..=17).map(|day| day + n % 12) {
            let amount =
                (u64::from(n) * 2_654_435_761 + u64::from(day * month) * 40_503_977) % 40_000_000_000;
            writeln!(out, "0.{amount:011},USD,2025-{month:02}-{day:02}T00:00:00Z,AWS,100,{thing},{tags}")?;
        }
    }
    Ok(out.flush()?)
}
