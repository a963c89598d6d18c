//! Stopping cleanly on SIGTERM, which a container's first process would otherwise ignore.

use std::io;
use std::time::Duration;

use anyhow::{Result, bail};
use chrono::Utc;
use roster_core::{Report, Run, Source, Store, SyncOptions};

/// Well inside the 30 seconds that Kubernetes allows before it kills.
const TIME_TO_LOG: Duration = Duration::from_secs(5);

/// Awaits `sync`. On a signal it drops it, which rolls back any write under way, and logs the run as failed.
pub(super) async fn unless_stopped(
    sync: impl Future<Output = Result<Report>>,
    source: &dyn Source,
    store: &dyn Store,
    options: &SyncOptions,
) -> Result<Report> {
    let started_at = Utc::now();
    let signal = tokio::select! {
        // The handlers have to be in place before the sync does anything.
        biased;
        signal = signal() => signal?,
        result = sync => return result,
    };
    let error = format!("stopped by {signal}; the roster is whole, as it was before this sync or after it");

    let run = Run::failed(&options.source_name(source)?, options.people_only, started_at, Utc::now(), &error);
    if !matches!(tokio::time::timeout(TIME_TO_LOG, store.record(&run)).await, Ok(Ok(()))) {
        tracing::warn!("this run could not be logged in roster_sync_runs");
    }
    bail!(error)
}

#[cfg(unix)]
pub(crate) async fn signal() -> io::Result<&'static str> {
    use tokio::signal::unix::{SignalKind, signal};

    let (mut terminate, mut interrupt) = (signal(SignalKind::terminate())?, signal(SignalKind::interrupt())?);
    Ok(tokio::select! {
        _ = terminate.recv() => "SIGTERM",
        _ = interrupt.recv() => "SIGINT",
    })
}

#[cfg(not(unix))]
pub(crate) async fn signal() -> io::Result<&'static str> {
    tokio::signal::ctrl_c().await.map(|()| "Ctrl-C")
}
