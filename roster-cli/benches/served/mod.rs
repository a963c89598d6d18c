//! `roster serve`, and clients that look people up in it.

use std::fs::{self, File};
use std::io::{BufRead, BufReader, Read, Write};
use std::net::TcpStream;
use std::path::Path;
use std::process::{Child, Command};
use std::thread;
use std::time::{Duration, Instant};

use anyhow::{Context, Result, ensure};

/// Person `n` is `Person n`, with the address `pn@example.com` and the login `gh-n`.
pub(crate) const PEOPLE: u32 = 10_000;
pub(crate) const LOOKUPS_PER_SECOND: u32 = 5_000;
const CONNECTIONS: u32 = 32;
const PHASE: Duration = Duration::from_secs(10);
const TOKEN: &str = "invented-for-the-benchmark";

pub(crate) fn roster(folder: &Path, args: &[&str]) -> Result<()> {
    let output = command(folder).args(args).output()?;
    ensure!(output.status.success(), "{}", String::from_utf8_lossy(&output.stderr));
    Ok(())
}

fn command(folder: &Path) -> Command {
    let mut command = Command::new(env!("CARGO_BIN_EXE_roster"));
    command.env_clear().current_dir(folder);
    command
}

/// A server that is ready, and is killed on drop.
pub(crate) struct Service {
    pub(crate) process: Child,
    pub(crate) address: String,
}

impl Service {
    pub(crate) fn start(folder: &Path, args: &[&str], settings: &[(&str, String)]) -> Result<Self> {
        let (mut serve, log) = (command(folder), folder.join("serve.log"));
        serve.args(["serve", "--listen", "127.0.0.1:0"]).args(args).stderr(File::create(&log)?);
        let process = serve.env("ROSTER_SERVE_TOKEN", TOKEN).envs(settings.iter().cloned()).spawn()?;
        let mut service = Self { process, address: String::new() };
        while Client::connect(&service.address).and_then(|mut client| client.get("/readyz")).is_err() {
            thread::sleep(Duration::from_millis(100));
            let log = fs::read_to_string(&log)?;
            ensure!(service.process.try_wait()?.is_none(), "{log}");
            service.address =
                log.lines().find_map(|line| line.split_once("http://")).unwrap_or_default().1.into();
        }
        Ok(service)
    }
}

impl Drop for Service {
    fn drop(&mut self) {
        self.process.kill().and_then(|()| self.process.wait()).ok();
    }
}

pub(crate) fn percentiles<const N: usize>(mut times: Vec<Duration>, percents: [usize; N]) -> [Duration; N] {
    times.sort();
    percents.map(|percent| times[(times.len() - 1) * percent / 100])
}

/// Asks on every connection for one phase.
pub(crate) fn load(address: &str, rate: Option<u32>) -> Result<String> {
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
    let [median, p99, worst] = percentiles(times, [50, 99, 100]);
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

/// As little HTTP as will do, so that the cores go to the server.
pub(crate) struct Client(BufReader<TcpStream>);

impl Client {
    pub(crate) fn connect(address: &str) -> Result<Self> {
        Ok(Self(BufReader::new(TcpStream::connect(address)?)))
    }

    /// The body, for the token that sees no cost.
    pub(crate) fn get(&mut self, path: &str) -> Result<String> {
        let (head, body) = self.send(path, &format!("Authorization: Bearer {TOKEN}"))?;
        ensure!(head.starts_with("HTTP/1.1 200"), "{path} gave {head}");
        Ok(body)
    }

    /// The head and the body, for a request with one more `header`.
    pub(crate) fn send(&mut self, path: &str, header: &str) -> Result<(String, String)> {
        let request = format!("GET {path} HTTP/1.1\r\nHost: localhost\r\n{header}\r\n\r\n");
        self.0.get_mut().write_all(request.as_bytes())?;
        let mut head = String::new();
        while self.0.read_line(&mut head)? > "\r\n".len() {}
        let length =
            head.lines().find_map(|line| line.strip_prefix("content-length: ")).context("no length")?;
        let mut body = vec![0; length.parse()?];
        self.0.read_exact(&mut body)?;
        Ok((head, String::from_utf8(body)?))
    }
}
