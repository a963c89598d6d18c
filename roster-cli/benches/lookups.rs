//! Times `roster serve` answering lookups among 10,000 people, also while the roster is being replaced.
//!
//! The clients, the server and the syncs all share this machine. It uses SQLite, and takes under a minute.
//!
//! ```sh
//! cargo bench --bench lookups
//! ```

use std::io::{BufRead, BufReader, Read, Write};
use std::net::TcpStream;
use std::path::Path;
use std::process::{Command, Stdio};
use std::sync::atomic::{AtomicBool, Ordering};
use std::thread;
use std::time::{Duration, Instant};

use anyhow::{Context, Result, ensure};
use tempfile::TempDir;

const PEOPLE: u32 = 10_000;
const CONNECTIONS: u32 = 32;
const LOOKUPS_PER_SECOND: u32 = 5_000;
const PHASE: Duration = Duration::from_secs(10);

fn main() -> Result<()> {
    let folder = TempDir::new()?;
    sync(folder.path(), 0)?;
    let mut server =
        roster(folder.path(), &["serve", "--listen", "127.0.0.1:0"]).stderr(Stdio::piped()).spawn()?;
    let mut log = BufReader::new(server.stderr.take().context("the log is piped")?).lines();
    let address = log.find_map(|line| Some(line.ok()?.split_once("http://")?.1.to_owned()));
    let result =
        address.context("the server did not start").and_then(|address| measure(&address, folder.path()));
    server.kill()?;
    server.wait()?;
    result
}

fn measure(address: &str, folder: &Path) -> Result<()> {
    while Client::connect(address)?.get("/readyz").is_err() {
        thread::sleep(Duration::from_millis(100));
    }
    let (mut out, steady) = (std::io::stdout(), Some(LOOKUPS_PER_SECOND));
    writeln!(out, "at a steady rate: {}", load(address, steady)?)?;

    let is_done = AtomicBool::new(false);
    let (figures, rosters) = thread::scope(|scope| {
        let rosters = scope.spawn(|| keep_replacing(address, folder, &is_done));
        let figures = load(address, steady);
        is_done.store(true, Ordering::Relaxed);
        (figures, rosters.join().expect("the syncs do not panic"))
    });
    writeln!(out, "while the roster is replaced {} times: {}", rosters?, figures?)?;
    Ok(writeln!(out, "as fast as it goes: {}", load(address, None)?)?)
}

/// Syncs again as soon as the server shows the last sync, and gives the number that it has shown.
fn keep_replacing(address: &str, folder: &Path, is_done: &AtomicBool) -> Result<u32> {
    for version in 1.. {
        sync(folder, version)?;
        while !Client::connect(address)?.get("/v1/people/gh-0")?.contains(&format!("Version {version}\"")) {
            thread::sleep(Duration::from_millis(50));
        }
        if is_done.load(Ordering::Relaxed) {
            return Ok(version - 1);
        }
    }
    unreachable!("the phase ends first")
}

/// Asks on every connection for one phase.
fn load(address: &str, rate: Option<u32>) -> Result<String> {
    let start = Instant::now();
    let clients = (0..CONNECTIONS).map(|first| {
        let address = address.to_owned();
        thread::spawn(move || ask(&address, first, start, rate))
    });
    let mut times = Vec::new();
    for client in Vec::from_iter(clients) {
        times.extend(client.join().expect("the clients do not panic")?);
    }
    let per_second = times.len() as f64 / start.elapsed().as_secs_f64();
    times.sort();
    let [median, p99, worst] = [50, 99, 100].map(|percent| times[(times.len() - 1) * percent / 100]);
    Ok(format!(
        "{per_second:.0} lookups a second; median {median:.2?}, 99th percentile {p99:.2?}, worst {worst:.1?}"
    ))
}

/// At a set rate, a lookup is timed from when it was due, so a stall counts against all that it holds up.
fn ask(address: &str, first: u32, start: Instant, rate: Option<u32>) -> Result<Vec<Duration>> {
    let (mut client, mut times) = (Client::connect(address)?, Vec::new());
    for turn in (first..).step_by(CONNECTIONS as usize) {
        let due = rate.map_or_else(Instant::now, |rate| start + Duration::from_secs(turn.into()) / rate);
        if due > start + PHASE {
            break;
        }
        thread::sleep(due.saturating_duration_since(Instant::now()));
        let person = turn.wrapping_mul(7919) % PEOPLE;
        let answer = client.get(&lookup(turn, person))?;
        times.push(due.elapsed());
        ensure!(answer.contains(&format!("\"p{person}@example.com\"")), "a wrong answer: {answer}");
    }
    Ok(times)
}

fn lookup(turn: u32, person: u32) -> String {
    let day = format!("2025-03-{:02}", turn % 31 + 1);
    match turn % 5 {
        0 => format!("/v1/resolve?label=p{person}%40example.com"),
        1 => format!("/v1/resolve?label=gh-{person}&at={day}"),
        2 => format!("/v1/people/gh-{person}"),
        3 => format!("/v1/people/Person%20{person}"),
        _ => format!("/v1/people/p{person}?at={day}"),
    }
}

/// Each version moves another 2% of the people, and changes the first one's title.
fn sync(folder: &Path, version: u32) -> Result<()> {
    let rows = (0..PEOPLE).map(|n| {
        let team = (n / 10 + u32::from(n % 50 < version)) % 1000;
        let department = format!("Division {}/Area {}/Team {team}", team / 100, team / 10);
        let manager = n.checked_sub(1).map_or(String::new(), |n| format!("u{}", n / 8));
        let title = if n == 0 { format!("Version {version}") } else { "Engineer".to_owned() };
        format!("u{n},Person {n},p{n}@example.com,gh-{n},{department},{manager},{title}\n")
    });
    let table = format!("id,name,email,github,department,manager,title\n{}", String::from_iter(rows));
    std::fs::write(folder.join("people.csv"), table)?;
    let as_of = (version == 0).then_some("--as-of=2025-01-01");
    let output = roster(folder, &["sync", "people.csv"]).args(as_of).output()?;
    ensure!(output.status.success(), "{}", String::from_utf8_lossy(&output.stderr));
    Ok(())
}

fn roster(folder: &Path, args: &[&str]) -> Command {
    let mut command = Command::new(env!("CARGO_BIN_EXE_roster"));
    command.args(args).env_clear().current_dir(folder);
    command
}

/// As little HTTP as will do, so that the cores go to the server.
struct Client(BufReader<TcpStream>);

impl Client {
    fn connect(address: &str) -> Result<Self> {
        Ok(Self(BufReader::new(TcpStream::connect(address)?)))
    }

    fn get(&mut self, path: &str) -> Result<String> {
        self.0.get_mut().write_all(format!("GET {path} HTTP/1.1\r\nHost: localhost\r\n\r\n").as_bytes())?;
        let mut head = String::new();
        while self.0.read_line(&mut head)? > "\r\n".len() {}
        ensure!(head.starts_with("HTTP/1.1 200"), "{path} gave {head}");
        let length =
            head.lines().find_map(|line| line.strip_prefix("content-length: ")).context("no length")?;
        let mut body = vec![0; length.parse()?];
        self.0.read_exact(&mut body)?;
        Ok(String::from_utf8(body)?)
    }
}
