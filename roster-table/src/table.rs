//! A table's header and rows as text, whichever way it was saved.

use std::fmt;
use std::fs::File;
use std::io::Read;
use std::panic::{RefUnwindSafe, UnwindSafe};
use std::path::Path;

use crate::{Encoding, Merged, Row, Rows, TableError};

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
    rows: Rows<R>,
    has_failed: bool,
}

// Only the error that the gzip decoder may hold keeps the compiler from inferring these.
impl<R: UnwindSafe> UnwindSafe for Table<R> {}
impl<R: RefUnwindSafe> RefUnwindSafe for Table<R> {}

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
        Ok(Self { rows: Rows::open(reader, settings, Merged::Once, is_header)?, has_failed: false })
    }

    fn next_row(&mut self) -> Result<Option<Row>, TableError> {
        let Some(mut row) = self.rows.next_row()? else { return Ok(None) };
        let expected = self.header().len();
        row.check_width(expected)?;
        row.cells.resize(expected, String::new());
        Ok(Some(row))
    }
}

impl<R> Table<R> {
    /// The header's cells, unchanged.
    pub fn header(&self) -> &[String] {
        &self.rows.header().cells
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
