//! Telling whole rows from damaged ones.

use super::error::FileError;
use super::text::trim;
use super::{Row, TableError};

/// Excel leaves out a row's last cells when they are empty, so a short row is refused only if the file ends in it.
pub(super) fn check_width(row: &Row, header: &[String]) -> Result<(), FileError> {
    row.check_width(header.len())?;
    let expected = header.iter().rposition(|cell| !trim(cell).is_empty()).map_or(0, |last| last + 1);
    if row.is_unfinished && row.cells.len() < expected {
        return Err(FileError::CutOff { line: row.line, found: row.cells.len(), expected });
    }
    Ok(())
}

/// Two stray quotes in one column, such as ditto marks, are valid CSV that hides the rows between them.
pub(super) fn check_quotes(row: &Row, separator: char) -> Result<(), TableError> {
    let hides_rows = |cell: &String| {
        let breaks = cell.matches('\n').count().max(cell.matches('\r').count());
        if breaks == 0 {
            return false;
        }
        // In a note, a comma has a space after it.
        let separators = cell.split(separator).skip(1).filter(|after| !after.starts_with(' ')).count();
        let (inside, edges) = (cell.trim_matches(' '), [separator, '\n', '\r']);
        let quotes_stand_alone = inside.starts_with(edges) && inside.ends_with(edges);
        separators > 0 && (quotes_stand_alone || separators == breaks * (row.cells.len() - 1))
    };
    if row.cells.iter().any(hides_rows) { Err(TableError::UnclosedQuote { line: row.line }) } else { Ok(()) }
}
