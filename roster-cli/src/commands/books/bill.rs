//! `bill add`, `bill list` and `bill remove`.

use std::collections::VecDeque;
use std::path::PathBuf;

use anyhow::{Result, ensure};
use roster_core::costs::{Added, BillEntry, Index, Intake, Month, Outcome, Replaced};
use roster_views::costs::{money, signed};
use serde_json::json;

use super::opening::{change, index};
use crate::commands::Global;
use crate::commands::resolve::reading::BillFlags;
use crate::failure::Usage;
use crate::output::{self, Page, count, or_dash};

#[derive(Debug, clap::Subcommand)]
pub(crate) enum Bill {
    /// Store bills, each in place of its earlier issue. What has not changed is not read again
    Add(Box<Add>),
    /// List the stored bills
    List,
    /// Remove a bill of an open month
    Remove {
        /// The bill's name, as `bill list` shows it
        name: String,
        /// Its month, as 2026-03
        month: Month,
    },
}

#[derive(Debug, clap::Args)]
pub(crate) struct Add {
    /// Files, folders, manifests, s3://, gs:// or az:// addresses, or - for standard input
    #[arg(required = true, value_name = "PATH")]
    paths: Vec<PathBuf>,

    /// The bill's name [default: its provider and payer, as aws-111122223333]
    #[arg(long)]
    name: Option<String>,

    /// Show what would change, and write nothing
    #[arg(long)]
    dry_run: bool,

    #[command(flatten)]
    reading: BillFlags,
}

impl Bill {
    pub(crate) async fn run(self, global: &Global) -> Result<()> {
        match self {
            Self::Add(add) => add.run(global).await,
            Self::List => list(&index(global).await?.bill_entries(), global),
            Self::Remove { name, month } => {
                change(global, false, async |keeper| keeper.remove_bill(&name, month).await).await?;
                match global.json {
                    true => {
                        output::print_json(&json!({ "name": name, "month": month, "outcome": "removed" }))
                    }
                    false => output::print_line(format_args!("Removed {name} for {month}.")),
                }
            }
        }
    }
}

impl Add {
    async fn run(&self, global: &Global) -> Result<()> {
        ensure!(
            !self.reading.names_owners(),
            Usage("a stored bill keeps every tag, so give --owner or --aliases to `roster costs`, or load rules".into())
        );
        let mut intake = Intake::new(self.name.as_deref(), self.reading.force)?;
        let stored = change(global, self.dry_run, async |keeper| keeper.index().await).await?;
        let skipped = self.read(global, &stored, &mut intake).await?;
        let added = change(global, self.dry_run, async |keeper| keeper.add_bills(intake).await).await?;
        if global.json {
            return output::print_json(
                &json!({ "bills": added, "not_read_again": skipped, "dry_run": self.dry_run }),
            );
        }
        self.page(&added, skipped).print()
    }

    /// Reads the deliveries that are not stored as they are. Gives the number of the others.
    async fn read(&self, global: &Global, stored: &Index, intake: &mut Intake) -> Result<usize> {
        let deliveries = self.reading.find(&self.paths)?;
        let mut waiting =
            VecDeque::from_iter(deliveries.iter().map(|each| (self.reading.fingerprint(each), each)));
        let is_asked_for = self.reading.force || self.paths.iter().all(|path| path.is_file());
        let replaced = if is_asked_for { Replaced::Read } else { Replaced::Skip };
        let (timeline, mut bills) = (global.timeline().await?, self.reading.open_some(&deliveries));

        // Reading one can make another wanted, so it goes round until a whole round has passed none.
        let mut passed = 0;
        while let Some((fingerprint, delivery)) =
            (passed < waiting.len()).then(|| waiting.pop_front()).flatten()
        {
            if fingerprint.as_ref().is_some_and(|known| !intake.wants(known, stored, replaced)) {
                waiting.push_back((fingerprint, delivery));
                passed += 1;
                continue;
            }
            bills.go_on_with(delivery)?;
            bills.for_each(&timeline, |charge| Ok(intake.add(&charge)?))?;
            intake.end_delivery(fingerprint.as_deref())?;
            passed = 0;
        }
        bills.warn();
        Ok(waiting.len())
    }

    fn page(&self, added: &[Added], skipped: usize) -> Page {
        let mut page = Page::default();
        let outcome = |added: &Added| match (added.outcome, &added.before) {
            (Outcome::Replaced, Some(before)) => {
                format!("replaced, {}", signed(&(&added.bill.amount - before)))
            }
            (outcome, _) => outcome.to_string(),
        };
        table(&mut page, added.iter().map(|added| (&added.bill, outcome(added))).collect());
        if added.iter().any(|added| added.bill.closed && added.outcome != Outcome::Unchanged) {
            page.heading("A closed month stays as it is. The difference is booked in the first open month as adjustments.");
        }
        match skipped {
            0 if added.is_empty() => page.line("There are no charges to store."),
            0 => {}
            _ => page.heading(format_args!(
                "Not read again, as nothing has changed: {}.",
                count(skipped, "delivery", "deliveries")
            )),
        }
        if self.dry_run {
            page.heading("Dry run, nothing written.");
        }
        page
    }
}

fn list(bills: &[BillEntry], global: &Global) -> Result<()> {
    if global.json {
        return output::print_json(&bills);
    }
    let mut page = Page::default();
    if bills.is_empty() {
        page.line("No bill is stored. Store one with `roster bill add PATH`.");
    }
    table(
        &mut page,
        bills.iter().map(|bill| (bill, if bill.closed { "closed" } else { "" }.to_owned())).collect(),
    );
    page.print()
}

/// Each bill has a remark beside it.
fn table(page: &mut Page, bills: Vec<(&BillEntry, String)>) {
    let header = (!bills.is_empty())
        .then(|| ["Month", "Bill", "Last day", "Rows", "Amount", "", ""].map(str::to_owned));
    let cells = |(bill, remark): (&BillEntry, String)| {
        let BillEntry { month, name, last_day, rows, amount, currency, .. } = bill;
        [
            month.to_string(),
            name.clone(),
            or_dash(last_day),
            rows.to_string(),
            money(amount),
            currency.clone().unwrap_or_default(),
            remark,
        ]
    };
    page.figures("", 3..5, header.into_iter().chain(bills.into_iter().map(cells)));
}
