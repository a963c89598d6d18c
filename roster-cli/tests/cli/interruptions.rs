//! Syncs that are stopped part of the way through.

#![cfg(unix)]

use std::process::{Child, Command};
use std::sync::mpsc;
use std::time::Duration;

use roster_testkit::Database;
use roster_testkit::lark::{Company, Mishap};

use crate::product::{FAILED, Product};

pub(crate) fn terminate(child: &Child) {
    assert!(
        Command::new("sh").arg("-c").arg(format!("kill -TERM {}", child.id())).status().unwrap().success()
    );
}

on_each_database!(sigterm_during_the_fetch_is_logged_as_a_failure);

fn sigterm_during_the_fetch_is_logged_as_a_failure(db: Database) {
    let roster = Product::new(db);
    let (reached, fetching) = mpsc::channel();
    roster.lark.script(move |_| reached.send(()).ok().map(|()| Mishap::Stall(Duration::from_secs(60))));
    let child = roster.start(&["sync"]);
    fetching.recv().unwrap();
    terminate(&child);
    roster.finish(child, FAILED).says("stopped by SIGTERM");
    assert_eq!((roster.outcomes(), roster.db.dump()), (vec!["failed".to_owned()], vec![]));
}

/// Starts a sync, lets it write all but its events, and there calls `stop` with its connection's id.
fn stop_in_the_middle_of_the_write(stop: impl FnOnce(&Product, Child, &str)) -> Vec<String> {
    let roster = Product::new(Database::mysql());
    roster.ok(&["sync"]);
    let before = roster.db.dump();
    roster.lark.change(|tenant| {
        tenant.company.people.remove("on_di");
        tenant.company.hire("on_nadia", "od-sales").email = "di@example.com".into();
    });

    roster.db.execute("LOCK TABLES roster_employee_change_events WRITE");
    let child = roster.start(&["sync"]);
    let waiting = "SELECT id FROM information_schema.processlist WHERE db = DATABASE() AND state LIKE 'Waiting for table%'";
    stop(&roster, child, &roster.db.wait_for(waiting));
    roster.db.execute("UNLOCK TABLES");
    assert_eq!(roster.db.dump(), before);

    assert_eq!(roster.json(&["sync"])["counts"]["hires"], 1);
    roster.ok(&["check"]);
    roster.outcomes()
}

#[test]
#[ignore = "needs a MySQL server"]
fn on_mysql_sigterm_during_the_write_leaves_the_old_roster() {
    let outcomes = stop_in_the_middle_of_the_write(|roster, child, _| {
        terminate(&child);
        roster.finish(child, FAILED).says("stopped by SIGTERM");
    });
    assert_eq!(outcomes, ["applied", "failed", "applied"]);
}

#[test]
#[ignore = "needs a MySQL server"]
fn on_mysql_a_kill_during_the_write_leaves_the_old_roster() {
    let outcomes = stop_in_the_middle_of_the_write(|_, mut child, _| {
        child.kill().and_then(|()| child.wait()).unwrap();
    });
    assert_eq!(outcomes, ["applied", "applied"]);
}

#[test]
#[ignore = "needs a MySQL server"]
fn on_mysql_a_connection_lost_during_the_write_leaves_the_old_roster() {
    let outcomes = stop_in_the_middle_of_the_write(|roster, child, connection| {
        roster.db.execute(&format!("KILL CONNECTION {connection}"));
        roster.finish(child, FAILED).says("could not write the roster");
    });
    assert_eq!(outcomes, ["applied", "failed", "applied"]);
}

