//! Serves a fake on loopback.

use std::net::Ipv4Addr;

use axum::Router;
use tokio::runtime::{Builder, Runtime};

/// An HTTP server on a free loopback port, which stops when dropped.
///
/// It has a thread of its own, so it serves async tests and tests that block on a child process alike.
#[derive(Debug)]
pub struct Server {
    url: String,
    runtime: Option<Runtime>,
}

impl Server {
    /// Starts serving `router`.
    pub fn start(router: Router) -> Self {
        let runtime = Builder::new_multi_thread().worker_threads(1).enable_all().build().expect("a runtime");
        let listener = std::net::TcpListener::bind((Ipv4Addr::LOCALHOST, 0)).expect("a free port");
        let url = format!("http://{}", listener.local_addr().expect("a bound address"));
        listener.set_nonblocking(true).expect("a non-blocking socket");
        runtime.spawn(async { axum::serve(tokio::net::TcpListener::from_std(listener)?, router).await });
        Self { url, runtime: Some(runtime) }
    }

    /// The origin, such as `http://127.0.0.1:49152`, without a closing slash.
    pub fn url(&self) -> &str {
        &self.url
    }
}

impl Drop for Server {
    fn drop(&mut self) {
        // Simply dropping a runtime blocks, which panics inside an async test.
        if let Some(runtime) = self.runtime.take() {
            runtime.shutdown_background();
        }
    }
}
