//! Splitting decoded text into rows.
//!
//! The `csv` crate's reader accepts any quoting and any length of row. Its core lets each row's own text be
//! seen, which is what it takes to refuse both, and to count lines as an editor does.

use std::io::BufRead;

use csv_core::{ReadFieldResult, Reader, ReaderBuilder};
use encoding_rs::UTF_8;

use crate::limits;
use crate::{Encoding, Row, TableError};

/// A separator that no UTF-8 text holds.
const NO_SEPARATOR: u8 = 0xff;

/// How the rows of some text are written.
#[derive(Clone, Copy, Debug)]
pub struct Dialect {
    /// A table of one column has none, so that `Doe, Jane` is one cell.
    pub separator: Option<u8>,
    /// What the text was decoded from.
    pub(crate) encoding: Encoding,
}

/// The rows of decoded text.
pub struct Records<R> {
    pub(crate) input: R,
    pub(crate) dialect: Dialect,
    pub(crate) position: Position,
    parser: Reader,
    /// The current row as it was written.
    raw: Vec<u8>,
    /// Its cells end to end, and where each of them ends.
    cells: Vec<u8>,
    ends: Vec<usize>,
}

/// A place in the decoded text.
#[derive(Clone, Copy)]
pub(crate) struct Position {
    pub(crate) offset: usize,
    pub(crate) line: u64,
    is_after_return: bool,
}

impl<R: BufRead> Records<R> {
    /// `input` is a [`Text`](crate::Text), or whole rows of one, which start on `line`.
    pub fn new(input: R, dialect: Dialect, line: u64) -> Self {
        Self {
            input,
            dialect,
            position: Position { offset: 0, line, is_after_return: false },
            parser: ReaderBuilder::new().delimiter(dialect.separator.unwrap_or(NO_SEPARATOR)).build(),
            raw: Vec::new(),
            cells: vec![0; limits::ROW_BYTES],
            ends: Vec::new(),
        }
    }

    /// The next row that is not blank.
    pub fn next_row(&mut self) -> Result<Option<Row>, TableError> {
        loop {
            self.skip_empty_lines()?;
            let start = self.position;
            if !self.read_record()? {
                return Ok(None);
            }
            self.position = start.after(&self.raw);
            let mut row = self.checked_row(start)?;
            // The input's last line break is one that was added to the file's text.
            row.is_unfinished = self.input.fill_buf()?.is_empty();
            if !row.is_blank() {
                return Ok(Some(row));
            }
        }
    }

    /// The parser would skip them too, but would not say on which line the row then starts.
    fn skip_empty_lines(&mut self) -> Result<(), TableError> {
        loop {
            let input = self.input.fill_buf()?;
            let breaks = input.iter().take_while(|byte| matches!(byte, b'\r' | b'\n')).count();
            if breaks == 0 {
                return Ok(());
            }
            self.position = self.position.after(&input[..breaks]);
            self.input.consume(breaks);
        }
    }

    /// Fills the buffers with a row, and says whether there was one.
    fn read_record(&mut self) -> Result<bool, TableError> {
        let line = self.position.line;
        let (mut length, mut starts_cell) = (0, true);
        self.raw.clear();
        self.ends.clear();
        while self.ends.len() < limits::COLUMNS {
            if starts_cell {
                length += self.read_padding(length)?;
            }
            let input = self.input.fill_buf()?;
            let (result, read, written) = self.parser.read_field(input, &mut self.cells[length..]);
            self.raw.extend_from_slice(&input[..read]);
            self.input.consume(read);
            length += written;
            starts_cell = matches!(result, ReadFieldResult::Field { .. });
            self.ends.extend(starts_cell.then_some(length));
            match result {
                ReadFieldResult::InputEmpty | ReadFieldResult::Field { record_end: false } => {}
                ReadFieldResult::Field { record_end: true } => return Ok(true),
                ReadFieldResult::End => return Ok(false),
                ReadFieldResult::OutputFull => break,
            }
        }
        Err(TableError::row_too_large(line))
    }

    /// Takes the spaces that start a cell, and says how many of them it keeps, at `length` in `cells`.
    ///
    /// Before a quote it keeps none, so that the comma in `1, "Doe, Jane"` starts no cell.
    fn read_padding(&mut self, length: usize) -> Result<usize, TableError> {
        let start = self.raw.len();
        let room = self.cells.len() - length;
        while self.raw.len() - start < room && self.input.fill_buf()?.starts_with(b" ") {
            self.raw.push(b' ');
            self.input.consume(1);
        }
        let padding = &self.raw[start..];
        if padding.is_empty() || self.input.fill_buf()?.starts_with(b"\"") {
            return Ok(0);
        }
        Ok(self.parser.read_field(padding, &mut self.cells[length..]).2)
    }

    fn checked_row(&self, start: Position) -> Result<Row, TableError> {
        let undecodable = |at: usize| TableError::Undecodable {
            line: start.after(&self.raw[..at]).line,
            encoding: self.dialect.encoding.0.name(),
        };
        let mut raw = str::from_utf8(&self.raw).map_err(|error| undecodable(error.valid_up_to()))?;
        // The decoder puts this character in place of bytes that it cannot read.
        if let Some(at) = raw.find(char::REPLACEMENT_CHARACTER).filter(|_| self.dialect.encoding.0 != UTF_8) {
            return Err(undecodable(at));
        }
        let mut cells = Vec::with_capacity(self.ends.len());
        let mut begin = 0;
        for &end in &self.ends {
            let cell = str::from_utf8(&self.cells[begin..end]).map_err(|_| undecodable(0))?;
            // A cell may span lines only if it was written exactly as CSV prescribes.
            if cell.contains(['\n', '\r']) {
                let quoted = format!("\"{}\"", cell.replace('"', "\"\""));
                raw = raw.split_once(&quoted).ok_or(TableError::UnclosedQuote { line: start.line })?.1;
            }
            cells.push(cell.to_owned());
            begin = end;
        }
        Ok(Row::new(start.line, cells))
    }
}

impl Position {
    /// A line ends in LF, CR or both.
    fn after(mut self, bytes: &[u8]) -> Self {
        for &byte in bytes {
            self.line += u64::from(byte == b'\r' || byte == b'\n' && !self.is_after_return);
            self.is_after_return = byte == b'\r';
        }
        self.offset = self.offset.saturating_add(bytes.len());
        self
    }
}
