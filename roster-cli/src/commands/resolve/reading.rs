//! The flags that `resolve`, `costs`, `bill add` and `owners` share, and opening their input.

mod bills;

use std::borrow::Cow;
use std::fs::File;
use std::io::{self, Read};
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, anyhow};
use encoding_rs_io::DecodeReaderBytesBuilder;
use roster_bills::{DateFormat, Encoding, Settings};
use roster_core::Timeline;

pub(crate) use self::bills::BillFlags;
use super::alias_file;
use crate::commands::Global;

/// Where a table's rows have their owner and their date.
#[derive(Debug, clap::Args)]
pub(crate) struct Reading {
    /// The column of e-mails, logins or other labels, or tag:KEY. Repeat it: the first that gives an owner wins
    /// [default: owner for resolve, tag:owner for costs]
    #[arg(long = "owner", visible_alias = "column", value_name = "HEADER")]
    owners: Vec<String>,

    /// The column of dates, to answer for each row as of its own. For a bill, `none` reads no dates
    #[arg(long, value_name = "HEADER")]
    date: Option<String>,

    /// How to read 03/04/2026, if the first rows do not show it: dmy, mdy, ymd or excel
    #[arg(long, value_name = "ORDER")]
    date_format: Option<DateFormat>,

    #[command(flatten)]
    aliases: Aliases,

    /// The sheet to read, if several have the columns
    #[arg(long)]
    sheet: Option<String>,
}

/// Aliases for one run.
#[derive(Debug, clap::Args)]
pub(crate) struct Aliases {
    /// A table of two columns: a label such as a bot's name, and its owner's e-mail or login
    #[arg(long, value_name = "FILE")]
    aliases: Option<PathBuf>,

    /// The encoding of tables that are not UTF-8, such as gbk
    #[arg(long)]
    encoding: Option<Encoding>,
}

impl Reading {
    pub(crate) fn settings(&self) -> Settings {
        let mut settings = Settings::default();
        (settings.owners, settings.date) = (self.owners.clone(), self.date.clone());
        (settings.table.encoding, settings.table.sheet) = (self.aliases.encoding, self.sheet.clone());
        settings.date_format = self.date_format;
        settings
    }

    pub(in crate::commands) async fn timeline(&self, global: &Global) -> Result<Timeline> {
        self.aliases.timeline(global).await
    }
}

impl Aliases {
    /// The stored timeline, with these aliases on top.
    pub(in crate::commands) async fn timeline(&self, global: &Global) -> Result<Timeline> {
        let mut timeline = global.timeline().await?;
        if let Some(path) = &self.aliases {
            let added = add(&mut timeline, path, self.encoding);
            added.with_context(|| format!("could not use the aliases in {}", path.display()))?;
        }
        Ok(timeline)
    }
}

fn add(timeline: &mut Timeline, path: &Path, encoding: Option<Encoding>) -> Result<()> {
    let rows = alias_file::read(path, encoding, timeline)?;
    let pairs: Vec<_> = rows.iter().map(|row| (&*row.label, &*row.owner)).collect();
    timeline.add_aliases(&pairs).map_err(|error| anyhow!("{} {error}", rows[error.row].place))
}

/// A file, or standard input for `-`.
#[derive(Clone, Copy)]
pub(crate) struct Input<'a>(pub(crate) &'a Path);

impl<'a> Input<'a> {
    fn path(self) -> Option<&'a Path> {
        Some(self.0).filter(|path| path.as_os_str() != "-")
    }

    pub(crate) fn name(self) -> Cow<'a, str> {
        self.path().map_or("standard input".into(), Path::to_string_lossy)
    }

    /// What to say before the cause of an error.
    pub(crate) fn unreadable(self) -> String {
        format!("could not read {}", self.name())
    }

    pub(crate) fn open(self) -> io::Result<Box<dyn Read + Send>> {
        Ok(match self.path() {
            Some(path) => Box::new(File::open(path)?),
            None => Box::new(io::stdin()),
        })
    }

    /// Unpacked, and as UTF-8 if it starts with a byte-order mark.
    pub(crate) fn open_text(self) -> io::Result<impl Read + use<>> {
        Ok(DecodeReaderBytesBuilder::new().strip_bom(true).build(roster_table::unpack(self.open()?)?))
    }
}
