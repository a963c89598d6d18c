//! Clients that ask too much, or too slowly. They connect through pipes in memory.

use std::io;

use axum::serve::Listener;
use roster_server::Access;
use serde_json::json;
use tokio::io::{AsyncReadExt, AsyncWriteExt, DuplexStream};
use tokio::sync::{mpsc, oneshot};
use tokio::task::JoinHandle;

use crate::{Client, serving, two_months, wait};

const LOOKUP: &str = "GET /v1/people/di HTTP/1.1\r\nHost: localhost\r\nConnection: close\r\n\r\n";
const CHART: &str = "GET / HTTP/1.1\r\nHost: localhost\r\nConnection: close\r\n\r\n";

struct Pipes(mpsc::UnboundedReceiver<DuplexStream>);

impl Listener for Pipes {
    type Io = DuplexStream;
    type Addr = ();

    async fn accept(&mut self) -> (DuplexStream, ()) {
        (self.0.recv().await.unwrap(), ())
    }

    fn local_addr(&self) -> io::Result<()> {
        Ok(())
    }
}

struct Port {
    connections: mpsc::UnboundedSender<DuplexStream>,
    stop: oneshot::Sender<()>,
    listening: JoinHandle<()>,
}

impl Port {
    fn open(client: &Client) -> Self {
        let ((connections, pipes), (stop, stopped)) = (mpsc::unbounded_channel(), oneshot::channel());
        let listening = roster_server::listen(Pipes(pipes), client.0.clone(), async { drop(stopped.await) });
        Self { connections, stop, listening: tokio::spawn(listening) }
    }

    /// The pipe holds less than the chart, unless the request is longer, which then arrives in one piece.
    async fn send(&self, request: &str) -> DuplexStream {
        let (mut ours, theirs) = tokio::io::duplex(request.len().max(4096));
        self.connections.send(theirs).unwrap();
        // The server may refuse a request before it has all of it.
        ours.write_all(request.as_bytes()).await.ok();
        ours
    }

    async fn ask(&self, request: &str) -> String {
        rest(self.send(request).await).await
    }

    async fn send_many(&self, count: usize, request: &str) -> Vec<DuplexStream> {
        let mut connections = Vec::new();
        for _ in 0..count {
            connections.push(self.send(request).await);
        }
        wait(1).await;
        connections
    }
}

/// All that the server says until it closes the connection.
async fn rest(mut connection: DuplexStream) -> String {
    let mut bytes = Vec::new();
    connection.read_to_end(&mut bytes).await.unwrap();
    String::from_utf8_lossy(&bytes).into_owned()
}

fn post(length: usize) -> String {
    format!("POST /v1/resolve HTTP/1.1\r\nHost: localhost\r\nContent-Length: {length}\r\n\r\n{{")
}

#[tokio::test(start_paused = true)]
async fn too_many_labels_or_bytes_are_refused() {
    serving(&two_months().await, Access::loopback(), async |client| {
        let ask = async |count| client.post("/v1/resolve", json!({ "labels": vec!["nobody"; count] })).await;
        assert_eq!(ask(10_000).await.each("match").len(), 10_000);
        ask(10_001).await.is_problem(413, "10000 labels");

        let port = Port::open(&client);
        assert!(port.ask(&post((4 << 20) + 1)).await.starts_with("HTTP/1.1 413"));
        let unannounced =
            "POST /v1/resolve HTTP/1.1\r\nHost: localhost\r\nTransfer-Encoding: chunked\r\n\r\n500000\r\n";
        assert!(port.ask(&(unannounced.to_owned() + &" ".repeat(5 << 20))).await.starts_with("HTTP/1.1 413"));
        let padded = LOOKUP.replace("Host", &format!("X: {}\r\nHost", "x".repeat(40_000)));
        assert!(port.ask(&padded).await.starts_with("HTTP/1.1 431"));
    })
    .await;
}

#[tokio::test(start_paused = true)]
async fn idle_connections_give_way_and_only_busy_ones_fill_the_server() {
    serving(&two_months().await, Access::loopback(), async |client| {
        let port = Port::open(&client);
        let mut oldest = port.send_many(1, "").await;
        let _kept = port.send_many(255, &LOOKUP.replace("close", "keep-alive")).await;
        let _halting = port.send_many(256, "GET / HTTP/1.1\r\nHo").await;
        assert!(port.ask(LOOKUP).await.starts_with("HTTP/1.1 200"));
        assert!(oldest[0].write_all(b"G").await.is_err(), "it has been closed");

        let _busy = port.send_many(512, &post(100)).await;
        assert!(port.ask(LOOKUP).await.contains("the limit of 512 connections"));
    })
    .await;
}

#[tokio::test(start_paused = true)]
async fn slow_clients_are_dropped_and_meanwhile_hold_up_no_lookup() {
    serving(&two_months().await, Access::loopback(), async |client| {
        let port = Port::open(&client);
        let mut sending = port.send_many(16, &post(100)).await;
        let mut reading = port.send_many(16, CHART).await;
        assert!(port.ask(LOOKUP).await.starts_with("HTTP/1.1 200"));
        assert!(port.ask(CHART).await.contains("the limit of 32 large requests"));

        wait(15).await;
        assert!(rest(sending.remove(0)).await.starts_with("HTTP/1.1 408"));
        assert!(!rest(reading.remove(0)).await.ends_with("</html>"));
        assert!(port.ask(CHART).await.ends_with("</html>"));
    })
    .await;
}

#[tokio::test(start_paused = true)]
async fn stopping_finishes_the_answers_under_way_but_does_not_wait_long() {
    serving(&two_months().await, Access::loopback(), async |client| {
        let port = Port::open(&client);
        let mut connections = port.send_many(2, CHART).await;
        port.stop.send(()).unwrap();
        wait(1).await;
        assert!(rest(connections.remove(0)).await.ends_with("</html>"));
        wait(3).await;
        assert!(port.listening.is_finished());
    })
    .await;
}
