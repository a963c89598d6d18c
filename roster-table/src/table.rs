//! A table's header and rows as text, whichever way it was saved.

use std::collections::VecDeque;
use std::fs::File;
use std::io::{Cursor, Read};
use std::path::Path;
use std::{fmt, iter};

use crate::dates::Epoch;
use crate::delimited::{self, Text};
use crate::input::{read_whole, refuse_other_formats, take, unpack};
use crate::workbook::{self, Merged, Sheet};
use crate::{Block, Encoding, Row, TableError, Width};

/// The rows of a CSV, TSV or XLSX table below its header, read with blocking calls.
///
/// The content tells the format, and gzip is unpacked. Rows above the header and blank rows are skipped. Text is streamed in
/// constant memory, with no limit on the number of rows; a workbook's sheet is held in memory. The first
/// error ends the iteration.
///
/// ```
/// # use roster_table::{Table, TableSettings};
/// let bill = "Costs in March\n\nOwner;Cost\nada;12,50\n";
/// let is_header = |cells: &[String]| cells.iter().any(|cell| cell.trim().eq_ignore_ascii_case("owner"));
/// let mut table = Table::from_reader(bill.as_bytes(), &TableSettings::default(), is_header)?;
/// assert_eq!(table.header(), ["Owner", "Cost"]);
///
/// let row = table.next().expect("there is one row")?;
/// assert_eq!(row.line, 4);
/// assert_eq!(row.cells, ["ada", "12,50"]);
/// # Ok::<(), roster_table::TableError>(())
/// ```
pub struct Table<R> {
    header: Row,
    width: Width,
    body: Body<R>,
    /// The rows of the last block that have not been given out.
    ahead: VecDeque<Result<Row, TableError>>,
    has_failed: bool,
}

enum Body<R> {
    Text(Box<Text<R>>),
    Sheet(Sheet),
}

/// What a [`Table`] cannot tell from the content.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct TableSettings {
    /// The encoding of text that has no byte-order mark, if it is not UTF-8 (`--encoding`).
    pub encoding: Option<Encoding>,
    /// The sheet to read, when several in a workbook have the header (`--sheet`).
    pub sheet: Option<String>,
}

impl Table<File> {
    /// Opens a file, as [`from_reader`](Self::from_reader) does a stream.
    ///
    /// # Errors
    ///
    /// If the file cannot be read as a table, or has no header.
    pub fn open(
        path: impl AsRef<Path>,
        settings: &TableSettings,
        is_header: impl Fn(&[String]) -> bool,
    ) -> Result<Self, TableError> {
        Self::from_reader(File::open(path)?, settings, is_header)
    }
}

impl<R: Read> Table<R> {
    /// Reads as far as the header, which is the first of the top 100 rows that `is_header` accepts.
    ///
    /// Text is offered to `is_header` split by commas, by tabs, by semicolons and by `|`.
    ///
    /// # Errors
    ///
    /// If the input cannot be read as a table, or has no header.
    pub fn from_reader(
        reader: R,
        settings: &TableSettings,
        is_header: impl Fn(&[String]) -> bool,
    ) -> Result<Self, TableError> {
        Self::with_merged(reader, settings, Merged::Once, &is_header)
    }

    pub(crate) fn with_merged(
        reader: R,
        settings: &TableSettings,
        merged: Merged,
        is_header: &dyn Fn(&[String]) -> bool,
    ) -> Result<Self, TableError> {
        let mut reader = unpack(reader)?;
        let start = take(&mut reader, 16)?;
        refuse_other_formats(&start)?;
        let (header, body) = if start.starts_with(b"PK\x03\x04") {
            let bytes = read_whole(Cursor::new(start).chain(reader), 0)?;
            let (header, sheet) = workbook::open(&bytes, settings.sheet.as_deref(), merged, is_header)?;
            (header, Body::Sheet(sheet))
        } else {
            let (header, text) = delimited::open(start, reader, settings.encoding, is_header)?;
            (header, Body::Text(Box::new(text)))
        };
        Ok(Self { width: Width::of(&header.cells), header, body, ahead: VecDeque::new(), has_failed: false })
    }

    /// Fills `block` with the next rows, and says whether there were any. It takes the place of iterating, and
    /// is several times as fast.
    ///
    /// # Errors
    ///
    /// If the input fails, or a row is too large.
    pub fn next_block(&mut self, block: &mut Block) -> Result<bool, TableError> {
        let buffer = block.text.take().map(|piece| piece.buffer).unwrap_or_default();
        block.sheet.clear();
        block.width = self.width;
        match &mut self.body {
            Body::Text(text) => block.text = text.next(buffer)?,
            Body::Sheet(sheet) => block.sheet = sheet.next_rows()?,
        }
        Ok(block.text.is_some() || !block.sheet.is_empty())
    }

    /// The next row, with as many cells as the file gives it.
    pub(crate) fn next_as_written(&mut self) -> Result<Option<Row>, TableError> {
        let mut block = Block::default();
        while self.ahead.is_empty() && self.next_block(&mut block)? {
            let mut rows = block.rows();
            for row in iter::from_fn(|| rows.next_as_written().transpose()) {
                self.ahead.push_back(row);
                if self.ahead.back().is_some_and(Result::is_err) {
                    break;
                }
            }
        }
        self.ahead.pop_front().transpose()
    }

    fn next_row(&mut self) -> Result<Option<Row>, TableError> {
        let Some(mut row) = self.next_as_written()? else { return Ok(None) };
        row.check_width(self.width)?;
        row.cells.resize(self.width.most, String::new());
        Ok(Some(row))
    }
}

impl<R> Table<R> {
    /// The header's cells, unchanged.
    pub fn header(&self) -> &[String] {
        &self.header.cells
    }

    /// The line on which the header starts.
    pub fn header_line(&self) -> u64 {
        self.header.line
    }

    /// What parts the cells of text that has several columns.
    pub fn separator(&self) -> Option<char> {
        let Body::Text(text) = &self.body else { return None };
        text.dialect.separator.map(char::from)
    }

    /// The name of a workbook's sheet.
    pub fn sheet(&self) -> Option<&str> {
        let Body::Sheet(sheet) = &self.body else { return None };
        Some(&sheet.name)
    }

    /// Where a workbook starts counting days.
    pub fn epoch(&self) -> Option<Epoch> {
        let Body::Sheet(sheet) = &self.body else { return None };
        Some(sheet.epoch)
    }
}

impl<R: Read> Iterator for Table<R> {
    type Item = Result<Row, TableError>;

    fn next(&mut self) -> Option<Self::Item> {
        if self.has_failed {
            return None;
        }
        self.next_row().inspect_err(|_| self.has_failed = true).transpose()
    }
}

impl<R> fmt::Debug for Table<R> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Table").field("header", &self.header()).finish_non_exhaustive()
    }
}
