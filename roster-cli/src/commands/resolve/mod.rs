//! `resolve`.

mod aliases;
mod cells;
mod tally;

use std::fs::File;
use std::io::{self, Read};
use std::path::PathBuf;

use anyhow::{Context, Result, bail, ensure};
use roster_hr::file::{Encoding, Table, TableError, TableSettings};

use self::cells::{ADDED_COLUMNS, Cells};
use self::tally::Tally;
use super::Global;
use crate::failure::Usage;
use crate::output;

#[derive(Debug, clap::Args)]
pub(super) struct Resolve {
    /// A CSV, TSV or XLSX file [default: standard input]
    file: Option<PathBuf>,

    /// The header of the column that holds e-mails, logins or other labels
    #[arg(long, value_name = "HEADER", default_value = "owner")]
    column: String,

    /// A table of two columns: a label such as a bot's name, and its owner's e-mail or login
    #[arg(long, value_name = "FILE")]
    aliases: Option<PathBuf>,

    /// The encoding of files that are not UTF-8, such as gbk
    #[arg(long)]
    encoding: Option<Encoding>,

    /// The sheet to read, if several have the column
    #[arg(long)]
    sheet: Option<String>,
}

impl Resolve {
    pub(super) async fn run(&self, global: &Global) -> Result<()> {
        ensure!(!global.json, Usage("resolve writes CSV, and has no --json".into()));
        let roster = global.roster().await?;
        let mut resolver = roster.resolver();
        if let Some(path) = &self.aliases {
            let added = aliases::add(&mut resolver, path, self.encoding);
            added.with_context(|| format!("could not use the aliases in {}", path.display()))?;
        }

        let unreadable = || {
            format!(
                "could not read {}",
                self.path().map_or("standard input".into(), |path| path.to_string_lossy())
            )
        };
        let (table, column) = self.open().with_context(unreadable)?;
        let (mut cells, mut tally) = (Cells::new(&roster), Tally::default());
        let mut csv = csv::WriterBuilder::new().buffer_capacity(1 << 16).from_writer(io::stdout().lock());

        let mut written = csv.write_record(table.header().iter().map(String::as_str).chain(ADDED_COLUMNS));
        for row in table {
            if written.is_err() {
                break;
            }
            let row = row.with_context(unreadable)?;
            let label = &row.cells[column];
            let resolution = resolver.resolve(label);
            tally.add(label, &resolution);
            written = csv.write_record(row.cells.iter().map(String::as_str).chain(cells.of(&resolution)));
        }
        let written = written.map_err(io_error).and_then(|()| csv.flush());
        if written.is_ok() {
            output::remark(tally.page().text());
        }
        output::unless_closed(written)
    }

    fn path(&self) -> Option<&PathBuf> {
        self.file.as_ref().filter(|path| path.as_os_str() != "-")
    }

    /// The table, and the position of the column in it.
    fn open(&self) -> Result<(Table<Box<dyn Read>>, usize)> {
        let input: Box<dyn Read> = match self.path() {
            Some(path) => Box::new(File::open(path)?),
            None => Box::new(io::stdin().lock()),
        };
        let mut settings = TableSettings::default();
        (settings.encoding, settings.sheet) = (self.encoding, self.sheet.clone());

        let wanted = self.column.trim().to_lowercase();
        let positions = |header: &[String]| {
            Vec::from_iter((0..header.len()).filter(|&at| header[at].trim().to_lowercase() == wanted))
        };
        let table = match Table::from_reader(input, &settings, |cells| !positions(cells).is_empty()) {
            Err(error @ TableError::NoHeader { .. }) => {
                bail!("it has no column {:?} (see --column): {error}", self.column)
            }
            table => table?,
        };
        match positions(table.header())[..] {
            [column] => Ok((table, column)),
            _ => bail!("several columns are called {:?}; rename all but one", self.column),
        }
    }
}

/// The crate's own conversion hides the kind of an I/O error, and with it a closed pipe.
fn io_error(error: csv::Error) -> io::Error {
    match error.kind() {
        csv::ErrorKind::Io(cause) => io::Error::new(cause.kind(), error),
        _ => error.into(),
    }
}
