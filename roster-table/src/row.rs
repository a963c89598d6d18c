//! One row of a table.

use crate::TableError;
use crate::text::trim;

/// One row of a [`Table`](crate::Table).
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Row {
    /// The line on which the row starts, or its number in the sheet, counted from 1.
    pub line: u64,
    /// A [`Table`](crate::Table) gives as many as the header has, and fills a short row up with empty ones.
    ///
    /// Text is unchanged. A workbook's number is like `1001` or `37.5`, and its date like `2021-03-14` or
    /// `2021-03-14 09:30:00`.
    pub cells: Vec<String>,
    /// Whether the text ended in this row, with no line break.
    pub(crate) is_unfinished: bool,
    /// By column, in order.
    pub(crate) units: Vec<(usize, String)>,
}

/// How many cells a row may have, and how many a whole one has: a header may end in a separator.
#[derive(Clone, Copy, Debug, Default)]
pub struct Width {
    pub(crate) most: usize,
    named: usize,
}

impl Width {
    /// That of the rows under this header.
    pub fn of(header: &[String]) -> Self {
        let named = header.iter().rposition(|cell| !trim(cell).is_empty()).map_or(0, |last| last + 1);
        Self { most: header.len(), named }
    }
}

impl Row {
    pub(crate) fn new(line: u64, cells: Vec<String>) -> Self {
        Self { line, cells, is_unfinished: false, units: Vec::new() }
    }

    /// A cell, which is empty past the row's end.
    pub fn cell(&self, column: usize) -> &str {
        self.cells.get(column).map_or("", String::as_str)
    }

    /// What a workbook's number format shows beside the number in a cell, such as `€`, `USD` or `GB`.
    pub fn unit(&self, column: usize) -> Option<&str> {
        let at = self.units.binary_search_by_key(&column, |(column, _)| *column).ok()?;
        Some(&self.units[at].1)
    }

    /// Refuses values beyond the header's last column, since the others may have shifted.
    pub fn check_width(&self, Width { most, .. }: Width) -> Result<(), TableError> {
        if self.cells.iter().skip(most).any(|cell| !trim(cell).is_empty()) {
            return Err(TableError::TooManyCells {
                line: self.line,
                found: self.cells.len(),
                expected: most,
            });
        }
        Ok(())
    }

    /// Also refuses a short row in which the text ends. Elsewhere Excel leaves out last cells that are empty.
    pub fn check(&self, width: Width) -> Result<(), TableError> {
        if self.is_unfinished && self.cells.len() < width.named {
            return Err(TableError::CutOff {
                line: self.line,
                found: self.cells.len(),
                expected: width.named,
            });
        }
        self.check_width(width)
    }

    /// Refuses two stray quotes in one column, such as ditto marks, which are valid CSV that hides the rows between them.
    pub(crate) fn check_quotes(&self, separator: char) -> Result<(), TableError> {
        let hides_rows = |cell: &String| {
            let breaks = cell.matches('\n').count().max(cell.matches('\r').count());
            if breaks == 0 {
                return false;
            }
            // In a note, a comma has a space after it.
            let separators = cell.split(separator).skip(1).filter(|after| !after.starts_with(' ')).count();
            let (inside, edges) = (cell.trim_matches(' '), [separator, '\n', '\r']);
            let quotes_stand_alone = inside.starts_with(edges) && inside.ends_with(edges);
            separators > 0 && (quotes_stand_alone || separators == breaks * (self.cells.len() - 1))
        };
        if self.cells.iter().any(hides_rows) {
            Err(TableError::UnclosedQuote { line: self.line })
        } else {
            Ok(())
        }
    }

    pub(crate) fn is_blank(&self) -> bool {
        self.cells.iter().all(|cell| trim(cell).is_empty())
    }
}
