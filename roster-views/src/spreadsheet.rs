//! Cells that stay text in a spreadsheet.

use roster_core::printable;

/// A spreadsheet runs a cell that starts like a formula, unless an apostrophe comes first.
pub fn inert(text: &str) -> String {
    let text = printable(text);
    let is_formula = text.trim_start().starts_with(['=', '+', '-', '@', '＝', '＋', '－', '＠']);
    format!("{}{text}", if is_formula { "'" } else { "" })
}
