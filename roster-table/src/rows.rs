//! A table's rows as they were written, whichever way it was saved.

use std::io::{Cursor, Read};

use crate::dates::Epoch;
use crate::input::{read_whole, refuse_other_formats, take, unpack};
use crate::{Records, Row, Sheet, TableError, TableSettings, Text, delimited, workbook};

/// A header and the rows below it, each with as many cells as the file gives it. Blank rows are skipped.
pub struct Rows<R> {
    header: Row,
    origin: Origin<R>,
}

enum Origin<R> {
    Text(Box<Records<Text<R>>>),
    Sheet(Sheet),
}

/// What follows the header, for a caller that splits the rows itself.
pub enum Body<R> {
    /// CSV or the like.
    Text(Box<Text<R>>),
    /// A workbook's sheet.
    Sheet(Sheet),
}

/// What a workbook's merged cells mean.
#[derive(Clone, Copy, Debug)]
pub enum Merged {
    /// Each counts in its top left place alone, since repeating a cost would double it.
    Once,
    /// Each applies to all that it spans: a department to its rows, and a label to the headers under it.
    Spread {
        /// Tells a label above the header, such as `Manager`, from a title.
        is_label: fn(&str) -> bool,
    },
}

impl<R: Read> Rows<R> {
    /// Reads as far as the header, which is the first of the top rows that `is_header` accepts.
    pub fn open(
        reader: R,
        settings: &TableSettings,
        merged: Merged,
        is_header: impl Fn(&[String]) -> bool,
    ) -> Result<Self, TableError> {
        let mut reader = unpack(reader)?;
        let start = take(&mut reader, 16)?;
        refuse_other_formats(&start)?;
        if start.starts_with(b"PK\x03\x04") {
            let bytes = read_whole(Cursor::new(start).chain(reader), 0)?;
            let (header, sheet) = workbook::open(&bytes, settings.sheet.as_deref(), merged, &is_header)?;
            return Ok(Self { header, origin: Origin::Sheet(sheet) });
        }
        let (header, text) = delimited::open(start, reader, settings.encoding, &is_header)?;
        let (dialect, line) = (text.dialect, text.line);
        Ok(Self { header, origin: Origin::Text(Box::new(Records::new(text, dialect, line))) })
    }

    /// The next row that is not blank.
    pub fn next_row(&mut self) -> Result<Option<Row>, TableError> {
        match &mut self.origin {
            Origin::Text(records) => records.next_row(),
            Origin::Sheet(sheet) => sheet.next_row(),
        }
    }
}

impl<R> Rows<R> {
    /// The header, unchanged.
    pub fn header(&self) -> &Row {
        &self.header
    }

    /// What parts the cells of text that has several columns.
    pub fn separator(&self) -> Option<char> {
        match &self.origin {
            Origin::Text(records) => records.dialect.separator.map(char::from),
            Origin::Sheet(_) => None,
        }
    }

    /// The name of a workbook's sheet.
    pub fn sheet(&self) -> Option<&str> {
        match &self.origin {
            Origin::Text(_) => None,
            Origin::Sheet(sheet) => Some(&sheet.name),
        }
    }

    /// Where a workbook starts counting days.
    pub fn epoch(&self) -> Option<Epoch> {
        match &self.origin {
            Origin::Text(_) => None,
            Origin::Sheet(sheet) => Some(sheet.epoch),
        }
    }

    /// Everything below the header. Call it in place of [`next_row`](Self::next_row).
    pub fn into_body(self) -> Body<R> {
        match self.origin {
            Origin::Text(records) => Body::Text(Box::new(records.input)),
            Origin::Sheet(sheet) => Body::Sheet(sheet),
        }
    }
}
