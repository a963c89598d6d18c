//! The server over the in-memory store. The clock is paused, so waiting takes no time and does not vary.

#![allow(clippy::unwrap_used, reason = "a test's helpers fail as the test does")]

mod access;
mod answers;
mod company;
mod costs;
mod following;
mod limits;
mod openapi;
mod signing_in;

use std::time::Duration;

use axum::Router;
use axum::body::Body;
use axum::http::{HeaderMap, Request, header};
use axum::middleware::map_request;
use roster_core::Reader;
use roster_core::memory::MemoryStore;
use roster_core::testing::Scenario;
use roster_server::{Access, Server};
use serde_json::Value;
use tower::ServiceExt;

/// The small company on 1 May 2026. On 1 June Di moves to Sales, and two people named Twin join it.
async fn two_months() -> MemoryStore {
    let store = MemoryStore::new();
    let mut org = Scenario::small_company(&store);
    org.sync().await;
    org.wait_hours(31 * 24);
    org.person("di").department_id = Some("sales".into());
    for id in ["ed", "fay"] {
        org.hire(id, "sales", Some("ada")).name = Some("Twin".into());
    }
    org.sync().await;
    store
}

/// Runs `test` against a server that has loaded `store`, and goes on following it.
async fn serving(store: &dyn Reader, access: Access, test: impl AsyncFnOnce(Client)) {
    serving_with(Server::default(), store, access, test).await;
}

async fn serving_with(server: Server, store: &dyn Reader, access: Access, test: impl AsyncFnOnce(Client)) {
    let client = Client(server.router(access));
    let test = async {
        wait(1).await;
        test(client).await;
    };
    tokio::select! {
        never = server.follow(async || Ok(store)) => match never {},
        () = test => {}
    }
}

async fn wait(seconds: u64) {
    tokio::time::sleep(Duration::from_secs(seconds)).await;
}

struct Client(Router);

struct Answer {
    status: u16,
    headers: HeaderMap,
    text: String,
}

impl Client {
    /// One whose every request brings the token for costs.
    fn seeing_everything(self) -> Self {
        Self(self.0.layer(map_request(async |mut request: Request<Body>| {
            request.headers_mut().insert(header::AUTHORIZATION, "Bearer costs".parse().unwrap());
            request
        })))
    }

    async fn get(&self, path: &str) -> Answer {
        self.send(Request::get(path).body(Body::empty()).unwrap()).await
    }

    async fn get_with(&self, path: &str, name: &str, value: &str) -> Answer {
        self.send(Request::get(path).header(name, value).body(Body::empty()).unwrap()).await
    }

    async fn post(&self, path: &str, body: impl ToString) -> Answer {
        self.send(Request::post(path).body(body.to_string().into()).unwrap()).await
    }

    async fn send(&self, mut request: Request<Body>) -> Answer {
        request.headers_mut().entry(header::HOST).or_insert("localhost:8080".parse().unwrap());
        let (head, body) = self.0.clone().oneshot(request).await.unwrap().into_parts();
        let text = String::from_utf8(axum::body::to_bytes(body, usize::MAX).await.unwrap().into()).unwrap();
        Answer { status: head.status.as_u16(), headers: head.headers, text }
    }
}

impl Answer {
    #[track_caller]
    fn json(&self) -> Value {
        assert_eq!((self.status, self.header("content-type")), (200, "application/json"), "{}", self.text);
        serde_json::from_str(&self.text).unwrap()
    }

    /// One key of each object in an array.
    #[track_caller]
    fn each(&self, key: &str) -> Vec<Value> {
        self.json().as_array().unwrap().iter().map(|object| object[key].clone()).collect()
    }

    /// Checks that this is a problem with `status`, whose detail mentions `cause`.
    #[track_caller]
    fn is_problem(&self, status: u16, cause: &str) -> Value {
        assert_eq!(
            (self.status, self.header("content-type")),
            (status, "application/problem+json"),
            "{}",
            self.text
        );
        let problem: Value = serde_json::from_str(&self.text).unwrap();
        assert!(
            problem["status"] == status && problem["detail"].as_str().unwrap().contains(cause),
            "{problem}"
        );
        problem
    }

    fn header(&self, name: &str) -> &str {
        self.headers[name].to_str().unwrap()
    }
}
