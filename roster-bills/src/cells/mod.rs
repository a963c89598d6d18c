//! What the cells of a bill say.

mod amounts;
mod dates;
mod pairs;
mod tag;

use std::borrow::Cow;

use roster_core::Time;
use roster_core::costs::Amount;
use roster_table::text::{half_width, trim};

pub(crate) use self::amounts::{Amounts, codes_of, is_code, mark_shown_by};
pub(crate) use self::dates::Dates;
#[cfg(feature = "parquet")]
pub(crate) use self::dates::END_OF_DAY;
pub(crate) use self::tag::Tag;
use crate::{BillError, Place};

/// One row, of any format.
pub(crate) trait Row {
    /// Blank past the row's end.
    fn cell(&self, position: usize) -> Cell<'_>;

    fn place(&self) -> Place;

    /// The error for a cell that cannot be read.
    fn fault(&self, header: &[String], position: usize, problem: impl ToString) -> BillError {
        let value = self.cell(position).text().into_owned();
        let column = header[position].clone();
        BillError::Cell { place: self.place(), column, value, problem: problem.to_string() }
    }
}

#[cfg_attr(not(feature = "parquet"), expect(dead_code, reason = "only Parquet has cells that are not text"))]
pub(crate) enum Cell<'a> {
    Text(&'a str),
    /// The inside of a quoted CSV cell, in which each quote is still written twice.
    Quoted(&'a str),
    Number(Amount),
    Time(Time),
    Tags(Vec<(&'a str, &'a str)>),
    /// A value that is none of those, as text, to be refused with its place as in any other format.
    Other(String),
}

impl<'a> Cell<'a> {
    /// Trimmed, and empty for a database's null.
    #[inline]
    pub(crate) fn text(self) -> Cow<'a, str> {
        match self {
            Self::Text(text) => plain(text).into(),
            Self::Quoted(text) if !text.contains('"') => plain(text).into(),
            _ => self.spelt_out().into(),
        }
    }

    fn spelt_out(self) -> String {
        match self {
            Self::Text(text) => text.to_owned(),
            Self::Quoted(text) => plain(&text.replace("\"\"", "\"")).to_owned(),
            Self::Number(number) => number.to_string(),
            Self::Time(time) => time.to_string(),
            Self::Tags(tags) => format!("{tags:?}"),
            Self::Other(text) => text,
        }
    }
}

#[inline]
fn plain(text: &str) -> &str {
    let is_trimmed = matches!(text.as_bytes(), [b'!'..=b'~', .., b'!'..=b'~']);
    match if is_trimmed { text } else { trim(text) } {
        "NULL" | "null" | "\\N" => "",
        text => text,
    }
}

/// With every character at [`half_width`].
#[inline]
pub(crate) fn narrow(text: Cow<'_, str>) -> Cow<'_, str> {
    if text.is_ascii() { text } else { text.chars().map(half_width).collect() }
}

impl Row for roster_table::Row {
    fn cell(&self, position: usize) -> Cell<'_> {
        Cell::Text(self.cells.get(position).map_or("", String::as_str))
    }

    fn place(&self) -> Place {
        Place::Line(self.line)
    }
}

impl Row for roster_table::RowRef<'_> {
    fn cell(&self, position: usize) -> Cell<'_> {
        self.escaped(position).map(Cell::Quoted).unwrap_or_else(|| match (*self).cell(position) {
            Cow::Borrowed(text) => Cell::Text(text),
            Cow::Owned(text) => Cell::Other(plain(&text).to_owned()),
        })
    }

    fn place(&self) -> Place {
        Place::Line(self.line())
    }
}
