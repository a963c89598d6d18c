//! Cutting text into blocks of whole rows, without reading the rows.

use std::io::{ErrorKind, Read};

use memchr::{memchr_iter, memrchr, memrchr2};
use roster_table::{TableError, limits};

use crate::BillError;

/// Small enough to stay in a core's cache between being read and being split.
const BLOCK_BYTES: usize = 1 << 19;

/// Some whole rows.
#[derive(Default)]
pub(super) struct Block {
    /// Kept from block to block, with the rows at its start.
    buffer: Vec<u8>,
    length: usize,
    /// The line on which it starts.
    pub(super) line: u64,
    pub(super) is_last: bool,
}

impl Block {
    pub(super) fn bytes(&self) -> &[u8] {
        &self.buffer[..self.length]
    }
}

/// Where the blocks end depends on the text alone.
pub(super) struct Blocks<R> {
    text: R,
    separator: Option<u8>,
    /// What was read past the end of the last block.
    rest: Vec<u8>,
    line: u64,
    has_ended: bool,
}

impl<R: Read> Blocks<R> {
    pub(super) fn new(text: R, separator: Option<u8>, line: u64) -> Self {
        Self { text, separator, rest: Vec::new(), line, has_ended: false }
    }

    /// Fills `block` with the next rows, and says whether there were any.
    pub(super) fn take(&mut self, block: &mut Block) -> Result<bool, BillError> {
        if self.has_ended {
            return Ok(false);
        }
        let buffer = &mut block.buffer;
        let mut filled = self.rest.len();
        buffer.resize(filled + BLOCK_BYTES, 0);
        buffer[..filled].copy_from_slice(&self.rest);
        let end = loop {
            self.fill(buffer, &mut filled)?;
            match last_row_end(&buffer[..filled], self.separator) {
                _ if self.has_ended => break filled,
                Some(end) => break end,
                // With every quote written twice, a row within the limit is twice as long.
                None if filled > 2 * limits::ROW_BYTES => {
                    return Err(TableError::row_too_large(self.line).into());
                }
                None => buffer.resize(filled + BLOCK_BYTES, 0),
            }
        };
        self.rest = buffer[end..filled].to_vec();
        (block.length, block.line, block.is_last) = (end, self.line, self.has_ended);
        self.line += lines(block.bytes());
        Ok(true)
    }

    fn fill(&mut self, buffer: &mut [u8], filled: &mut usize) -> Result<(), BillError> {
        while *filled < buffer.len() && !self.has_ended {
            match self.text.read(&mut buffer[*filled..]) {
                Ok(0) => self.has_ended = true,
                Ok(read) => *filled += read,
                Err(error) if error.kind() == ErrorKind::Interrupted => {}
                Err(error) => {
                    let line = self.line + lines(&buffer[..*filled]);
                    return Err(BillError::CutShort { line, cause: error.to_string() });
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
fn last_row_end(text: &[u8], separator: Option<u8>) -> Option<usize> {
    // The last byte is left for the next block, since it may be half of a CRLF, or the last of the file.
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
