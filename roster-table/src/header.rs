//! Looking for the header among a table's top rows.

use crate::limits;
use crate::text::trim;
use crate::{Row, TableError};

/// A search through one or more readings of a file, which remembers what it saw for the error.
pub(crate) struct Search<'a> {
    is_header: &'a dyn Fn(&[String]) -> bool,
    /// The filled cells of the first row that had the most of them.
    fullest: Vec<String>,
}

impl<'a> Search<'a> {
    pub(crate) fn new(is_header: &'a dyn Fn(&[String]) -> bool) -> Self {
        Self { is_header, fullest: Vec::new() }
    }

    /// Takes rows up to and including the header.
    pub(crate) fn find(
        &mut self,
        mut next_row: impl FnMut() -> Result<Option<Row>, TableError>,
    ) -> Result<Option<Row>, TableError> {
        for _ in 0..limits::TOP_ROWS {
            let Some(mut row) = next_row()? else { break };
            if (self.is_header)(&row.cells) {
                return Ok(Some(row));
            }
            row.cells.retain(|cell| !trim(cell).is_empty());
            if row.cells.len() > self.fullest.len() {
                self.fullest = row.cells;
            }
        }
        Ok(None)
    }

    pub(crate) fn failure(self) -> TableError {
        if self.fullest.is_empty() {
            TableError::Empty
        } else {
            TableError::NoHeader { columns: self.fullest }
        }
    }
}
