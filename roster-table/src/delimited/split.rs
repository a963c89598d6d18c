//! Splitting text into rows and cells, without copying any.
//!
//! No CSV crate does all that exports need: a space may precede a quoted cell, a quote inside a cell is text, a
//! stray one must not swallow rows, and a fault has to name its line as an editor counts them.

use std::borrow::Cow;

use encoding_rs::UTF_8;

use super::marks::Marks;
use crate::text::trim;
use crate::{Encoding, Row, TableError, limits};

/// How the rows of some text are written.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Dialect {
    /// A table of one column has none, so that `Doe, Jane` is one cell.
    pub(crate) separator: Option<u8>,
    /// What the text was decoded from.
    pub(crate) encoding: Encoding,
}

/// Goes through whole rows of decoded text, and holds the cells of one.
pub(crate) struct Splitter<'a> {
    /// As much of the input as could be decoded, and the encoding's name if that is not all.
    text: &'a str,
    undecodable: Option<&'static str>,
    marks: Marks<'a>,
    cells: Vec<Span>,
    /// Where the next row starts.
    pub(super) offset: usize,
    pub(super) next_line: u64,
    /// The line on which the current row starts.
    pub(crate) line: u64,
    /// Whether the current row's line break is the input's last byte.
    pub(crate) is_at_end: bool,
}

/// Where a cell's text starts and ends, and the quote that closes it, if it is quoted.
#[derive(Clone, Copy)]
struct Span {
    start: usize,
    close: Option<usize>,
    end: usize,
}

impl<'a> Splitter<'a> {
    /// The `input` starts a row on `line`, and ends with a line break.
    pub(crate) fn new(input: &'a [u8], dialect: Dialect, line: u64) -> Self {
        let mut text = simdutf8::basic::from_utf8(input)
            .unwrap_or_else(|_| input.utf8_chunks().next().map_or("", |chunk| chunk.valid()));
        if dialect.encoding.0 != UTF_8 {
            // The decoder puts this character in place of bytes that it cannot read.
            text = text.split(char::REPLACEMENT_CHARACTER).next().unwrap_or_default();
        }
        Self {
            text,
            undecodable: (text.len() < input.len()).then(|| dialect.encoding.0.name()),
            marks: Marks::new(text.as_bytes(), dialect.separator.filter(u8::is_ascii)),
            cells: Vec::new(),
            offset: 0,
            next_line: line,
            line,
            is_at_end: false,
        }
    }

    /// Moves to the next row that is not blank, and says whether there was one.
    pub(crate) fn advance(&mut self) -> Result<bool, TableError> {
        while self.split_row()? {
            if (0..self.len()).any(|column| !trim(&self.cell(column)).is_empty()) {
                return Ok(true);
            }
        }
        Ok(false)
    }

    pub(crate) fn len(&self) -> usize {
        self.cells.len()
    }

    /// Empty past the row's end.
    #[inline]
    pub(crate) fn cell(&self, column: usize) -> Cow<'a, str> {
        let Some(&Span { start, close, end }) = self.cells.get(column) else { return "".into() };
        let Some(close) = close else { return self.text[start..end].into() };
        match (&self.text[start..close], &self.text[close + 1..end]) {
            (inside, "") if !inside.contains('"') => inside.into(),
            (inside, after) => (inside.replace("\"\"", "\"") + after).into(),
        }
    }

    #[inline]
    pub(crate) fn escaped(&self, column: usize) -> Option<&'a str> {
        let Span { start, close, end } = *self.cells.get(column)?;
        close.filter(|close| close + 1 == end).map(|close| &self.text[start..close])
    }

    pub(crate) fn to_row(&self) -> Row {
        Row::new(self.line, (0..self.len()).map(|column| self.cell(column).into_owned()).collect())
    }

    fn split_row(&mut self) -> Result<bool, TableError> {
        let bytes = self.text.as_bytes();
        self.cells.clear();
        self.line = self.next_line;
        let (mut start, mut close) = (self.offset, None);
        while let Some(at) = self.marks.next() {
            if bytes[at] == b'"' {
                // Anywhere but at a cell's start, as in `5" disk`, a quote is text.
                if close.is_none() && bytes[start..at].iter().rev().all(|&byte| byte == b' ') {
                    (start, close) = (at + 1, Some(self.closing_quote()?));
                }
                continue;
            }
            self.cells.push(Span { start, close: close.take(), end: at });
            start = at + 1;
            if at - self.offset > limits::ROW_BYTES || self.cells.len() > limits::COLUMNS {
                return Err(TableError::row_too_large(self.line));
            }
            if matches!(bytes[at], b'\n' | b'\r') {
                self.is_at_end = start == bytes.len();
                self.offset = self.end_line(at);
                return Ok(true);
            }
        }
        self.check_decoded().map(|()| false)
    }

    /// Reads on through a quoted cell. One that spans lines has to end at its quote, or that quote is another cell's.
    fn closing_quote(&mut self) -> Result<usize, TableError> {
        let (bytes, first_line) = (self.text.as_bytes(), self.next_line);
        while let Some(at) = self.marks.next() {
            match (bytes[at], bytes.get(at + 1)) {
                (b'"', Some(b'"')) => _ = self.marks.next(),
                (b'"', Some(&next)) if self.next_line > first_line && !self.marks.is_mark(next) => {
                    return Err(TableError::UnclosedQuote { line: self.line });
                }
                (b'"', _) => return Ok(at),
                (b'\n' | b'\r', _) => _ = self.end_line(at),
                _ => {}
            }
        }
        self.check_decoded()?;
        Err(TableError::UnclosedQuote { line: self.line })
    }

    /// Counts the line that ends `at` an LF, a CR or both, and gives the start of the next.
    fn end_line(&mut self, at: usize) -> usize {
        self.next_line += 1;
        let is_both = self.text.as_bytes()[at..].starts_with(b"\r\n");
        if is_both {
            self.marks.next();
        }
        at + 1 + usize::from(is_both)
    }

    fn check_decoded(&self) -> Result<(), TableError> {
        self.undecodable
            .map_or(Ok(()), |encoding| Err(TableError::Undecodable { line: self.next_line, encoding }))
    }
}
