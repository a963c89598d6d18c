//! `resolve`.

pub(super) mod alias_file;
mod cells;
mod lines;
pub(super) mod reading;
mod tally;
mod writer;

use std::path::PathBuf;

use anyhow::{Context, Result};
use roster_bills::{LabelledRow, LabelledTable};
use roster_core::When;
use roster_core::costs::Labels;

use self::cells::Extra;
use self::reading::{Input, Reading};
use self::tally::Tally;
pub(super) use self::tally::fits;
use self::writer::Writer;
use super::Global;
use crate::output;

type Rows = Box<dyn Iterator<Item = Result<LabelledRow>>>;

#[derive(Debug, clap::Args)]
pub(super) struct Resolve {
    /// A CSV, TSV or XLSX file, also in gzip, or - for standard input
    #[arg(default_value = "-")]
    file: PathBuf,

    #[command(flatten)]
    reading: Reading,

    /// Answer for every row as of this date or time
    #[arg(long, value_name = "WHEN", conflicts_with = "date")]
    at: Option<When>,

    /// Further columns: left_at, successor, or an attribute such as title
    #[arg(long, value_name = "NAME", value_delimiter = ',')]
    with: Vec<String>,

    /// Read one label a line, with no header
    #[arg(long, conflicts_with_all = ["owners", "date", "sheet"])]
    lines: bool,
}

impl Resolve {
    pub(super) async fn run(&self, global: &Global) -> Result<()> {
        let timeline = self.reading.timeline(global).await?;
        if self.at.is_some() || self.reading.settings().date.is_some() {
            timeline.require_past()?;
        }
        let extras =
            self.with.iter().map(|name| Extra::named(name, &timeline)).collect::<Result<Vec<_>, _>>()?;

        let input = Input(&self.file);
        let (header, rows) = self.open(input).with_context(|| input.unreadable())?;
        let (mut labels, mut tally) = (Labels::new(&timeline), Tally::new(&timeline));
        let mut writer = if global.json {
            Writer::json(&timeline, extras)
        } else {
            Writer::csv(&timeline, extras, header)
        };

        let mut written = writer.start();
        for row in rows {
            if written.is_err() {
                break;
            }
            let row = row.with_context(|| input.unreadable())?;
            let at = row.at.or(self.at.map(When::end));
            let (label, answer) = labels.resolve(row.labels.iter().map(String::as_str), at);
            tally.add(label, answer);
            written = writer.write(&row.cells, label, answer, at);
        }
        let written = written.and_then(|()| writer.finish());
        if written.is_ok() {
            output::remark(tally.page().text());
        }
        output::unless_closed(written)
    }

    /// The header, and the rows below it.
    fn open(&self, input: Input<'_>) -> Result<(Vec<String>, Rows)> {
        if self.lines {
            return Ok((vec!["label".to_owned()], Box::new(lines::rows(input.open_text()?))));
        }
        let mut settings = self.reading.settings();
        if settings.owners.is_empty() {
            settings.owners.push("owner".to_owned());
        }
        let mut table = LabelledTable::from_reader(input.open()?, &settings)?;
        let header = table.header().to_vec();
        Ok((header, Box::new(std::iter::from_fn(move || table.next_row().map_err(Into::into).transpose()))))
    }
}
