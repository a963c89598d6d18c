//! `serve`, as a process over a real database.

use std::io::{BufRead, BufReader, Lines, Read, Write};
use std::net::TcpStream;
use std::process::{Child, ChildStderr};
use std::time::{Duration, Instant};

use roster_testkit::Database;
use serde_json::Value;

use crate::dates::two_exports;
use crate::product::{FAILED, MISUSED, Product};

on_each_database!(
    the_server_gives_the_commands_answers_and_follows_another_process,
    a_missing_table_is_named_and_stops_only_what_needs_it,
);

/// A running server, which is killed on drop.
struct Service {
    child: Child,
    address: String,
    log: Lines<BufReader<ChildStderr>>,
}

impl Service {
    fn start(roster: &Product) -> Self {
        Self::with(roster, &[])
    }

    fn with(roster: &Product, args: &[&str]) -> Self {
        let mut child = roster.start(&[&["serve", "--listen", "localhost:0"], args].concat());
        let mut log = BufReader::new(child.stderr.take().unwrap()).lines();
        let address = log.find_map(|line| Some(line.ok()?.split_once("http://")?.1.to_owned())).unwrap();
        Self { child, address, log }
    }

    /// The status and the body.
    fn get(&self, path: &str, headers: &str) -> (u16, String) {
        let (mut stream, mut reply) = (TcpStream::connect(&self.address).unwrap(), String::new());
        let request = format!("GET {path} HTTP/1.0\r\nHost: localhost\r\n{headers}\r\n");
        stream.write_all(request.as_bytes()).unwrap();
        stream.read_to_string(&mut reply).unwrap();
        (reply[9..12].parse().unwrap(), reply.split_once("\r\n\r\n").unwrap().1.to_owned())
    }

    /// The answer, once there is one.
    fn wait_for(&self, path: &str) -> Value {
        let deadline = Instant::now() + Duration::from_secs(120);
        loop {
            match self.get(path, "") {
                (200, body) => return serde_json::from_str(&body).unwrap_or_default(),
                other => assert!(Instant::now() < deadline, "{other:?}"),
            }
            std::thread::sleep(Duration::from_millis(50));
        }
    }
}

impl Drop for Service {
    fn drop(&mut self) {
        self.child.kill().ok();
        self.child.wait().ok();
    }
}

fn the_server_gives_the_commands_answers_and_follows_another_process(db: Database) {
    let roster = two_exports(db);
    let service = Service::start(&roster);
    for (path, command) in [
        ("people/di?", "show di"),
        ("people/ada/reports?direct=true&", "reports ada --direct"),
        ("groups?depth=1&", "tree --depth 1"),
        ("groups/Sales/members?", "members Sales"),
    ] {
        for (query, flag) in [("", ""), ("at=2025-02-01", "--at 2025-02-01")] {
            let printed = roster.json(&Vec::from_iter(format!("{command} {flag}").split_whitespace()));
            assert_eq!(service.wait_for(&format!("/v1/{path}{query}")), printed, "{command} {flag}");
        }
    }
    assert!(service.get("/metrics", "").1.starts_with(&roster.ok(&["status", "--prometheus"])));

    roster.write("people.csv", "id,name,department\ng,Gus,Sales\n");
    roster.ok(&["sync", "people.csv", "--force"]);
    assert_eq!(service.wait_for("/v1/people/gus")["group"], "Sales");
    let ids = service
        .wait_for("/v1/events")
        .as_array()
        .unwrap()
        .iter()
        .map(|event| event["id"].to_string())
        .collect::<Vec<_>>();
    assert_eq!(ids[..5], roster.db.query("SELECT id FROM roster_employee_change_events ORDER BY id")[..5]);
}

fn a_missing_table_is_named_and_stops_only_what_needs_it(db: Database) {
    let roster = two_exports(db);
    let complains = |service: &mut Service| {
        let warning =
            service.log.find(|line| line.as_ref().unwrap().contains("Could not load")).unwrap().unwrap();
        assert!(warning.contains("roster migrate"), "{warning}");
    };
    roster.db.execute("DROP TABLE roster_budgets");
    let mut service = Service::start(&roster);
    complains(&mut service);
    assert_eq!(service.wait_for("/v1/resolve?label=di.new")["group"], "Sales");
    assert_eq!(service.get("/v1/costs", "").0, 503);

    roster.db.execute("DROP VIEW roster_owners");
    roster.db.execute("DROP TABLE roster_employee_spans");
    let (tables, mut service) = (roster.db.tables(), Service::start(&roster));
    complains(&mut service);
    assert_eq!((service.get("/readyz", "").0, roster.db.tables()), (503, tables));
}

