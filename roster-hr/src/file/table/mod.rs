//! A table's header and rows as text, whichever way it was saved.

mod delimited;
mod encoding;
mod error;
mod header;
mod records;
mod sheet;
mod workbook;

use std::fmt;
use std::fs::File;
use std::io::{Cursor, Read};
use std::path::Path;

use self::delimited::Delimited;
pub use self::encoding::Encoding;
pub use self::error::TableError;
use self::sheet::Sheet;
use super::dates::Epoch;
use super::limits;
use super::text::trim;

/// The rows of a CSV, TSV or XLSX table below its header, read with blocking calls.
///
/// The content tells the format. Rows above the header and blank rows are skipped. Text is streamed in
/// constant memory, with no limit on the number of rows; a workbook's sheet is held in memory. The first
/// error ends the iteration.
///
/// ```
/// use roster_hr::file::{Table, TableSettings};
///
/// let bill = "Costs in March\n\nOwner;Cost\nada;12,50\n";
/// let is_header = |cells: &[String]| cells.iter().any(|cell| cell.trim().eq_ignore_ascii_case("owner"));
/// let mut table = Table::from_reader(bill.as_bytes(), &TableSettings::default(), is_header)?;
/// assert_eq!(table.header(), ["Owner", "Cost"]);
///
/// let row = table.next().expect("there is one row")?;
/// assert_eq!(row.line, 4);
/// assert_eq!(row.cells, ["ada", "12,50"]);
/// # Ok::<(), roster_hr::file::TableError>(())
/// ```
pub struct Table<R> {
    pub(super) header: Row,
    body: Body<R>,
    has_failed: bool,
}

enum Body<R> {
    Text(Box<Delimited<R>>),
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
    /// Repeats a merged cell in each of its rows, which suits a department but would double a cost.
    pub(super) fills_merged: bool,
}

/// One row of a [`Table`].
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Row {
    /// The line on which the row starts, or its number in the sheet, counted from 1.
    pub line: u64,
    /// Exactly as many cells as the header has: a short row is filled up with empty ones.
    ///
    /// Text is unchanged. A workbook's number is like `1001` or `37.5`, and its date like `2021-03-14` or
    /// `2021-03-14 09:30:00`.
    pub cells: Vec<String>,
    /// Whether the text ended in this row, with no line break.
    pub(super) is_unfinished: bool,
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
        let file = File::open(path)?;
        let size = file.metadata()?.len();
        Self::new(file, size, settings, &is_header)
    }
}

impl<R: Read> Table<R> {
    /// Reads as far as the header, which is the first of the top 100 rows that `is_header` accepts.
    ///
    /// Text is offered to `is_header` split by commas, by tabs and by semicolons.
    ///
    /// # Errors
    ///
    /// If the input cannot be read as a table, or has no header.
    pub fn from_reader(
        reader: R,
        settings: &TableSettings,
        is_header: impl Fn(&[String]) -> bool,
    ) -> Result<Self, TableError> {
        Self::new(reader, 0, settings, &is_header)
    }

    fn new(
        mut reader: R,
        known_size: u64,
        settings: &TableSettings,
        is_header: &dyn Fn(&[String]) -> bool,
    ) -> Result<Self, TableError> {
        let mut start = Vec::new();
        reader.by_ref().take(16).read_to_end(&mut start)?;
        refuse_other_formats(&start)?;
        let (header, body) = if start.starts_with(b"PK\x03\x04") {
            let bytes = read_whole(Cursor::new(start).chain(reader), known_size)?;
            let (header, sheet) = workbook::open(&bytes, settings, is_header)?;
            (header, Body::Sheet(sheet))
        } else {
            let (header, text) = Delimited::open(start, reader, settings.encoding, is_header)?;
            (header, Body::Text(Box::new(text)))
        };
        Ok(Self { header, body, has_failed: false })
    }

    /// The next row with as many cells as the file gives it.
    pub(super) fn next_as_written(&mut self) -> Result<Option<Row>, TableError> {
        match &mut self.body {
            Body::Text(text) => text.next_row(),
            Body::Sheet(sheet) => sheet.next_row(),
        }
    }

    fn next_row(&mut self) -> Result<Option<Row>, TableError> {
        let Some(mut row) = self.next_as_written()? else { return Ok(None) };
        let expected = self.header.cells.len();
        row.check_width(expected)?;
        row.cells.resize(expected, String::new());
        Ok(Some(row))
    }
}

impl<R> Table<R> {
    /// The header's cells, unchanged.
    pub fn header(&self) -> &[String] {
        &self.header.cells
    }

    pub(super) fn separator(&self) -> Option<char> {
        match &self.body {
            Body::Text(text) => text.separator.map(char::from),
            Body::Sheet(_) => None,
        }
    }

    pub(super) fn sheet(&self) -> Option<&str> {
        match &self.body {
            Body::Text(_) => None,
            Body::Sheet(sheet) => Some(&sheet.name),
        }
    }

    pub(super) fn epoch(&self) -> Option<Epoch> {
        match &self.body {
            Body::Text(_) => None,
            Body::Sheet(sheet) => Some(sheet.epoch),
        }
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
        f.debug_struct("Table").field("header", &self.header.cells).finish_non_exhaustive()
    }
}

impl Row {
    fn new(line: u64, cells: Vec<String>) -> Self {
        Self { line, is_unfinished: false, cells }
    }

    pub(super) fn has_values_past(&self, width: usize) -> bool {
        self.cells.iter().skip(width).any(|cell| !trim(cell).is_empty())
    }

    pub(super) fn check_width(&self, expected: usize) -> Result<(), TableError> {
        if self.has_values_past(expected) {
            return Err(TableError::TooManyCells { line: self.line, found: self.cells.len(), expected });
        }
        Ok(())
    }

    fn is_blank(&self) -> bool {
        self.cells.iter().all(|cell| trim(cell).is_empty())
    }
}

/// A `known_size` past the limit saves reading. A pipe has none, and is cut off at the limit.
pub(super) fn read_whole(reader: impl Read, known_size: u64) -> Result<Vec<u8>, TableError> {
    let mut bytes = Vec::new();
    if known_size > limits::FILE_BYTES
        || reader.take(limits::FILE_BYTES + 1).read_to_end(&mut bytes)? as u64 > limits::FILE_BYTES
    {
        return Err(TableError::too_large(format!("it is larger than {} GiB", limits::FILE_BYTES >> 30)));
    }
    Ok(bytes)
}

/// Names the things that are most often saved under a spreadsheet's extension.
fn refuse_other_formats(start: &[u8]) -> Result<(), TableError> {
    let start = start.strip_prefix("\u{feff}".as_bytes()).unwrap_or(start).trim_ascii_start();
    let what = match &start.to_ascii_lowercase()[..] {
        [0xd0, 0xcf, 0x11, 0xe0, ..] => "an old .xls workbook, or one with a password",
        [0x1f, 0x8b, ..] => "compressed with gzip",
        start if start.starts_with(b"%pdf") => "a PDF document",
        [b'<', b'!' | b'?', ..] => "HTML or XML",
        start if start.starts_with(b"<html") || start.starts_with(b"<table") => "HTML or XML",
        _ => return Ok(()),
    };
    Err(TableError::NotATable { what: what.to_owned() })
}
