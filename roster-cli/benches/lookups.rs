//! Times `roster serve` answering lookups among 10,000 people, also while the roster is being replaced.
//!
//! The clients, the server and the syncs all share this machine. It uses SQLite, and takes under a minute.
//!
//! ```sh
//! cargo bench --bench lookups
//! ```

mod served;

use std::io::Write;
use std::path::Path;
use std::sync::atomic::{AtomicBool, Ordering};
use std::thread;
use std::time::Duration;

use anyhow::Result;
use served::{Client, LOOKUPS_PER_SECOND, PEOPLE, Service, load, roster};
use tempfile::TempDir;

fn main() -> Result<()> {
    let folder = TempDir::new()?;
    sync(folder.path(), 0)?;
    measure(&Service::start(folder.path(), &[], &[])?.address, folder.path())
}

fn measure(address: &str, folder: &Path) -> Result<()> {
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
    let replay: &[_] = if version == 0 { &["--as-of=2025-01-01"] } else { &[] };
    roster(folder, &[&["sync", "people.csv"], replay].concat())
}