#[test]
#[ignore = "needs a MySQL server"]
fn an_account_that_may_only_select_is_enough_on_mysql() {
    let mut roster = two_exports(Database::mysql());
    roster.set("ROSTER_DB_URL", roster.db.account("SELECT", "invented"));
    assert_eq!(Service::start(&roster).wait_for("/v1/people/di?at=2025-02-01")["group"], "Eng/Query");
}

#[test]
fn it_waits_for_the_first_sync_and_creates_no_database() {
    let roster = Product::new(Database::sqlite());
    let service = Service::start(&roster);
    assert_eq!([service.get("/healthz", "").0, service.get("/readyz", "").0], [200, 503]);
    assert!(!roster.db.path().exists());
    roster.ok(&["sync"]);
    assert_eq!(service.wait_for("/v1/people/di")["name"], "Di");
}

#[test]
fn a_roster_that_has_gone_is_served_on_and_not_begun_again() {
    let roster = Product::synced();
    let mut service = Service::with(&roster, &["lark", "--every", "1s"]);
    service.log.find(|line| line.as_ref().unwrap().contains("Synced")).unwrap().unwrap();
    service.wait_for("/readyz");
    std::fs::remove_file(roster.db.path()).unwrap();
    let next = service
        .log
        .find(|line| ["has gone", "6 joined"].iter().any(|it| line.as_ref().unwrap().contains(it)));
    assert!(next.unwrap().unwrap().contains("restore it"));
    assert_eq!(service.wait_for("/v1/people/di")["name"], "Di");
}

#[test]
fn half_a_sign_in_is_refused_and_no_secret_is_printed() {
    let mut roster = Product::synced();
    for (name, value, complaint) in [
        ("ROSTER_SERVE_FINANCE", "Finance", "ROSTER_SERVE_FINANCE needs sign-in"),
        ("ROSTER_OIDC_CLIENT_SECRET", "invented", "set ROSTER_OIDC_ISSUER and ROSTER_OIDC_CLIENT_ID"),
        ("ROSTER_OIDC_CLIENT_ID", "roster", "set ROSTER_OIDC_ISSUER in"),
        ("ROSTER_OIDC_ISSUER", "localhost", "ROSTER_OIDC_ISSUER cannot be used"),
        ("ROSTER_OIDC_ISSUER", "http://127.0.0.1:1", "set ROSTER_SERVE_URL"),
        ("ROSTER_SERVE_URL", "localhost:8080", "the address that browsers use"),
        ("ROSTER_SERVE_URL", "http://localhost:8080", "nor like group:"),
    ] {
        roster.set(name, value);
        roster.run(&["serve"], MISUSED).says(complaint).hides("invented");
    }
}

#[test]
fn it_listens_beyond_loopback_only_with_a_token() {
    let mut roster = Product::synced();
    // This address is reserved for documentation, so no machine could listen on it.
    let beyond = ["serve", "--listen", "192.0.2.1:8080"];
    roster.run(&beyond, MISUSED).says("set ROSTER_SERVE_TOKEN");
    roster.set("ROSTER_SERVE_TOKEN", "invented-token\n");
    roster.run(&beyond, FAILED).says("could not listen on 192.0.2.1:8080").hides("invented-token");

    let service = Service::start(&roster);
    service.wait_for("/readyz");
    let headers = ["", "Authorization: Bearer invented-token\r\n"];
    assert_eq!(headers.map(|headers| service.get("/v1/groups", headers).0), [401, 200]);
}

#[test]
#[cfg(unix)]
fn sigterm_ends_it_with_success_although_a_client_is_connected() {
    let roster = Product::synced();
    let mut service = Service::start(&roster);
    let mut halting = TcpStream::connect(&service.address).unwrap();
    halting.write_all(b"GET / HT").unwrap();
    service.wait_for("/readyz");
    crate::interruptions::terminate(&service.child);
    assert_eq!(service.child.wait().unwrap().code(), Some(0));
}
