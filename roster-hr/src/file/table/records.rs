//! Splitting decoded text into rows.
//!
//! The `csv` crate's reader accepts any quoting and any length of row. Its core lets each row's own text be
//! seen, which is what it takes to refuse both, and to count lines as an editor does.

use std::io::BufRead;

use csv_core::{ReadRecordResult, Reader, ReaderBuilder};
use encoding_rs::UTF_8;

use super::{Encoding, Row, TableError};
use crate::file::limits;

/// A separator that no UTF-8 text holds.
const NO_SEPARATOR: u8 = 0xff;

pub(super) struct Records<R> {
    input: R,
    encoding: Encoding,
    parser: Reader,
    position: Position,
    /// The current row as it was written.
    raw: Vec<u8>,
    /// Its cells end to end, and where each of them ends.
    cells: Vec<u8>,
    ends: Vec<usize>,
}

/// A place in the decoded text.
#[derive(Clone, Copy)]
pub(super) struct Position {
    pub(super) offset: u64,
    line: u64,
    is_after_return: bool,
}

impl<R: BufRead> Records<R> {
    pub(super) fn new(input: R, separator: Option<u8>, encoding: Encoding, position: Position) -> Self {
        Self {
            input,
            encoding,
            parser: ReaderBuilder::new().delimiter(separator.unwrap_or(NO_SEPARATOR)).build(),
            position,
            raw: Vec::new(),
            cells: vec![0; limits::ROW_BYTES],
            ends: vec![0; limits::COLUMNS],
        }
    }

    pub(super) fn position(&self) -> Position {
        self.position
    }

    /// The next row that is not blank.
    pub(super) fn next_row(&mut self) -> Result<Option<Row>, TableError> {
        loop {
            self.skip_empty_lines()?;
            let start = self.position;
            let Some(count) = self.read_record()? else { return Ok(None) };
            let mut row = self.checked_row(start, count)?;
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

    /// Fills the buffers with a row, and gives its number of cells.
    fn read_record(&mut self) -> Result<Option<usize>, TableError> {
        let line = self.position.line;
        let (mut length, mut count) = (0, 0);
        self.raw.clear();
        loop {
            let input = self.input.fill_buf()?;
            let (result, read, written, ended) =
                self.parser.read_record(input, &mut self.cells[length..], &mut self.ends[count..]);
            self.raw.extend_from_slice(&input[..read]);
            self.position = self.position.after(&input[..read]);
            self.input.consume(read);
            length += written;
            count += ended;
            match result {
                ReadRecordResult::InputEmpty => {}
                ReadRecordResult::Record => return Ok(Some(count)),
                ReadRecordResult::End => return Ok(None),
                ReadRecordResult::OutputFull | ReadRecordResult::OutputEndsFull => {
                    return Err(TableError::row_too_large(line));
                }
            }
        }
    }

    fn checked_row(&self, start: Position, count: usize) -> Result<Row, TableError> {
        let undecodable = |at: usize| TableError::Undecodable {
            line: start.after(&self.raw[..at]).line,
            encoding: self.encoding.0.name(),
        };
        let mut raw = str::from_utf8(&self.raw).map_err(|error| undecodable(error.valid_up_to()))?;
        // The decoder puts this character in place of bytes that it cannot read.
        if let Some(at) = raw.find(char::REPLACEMENT_CHARACTER).filter(|_| self.encoding.0 != UTF_8) {
            return Err(undecodable(at));
        }
        let mut cells = Vec::with_capacity(count);
        let mut begin = 0;
        for &end in &self.ends[..count] {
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
    pub(super) const START: Self = Self { offset: 0, line: 1, is_after_return: false };

    /// A line ends in LF, CR or both.
    fn after(mut self, bytes: &[u8]) -> Self {
        for &byte in bytes {
            self.line += u64::from(byte == b'\r' || byte == b'\n' && !self.is_after_return);
            self.is_after_return = byte == b'\r';
        }
        self.offset += bytes.len() as u64;
        self
    }
}
