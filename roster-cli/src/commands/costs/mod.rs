//! `costs`.

mod page;

use std::collections::HashSet;
use std::num::NonZeroUsize;
use std::path::PathBuf;

use anyhow::{Context, Result, ensure};
use indicatif::{ProgressBar, ProgressFinish, ProgressStyle};
use roster_bills::{Bill, DecimalMark, Settings};
use roster_core::Timeline;
use roster_core::costs::{self, AsOf, By, CostReport};

use super::Global;
use super::resolve::reading::{Input, Reading};
use crate::failure::Usage;
use crate::output::{self, inert};

#[derive(Debug, clap::Args)]
pub(super) struct Costs {
    /// Bills in CSV, XLSX, gzip or Parquet, or - for standard input. FOCUS, AWS and Azure need no flags
    #[arg(required = true, value_name = "FILE")]
    files: Vec<PathBuf>,

    /// What to sum by: team, person, manager, or an attribute such as location
    #[arg(long, value_name = "WHAT", default_value = "team")]
    by: String,

    /// Count each team in the group above it at this level, where 1 is the top
    #[arg(long, value_name = "LEVELS")]
    depth: Option<NonZeroUsize>,

    /// Charge each owner's team of today, not the one of the row's date
    #[arg(long)]
    today: bool,

    /// Print the rows as CSV, for a spreadsheet
    #[arg(long)]
    csv: bool,

    /// The column of amounts [default: the billed cost]
    #[arg(long, value_name = "HEADER")]
    amount: Option<String>,

    /// The column of currencies, or a code such as USD for every row
    #[arg(long, value_name = "HEADER")]
    currency: Option<String>,

    /// How to read 1,234, if the first rows do not show it: point or comma
    #[arg(long, value_name = "MARK")]
    decimal: Option<DecimalMark>,

    #[command(flatten)]
    reading: Reading,
}

impl Costs {
    pub(super) async fn run(&self, global: &Global) -> Result<()> {
        ensure!(!(self.csv && global.json), Usage("give --csv or --json, not both".into()));
        let settings = self.settings();
        // The first bill's threads read ahead while the timeline loads.
        let mut first = Some(open(Input(&self.files[0]), &settings)?);
        let timeline = self.reading.timeline(global).await?;
        let by = self.by(&timeline)?;
        let mut sums =
            costs::Costs::new(&timeline, by, if self.today { AsOf::Today } else { AsOf::ChargeDate });

        let bar = self.progress_bar()?;
        let mut seen = HashSet::new();
        for input in self.files.iter().map(|file| Input(file)) {
            let mut bill = first.take().map_or_else(|| open(input, &settings), Ok)?;
            if bill.is_dated() {
                timeline.require_past()?;
            }
            bar.suspend(|| warn_of(input, &bill, &mut seen));
            let start = bar.position();
            while let Some(batch) = bill.next() {
                for charge in batch.with_context(|| input.unreadable())?.charges() {
                    sums.add(charge.labels(), charge.at, charge.currency, charge.amount);
                }
                bar.set_position(start + bill.bytes_read());
            }
        }
        drop(bar);

        let report = sums.report();
        if global.json {
            output::print_json(&report)
        } else if self.csv {
            output::print(&as_csv(&report)?)
        } else {
            page::of(&report, &self.by.to_lowercase(), &timeline).print()
        }
    }

    fn settings(&self) -> Settings {
        let mut settings = self.reading.settings();
        (settings.amount, settings.currency) = (self.amount.clone(), self.currency.clone());
        settings.decimal_mark = self.decimal;
        settings
    }

    fn by(&self, timeline: &Timeline) -> Result<By, Usage> {
        match (self.by.to_lowercase().as_str(), self.depth) {
            ("team", None) => Ok(By::Team),
            ("team", Some(depth)) => Ok(By::TeamAtDepth(depth)),
            (_, Some(_)) => Err(Usage("--depth goes only with --by team".into())),
            ("person", _) => Ok(By::Person),
            ("manager", _) => Ok(By::Manager),
            (wanted, _) => {
                let attributes = Vec::from_iter(timeline.attribute_names());
                let found = attributes.iter().find(|name| name.eq_ignore_ascii_case(wanted));
                found.map(|&name| By::Attribute(name.to_owned())).ok_or_else(|| {
                    let names = [&["team", "person", "manager"], &attributes[..]].concat().join(", ");
                    Usage(format!(
                        "--by cannot sum by {wanted:?}; give one of {names}, or see `sync --attribute`"
                    ))
                })
            }
        }
    }

    /// It shows only on a terminal, and goes when it is dropped.
    fn progress_bar(&self) -> Result<ProgressBar> {
        let bytes = self.files.iter().filter_map(|file| file.metadata().ok()).map(|file| file.len()).sum();
        let template = match bytes {
            0 => "Reading {bytes}, {elapsed}",
            _ => "Reading {wide_bar} {bytes}/{total_bytes}, {eta} left",
        };
        Ok(ProgressBar::new(bytes)
            .with_style(ProgressStyle::with_template(template)?)
            .with_finish(ProgressFinish::AndClear))
    }
}

fn open(input: Input<'_>, settings: &Settings) -> Result<Bill> {
    let bill = match input.path() {
        Some(path) => Bill::open(path, settings),
        None => Bill::from_reader(input.open()?, settings),
    };
    bill.with_context(|| input.unreadable())
}

fn warn_of(input: Input<'_>, bill: &Bill, seen: &mut HashSet<PathBuf>) {
    for warning in bill.warnings() {
        tracing::warn!("{} {warning}", input.name());
    }
    if input.0.canonicalize().is_ok_and(|path| !seen.insert(path)) {
        tracing::warn!("{} is given more than once, and counts each time", input.name());
    }
}

fn as_csv(report: &CostReport) -> Result<String> {
    let mut csv = csv::Writer::from_writer(Vec::new());
    csv.write_record(["month", "currency", "id", "key", "amount", "owned"])?;
    for row in &report.rows {
        csv.write_record([
            row.month.map(|month| month.to_string()).unwrap_or_default(),
            inert(row.currency.as_deref().unwrap_or_default()),
            row.id.map(|id| id.to_string()).unwrap_or_default(),
            inert(row.key.as_deref().unwrap_or_default()),
            row.amount.to_string(),
            u8::from(row.key.is_some()).to_string(),
        ])?;
    }
    Ok(String::from_utf8(csv.into_inner()?)?)
}
