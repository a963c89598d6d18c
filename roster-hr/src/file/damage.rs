//! Telling whole rows from damaged ones.

use roster_table::text::trim;

use super::Row;
use super::error::FileError;

/// Excel leaves out a row's last cells when they are empty, so a short row is refused only if the file ends in it.
pub(super) fn check_width(row: &Row, header: &[String]) -> Result<(), FileError> {
    row.check_width(header.len())?;
    let expected = header.iter().rposition(|cell| !trim(cell).is_empty()).map_or(0, |last| last + 1);
    if row.is_unfinished && row.cells.len() < expected {
        return Err(FileError::CutOff { line: row.line, found: row.cells.len(), expected });
    }
    Ok(())
}
