//! Measures `roster serve lark`: how soon an event shows, and whether memory stays flat over 1,000 syncs.
//!
//! It uses MySQL when there is a server, and else SQLite. It reads `/proc`, so it needs Linux.
//!
//! ```sh
//! scripts/with-mysql cargo bench --bench frequent_syncs [-- delay whole patches]
//! ```

use std::io::{BufRead, BufReader, Read, Write};
use std::net::TcpStream;
use std::process::{Child, Command, Stdio};
use std::sync::mpsc::{Receiver, channel};
use std::time::{Duration, Instant};

use anyhow::{Context, Result, ensure};
use roster_testkit::Database;
use roster_testkit::lark::{Company, Endpoint, FakeLark, ROOT, event};

const SYNCS: usize = 1000;
const HIRES: usize = 20;
const PATIENCE: Duration = Duration::from_secs(120);

type Case = fn() -> Result<String>;

fn main() -> Result<()> {
    let wanted: Vec<_> = std::env::args().skip(1).filter(|argument| !argument.starts_with('-')).collect();
    let cases: [(&str, Case); 3] = [("delay", delay), ("whole", whole), ("patches", patches)];
    for (name, case) in cases {
        if wanted.is_empty() || wanted.iter().any(|each| each == name) {
            writeln!(std::io::stdout(), "{name}: {}", case()?)?;
        }
    }
    Ok(())
}

/// From a hire's event to the first answer that knows them, with 10,000 people and Lark 0.2 seconds away.
fn delay() -> Result<String> {
    let server = Server::start(10_000, &["--live"])?;
    server.lark.change(|tenant| tenant.latency = Duration::from_millis(200));
    let calls =
        || [Endpoint::People, Endpoint::Departments, Endpoint::Members].map(|each| server.lark.calls(each));
    let (calls_before, mut delays) = (calls().iter().sum::<usize>(), Vec::new());
    for number in 0..HIRES {
        let id = format!("on_new{number}");
        server.lark.change(|tenant| _ = tenant.company.hire(&id, ROOT));
        let started = Instant::now();
        ensure!(server.lark.announce(event("user.created", &id), 1), "the event was not acknowledged");
        while !server.knows(&format!("new{number}@example.com"))? {
            ensure!(started.elapsed() < PATIENCE, "the hire does not show");
            std::thread::sleep(Duration::from_millis(20));
        }
        delays.push(started.elapsed());
    }
    // Each record is read a second time, 10 seconds after the first.
    std::thread::sleep(Duration::from_secs(12));
    let calls = (calls().iter().sum::<usize>() - calls_before) as f64 / HIRES as f64;
    delays.sort();
    Ok(format!(
        "median {:.1?}, worst {:.1?}, {calls:.1} calls for each",
        delays[HIRES / 2],
        delays[HIRES - 1]
    ))
}

/// Whole syncs of 1,000 people, one straight after another.
fn whole() -> Result<String> {
    let server = Server::start(1000, &["--every", "1ms"])?;
    server.memory_over(|_| server.logs("Synced").map(drop))
}

/// Patches to 1,000 people, each of which renames one.
fn patches() -> Result<String> {
    let server = Server::start(1000, &["--live"])?;
    server.memory_over(|number| {
        let id = format!("on_{number:032x}");
        server.lark.change(|tenant| tenant.company.person(&id).name = format!("Renamed {number}"));
        ensure!(server.lark.announce(event("user.updated", &id), 1), "the event was not acknowledged");
        server.logs("Patched").map(drop)
    })
}

/// The executable, from just after its first sync.
struct Server {
    process: Child,
    log: Receiver<String>,
    address: String,
    lark: FakeLark,
    _database: Database,
}

impl Server {
    fn start(people: usize, flags: &[&str]) -> Result<Self> {
        let lark = FakeLark::start(Company::generated(people, people / 10));
        let has_server = std::env::var_os("ROSTER_TEST_MYSQL_URL").is_some();
        let database = if has_server { Database::mysql() } else { Database::sqlite() };
        let mut serve = Command::new(env!("CARGO_BIN_EXE_roster"));
        serve.args(["serve", "lark", "--listen", "127.0.0.1:0", "--db", &database.url()]).args(flags);
        let unpaced =
            ["ROSTER_LARK_CALLS_PER_SECOND", "ROSTER_LARK_CALLS_PER_MINUTE"].map(|name| (name, "1000000"));
        let mut process =
            serve.env_clear().envs(lark.variables()).envs(unpaced).stderr(Stdio::piped()).spawn()?;

        let (lines, log) = channel();
        let stderr = BufReader::new(process.stderr.take().context("no standard error")?);
        std::thread::spawn(move || {
            stderr.lines().map_while(Result::ok).try_for_each(|line| lines.send(line))
        });
        let mut server = Self { process, log, address: String::new(), lark, _database: database };
        server.address = server.logs("http://")?;
        server.logs("Synced")?;
        Ok(server)
    }

    /// Waits for a line of the log that holds `words`, and gives what follows them.
    fn logs(&self, words: &str) -> Result<String> {
        loop {
            let line = self.log.recv_timeout(PATIENCE).with_context(|| format!("the log lacks {words:?}"))?;
            ensure!(!line.contains("ERROR"), "{line}");
            if let Some((_, rest)) = line.split_once(words) {
                return Ok(rest.to_owned());
            }
        }
    }

    fn knows(&self, label: &str) -> Result<bool> {
        let (mut stream, mut answer) = (TcpStream::connect(&self.address)?, String::new());
        write!(stream, "GET /v1/people/{label} HTTP/1.0\r\nHost: localhost\r\n\r\n")?;
        stream.read_to_string(&mut answer)?;
        Ok(answer.split(' ').nth(1) == Some("200"))
    }

    /// The resident memory after every hundredth sync.
    fn memory_over(&self, sync: impl Fn(usize) -> Result<()>) -> Result<String> {
        let mut readings = Vec::new();
        for number in 0..SYNCS {
            sync(number)?;
            if number % 100 == 99 {
                let status = std::fs::read_to_string(format!("/proc/{}/status", self.process.id()))?;
                let kib = status.split_once("VmRSS:").and_then(|(_, rest)| rest.split_whitespace().next());
                readings.push(format!("{:.1}", kib.context("no VmRSS")?.parse::<f64>()? / 1024.0));
            }
        }
        Ok(format!("MiB after each 100 syncs: {}", readings.join(" ")))
    }
}

impl Drop for Server {
    fn drop(&mut self) {
        self.process.kill().and_then(|()| self.process.wait()).ok();
    }
}
