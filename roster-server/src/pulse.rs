//! How the server is doing.

use std::sync::Arc;

use prometheus::core::Collector;
use prometheus::{IntCounterVec, IntGaugeVec, Opts, Registry};
use tokio::sync::Notify;

/// How whatever syncs beside the server tells it what has happened. Clones tell the same server.
#[derive(Clone, Debug)]
pub struct Pulse(pub(crate) Arc<Signs>);

/// A metric with labels, even an empty list of them, is left out of `/metrics` until it is first set.
#[derive(Debug)]
pub(crate) struct Signs {
    pub(crate) registry: Registry,
    pub(crate) synced: Notify,
    syncs: IntCounterVec,
    source_up: IntGaugeVec,
    live_connected: IntGaugeVec,
}

const NO_LABELS: &[&str] = &[];

impl Pulse {
    /// Says that a sync has ended. The server looks at the database at once.
    pub fn synced(&self, succeeded: bool) {
        self.0.syncs.with_label_values(&[if succeeded { "ok" } else { "failed" }]).inc();
        self.0.source_up.with_label_values(NO_LABELS).set(succeeded.into());
        self.0.synced.notify_one();
    }

    /// Says whether the connection that brings the source's events is open.
    pub fn connected(&self, is_open: bool) {
        self.0.live_connected.with_label_values(NO_LABELS).set(is_open.into());
    }

    pub(crate) fn new() -> Self {
        let registry = Registry::new();
        let gauge = |name, help| register(&registry, IntGaugeVec::new(Opts::new(name, help), NO_LABELS));
        let counter =
            |name, help, labels| register(&registry, IntCounterVec::new(Opts::new(name, help), labels));
        Self(Arc::new(Signs {
            syncs: counter("roster_syncs_total", "Syncs that this server has run.", &["result"]),
            source_up: gauge("roster_source_up", "Whether this server's last sync succeeded."),
            live_connected: gauge("roster_live_connected", "Whether the source's events are arriving."),
            synced: Notify::new(),
            registry,
        }))
    }
}

fn register<M: Collector + Clone + 'static>(registry: &Registry, metric: prometheus::Result<M>) -> M {
    let registered = metric.and_then(|metric| registry.register(Box::new(metric.clone())).map(|()| metric));
    registered.expect("the names are valid, and all differ")
}
