//! Stopping cleanly on SIGTERM, which a container's first process would otherwise ignore.

use std::io;
use std::time::Duration;

use anyhow::{Result, bail};
use chrono::{SubsecRound, Utc};
use roster_core::{Report, Run, RunFilter, Source, Store, SyncOptions};

/// Well inside the 30 seconds that Kubernetes allows before it kills.
const TIME_TO_LOG: Duration = Duration::from_secs(5);

/// A commit that has been sent cannot be called back, and gets this long to show.
const TIME_TO_COMMIT: Duration = Duration::from_secs(1);

/// Awaits `sync`. On a signal it drops it, which rolls back any write under way, and logs the run as failed
/// unless it was applied all the same.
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
    let name = options.source_name(source)?;
    let error = format!("stopped by {signal}; the roster is whole, as it was before this sync or after it");

    let log = async {
        tokio::time::sleep(TIME_TO_COMMIT).await;
        let applied = store.runs(RunFilter::LastApplied).await?;
        // The log keeps a start to the microsecond, and an end to the second.
        let is_this = |run: &Run| {
            run.source == name
                && run.started_at >= options.as_of.unwrap_or(started_at).trunc_subsecs(6)
                && run.finished_at >= started_at.trunc_subsecs(0)
        };
        if applied.iter().any(is_this) {
            return Ok(());
        }
        store.record(&Run::failed(&name, options.people_only, started_at, Utc::now(), &error)).await
    };
    if !matches!(tokio::time::timeout(TIME_TO_LOG, log).await, Ok(Ok(()))) {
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
