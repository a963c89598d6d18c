//! Why a table could not be read.

use std::fmt::Display;
use std::io;

use crate::limits;
use crate::text::quoted_list;

/// Why a [`Table`](crate::Table) could not be read. The message leaves naming the file to the caller.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum TableError {
    /// The input could not be opened or read.
    #[error(transparent)]
    Io(#[from] io::Error),
    /// The input is in another format, or is a damaged workbook.
    #[error("it is {what}; save it as plain CSV or XLSX")]
    #[non_exhaustive]
    NotATable {
        /// What it seems to be.
        what: String,
    },
    /// The input holds nothing.
    #[error("it is empty; export it again")]
    Empty,
    /// None of the top rows was accepted as the header.
    #[error(
        "none of the first {} rows is the header; the columns seen are {}",
        limits::TOP_ROWS,
        quoted_list(columns)
    )]
    #[non_exhaustive]
    NoHeader {
        /// The cells of the row that looks most like one.
        columns: Vec<String>,
    },
    /// Several sheets have the header.
    #[error("the sheets {} each have such a table; choose one with `--sheet`", quoted_list(sheets))]
    #[non_exhaustive]
    SeveralSheets {
        /// Their names.
        sheets: Vec<String>,
    },
    /// No sheet has the name that was given.
    #[error("`--sheet` names none of the sheets, which are {}", quoted_list(sheets))]
    #[non_exhaustive]
    NoSuchSheet {
        /// The names that there are.
        sheets: Vec<String>,
    },
    /// Some bytes are not text in the encoding that was used.
    #[error(
        "line {line} is not {encoding} text; save the file as UTF-8, or name its encoding with `--encoding`, \
         such as gbk, big5, windows-1252 or utf-16le"
    )]
    #[non_exhaustive]
    Undecodable {
        /// The line of the first such byte.
        line: u64,
        /// The encoding's name.
        encoding: &'static str,
    },
    /// A quote opens a cell that runs on into the following rows.
    #[error(
        "the row on line {line} opens a quote and does not close it; close it, and write a quote that is part \
         of a value twice"
    )]
    #[non_exhaustive]
    UnclosedQuote {
        /// The line on which the row starts.
        line: u64,
    },
    /// A row has values beyond the header's last column.
    #[error(
        "line {line} has {found} cells where the header has {expected}; put quotes around a value that holds \
         the separator"
    )]
    #[non_exhaustive]
    TooManyCells {
        /// The line on which the row starts.
        line: u64,
        /// The cells in the row.
        found: usize,
        /// The cells in the header.
        expected: usize,
    },
    /// The text ends in the middle of a row.
    #[error(
        "line {line}: it is cut off after {found} of the row's {expected} cells; copy it again, or end that line \
         with a line break if it is whole"
    )]
    #[non_exhaustive]
    CutOff {
        /// The line on which the row starts.
        line: u64,
        /// The cells in the row.
        found: usize,
        /// The cells in the header.
        expected: usize,
    },
    /// The input failed after some rows had been read.
    #[error("line {line}: {cause}")]
    #[non_exhaustive]
    BrokenOff {
        /// The last line that could be reached.
        line: u64,
        /// What went wrong.
        cause: io::Error,
    },
    /// The input is past a limit.
    #[error("{what}, which is the limit; {remedy}")]
    #[non_exhaustive]
    TooLarge {
        /// What is too large, and the limit.
        what: String,
        /// What to do.
        remedy: &'static str,
    },
}

impl TableError {
    pub(crate) fn damaged(cause: impl Display) -> Self {
        Self::NotATable { what: format!("a damaged workbook or some other ZIP archive ({cause})") }
    }

    pub(crate) fn too_large(what: String) -> Self {
        Self::TooLarge { what, remedy: "leave out the sheets and columns that are not needed" }
    }

    pub(crate) fn too_dense(most: String) -> Self {
        let what = format!("for a packed file of its size, it holds more than {most}");
        Self::TooLarge { what, remedy: "save it as plain CSV if it is really so large" }
    }

    pub(crate) fn row_too_large(line: u64) -> Self {
        let (size, cells) = (limits::ROW_BYTES >> 20, limits::COLUMNS);
        let what = format!("the row on line {line} has more than {size} MiB or {cells} cells");
        Self::TooLarge { what, remedy: "look there for a quote that is not closed, or a huge value" }
    }
}
