//! The long connection, over which the fake announces changes.

use std::collections::{HashMap, HashSet};
use std::sync::{Arc, Mutex, mpsc};
use std::time::Duration;

use axum::extract::ws::{Message, WebSocket};
use axum::extract::{Query, WebSocketUpgrade};
use axum::http::StatusCode;
use axum::response::{IntoResponse, Response};
use prost::Message as _;
use serde_json::{Value, json};
use tokio::sync::mpsc::{UnboundedReceiver, UnboundedSender, unbounded_channel};

use super::call::Refusal;
use super::gateway::{State, lock};
use super::{APP_ID, APP_SECRET, Call, FakeLark};

pub(super) const PATH: &str = "/ws/v2";
/// What every ticket in a connection's URL starts with.
pub const TICKET: &str = "fake-ticket-";

const SERVICE_ID: i32 = 33_554_678;
const CONTROL: i32 = 0;
const DATA: i32 = 1;
/// Lark waits 3 seconds, which a loaded machine could miss.
const TIME_TO_ACKNOWLEDGE: Duration = Duration::from_secs(30);

/// The required fields are optional here, so that a client which leaves out a zero is noticed.
#[derive(Clone, PartialEq, prost::Message)]
struct Frame {
    #[prost(uint64, optional, tag = 1)]
    seq_id: Option<u64>,
    #[prost(uint64, optional, tag = 2)]
    log_id: Option<u64>,
    #[prost(int32, optional, tag = 3)]
    service: Option<i32>,
    #[prost(int32, optional, tag = 4)]
    method: Option<i32>,
    #[prost(btree_map = "string, string", tag = 5)]
    headers: std::collections::BTreeMap<String, String>,
    #[prost(bytes = "vec", optional, tag = 8)]
    payload: Option<Vec<u8>>,
    #[prost(string, optional, tag = 9)]
    log_id_new: Option<String>,
}

impl Frame {
    fn new(method: i32, headers: &[(&str, &str)], payload: &[u8]) -> Self {
        Self {
            seq_id: Some(0),
            log_id: Some(0),
            service: Some(SERVICE_ID),
            method: Some(method),
            headers: headers.iter().map(|&(key, value)| (key.into(), value.into())).collect(),
            payload: (!payload.is_empty()).then(|| payload.into()),
            log_id_new: (method == DATA).then(|| "fake-log".into()),
        }
    }
}

/// The tickets and the connections.
#[derive(Default)]
pub(super) struct Switchboard {
    issued: usize,
    tickets: HashSet<String>,
    lines: Vec<UnboundedSender<Order>>,
}

enum Order {
    /// Sends the frames, and passes on the next answer.
    Send(Vec<Frame>, mpsc::Sender<Frame>),
    Stall,
}

impl Switchboard {
    pub(super) fn invite(&mut self, call: &Call, host: &str) -> Result<Value, Refusal> {
        if call.body["AppID"] != APP_ID || call.body["AppSecret"] != APP_SECRET {
            return Err(Refusal(200, 1000040345, "app_id or app_secret is invalid"));
        }
        self.issued += 1;
        let ticket = format!("{TICKET}{}", self.issued);
        let url = format!("ws://{host}{PATH}?device_id=7&service_id={SERVICE_ID}&ticket={ticket}");
        self.tickets.insert(ticket);
        Ok(json!({"URL": url, "ClientConfig": client_config()}))
    }

    fn open_lines(&mut self) -> &[UnboundedSender<Order>] {
        self.lines.retain(|line| !line.is_closed());
        &self.lines
    }
}

fn client_config() -> Value {
    json!({"PingInterval": 1, "ReconnectCount": -1, "ReconnectInterval": 1, "ReconnectNonce": 1})
}

