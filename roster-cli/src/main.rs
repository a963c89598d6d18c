//! The `roster` executable: settings, wiring, printing and exit status. Every rule is in `roster-core`.

mod commands;
mod failure;
mod output;
mod settings;

use std::process::ExitCode;

use crate::commands::Cli;

fn main() -> ExitCode {
    if let Err(usage) = settings::refuse_stray_urls(std::env::args_os()) {
        return failure::report(&usage.into());
    }
    let cli = Cli::from_arguments();
    settings::start_logging();
    cli.and_then(run).unwrap_or_else(|error| failure::report(&error))
}

fn run(cli: Cli) -> anyhow::Result<ExitCode> {
    let runtime = tokio::runtime::Builder::new_current_thread().enable_all().build()?;
    let result = runtime.block_on(async {
        let result = cli.run().await;
        // This lets the last database connection say goodbye, or the server would log it as aborted.
        tokio::task::yield_now().await;
        result
    });
    // After a signal, a thread may still be reading a file or waiting for a lock.
    runtime.shutdown_background();
    result
}
