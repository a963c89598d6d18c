//! Any table that has owners' labels, with all its cells.

use std::io::Read;
use std::{fmt, slice, vec};

use roster_core::Time;
use roster_core::costs::{Field, Fields, Item};
use roster_table::dates::Dates;
use roster_table::text::quoted;
use roster_table::{Row, Table};

use crate::cells::strip_prefix;
use crate::formats::table::find_header;
use crate::header::{Column, Header};
use crate::rows::period::dates;
use crate::rows::tags::{Keys, Tags};
use crate::{BillError, Settings, layouts};

/// The rows that are asked how the dates are written.
const TOP_ROWS: usize = 5_000;

/// The rows of a CSV, XLSX or gzip table, each with its labels and its time, as a [`Bill`](crate::Bill) reads them.
///
/// It needs no amounts, and has dates only if the settings name their column.
pub struct LabelledTable<R> {
    table: Table<R>,
    /// What was read ahead.
    top: vec::IntoIter<Row>,
    labels: Vec<Label>,
    date: Option<(Column, Dates)>,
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

/// Where a row has a label.
enum Label {
    Column(Column),
    Tag(Field, Keys, Tags),
}

impl<R: Read> LabelledTable<R> {
    /// Reads as far as the header, and with dates a little further.
    ///
    /// # Errors
    ///
    /// If the input is no table, or lacks a column that is needed.
    pub fn from_reader(reader: R, settings: &Settings) -> Result<Self, BillError> {
        let default = ["tag:owner".to_owned()];
        let owners = if settings.owners.is_empty() { &default[..] } else { &settings.owners };
        let (mut table, (labels, date)) = find_header(reader, settings, |cells| {
            let labels = owners.iter().map(|owner| Label::find(cells, owner)).collect::<Result<_, _>>()?;
            let date = settings.date.as_ref().map(|name| Header::new(cells).named(name, "--date"));
            Ok((labels, date.transpose()?))
        })?;
        let ahead = if date.is_some() { TOP_ROWS } else { 0 };
        let top: Vec<_> = table.by_ref().take(ahead).collect::<Result<_, _>>()?;
        let is_month_first = layouts::of(&Header::new(table.header())).is_month_first
            && matches!(table.separator(), None | Some(','));
        let date = date.map(|column| {
            let dates = dates(slice::from_ref(&&column), &top, is_month_first, table.epoch(), settings);
            (column, dates)
        });
        Ok(Self { table, top: top.into_iter(), labels, date })
    }

    /// The header's cells, unchanged.
    pub fn header(&self) -> &[String] {
        self.table.header()
    }

    /// The next row that is not blank.
    ///
    /// # Errors
    ///
    /// If the row or its date cannot be read.
    pub fn next_row(&mut self) -> Result<Option<LabelledRow>, BillError> {
        let Some(row) = self.top.next().map(Ok).or_else(|| self.table.next()).transpose()? else {
            return Ok(None);
        };
        let time = |(column, dates): &(Column, Dates)| {
            dates.read(&column.text(&row)).and_then(|date| date.end()).map_err(|why| column.fault(&row, why))
        };
        let at = self.date.as_ref().map(time).transpose()?;
        let labels = self.labels.iter().map(|label| label.read(&row)).collect::<Result<_, _>>()?;
        Ok(Some(LabelledRow { cells: row.cells, labels, at }))
    }
}

impl Label {
    fn find(cells: &[String], owner: &str) -> Result<Self, BillError> {
        let mut header = Header::new(cells);
        let (None, Some(key)) = (header.find(owner)?, strip_prefix(owner, "tag:")) else {
            return header.named(owner, "--owner").map(Self::Column);
        };
        let (layout, tag) = (layouts::of(&header), Field::tag(key));
        let keys = Keys::of([&tag]);
        let tags = Tags::find(&mut header, layout, &[], &keys)?;
        // AWS leaves out the column of a tag that nothing carried that month.
        if tags.is_empty() && layout.cloud != "aws" {
            return Err(header.missing(format!("of tags, and none for the tag {}", quoted(key)), "--owner"));
        }
        Ok(Self::Tag(tag, keys, tags))
    }

    fn read(&self, row: &Row) -> Result<String, BillError> {
        Ok(match self {
            Self::Column(column) => column.text(row).into_owned(),
            Self::Tag(tag, keys, tags) => {
                Item::new(Fields::default(), tags.read(row, keys)?).get(tag).to_owned()
            }
        })
    }
}

impl<R> fmt::Debug for LabelledTable<R> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("LabelledTable").field("header", &self.table.header()).finish_non_exhaustive()
    }
}
