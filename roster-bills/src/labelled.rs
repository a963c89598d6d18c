//! Any table that has owners' labels, with all its cells.

use std::io::Read;
use std::{fmt, vec};

use roster_core::Time;
use roster_table::{Row, Table};

use crate::cells::{self, Dates, Row as _};
use crate::columns::{Header, LabelColumn};
use crate::layout::Saved;
use crate::text::find_header;
use crate::{BillError, Settings};

/// The rows that are asked how the dates are written.
const TOP_ROWS: usize = 5_000;

/// The rows of a CSV, XLSX or gzip table, each with its labels and its time, as a [`Bill`](crate::Bill) reads them.
///
/// It needs no amounts, and has dates only if the settings name their column.
pub struct LabelledTable<R> {
    rows: Table<R>,
    /// What was read ahead.
    top: vec::IntoIter<Row>,
    labels: Vec<LabelColumn>,
    date: Option<(usize, Dates)>,
}

/// One row of a [`LabelledTable`].
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct LabelledRow {
    /// Unchanged, and as many as the header has.
    pub cells: Vec<String>,
    /// What the row has in each place where its owner may be named, best first. Some may be empty.
    pub labels: Vec<String>,
    /// `None` if no column of dates was named.
    pub at: Option<Time>,
}

impl<R: Read> LabelledTable<R> {
    /// Reads as far as the header, and with dates a little further.
    ///
    /// # Errors
    ///
    /// If the input is no table, or lacks a column that is needed.
    pub fn from_reader(reader: R, settings: &Settings) -> Result<Self, BillError> {
        let (mut rows, (labels, date)) = find_header(reader, settings, |cells| {
            let header = Header::new(cells);
            let labels = header.labels(&settings.owners)?;
            Ok((labels, settings.date.as_ref().map(|name| header.named(name, "--date")).transpose()?))
        })?;
        let ahead = rows.by_ref().take(date.map_or(0, |_| TOP_ROWS));
        let top: Vec<_> = ahead.collect::<Result<_, _>>()?;
        let saved = Saved { separator: rows.separator(), epoch: rows.epoch() };
        let date = date.map(|at| (at, saved.dates(rows.header(), date, &top, settings)));
        Ok(Self { rows, top: top.into_iter(), labels, date })
    }

    /// The header's cells, unchanged.
    pub fn header(&self) -> &[String] {
        self.rows.header()
    }

    /// The next row that is not blank.
    ///
    /// # Errors
    ///
    /// If the row or its date cannot be read.
    pub fn next_row(&mut self) -> Result<Option<LabelledRow>, BillError> {
        let Some(row) = self.top.next().map(Ok).or_else(|| self.rows.next()).transpose()? else {
            return Ok(None);
        };
        let header = self.header();
        let time = |(at, dates): (usize, Dates)| {
            dates.read(cells::Row::cell(&row, at)).map_err(|why| row.fault(header, at, why))
        };
        let at = self.date.map(time).transpose()?;
        let labels = self.labels.iter().map(|label| label.read(&row).into_owned()).collect();
        Ok(Some(LabelledRow { cells: row.cells, labels, at }))
    }
}

impl<R> fmt::Debug for LabelledTable<R> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("LabelledTable").field("header", &self.rows.header()).finish_non_exhaustive()
    }
}
