//! `month close`, `month list` and `month reopen`.

use anyhow::Result;
use roster_core::RunFilter;
use roster_core::costs::{self, MonthEntry, Review, Tie};
use roster_views::costs::{in_currency, money, percent};
use serde_json::json;

use super::opening::{change, index};
use crate::commands::Global;
use crate::output::{self, Page, minute};

#[derive(Debug, clap::Subcommand)]
pub(crate) enum Month {
    /// Close a month that has ended, so that its answers never change
    Close {
        /// The month, as 2026-03
        month: costs::Month,

        /// Show what would be closed, and write nothing
        #[arg(long)]
        dry_run: bool,
    },
    /// List the months, and which are closed
    List,
    /// Open the last closed month again
    Reopen {
        /// The month, as 2026-03
        month: costs::Month,
    },
}

impl Month {
    pub(crate) async fn run(self, global: &Global) -> Result<()> {
        match self {
            Self::Close { month, dry_run } => {
                let review = change(global, dry_run, async |keeper| keeper.close(month).await).await?;
                warn_if_unsynced(month, global).await?;
                if global.json { output::print_json(&review) } else { closing(&review, dry_run).print() }
            }
            Self::List => {
                let months = index(global).await?.month_entries();
                if global.json { output::print_json(&months) } else { list(&months).print() }
            }
            Self::Reopen { month } => {
                change(global, false, async |keeper| keeper.reopen(month).await).await?;
                match global.json {
                    true => output::print_json(&json!({ "month": month, "closed": false })),
                    false => output::print_line(format_args!(
                        "Reopened {month}. It follows today's bills, rules and aliases again."
                    )),
                }
            }
        }
    }
}

/// A move or a leaving that the next sync reports can no longer reach the month.
async fn warn_if_unsynced(month: costs::Month, global: &Global) -> Result<()> {
    let runs = global.database()?.existing().await?.runs(RunFilter::LastApplied).await?;
    let synced = runs.iter().filter(|run| !run.people_only).map(|run| run.started_at.date_naive()).max();
    if let Some(day) = synced.filter(|&day| day <= month.last_day()) {
        output::remark(&format!("Warning: the roster was last synced on {day}, before {month} ended."));
    }
    Ok(())
}

fn closing(review: &Review, is_dry_run: bool) -> Page {
    let (mut page, month) = (Page::default(), review.month);
    let header = ["Bill", "Allocated", "No owner", "Prepaid", "Invoiced", ""].map(str::to_owned);
    let cells = |tie: &Tie| {
        let [owned, unowned, prepaid, invoiced] =
            [&tie.owned, &tie.unowned, &tie.prepaid, &tie.invoiced].map(money);
        [tie.name.clone(), owned, unowned, prepaid, invoiced, tie.currency.clone().unwrap_or_default()]
    };
    match &review.bills[..] {
        [] => page.line(format_args!("{month} has no bill.")),
        bills => page.figures("", 1..5, [header].into_iter().chain(bills.iter().map(cells))),
    }
    for (total, adjustments) in review.totals.iter().zip(&review.adjustments) {
        let adjusting = if adjustments.is_zero() {
            String::new()
        } else {
            format!(", with {} of adjustments", money(adjustments))
        };
        page.heading(format_args!(
            "{month} comes to {}{adjusting}. {} of its charges have an owner.",
            in_currency(&total.amount, total.currency.as_deref()),
            percent(total.coverage),
        ));
    }
    for name in &review.missing {
        page.line(format_args!("Warning: {} had the bill {name}, and {month} has none.", month.previous()));
    }
    for bill in review.bills.chunk_by(|one, other| one.name == other.name).map(|currencies| &currencies[0]) {
        if let Some(day) = bill.ends_early {
            page.line(format_args!("Warning: {} ends early, on {day}.", bill.name));
        }
    }
    page.heading(if is_dry_run {
        "Dry run, nothing written.".to_owned()
    } else {
        format!("Closed {month}.")
    });
    page
}

fn list(months: &[MonthEntry]) -> Page {
    let mut page = Page::default();
    let cells = |entry: &MonthEntry| {
        let state = entry.closed_at.map_or("open".to_owned(), |time| format!("closed {}", minute(time)));
        let adjusts = Vec::from_iter(entry.adjusts.iter().map(ToString::to_string)).join(", ");
        [entry.month.to_string(), state, entry.bills.join(", "), adjusts]
    };
    match months {
        [] => page.line("No bill is stored. Store one with `roster bill add PATH`."),
        _ => page.columns(["Month", "State", "Bills", "Adjusts"], months.iter().map(cells)),
    }
    page
}
