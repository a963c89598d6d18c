//! The long connection.

use std::sync::mpsc::{Receiver, channel};

use roster_core::{Hint, LiveSource};
use roster_testkit::lark::{Endpoint, Mishap, TICKET, event};
use serde_json::json;
use tokio::runtime::Runtime;

use super::*;

/// A source that listens on other threads, and its hints as text.
struct Listening {
    hints: Receiver<String>,
    _runtime: Runtime,
}

impl Listening {
    fn to(source: LarkSource) -> Self {
        let (runtime, (sender, hints)) = (Runtime::new().unwrap(), channel());
        let tell = move |hint| {
            _ = sender.send(match hint {
                Hint::Disconnected(error) => {
                    let causes =
                        std::iter::successors(Some(&error as &dyn std::error::Error), |error| error.source());
                    causes.fold("Disconnected".to_owned(), |text, cause| format!("{text}: {cause}"))
                }
                hint => format!("{hint:?}"),
            })
        };
        runtime.spawn(async move { source.listen(&tell).await });
        Self { hints, _runtime: runtime }
    }

    fn connected(lark: &FakeLark) -> Self {
        let listening = Self::to(source(lark, |_| {}));
        assert_eq!(listening.next(), "Connected");
        listening
    }

    fn next(&self) -> String {
        let hint = self.hints.recv_timeout(Duration::from_secs(60)).unwrap();
        assert!(!hint.contains(TICKET) && !hint.contains(APP_SECRET), "{hint}");
        hint
    }
}

#[test]
fn each_event_is_acknowledged_and_gives_only_an_id() {
    let lark = small();
    let listening = Listening::connected(&lark);
    for (event, parts, hint) in [
        (event("user.created", "on_磊"), 40, r#"Changed(Person("on_磊"))"#),
        (event("user.deleted", "on_di"), 1, r#"Changed(Person("on_di"))"#),
        (event("department.updated", "od-sales"), 2, r#"Changed(Department("od-sales"))"#),
        (event("scope.updated", ""), 1, "Everything"),
        (event("user.updated", ""), 1, "Everything"),
    ] {
        assert!(lark.announce(json!({"header": {"event_type": "im.message.receive_v1"}}), 1));
        assert!(lark.announce(event, parts));
        assert_eq!(listening.next(), hint);
    }
    assert!(lark.announce("not JSON", 1));
    assert_eq!(listening.next(), "Everything");
}

#[test]
fn a_connection_that_closes_or_carries_too_much_is_replaced() {
    let lark = small();
    let listening = Listening::connected(&lark);
    lark.disconnect();
    assert_says(listening.next(), &["Disconnected", "long connection"]);
    assert_eq!(listening.next(), "Connected");

    assert!(!lark.announce("x".repeat(5 << 20), 1));
    assert_says(listening.next(), &["Disconnected", "limit"]);
    assert_eq!(listening.next(), "Connected");
    assert!(lark.announce(event("user.updated", "on_di"), 1));
}

#[test]
fn an_unanswered_ping_ends_a_connection() {
    let lark = small();
    let listening = Listening::to(source(&lark, |settings| settings.timeout = Duration::from_secs(5)));
    assert_eq!(listening.next(), "Connected");
    assert!(listening.hints.recv_timeout(Duration::from_secs(7)).is_err(), "answered pings keep it open");
    lark.stall();
    assert_says(listening.next(), &["Disconnected", "silent"]);
    assert_eq!(listening.next(), "Connected");
}

#[test]
fn a_refusal_says_why_and_is_tried_again() {
    let lark = small();
    lark.change(|tenant| tenant.most_connections = 0);
    lark.fail(Endpoint::Connection, 1, Mishap::refusal(200, 1000040345));
    let listening = Listening::to(source(&lark, |_| {}));
    assert_says(listening.next(), &["1000040345", "check the app id and secret"]);
    assert_says(listening.next(), &["other listeners"]);
    lark.change(|tenant| tenant.most_connections = 1);
    assert!((0..30).any(|_| listening.next() == "Connected"));
}

#[test]
fn an_address_that_cannot_be_used_is_not_repeated() {
    let lark = small();
    let host = lark.url().trim_start_matches("http://").to_owned();
    for (url, why) in [
        (format!("ws://{host}/ws/v2?service_id=1&ticket={TICKET}spent"), "HTTP 400, 514, auth failed"),
        (format!("wss://{host}/ws/v2?service_id=1&ticket={TICKET}1"), "TLS"),
        (format!("ftp://{host}/?service_id=1&ticket={TICKET}1"), "no usable address"),
    ] {
        lark.fail(Endpoint::Connection, 100, Mishap::data(json!({"URL": url})));
        assert_says(Listening::to(source(&lark, |_| {})).next(), &[why]);
    }
}
