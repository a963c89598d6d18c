//! How the server is doing.

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::Duration;

use axum::http::StatusCode;
use prometheus::core::Collector;
use prometheus::{HistogramOpts, HistogramVec, IntCounterVec, IntGaugeVec, Opts, Registry, TextEncoder};
use roster_core::Time;
use roster_schedule::Monitor;
use tokio::sync::Notify;

/// How whatever syncs beside the server tells it what has happened. Clones tell the same server.
#[derive(Clone, Debug)]
pub struct Pulse(Arc<Signs>);

/// A metric with labels, even an empty list of them, is left out of `/metrics` until it is first set.
#[derive(Debug)]
struct Signs {
    registry: Registry,
    synced: Notify,
    has_loaded: AtomicBool,
    syncs: IntCounterVec,
    source_up: IntGaugeVec,
    live_connected: IntGaugeVec,
    database_up: IntGaugeVec,
    loaded_at: IntGaugeVec,
    requests: IntCounterVec,
    durations: HistogramVec,
}

const NO_LABELS: &[&str] = &[];

impl Monitor for Pulse {
    /// The server looks at the database at once.
    fn synced(&self, succeeded: bool) {
        self.0.syncs.with_label_values(&[if succeeded { "ok" } else { "failed" }]).inc();
        self.0.source_up.with_label_values(NO_LABELS).set(succeeded.into());
        self.0.synced.notify_one();
    }

    fn connected(&self, is_open: bool) {
        self.0.live_connected.with_label_values(NO_LABELS).set(is_open.into());
    }

    fn has_seen_a_roster(&self) -> bool {
        self.0.has_loaded.load(Ordering::Relaxed)
    }
}

impl Pulse {
    pub(crate) fn new() -> Self {
        let registry = Registry::new();
        let gauge = |name, help| register(&registry, IntGaugeVec::new(Opts::new(name, help), NO_LABELS));
        let counter =
            |name, help, labels| register(&registry, IntCounterVec::new(Opts::new(name, help), labels));
        let durations =
            HistogramOpts::new("roster_http_request_duration_seconds", "The time to make an answer.")
                .buckets(vec![0.001, 0.005, 0.02, 0.1, 0.5, 2.5]);
        Self(Arc::new(Signs {
            database_up: gauge("roster_database_up", "Whether the roster could be read at the last try."),
            loaded_at: gauge("roster_last_load_timestamp_seconds", "When the roster in memory was read."),
            requests: counter("roster_http_requests_total", "Requests answered.", &["route", "status"]),
            durations: register(&registry, HistogramVec::new(durations, &["route"])),
            syncs: counter("roster_syncs_total", "Syncs that this server has run.", &["result"]),
            source_up: gauge("roster_source_up", "Whether this server's last sync succeeded."),
            live_connected: gauge("roster_live_connected", "Whether the source's events are arriving."),
            synced: Notify::new(),
            has_loaded: AtomicBool::new(false),
            registry,
        }))
    }

    pub(crate) async fn next_sync(&self) {
        self.0.synced.notified().await;
    }

    pub(crate) fn read_database(&self, succeeded: bool) {
        self.0.database_up.with_label_values(NO_LABELS).set(succeeded.into());
    }

    pub(crate) fn loaded(&self, at: Time) {
        self.0.has_loaded.store(true, Ordering::Relaxed);
        self.0.loaded_at.with_label_values(NO_LABELS).set(at.timestamp());
    }

    /// `route` is a pattern such as `/v1/people/{who}`, so it names nobody.
    pub(crate) fn answered(&self, route: &str, status: StatusCode, took: Duration) {
        self.0.requests.with_label_values(&[route, status.as_str()]).inc();
        self.0.durations.with_label_values(&[route]).observe(took.as_secs_f64());
    }

    pub(crate) fn metrics(&self) -> prometheus::Result<String> {
        TextEncoder.encode_to_string(&self.0.registry.gather())
    }
}

fn register<M: Collector + Clone + 'static>(registry: &Registry, metric: prometheus::Result<M>) -> M {
    let registered = metric.and_then(|metric| registry.register(Box::new(metric.clone())).map(|()| metric));
    registered.expect("the names are valid, and all differ")
}
