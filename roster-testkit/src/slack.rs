//! A Slack incoming webhook on loopback.

use std::sync::{Arc, Mutex, MutexGuard};
use std::time::{Duration, Instant};

use axum::routing::post;
use axum::{Json, Router};
use serde_json::Value;

use crate::{Canned, Server};

/// The last part of [`FakeSlack::url`].
pub const SECRET: &str = "fakeSlackSecret24";

/// The running fake, which stops when dropped. It refuses what Slack would cut short or read as markup.
pub struct FakeSlack {
    server: Server,
    channel: Arc<Mutex<Channel>>,
}

#[derive(Default)]
struct Channel {
    posts: Vec<String>,
    last_post: Option<Instant>,
    next_answer: Option<Canned>,
}

impl FakeSlack {
    /// Serves one webhook, with an empty channel.
    pub fn start() -> Self {
        let channel = Arc::new(Mutex::new(Channel::default()));
        let shared = Arc::clone(&channel);
        let hook = post(async move |Json(body): Json<Value>| lock(&shared).receive(&body));
        let router = Router::new().route(&path(), hook).fallback(async || Canned::new(404, "no_service"));
        Self { server: Server::start(router), channel }
    }

    /// The webhook's address.
    pub fn url(&self) -> String {
        format!("{}{}", self.server.url(), path())
    }

    /// The messages as people see them, in order.
    pub fn posts(&self) -> Vec<String> {
        lock(&self.channel).posts.clone()
    }

    /// Gives `answer` to the next post, which is not delivered.
    pub fn answer_next(&self, answer: Canned) {
        lock(&self.channel).next_answer = Some(answer);
    }
}

impl Channel {
    fn receive(&mut self, body: &Value) -> Canned {
        if let Some(answer) = self.next_answer.take() {
            return answer;
        }
        if self.last_post.is_some_and(|last| last.elapsed() < Duration::from_secs(1)) {
            return Canned::new(429, "rate_limited").header("retry-after", "1");
        }
        let Some(text) = body["text"].as_str().filter(|text| !text.is_empty()) else {
            return Canned::new(400, "no_text");
        };
        if body["mrkdwn"] != false || text.contains(['<', '>']) || text.chars().count() > 4000 {
            return Canned::new(400, "invalid_payload");
        }
        self.posts.push(text.replace("&lt;", "<").replace("&gt;", ">").replace("&amp;", "&"));
        self.last_post = Some(Instant::now());
        Canned::new(200, "ok")
    }
}

fn path() -> String {
    format!("/services/T0001/B0002/{SECRET}")
}

fn lock(channel: &Mutex<Channel>) -> MutexGuard<'_, Channel> {
    channel.lock().expect("the fake has not panicked")
}
