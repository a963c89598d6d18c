//! A whole table in memory.

use std::io::Read;
use std::ops::Range;

use crate::dates::Epoch;
use crate::input::{is_gzip, read_whole, unpack};
use crate::{Merged, Row, Table, TableError, TableSettings, limits};

/// The rows below a header as they were written, for a caller that keeps them or goes through them twice.
///
/// Each row will cost that caller memory, so a small file that unpacks to a huge table is refused.
#[derive(Debug)]
pub struct Grid {
    /// The header's cells.
    pub header: Vec<String>,
    /// The line on which the header starts.
    pub header_line: u64,
    /// The name of a workbook's sheet.
    pub sheet: Option<String>,
    /// Where a workbook starts counting days.
    pub epoch: Option<Epoch>,
    /// All cells end to end, and where each of them starts and ends.
    text: String,
    bounds: Vec<u32>,
    rows: Vec<Stored>,
}

#[derive(Debug)]
struct Stored {
    line: u64,
    is_unfinished: bool,
    cells: Range<usize>,
}

impl Grid {
    /// Reads the bytes of a [file](crate::read_file) as [`Table::from_reader`] does.
    pub fn new(
        file: &[u8],
        settings: &TableSettings,
        merged: Merged,
        is_header: impl Fn(&[String]) -> bool,
    ) -> Result<Self, TableError> {
        let (size, is_gzip) = (file.len(), is_gzip(file));
        let most_text = limits::text_when_packed(size);
        let too_dense = || TableError::too_dense(format!("{} MiB of text", most_text >> 20));
        let unpacked =
            is_gzip.then(|| read_whole(unpack(file)?.take(most_text as u64 + 1), 0)).transpose()?;
        if unpacked.as_ref().is_some_and(|bytes| bytes.len() > most_text) {
            return Err(too_dense());
        }

        let mut table =
            Table::with_merged(unpacked.as_deref().unwrap_or(file), settings, merged, &is_header)?;
        let mut grid = Self {
            header: table.header().to_vec(),
            header_line: table.header_line(),
            sheet: table.sheet().map(str::to_owned),
            epoch: table.epoch(),
            text: String::new(),
            bounds: vec![0],
            rows: Vec::new(),
        };
        let is_packed = is_gzip || grid.sheet.is_some();
        while let Some(row) = table.next_as_written()? {
            table.separator().map_or(Ok(()), |separator| row.check_quotes(separator))?;
            if grid.rows.len() == limits::ROWS {
                return Err(TableError::too_large(format!("it has more than {} rows", limits::ROWS)));
            } else if is_packed && grid.rows.len() == limits::rows_when_packed(size) {
                return Err(TableError::too_dense(format!("{} rows", grid.rows.len())));
            } else if is_packed && grid.text.len() + grid.bounds.len() > most_text {
                return Err(too_dense());
            }
            grid.push(&row);
        }
        Ok(grid)
    }

    /// The rows, each with as many cells as the file gives it.
    pub fn rows(&self) -> impl Iterator<Item = Row> {
        self.rows.iter().map(|row| Row {
            is_unfinished: row.is_unfinished,
            ..Row::new(row.line, row.cells.clone().map(|cell| self.cell(cell).to_owned()).collect())
        })
    }

    /// A cell for each row, which is empty where the row is short.
    pub fn column(&self, column: usize) -> impl Iterator<Item = &str> + Clone {
        self.rows.iter().map(move |row| row.cells.clone().nth(column).map_or("", |cell| self.cell(cell)))
    }

    /// Drops the first row if it is only more of the header.
    pub fn drop_first_row_if(&mut self, is_header: impl FnOnce(&Row) -> bool) {
        let first = self.rows().next();
        if first.is_some_and(|row| is_header(&row)) {
            self.rows.remove(0);
        }
    }

    fn cell(&self, cell: usize) -> &str {
        &self.text[self.bounds[cell] as usize..self.bounds[cell + 1] as usize]
    }

    /// The text fits a `u32`, since decoding makes at most three bytes of each of the file's.
    fn push(&mut self, row: &Row) {
        let first = self.bounds.len() - 1;
        for cell in &row.cells {
            self.text.push_str(cell);
            self.bounds.push(self.text.len() as u32);
        }
        let cells = first..first + row.cells.len();
        self.rows.push(Stored { line: row.line, is_unfinished: row.is_unfinished, cells });
    }
}
