//! `costs`.

mod page;

use std::num::NonZeroUsize;
use std::path::PathBuf;

use anyhow::{Result, ensure};
use roster_bills::Wanted;
use roster_core::Timeline;
use roster_core::costs::{self, Amount, AsOf, By, CostReport, Field};

use super::Global;
use super::resolve::reading::BillFlags;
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

    #[command(flatten)]
    reading: BillFlags,
}

impl Costs {
    pub(super) async fn run(&self, global: &Global) -> Result<()> {
        ensure!(!(self.csv && global.json), Usage("give --csv or --json, not both".into()));
        let mut tags = self.reading.owner_tags();
        if tags.is_empty() {
            tags.push(Field::tag("owner"));
        }
        // The first bill's threads read ahead while the timeline loads.
        let bills = self.reading.open(&self.reading.find(&self.files)?, Wanted::Only(tags.clone()))?;
        let timeline = self.reading.timeline(global).await?;
        let by = self.by(&timeline)?;
        let mut sums =
            costs::Costs::new(&timeline, by, if self.today { AsOf::Today } else { AsOf::ChargeDate });

        bills.for_each(&timeline, |charge| {
            let at = charge.days.and_then(|(day, _)| day.and_hms_opt(23, 59, 59)).map(|time| time.and_utc());
            sums.add(tags.iter().map(|tag| charge.item.get(tag)), at, charge.currency, charge.amount);
            if charge.prepaid != Amount::ZERO {
                sums.add([], at, charge.currency, charge.prepaid);
            }
            Ok(())
        })?;

        let report = sums.report();
        if global.json {
            output::print_json(&report)
        } else if self.csv {
            output::print(&as_csv(&report)?)
        } else {
            page::of(&report, &self.by.to_lowercase(), &timeline).print()
        }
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
