//! `validate-lark`.

use anyhow::{Context, Result};
use roster_core::{Census, Source, printable};

use super::sync;
use crate::output;

pub(super) async fn run() -> Result<()> {
    let fetch = sync::lark()?.fetch().await.context("could not read Lark")?;
    let census = Census::of(fetch);
    for finding in &census.findings {
        tracing::warn!("{}: {}", finding.kind, printable(&finding.message));
    }
    output::print_python_json(&census)
}
