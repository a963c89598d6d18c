//! The syncs that `serve` runs beside its answers.

use std::pin::Pin;

use anyhow::Result;
use roster_server::Pulse;

use crate::commands::Global;

pub(super) type Work<'a> = Pin<Box<dyn Future<Output = Result<()>> + 'a>>;

#[derive(Debug, clap::Args)]
pub(super) struct Syncing {}

impl Syncing {
    /// The work to do until the server stops, if a source was named.
    pub(super) fn prepare<'a>(&'a self, _: &'a Global, _: Pulse) -> Result<Option<Work<'a>>> {
        Ok(None)
    }
}