pub(super) async fn accept(
    axum::extract::State(state): axum::extract::State<Arc<Mutex<State>>>,
    Query(query): Query<HashMap<String, String>>,
    upgrade: WebSocketUpgrade,
) -> Response {
    let mut state = lock(&state);
    let is_invited = query.get("ticket").is_some_and(|ticket| state.switchboard.tickets.remove(ticket));
    if !is_invited || state.switchboard.open_lines().len() >= state.tenant.most_connections {
        let code = if is_invited { "1000040350" } else { "1" };
        let why =
            [("Handshake-Status", "514"), ("Handshake-Msg", "auth failed"), ("Handshake-Autherrcode", code)];
        return (StatusCode::BAD_REQUEST, why).into_response();
    }
    let (line, orders) = unbounded_channel();
    state.switchboard.lines.push(line);
    upgrade.on_upgrade(|socket| async { _ = converse(socket, orders).await })
}

/// Ends, and so hangs up, on the first frame that Lark would reject.
async fn converse(mut socket: WebSocket, mut orders: UnboundedReceiver<Order>) -> Option<()> {
    let mut waiting = None;
    loop {
        let frames = tokio::select! {
            order = orders.recv() => match order? {
                Order::Send(frames, answer) => {
                    waiting = Some(answer);
                    frames
                }
                Order::Stall => {
                    drop(orders);
                    return std::future::pending().await;
                }
            },
            message = socket.recv() => {
                let frame = Frame::decode(message?.ok()?.into_data()).ok()?;
                if frame == Frame::new(CONTROL, &[("type", "ping")], b"") {
                    vec![Frame::new(CONTROL, &[("type", "pong")], client_config().to_string().as_bytes())]
                } else {
                    waiting.take()?.send(frame).ok()?;
                    continue;
                }
            }
        };
        for frame in frames {
            socket.send(Message::binary(frame.encode_to_vec())).await.ok()?;
        }
    }
}

/// An event such as `user.updated` about `id`. Its other values are wrong, to expose a client that uses them.
pub fn event(kind: &str, id: &str) -> Value {
    let key = if kind.starts_with("user") { "union_id" } else { "open_department_id" };
    json!({
        "schema": "2.0",
        "header": {"event_id": "5e37", "event_type": format!("contact.{kind}_v3"), "app_id": APP_ID},
        "event": {"object": {key: id, "name": "Stale", "leader_user_id": "ou_stale"}},
    })
}

/// These block, so an async test calls them on another thread than its client's.
impl FakeLark {
    /// How many long connections are open and not stalled.
    pub fn connections(&self) -> usize {
        self.state().switchboard.open_lines().len()
    }

    /// Sends `event` in so many `parts`, the last first, and says whether it was properly acknowledged.
    pub fn announce(&self, event: impl ToString, parts: usize) -> bool {
        let (payload, sum) = (event.to_string().into_bytes(), parts.to_string());
        let part = |seq: usize| {
            let bytes = &payload[payload.len() * seq / parts..payload.len() * (seq + 1) / parts];
            let seq = seq.to_string();
            let headers =
                [("type", "event"), ("message_id", "m-1"), ("trace_id", "t-1"), ("sum", &sum), ("seq", &seq)];
            Frame::new(DATA, &headers, bytes)
        };
        let (answer, answered) = mpsc::channel();
        let order = Order::Send((0..parts).rev().map(part).collect(), answer);
        self.state().switchboard.open_lines().first().map(|line| line.send(order));
        answered.recv_timeout(TIME_TO_ACKNOWLEDGE).is_ok_and(|mut frame| {
            let expected = Frame { payload: Some(json!({"code": 200}).to_string().into()), ..part(0) };
            frame.headers.remove("biz_rt").is_some() && frame == expected
        })
    }

    /// Hangs up on every long connection.
    pub fn disconnect(&self) {
        self.state().switchboard.lines.clear();
    }

    /// Leaves the long connections open, carrying nothing more. New ones work.
    pub fn stall(&self) {
        self.state().switchboard.lines.drain(..).for_each(|line| _ = line.send(Order::Stall));
    }
}
