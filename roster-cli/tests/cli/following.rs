//! `serve` with a source.

use std::io::{BufRead, BufReader};
use std::process::{Child, Command};
use std::sync::mpsc::{Receiver, channel};
use std::time::Duration;

use roster_testkit::Database;
use roster_testkit::lark::{APP_SECRET, Endpoint, Mishap, Standing, TICKET, event};
use roster_testkit::slack::FakeSlack;

use crate::product::{COMPANY, MISUSED, Product};

on_each_database!(events_are_patched_in_without_a_listing);

/// A running server, which is killed when dropped.
struct Serving {
    process: Child,
    log: Receiver<String>,
}

impl Serving {
    fn start(roster: &Product, flags: &[&str]) -> Self {
        let mut process = roster.start(&[&["serve", "--listen", "127.0.0.1:0"], flags].concat());
        let (stderr, (lines, log)) = (BufReader::new(process.stderr.take().unwrap()), channel());
        std::thread::spawn(move || stderr.lines().try_for_each(|line| lines.send(line.unwrap())));
        Self { process, log }
    }

    /// Waits for the next line of the log that holds `words`.
    #[track_caller]
    fn logs(&self, words: &str) {
        let mut seen = String::new();
        while !seen.contains(words) {
            let line = self.log.recv_timeout(Duration::from_secs(60));
            seen += &line.unwrap_or_else(|_| panic!("{words:?} is not in {seen}"));
            assert!(!seen.contains(APP_SECRET) && !seen.contains(TICKET), "{seen}");
        }
    }
}

impl Drop for Serving {
    fn drop(&mut self) {
        self.process.kill().and_then(|()| self.process.wait()).unwrap();
    }
}

fn events_are_patched_in_without_a_listing(db: Database) {
    let roster = Product::new(db);
    let server = Serving::start(&roster, &["lark", "--live"]);
    server.logs("Synced lark: 6 employed");
    let listings = roster.lark.calls(Endpoint::Members);

    roster.lark.change(|tenant| {
        tenant.company.open("od-new", "od-sales");
        tenant.company.hire("on_gus", "od-new");
        tenant.company.person("on_di").standing = Standing::Resigned;
    });
    assert!(roster.lark.announce(event("user.created", "on_gus"), 2));
    server.logs("Patched lark: 7 employed");
    assert!(roster.lark.announce(event("user.deleted", "on_di"), 1));
    server.logs("Patched lark: 6 employed");

    assert_eq!(roster.json(&["show", "gus"])["group"], "Sales/New");
    let active = roster.db.query("SELECT lark_id FROM roster_employees WHERE is_active = 1");
    assert_eq!(active.len(), 7, "the grace period applies");
    assert_eq!((roster.outcomes().len(), roster.lark.calls(Endpoint::Members)), (3, listings));

    roster.lark.change(|tenant| _ = tenant.company.hire("on_hal", "od-sales"));
    roster.lark.disconnect();
    server.logs("Synced lark: 7 employed");
}

#[test]
fn an_outage_and_its_end_are_each_told_once() {
    let (mut roster, slack) = (Product::synced(), FakeSlack::start());
    roster.set("ROSTER_SLACK_WEBHOOK_URL", slack.url());
    roster.lark.fail(Endpoint::Token, 3, Mishap::refusal(200, 99991662));
    let server = Serving::start(&roster, &["lark", "--every", "1s", "--alert", "--language", "en"]);
    server.logs("Synced lark");
    server.logs("Synced lark");

    let [broken, mended] = &slack.posts()[..] else { panic!("{:?}", slack.posts()) };
    assert!(
        broken.contains("enable the app") && mended.starts_with("Roster sync works again"),
        "{broken}{mended}"
    );
}

#[test]
fn the_flags_of_sync_apply() {
    let roster = Product::synced();
    Serving::start(&roster, &[COMPANY, "--name", "payroll", "--people-only"]).logs("Synced payroll");
    assert_eq!(roster.db.query("SELECT COUNT(*) FROM roster_employees"), ["6"]);
}

#[cfg(unix)]
#[test]
fn sigterm_in_mid_sync_exits_well_and_writes_nothing() {
    let roster = Product::synced();
    let (before, (stalling, stalled)) = (roster.db.dump(), channel());
    roster.lark.script(move |call| {
        let is_last = call.subject == "od-storage" && stalling.send(()).is_ok();
        is_last.then_some(Mishap::Stall(Duration::from_secs(600)))
    });
    let mut server = Serving::start(&roster, &["lark"]);
    stalled.recv_timeout(Duration::from_secs(60)).unwrap();

    assert!(Command::new("kill").arg(server.process.id().to_string()).status().unwrap().success());
    assert_eq!((server.process.wait().unwrap().code(), roster.db.dump()), (Some(0), before));
}

#[test]
fn flags_that_cannot_work_are_refused_before_it_listens() {
    let mut roster = Product::synced();
    let refuses = |roster: &Product, flags: &[&str], why: &str| {
        roster
            .run(&[&["serve", "--listen", "127.0.0.1:0"], flags].concat(), MISUSED)
            .says(why)
            .hides("Listening");
    };
    for flag in ["--live", "--every=1h", "--alert", "--grace=1h", "--people-only"] {
        refuses(&roster, &[flag], "roster serve lark");
    }
    for flag in ["--force", "--dry-run", "--take-over", "--as-of"] {
        refuses(&roster, &["lark", flag], flag);
    }
    refuses(&roster, &[COMPANY, "--live"], "only Lark");
    refuses(&roster, &["lark", "--every", "0s"], "more than zero");
    refuses(&roster, &["lark", "--name", "two words"], "cannot name a source");
    refuses(&roster, &["lark", "--alert"], "nobody to send to");
    refuses(&roster, &["lark", "--db", "nonsense"], "database URL");
    refuses(roster.unset("ROSTER_LARK_APP_ID"), &["lark"], "ROSTER_LARK_APP_ID");
}
