//! Serves a roster over HTTP, and keeps it in sync.

mod access;
mod limits;
mod listen;
mod problem;
mod pulse;
pub mod schedule;

use axum::routing::get;
use axum::{Router, middleware};

pub use access::Access;
pub use listen::listen;
pub use pulse::Pulse;

/// The roster in memory, and the routes that answer from it.
#[derive(Clone, Debug)]
pub struct Server {
    pulse: Pulse,
}

impl Default for Server {
    fn default() -> Self {
        Self { pulse: Pulse::new() }
    }
}

impl Server {
    /// Every route, behind `access`.
    pub fn router(&self, access: Access) -> Router {
        let signs = std::sync::Arc::clone(&self.pulse.0);
        let metrics = async move || {
            prometheus::TextEncoder.encode_to_string(&signs.registry.gather()).unwrap_or_default()
        };
        Router::new()
            .route("/healthz", get(async || "ok\n"))
            .route("/metrics", get(metrics))
            .layer(middleware::from_fn_with_state(access, access::admit))
    }

    /// What a scheduler beside this server reports to.
    pub fn pulse(&self) -> Pulse {
        self.pulse.clone()
    }
}
