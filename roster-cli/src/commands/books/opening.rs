//! Opening the books, to ask them or to change them.

use std::sync::Arc;

use anyhow::Result;
use chrono::Utc;
use roster_core::Timeline;
use roster_core::costs::{Bookkeeper, CostError, Costs, Index, Months};

use crate::commands::Global;

/// How often a question is asked again when an import replaces what it was reading.
const ATTEMPTS: usize = 5;

pub(in crate::commands) async fn ask<T>(
    global: &Global,
    timeline: &Arc<Timeline>,
    question: impl AsyncFn(&Costs) -> Result<T>,
) -> Result<T> {
    let books = global.database()?.books();
    let attempt = async || question(&Costs::open(Arc::clone(&books), Arc::clone(timeline)).await?).await;
    for _ in 1..ATTEMPTS {
        match attempt().await {
            Err(error) if matches!(error.downcast_ref(), Some(CostError::Changed)) => {}
            outcome => return outcome,
        }
    }
    attempt().await
}

/// For a question that needs no timeline.
pub(super) async fn index(global: &Global) -> Result<Index> {
    let database = global.database()?;
    database.existing().await?;
    Ok(Index::read(&*database.books()).await?)
}

pub(super) async fn change<T>(
    global: &Global,
    is_dry_run: bool,
    change: impl AsyncFnOnce(Bookkeeper<'_>) -> Result<T, CostError>,
) -> Result<T> {
    let database = global.database()?;
    let (roster, books) = (database.existing().await?, database.books());
    if !is_dry_run {
        database.migrate().await?;
    }
    Ok(change(Bookkeeper::new(&*books, roster, Utc::now()).dry_run(is_dry_run)).await?)
}

/// Says so on standard error if nothing is booked in `months`, which an empty answer would not.
pub(in crate::commands) fn warn_if_unbilled(index: &Index, months: Option<Months>) {
    let entries = index.month_entries();
    match (months, entries.first().zip(entries.last())) {
        (_, None) => crate::output::remark(
            "No bill is stored. Store one with `roster bill add PATH`, or give `roster costs` a file.",
        ),
        (Some(months), Some((first, last))) if !entries.iter().any(|entry| months.contains(entry.month)) => {
            crate::output::remark(&format!(
                "No bill is stored for {months}. The bills are from {} to {}.",
                first.month, last.month
            ));
        }
        _ => {}
    }
}
