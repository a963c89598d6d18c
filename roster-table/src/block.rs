//! Many rows at once, for a caller that reads a huge table on several threads.

use std::borrow::Cow;
use std::slice;

use crate::delimited::{Piece, Splitter};
use crate::row::Width;
use crate::{Row, TableError};

/// Some whole rows, as [`Table::next_block`](crate::Table::next_block) gives them. Splitting them is the work,
/// and any thread can do it.
#[derive(Default)]
pub struct Block {
    /// One of these two holds the rows.
    pub(crate) text: Option<Piece>,
    pub(crate) sheet: Vec<Row>,
    pub(crate) width: Width,
}

/// Goes through the rows of a [`Block`].
pub struct BlockRows<'a> {
    block: &'a Block,
    text: Option<Splitter<'a>>,
    sheet: slice::Iter<'a, Row>,
}

/// A row whose cells are still in their block.
#[derive(Clone, Copy)]
pub struct RowRef<'a>(Cells<'a>);

#[derive(Clone, Copy)]
enum Cells<'a> {
    Text(&'a Splitter<'a>),
    Sheet(&'a Row),
}

impl Block {
    /// The rows that are not blank.
    pub fn rows(&self) -> BlockRows<'_> {
        let split = self
            .text
            .as_ref()
            .map(|text| Splitter::new(&text.buffer[..text.length], text.dialect, text.line));
        BlockRows { block: self, text: split, sheet: self.sheet.iter() }
    }
}

impl BlockRows<'_> {
    /// The next row, unless it has values past the header's last column, or the text is cut off in it.
    pub fn next_row(&mut self) -> Result<Option<RowRef<'_>>, TableError> {
        let Block { text, width, .. } = self.block;
        let Some(split) = &mut self.text else {
            return Ok(self.sheet.next().map(|row| RowRef(Cells::Sheet(row))));
        };
        if !split.advance()? {
            return Ok(None);
        }
        if split.len() != width.most {
            written(split, text.as_ref()).check(*width)?;
        }
        Ok(Some(RowRef(Cells::Text(split))))
    }

    /// The next row, with as many cells as the file gives it.
    pub(crate) fn next_as_written(&mut self) -> Result<Option<Row>, TableError> {
        let Some(split) = &mut self.text else { return Ok(self.sheet.next().cloned()) };
        Ok(split.advance()?.then(|| written(split, self.block.text.as_ref())))
    }
}

/// The last line break of the last piece is one that was added to the file's text.
fn written(split: &Splitter<'_>, piece: Option<&Piece>) -> Row {
    Row { is_unfinished: split.is_at_end && piece.is_some_and(|piece| piece.is_last), ..split.to_row() }
}

impl<'a> RowRef<'a> {
    /// As [`Row::line`].
    pub fn line(self) -> u64 {
        match self.0 {
            Cells::Text(split) => split.line,
            Cells::Sheet(row) => row.line,
        }
    }

    /// How many cells the file gives it. In a sheet that is as many as the header has.
    #[inline]
    pub fn written(self) -> usize {
        match self.0 {
            Cells::Text(split) => split.len(),
            Cells::Sheet(row) => row.cells.len(),
        }
    }

    /// A cell, which is empty past the row's end.
    #[inline]
    pub fn cell(self, column: usize) -> Cow<'a, str> {
        match self.0 {
            Cells::Text(split) => split.cell(column),
            Cells::Sheet(row) => row.cell(column).into(),
        }
    }

    /// The inside of a quoted cell, in which each quote is still written twice. It saves copying a cell of JSON.
    #[inline]
    pub fn escaped(self, column: usize) -> Option<&'a str> {
        match self.0 {
            Cells::Text(split) => split.escaped(column),
            Cells::Sheet(_) => None,
        }
    }

    /// As [`Row::unit`].
    #[inline]
    pub fn unit(self, column: usize) -> Option<&'a str> {
        match self.0 {
            Cells::Text(_) => None,
            Cells::Sheet(row) => row.unit(column),
        }
    }

    /// A copy, with as many cells as the file gives it.
    pub fn to_row(self) -> Row {
        match self.0 {
            Cells::Text(split) => split.to_row(),
            Cells::Sheet(row) => row.clone(),
        }
    }
}
