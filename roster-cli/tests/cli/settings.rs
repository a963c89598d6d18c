//! Variables, their precedence, and mistakes in them.

use roster_testkit::Database;

use crate::product::{COMPANY, FAILED, MISUSED, Product};

fn unconfigured() -> Product {
    let mut roster = Product::new(Database::sqlite());
    roster.unset("ROSTER_DB_URL");
    roster
}

#[test]
fn the_flag_wins_then_each_url_in_turn_then_the_default_file() {
    let mut roster = unconfigured();
    let target = |roster: &Product, flags: &[&str]| roster.ok(&[&["migrate"], flags].concat());
    assert!(target(&roster, &[]).ends_with(" roster.db.\n"));
    roster
        .set("TIDB_HOST", "ignored")
        .set("ROSTER_DB_URL", "")
        .set("CI_DASHBOARD_DB_URL", "sqlite+pysqlite://c.db?timeout=5");
    assert!(target(&roster, &[]).ends_with(" c.db.\n"));
    assert!(target(roster.set("ROSTER_DB_URL", "sqlite://b.db"), &[]).ends_with(" b.db.\n"));
    assert!(target(&roster, &["--db", "sqlite://a.db"]).ends_with(" a.db.\n"));
    assert_eq!(std::fs::read_dir(&roster.folder).unwrap().count(), 4);
}

#[test]
#[ignore = "needs a MySQL server with TLS"]
fn mysql_tls_is_set_up_by_fields_that_each_fall_back_and_by_urls() {
    let mut roster = Product::new(Database::mysql());
    let password = "p@ss/w#rd?100%25 ";
    let url = url::Url::parse(&roster.db.account("ALL", password)).unwrap();
    let ca = std::env::var("ROSTER_TEST_MYSQL_CA").unwrap();
    roster.unset("ROSTER_DB_URL").set("ROSTER_TIDB_HOST", "").set("TIDB_HOST", url.host_str().unwrap());
    roster
        .set("ROSTER_TIDB_USER", url.username())
        .set("TIDB_USER", "dashboard")
        .set("TIDB_PASSWORD", password);
    roster.set("TIDB_PORT", url.port().unwrap().to_string()).set("ROSTER_TIDB_DB", &url.path()[1..]);
    roster.set("TIDB_SSL_CA", &ca).run(&["sync-roster"], 0).hides(password);

    let url = roster.db.url().replace("mysql:", "mysql+pymysql:") + "?charset=utf8mb4";
    roster.set("CI_DASHBOARD_DB_URL", url).ok(&["check"]);
    roster.set("ROSTER_TIDB_SSL_CA", ca.replace("ca.pem", "other-ca.pem"));
    roster.run(&["check"], FAILED).says("certificate");
}

#[test]
fn sync_roster_never_falls_back_to_the_default_file() {
    let roster = unconfigured();
    roster.run(&["sync-roster"], MISUSED).says("ROSTER_DB_URL");
    assert_eq!(std::fs::read_dir(&roster.folder).unwrap().count(), 0);
}

#[test]
fn a_mistake_is_named_and_its_value_is_not_shown() {
    let mistakes = [
        ("ROSTER_TIDB_PASSWORD", "hunter2", "ROSTER_TIDB_HOST (or TIDB_HOST)"),
        ("TIDB_PORT", "", "TIDB_PORT is empty"),
        ("ROSTER_TIDB_PORT", "hunter2", "ROSTER_TIDB_PORT"),
        ("ROSTER_DB_URL", "oracle://u:hunter2@localhost/db", "must be like"),
        ("ROSTER_DB_URL", "mysql://u:hunter2@localhost", "names no database"),
        ("ROSTER_DB_URL", "sqlite://", "names no file"),
        ("ROSTER_LARK_APP_ID", " ", "ROSTER_LARK_APP_ID"),
        ("ROSTER_LARK_CALLS_PER_SECOND", "hunter2", "ROSTER_LARK_CALLS_PER_SECOND"),
        ("ROSTER_LARK_BASE_URL", "ftp://u:hunter2@127.0.0.1", "base URL"),
        ("ROSTER_CA_FILE", "missing.pem", "ROSTER_CA_FILE"),
    ];
    for (name, value, expected) in mistakes {
        unconfigured().set(name, value).run(&["sync"], MISUSED).says(expected).hides("hunter2");
    }
}

#[test]
fn wrong_usage_is_told_from_a_failure() {
    let roster = unconfigured();
    assert_eq!(
        roster.run(&["sync", "larck", "--json"], MISUSED).says("one of lark").json()["outcome"],
        "failed"
    );
    roster.run(&["sync", "--encoding", "gbk"], MISUSED).says("are for files");
    roster.run(&["sync", "--max-loss-percent", "NaN"], MISUSED).says("0 to 100");
    roster.run(&["sync", COMPANY, "--name", "two words"], MISUSED).says("cannot name a source");
    roster.run(&["sync", "missing.csv"], FAILED).says("missing.csv");
}

#[test]
fn help_shows_no_secret() {
    unconfigured()
        .set("ROSTER_DB_URL", "mysql://u:hunter2@localhost/db")
        .run(&["sync", "--help"], 0)
        .hides("hunter2");
}

#[test]
fn the_log_level_takes_pythons_names() {
    let mut roster = Product::synced();
    assert_eq!(roster.set("ROSTER_LOG_LEVEL", "Warning").run(&["sync-roster"], 0).stderr, "");
    roster.set("ROSTER_LOG_LEVEL", "chatty").run(&["sync-roster"], 0).says("INFO Synced lark");
}
