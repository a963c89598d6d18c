//! Reading bills, for `costs` and `bill add`.

use std::path::PathBuf;

use anyhow::Result;
use indicatif::{ProgressBar, ProgressFinish, ProgressStyle};
use roster_bills::{Bill, Charge, DecimalMark, Delivery, Settings, Wanted};
use roster_core::Timeline;
use roster_core::costs::Field;

use super::Reading;
use crate::commands::Global;
use crate::failure::Usage;

/// How to read bills.
#[derive(Debug, clap::Args)]
pub(crate) struct BillFlags {
    /// Sum just this column [default: what was billed, with a commitment's cost moved to those who used it]
    #[arg(long, value_name = "HEADER")]
    amount: Option<String>,

    /// The column of currencies, or a code such as USD for every row
    #[arg(long, value_name = "HEADER")]
    currency: Option<String>,

    /// How to read 1,234, if the first rows do not show it: point or comma
    #[arg(long, value_name = "MARK")]
    decimal: Option<DecimalMark>,

    /// Accept bills that would be refused, such as two files that repeat each other
    #[arg(long)]
    pub(crate) force: bool,

    #[command(flatten)]
    reading: Reading,
}

/// Bills whose threads have started to read.
pub(crate) struct Incoming {
    bill: Bill,
    bytes: u64,
}

impl BillFlags {
    /// The tags in which the labels arrive that `--owner` names.
    pub(crate) fn owner_tags(&self) -> Vec<Field> {
        self.settings().owner_tags()
    }

    pub(in crate::commands) async fn timeline(&self, global: &Global) -> Result<Timeline> {
        self.reading.timeline(global).await
    }

    /// Whether `--owner` or `--aliases` is given.
    pub(crate) fn names_owners(&self) -> bool {
        !self.reading.owners.is_empty() || self.reading.aliases.aliases.is_some()
    }

    /// A stored bill has been read, so a flag about reading it would be passed over without a word.
    pub(crate) fn refuse_without_files(&self) -> Result<(), Usage> {
        let Reading { date, date_format, sheet, .. } = &self.reading;
        let flags = [
            ("--amount", self.amount.is_some()),
            ("--currency", self.currency.is_some()),
            ("--decimal", self.decimal.is_some()),
            ("--force", self.force),
            ("--date", date.is_some()),
            ("--date-format", date_format.is_some()),
            ("--sheet", sheet.is_some()),
        ];
        let given = flags.into_iter().find(|&(_, is_given)| is_given);
        given.map_or(Ok(()), |(flag, _)| {
            Err(Usage(format!(
                "{flag} says how to read a file, so give one, or give it to `roster bill add`"
            )))
        })
    }

    pub(crate) fn find(&self, paths: &[PathBuf]) -> Result<Vec<Delivery>> {
        Ok(Delivery::find(paths)?)
    }

    /// It changes with these flags too.
    pub(crate) fn fingerprint(&self, delivery: &Delivery) -> Option<String> {
        delivery.fingerprint(&self.settings())
    }

    pub(crate) fn open(&self, deliveries: &[Delivery], wanted: Wanted) -> Result<Incoming> {
        let mut settings = self.settings();
        settings.wanted = wanted;
        Ok(Incoming {
            bill: Bill::of(deliveries, &settings)?,
            bytes: deliveries.iter().map(Delivery::bytes).sum(),
        })
    }

    /// For reading every field of some of `deliveries`, one at a time.
    pub(crate) fn open_some(&self, deliveries: &[Delivery]) -> Incoming {
        let mut settings = self.settings();
        settings.wanted = Wanted::All;
        Incoming { bill: Bill::of_some(deliveries, &settings), bytes: 0 }
    }

    fn settings(&self) -> Settings {
        let mut settings = self.reading.settings();
        (settings.amount, settings.currency) = (self.amount.clone(), self.currency.clone());
        (settings.decimal_mark, settings.force) = (self.decimal, self.force);
        settings
    }
}

impl Incoming {
    pub(crate) fn go_on_with(&mut self, delivery: &Delivery) -> Result<()> {
        self.bytes += delivery.bytes();
        Ok(self.bill.go_on_with(delivery)?)
    }

    pub(crate) fn warn(&self) {
        self.bill.warnings().iter().for_each(|warning| tracing::warn!("{warning}"));
    }

    /// Gives every charge to `each`, with a progress bar. What it was given counts only if this succeeds.
    pub(crate) fn for_each(
        &mut self,
        timeline: &Timeline,
        mut each: impl FnMut(Charge<'_>) -> Result<()>,
    ) -> Result<()> {
        let bar = self.progress_bar()?;
        let is_owner = |label: &str| timeline.resolve(label, None).is_owned();
        while let Some(batch) = self.bill.next_knowing(&is_owner).transpose()? {
            if batch.charges().next().is_some_and(|charge| charge.month.is_some()) {
                timeline.require_past()?;
            }
            batch.charges().try_for_each(&mut each)?;
            bar.set_position(self.bill.bytes_read());
        }
        Ok(())
    }

    /// It shows only on a terminal, and goes when it is dropped.
    fn progress_bar(&self) -> Result<ProgressBar> {
        let template = match self.bytes {
            0 => "Reading {bytes}, {elapsed}",
            _ => "Reading {wide_bar} {bytes}/{total_bytes}, {eta} left",
        };
        Ok(ProgressBar::new(self.bytes)
            .with_style(ProgressStyle::with_template(template)?)
            .with_finish(ProgressFinish::AndClear))
    }
}
