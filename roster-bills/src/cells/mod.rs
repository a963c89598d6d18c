//! What the cells of a bill say.

pub(crate) mod amounts;
pub(crate) mod currencies;
pub(crate) mod months;
pub(crate) mod pairs;

use std::borrow::Cow;

use chrono::DateTime;
use roster_core::costs::Amount;
use roster_table::text::{half_width, trim};

use crate::Place;

/// One row, of any format.
pub(crate) trait Row {
    /// Blank past the row's end.
    fn cell(&self, position: usize) -> Cell<'_>;

    fn place(&self) -> Place;

    /// What a workbook's number format shows beside the cell's number.
    fn unit(&self, _position: usize) -> Option<&str> {
        None
    }
}

#[cfg_attr(not(feature = "parquet"), expect(dead_code, reason = "only Parquet has cells that are not text"))]
pub(crate) enum Cell<'a> {
    Text(&'a str),
    /// The inside of a quoted CSV cell, in which each quote is still written twice.
    Quoted(&'a str),
    Owned(String),
    Number(Amount),
    /// Seconds since 1970.
    Time(i64),
    Tags(Vec<(&'a str, &'a str)>),
}

impl<'a> Cell<'a> {
    /// Trimmed, and empty for a database's null.
    #[inline]
    pub(crate) fn text(self) -> Cow<'a, str> {
        match self {
            Self::Text(text) => plain(text).into(),
            Self::Quoted(text) if text.bytes().all(|byte| byte != b'"') => plain(text).into(),
            _ => plain(&self.spelt_out()).to_owned().into(),
        }
    }

    /// Adds bytes that no cell with another meaning gives, without reading the cell.
    #[inline]
    pub(crate) fn add_to(self, key: &mut Vec<u8>) {
        match self {
            Self::Text(text) => add_text(key, text),
            Self::Quoted(text) => {
                key.push(0xfe);
                add_text(key, text);
            }
            Self::Tags(tags) => {
                tags.into_iter().flat_map(<[_; 2]>::from).for_each(|text| add_text(key, text));
                key.push(0xfd);
            }
            _ => add_text(key, &self.spelt_out()),
        }
    }

    fn spelt_out(self) -> String {
        match self {
            Self::Text(text) => text.to_owned(),
            Self::Quoted(text) => text.replace("\"\"", "\""),
            Self::Owned(text) => text,
            Self::Number(number) => number.to_string(),
            Self::Time(seconds) => {
                DateTime::from_timestamp_secs(seconds).map_or(seconds.to_string(), |time| time.to_string())
            }
            Self::Tags(tags) => format!("{tags:?}"),
        }
    }
}

impl<'a> From<Cow<'a, str>> for Cell<'a> {
    #[inline]
    fn from(text: Cow<'a, str>) -> Self {
        match text {
            Cow::Borrowed(text) => Self::Text(text),
            Cow::Owned(text) => Self::Owned(text),
        }
    }
}

/// Ends the text with a byte that UTF-8 never has.
#[inline]
pub(crate) fn add_text(key: &mut Vec<u8>, text: &str) {
    key.extend_from_slice(text.as_bytes());
    key.push(0xff);
}

/// Trimmed, and empty for a database's null.
#[inline]
pub(crate) fn plain(text: &str) -> &str {
    let is_trimmed = matches!(text.as_bytes(), [] | [b'!'..=b'~', .., b'!'..=b'~']);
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

/// Without regard to case.
pub(crate) fn strip_prefix<'t>(text: &'t str, prefix: &str) -> Option<&'t str> {
    let (start, rest) = text.split_at_checked(prefix.len())?;
    start.eq_ignore_ascii_case(prefix).then_some(rest)
}

impl Row for roster_table::Row {
    fn cell(&self, position: usize) -> Cell<'_> {
        Cell::Text(self.cell(position))
    }

    fn place(&self) -> Place {
        Place::Line(self.line)
    }
}
