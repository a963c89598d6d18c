//! Logs, on standard error.

use tracing::level_filters::LevelFilter;
use tracing_subscriber::filter::Targets;
use tracing_subscriber::prelude::*;

/// `ROSTER_LOG_LEVEL` takes Python's names, in any case, and anything else means `INFO`.
pub(crate) fn start_logging() {
    let name = std::env::var("ROSTER_LOG_LEVEL").unwrap_or_default();
    let level = match name.trim().to_ascii_uppercase().as_str() {
        "NOTSET" | "DEBUG" => LevelFilter::DEBUG,
        "WARN" | "WARNING" => LevelFilter::WARN,
        "ERROR" | "CRITICAL" | "FATAL" => LevelFilter::ERROR,
        _ => LevelFilter::INFO,
    };
    // Other crates' logs stay off, since nothing keeps secrets out of them.
    let ours = Targets::new().with_target("roster", level);
    let lines = tracing_subscriber::fmt::layer().with_target(false).with_writer(std::io::stderr);
    tracing_subscriber::registry().with(lines.log_internal_errors(false).with_filter(ours)).init();
}
