//! A whole table in memory.

use std::fs::File;
use std::io::Read;
use std::ops::Range;
use std::path::Path;

use crate::dates::Epoch;
use crate::input::{is_gzip, read_whole, unpack};
use crate::{Merged, Row, Rows, TableError, TableSettings, limits};

/// The rows below a header as they were written, for a caller that keeps them or goes through them twice.
///
/// Each row will cost that caller memory, so a small file that unpacks to a huge table is refused.
#[derive(Debug)]
pub struct Grid {
    /// The header's cells.
    pub header: Vec<String>,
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
    /// Reads a file as [`Rows::open`] does.
    pub fn open(
        path: &Path,
        settings: &TableSettings,
        merged: Merged,
        is_header: impl Fn(&[String]) -> bool,
    ) -> Result<Self, TableError> {
        let file = File::open(path)?;
        let mut bytes = read_whole(&file, file.metadata()?.len())?;
        let (size, is_gzip) = (bytes.len(), is_gzip(&bytes));
        let most_text = limits::text_when_packed(size);
        let too_dense = || TableError::too_dense(format!("{} MiB of text", most_text >> 20));
        if is_gzip {
            bytes = read_whole(unpack(&bytes[..])?.take(most_text as u64 + 1), 0)?;
            if bytes.len() > most_text {
                return Err(too_dense());
            }
        }

        let mut rows = Rows::open(&bytes[..], settings, merged, is_header)?;
        let (header, sheet) = (rows.header().cells.clone(), rows.sheet().map(str::to_owned));
        let is_packed = is_gzip || sheet.is_some();
        let (text, bounds) = (String::new(), vec![0]);
        let mut grid = Self { header, sheet, epoch: rows.epoch(), text, bounds, rows: Vec::new() };
        while let Some(row) = rows.next_row()? {
            rows.separator().map_or(Ok(()), |separator| row.check_quotes(separator))?;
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
            line: row.line,
            is_unfinished: row.is_unfinished,
            cells: row.cells.clone().map(|cell| self.cell(cell).to_owned()).collect(),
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
