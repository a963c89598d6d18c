//! Reading a block of tidy CSV, without copying any cell.

use memchr::memchr2;
use roster_table::Dialect;
use simd_csv::{ZeroCopyByteRecord, ZeroCopyReaderBuilder};
use simdutf8::basic::from_utf8;

use crate::cells::{Cell, Row};
use crate::layout::Layout;
use crate::{Batch, Place};

/// `None` if anything is untidy or wrong, which leaves the block to the careful reader.
///
/// The splitter takes any quote for the start of a quoted cell, so a stray one joins cells or rows. That shows
/// as a row of another width, or as a line break in a cell that is not properly quoted.
pub(super) fn read(block: &[u8], dialect: Dialect, layout: &Layout) -> Option<Batch> {
    from_utf8(block).ok()?;
    let mut splitter = ZeroCopyReaderBuilder::new()
        .delimiter(dialect.separator?)
        .has_headers(false)
        .flexible(true)
        .buffer_capacity(1 << 15)
        .from_reader(block);
    let positions: Vec<_> = layout.columns.positions().collect();
    let mut batch = layout.batch();
    while let Some(record) = splitter.read_byte_record().ok()? {
        let has_break = |text: &[u8]| memchr2(b'\n', b'\r', text).is_some();
        let is_tidy = record.len() == layout.columns.header.len()
            && positions.iter().filter_map(|&at| record.get(at)).all(has_quotes_only_around)
            && (!has_break(record.as_slice()) || record.iter().all(is_properly_quoted));
        if !is_tidy {
            return None;
        }
        layout.read(&record, &mut batch).ok()?;
    }
    Some(batch)
}

/// Whether the cell has quotes at both ends or at neither, with no space before them.
fn has_quotes_only_around(cell: &[u8]) -> bool {
    matches!(cell, [b'"', .., b'"']) || !cell.trim_ascii_start().starts_with(b"\"")
}

/// Whether the cell is written as CSV prescribes.
fn is_properly_quoted(cell: &[u8]) -> bool {
    match cell {
        [b'"', inside @ .., b'"'] => inside.split(|&byte| byte != b'"').all(|quotes| quotes.len() % 2 == 0),
        _ => !cell.iter().any(|byte| matches!(byte, b'"' | b'\n' | b'\r')),
    }
}

impl Row for ZeroCopyByteRecord<'_> {
    fn cell(&self, position: usize) -> Cell<'_> {
        // The block is UTF-8, and is cut only at ASCII.
        let text = |bytes| from_utf8(bytes).unwrap_or_default();
        match self.get(position).unwrap_or_default() {
            [b'"', inside @ .., b'"'] => Cell::Quoted(text(inside)),
            cell => Cell::Text(text(cell)),
        }
    }

    /// No error of these rows is shown, so their lines are not counted.
    fn place(&self) -> Place {
        Place::Line(0)
    }
}
