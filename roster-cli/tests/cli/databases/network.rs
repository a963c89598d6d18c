//! A server that is far away, goes silent or goes away.

use std::time::Duration;

use roster_core::{Reader, Run, Store, Time};
use roster_testkit::{Cut, Database, Relay};

use super::{runtime, store_at};
use crate::product::{FAILED, Product};

on_each_server!(
    a_sync_that_changes_nothing_makes_few_round_trips,
    a_silent_server_is_given_up_on,
    a_lost_reply_to_commit_is_a_sync_that_landed,
    a_lost_commit_is_a_sync_that_failed,
    a_store_connects_again_by_itself,
    a_store_moves_between_runtimes,
);

/// After one sync, with a hire waiting in Lark.
fn behind_a_relay(db: Database) -> (Product, Relay) {
    let (relay, mut roster) = (Relay::new(&db, Duration::ZERO), Product::new(db));
    roster.ok(&["sync"]);
    roster.lark.change(|tenant| _ = tenant.company.hire("on_nadia", "od-sales"));
    roster.set("ROSTER_DB_URL", relay.url());
    (roster, relay)
}

fn a_sync_that_changes_nothing_makes_few_round_trips(db: Database) {
    let (roster, relay) = behind_a_relay(db);
    roster.ok(&["sync", "--db", &roster.db.url()]);
    roster.ok(&["sync"]);
    assert!((8..=15).contains(&relay.round_trips()), "{} round trips", relay.round_trips());
    assert_eq!(relay.connections(), 1);
}

fn a_silent_server_is_given_up_on(db: Database) {
    let (roster, relay) = behind_a_relay(db);
    let before = roster.db.dump();
    let lock = if relay.url().starts_with("mysql") { "GET_LOCK" } else { "advisory_xact_lock" };
    let cases = [
        ("tree", "roster_employees", "read_timeout"),
        ("sync", lock, "read_timeout"),
        ("sync", "INSERT INTO", "write_timeout"),
    ];
    for (command, words, parameter) in cases {
        relay.cut_at(&[words], Cut::Silence);
        let url = format!("{}&{parameter}=5", relay.url());
        roster.run(&[command, "--db", &url], FAILED).says("no answer within 5 seconds").says(parameter);
    }
    assert_eq!(roster.db.dump(), before);
    assert_eq!(roster.outcomes(), ["applied", "failed", "failed"]);
}

fn a_lost_reply_to_commit_is_a_sync_that_landed(db: Database) {
    let (roster, relay) = behind_a_relay(db);
    relay.cut_at(&["INSERT INTO", "COMMIT"], Cut::LoseReply);
    assert_eq!(roster.json(&["sync"])["counts"]["hires"], 1);
    assert!(relay.has_cut());
    assert_eq!(roster.outcomes(), ["applied", "applied"]);
}

fn a_lost_commit_is_a_sync_that_failed(db: Database) {
    let (roster, relay) = behind_a_relay(db);
    let before = roster.db.dump();
    relay.cut_at(&["INSERT INTO", "COMMIT"], Cut::LoseRequest);
    roster.run(&["sync"], FAILED).says("could not write the roster");
    assert_eq!((roster.db.dump(), roster.outcomes()), (before, vec!["applied".into(), "failed".into()]));
}

fn a_store_connects_again_by_itself(db: Database) {
    let (roster, relay) = behind_a_relay(db);
    let store = store_at(&relay.url());
    let failure = Run::failed("lark", false, Time::UNIX_EPOCH, Time::UNIX_EPOCH, "no route");
    runtime().block_on(async {
        let first = store.roster().await.unwrap();
        relay.close_all();
        assert_eq!(store.roster().await.unwrap(), first);
        relay.close_all();
        store.record(&failure).await.unwrap();
        relay.close_all();
        store.apply(&Default::default(), &failure).await.unwrap();

        // A connection that is kept sees what others have written since.
        roster.db.execute("UPDATE roster_employees SET name = 'Renamed'");
        assert_eq!(store.roster().await.unwrap().employees()[0].name, "Renamed");
    });
    assert_eq!((relay.connections(), roster.outcomes().len()), (4, 3));
}

fn a_store_moves_between_runtimes(db: Database) {
    let (_roster, relay) = behind_a_relay(db);
    let (store, idle) = (store_at(&relay.url()), runtime());
    let first = idle.block_on(store.roster()).unwrap();
    for _ in 0..2 {
        assert_eq!(runtime().block_on(store.roster()).unwrap(), first);
    }
}
