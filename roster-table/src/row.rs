//! One row of a table.

use crate::TableError;
use crate::text::trim;

/// One row of a [`Table`](crate::Table).
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Row {
    /// The line on which the row starts, or its number in the sheet, counted from 1.
    pub line: u64,
    /// Exactly as many cells as the header has: a short row is filled up with empty ones.
    ///
    /// Text is unchanged. A workbook's number is like `1001` or `37.5`, and its date like `2021-03-14` or
    /// `2021-03-14 09:30:00`.
    pub cells: Vec<String>,
    /// Whether the text ended in this row, with no line break.
    #[doc(hidden)]
    pub is_unfinished: bool,
}

impl Row {
    pub(crate) fn new(line: u64, cells: Vec<String>) -> Self {
        Self { line, is_unfinished: false, cells }
    }

    /// Refuses values beyond the header's last column, since the others may have shifted.
    #[doc(hidden)]
    pub fn check_width(&self, expected: usize) -> Result<(), TableError> {
        if self.cells.iter().skip(expected).any(|cell| !trim(cell).is_empty()) {
            return Err(TableError::TooManyCells { line: self.line, found: self.cells.len(), expected });
        }
        Ok(())
    }

    /// Refuses two stray quotes in one column, such as ditto marks, which are valid CSV that hides the rows between them.
    #[doc(hidden)]
    pub fn check_quotes(&self, separator: char) -> Result<(), TableError> {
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