#[test]
#[ignore = "needs a PostgreSQL server"]
fn on_postgres_sigterm_at_the_commit_logs_the_sync_once() {
    let roster = Product::new(Database::postgres());
    roster.ok(&["migrate"]);
    roster.db.execute(
        "CREATE FUNCTION linger() RETURNS trigger LANGUAGE plpgsql AS 'BEGIN PERFORM pg_sleep(0.7); RETURN NULL; END';
         CREATE CONSTRAINT TRIGGER linger AFTER INSERT ON roster_sync_runs
           DEFERRABLE INITIALLY DEFERRED FOR EACH ROW EXECUTE FUNCTION linger()",
    );
    let mut child = roster.start(&["sync"]);
    roster.db.wait_for(
        "SELECT pid FROM pg_stat_activity WHERE datname = current_database() AND wait_event = 'PgSleep'",
    );
    terminate(&child);
    child.wait().unwrap();
    assert_eq!(roster.outcomes(), ["applied"]);
}

/// Starts a sync, and calls `stop` while it writes its events.
fn stop_in_an_sqlite_write(stop: impl FnOnce(&Product, Child)) -> Vec<String> {
    let roster = Product::synced();
    let before = roster.db.dump();
    roster.lark.change(|tenant| tenant.company = Company::generated(50, 5));
    // The trigger never ends, so the write is sure to be under way for as long as there is a journal.
    roster.db.execute(
        "CREATE TRIGGER stall BEFORE INSERT ON roster_employee_change_events BEGIN
           SELECT COUNT(*) FROM (WITH RECURSIVE n AS (SELECT 1 UNION ALL SELECT 1 FROM n) SELECT * FROM n);
         END",
    );
    stop(&roster, start_writing(&roster));
    roster.ok(&["check"]);
    assert_eq!(roster.db.dump(), before);
    roster.outcomes()
}

fn start_writing(roster: &Product) -> Child {
    let mut child = roster.start(&["sync", "--force"]);
    while !roster.db.path().with_extension("db-journal").exists() {
        assert_eq!(child.try_wait().unwrap(), None);
        std::thread::sleep(Duration::from_millis(20));
    }
    child
}

#[test]
fn on_sqlite_a_kill_during_the_write_leaves_the_old_roster() {
    let outcomes =
        stop_in_an_sqlite_write(|_, mut child| _ = child.kill().and_then(|()| child.wait()).unwrap());
    assert_eq!(outcomes, ["applied"]);
}

#[test]
fn on_sqlite_sigterm_during_the_write_rolls_back_and_is_logged() {
    let outcomes = stop_in_an_sqlite_write(|roster, child| {
        terminate(&child);
        roster.finish(child, FAILED).says("stopped by SIGTERM").hides("panicked");
    });
    assert_eq!(outcomes, ["applied", "failed"]);
}

#[test]
fn on_sqlite_sigterm_ends_the_wait_for_a_reader() {
    let roster = Product::synced();
    let _reader = roster.db.hold("BEGIN; SELECT * FROM roster_employees");
    let child = start_writing(&roster);
    terminate(&child);
    roster.finish(child, FAILED).says("stopped by SIGTERM").says("could not be logged").hides("panicked");
}

#[test]
fn on_sqlite_sigterm_ends_the_wait_for_a_writer() {
    let roster = Product::synced();
    let _writer = roster.db.hold("BEGIN IMMEDIATE");
    let (reached, fetching) = mpsc::channel();
    roster.lark.script(move |_| reached.send(()).ok().and(None));
    let child = roster.start(&["sync"]);
    fetching.recv().unwrap();
    while fetching.recv_timeout(Duration::from_secs(1)).is_ok() {}
    terminate(&child);
    roster.finish(child, FAILED).says("stopped by SIGTERM").hides("panicked").hides("another writer");
}

#[test]
fn on_sqlite_a_reader_that_blocks_a_sync_is_named_and_the_remedy_works() {
    let roster = Product::synced();
    let reader = roster.db.hold("BEGIN; SELECT * FROM roster_employees");
    roster
        .run(&["sync"], FAILED)
        .says("another program was still reading the file")
        .says("journal_mode = WAL");

    drop(reader);
    roster.db.query("PRAGMA journal_mode = WAL");
    let _reader = roster.db.hold("BEGIN; SELECT * FROM roster_employees");
    roster.ok(&["sync"]);
}
