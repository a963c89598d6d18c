//! Cutting text between rows, without reading the rows, so that threads can split the pieces.

use std::io::{ErrorKind, Read};

use memchr::{memchr_iter, memrchr, memrchr2};

use super::split::Dialect;
use crate::{TableError, limits};

/// Small enough to stay in a core's cache between being read and being split.
const PIECE_BYTES: usize = 1 << 19;

/// Some whole rows.
pub(crate) struct Piece {
    /// Kept from piece to piece, with the rows at its start.
    pub(crate) buffer: Vec<u8>,
    pub(crate) length: usize,
    pub(crate) dialect: Dialect,
    /// The line on which it starts.
    pub(crate) line: u64,
    pub(crate) is_last: bool,
}

/// Where the pieces end depends on the text alone.
pub(crate) struct Cutter<R> {
    text: R,
    pub(crate) dialect: Dialect,
    /// What was read past the end of the last piece.
    rest: Vec<u8>,
    line: u64,
    has_ended: bool,
}

impl<R: Read> Cutter<R> {
    /// The rows start on `line` with what is in `rest`, and go on in `text`.
    pub(super) fn new(rest: Vec<u8>, text: R, dialect: Dialect, line: u64) -> Self {
        Self { text, dialect, rest, line, has_ended: false }
    }

    /// The next rows, in the `buffer` of an earlier piece.
    pub(crate) fn next(&mut self, mut buffer: Vec<u8>) -> Result<Option<Piece>, TableError> {
        if self.has_ended {
            return Ok(None);
        }
        let mut filled = self.rest.len();
        buffer.resize(filled + PIECE_BYTES, 0);
        buffer[..filled].copy_from_slice(&self.rest);
        let length = loop {
            self.fill(&mut buffer, &mut filled)?;
            match last_row_end(&buffer[..filled], self.dialect.separator) {
                _ if self.has_ended => break filled,
                Some(end) => break end,
                None if filled > limits::ROW_BYTES => return Err(TableError::row_too_large(self.line)),
                None => buffer.resize(filled + PIECE_BYTES, 0),
            }
        };
        self.rest = buffer[length..filled].to_vec();
        let line = self.line;
        self.line += lines(&buffer[..length]);
        Ok(Some(Piece { buffer, length, dialect: self.dialect, line, is_last: self.has_ended }))
    }

    fn fill(&mut self, buffer: &mut [u8], filled: &mut usize) -> Result<(), TableError> {
        while *filled < buffer.len() && !self.has_ended {
            match self.text.read(&mut buffer[*filled..]) {
                Ok(0) => self.has_ended = true,
                Ok(read) => *filled += read,
                Err(error) if error.kind() == ErrorKind::Interrupted => {}
                Err(cause) => {
                    return Err(TableError::BrokenOff { line: self.line + lines(&buffer[..*filled]), cause });
                }
            }
        }
        Ok(())
    }
}

/// A line ends in LF, CR or both.
fn lines(text: &[u8]) -> u64 {
    let lone_returns = memchr_iter(b'\r', text).filter(|&at| text.get(at + 1) != Some(&b'\n')).count();
    (memchr_iter(b'\n', text).count() + lone_returns) as u64
}

/// Just past the last line break that is not inside quotes. The text starts a row, and more of it follows.
pub(super) fn last_row_end(text: &[u8], separator: Option<u8>) -> Option<usize> {
    // The last byte is left for the next piece, since it may be half of a CRLF, or the last of the file.
    let mut end = text.len().checked_sub(1)?;
    loop {
        let line_break = memrchr2(b'\n', b'\r', &text[..end])?;
        match open_quote(&text[..line_break], separator) {
            Some(quote) => end = quote,
            None => return Some(line_break + 1 + usize::from(text[line_break..].starts_with(b"\r\n"))),
        }
    }
}

/// The quote that is still open at the end of the text, found from the end.
///
/// An even run of quotes changes nothing. An odd run at the start of a cell opens it, or closes a cell that
/// ends in a separator. Any other odd run closes a cell or is a stray, as in `5" disk`: either way no quote is
/// open after it, so the search stops there, which is nearly always within a row.
fn open_quote(mut text: &[u8], separator: Option<u8>) -> Option<usize> {
    let (mut last, mut is_open) = (None, false);
    while let Some(quote) = memrchr(b'"', text) {
        let run = text[..=quote].iter().rev().take_while(|&&byte| byte == b'"').count();
        text = &text[..=quote][..quote + 1 - run];
        if run % 2 == 1 {
            let before = text.iter().rev().find(|&&byte| byte != b' ' || Some(byte) == separator);
            if before.is_some_and(|&byte| Some(byte) != separator && byte != b'\n' && byte != b'\r') {
                break;
            }
            last.get_or_insert(text.len());
            is_open = !is_open;
        }
    }
    last.filter(|_| is_open)
}
