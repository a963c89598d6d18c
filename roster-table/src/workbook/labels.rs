//! Headers of two rows.

use calamine::Dimensions;

use super::sheet::Sheet;
use crate::text::{trim, word};
use crate::{Row, TableError};

/// Names a column by both rows of a header that has two, since `Email` under `Manager` is not the person's own.
pub(super) fn join(
    header: &mut Row,
    sheet: &mut Sheet,
    merged: &[Dimensions],
    is_header: &dyn Fn(&[String]) -> bool,
    is_label: fn(&str) -> bool,
) -> Result<(), TableError> {
    let join = |upper: &str, lower: &str| {
        if word(upper) == word(lower) {
            lower.to_owned()
        } else {
            trim(&format!("{upper} {lower}")).to_owned()
        }
    };
    // Under a header with no gap and no merged cell, a second one only repeats it in other words.
    let has_groups = header.cells.iter().any(|cell| trim(cell).is_empty())
        || merged.iter().any(|area| u64::from(area.start.0) + 1 == header.line);
    let is_lower = |row: &Row| has_groups && row.line == header.line + 1 && is_header(&row.cells);
    if let Some(lower) = sheet.next_row_if(is_lower)? {
        let groups = sheet.group_labels(header.line, merged);
        for ((upper, group), lower) in header.cells.iter_mut().zip(groups).zip(&lower.cells) {
            *upper = join(group.unwrap_or(upper), lower);
        }
    } else {
        // Above a header that is whole without it, a label that names no field is only a title.
        for (lower, group) in header.cells.iter_mut().zip(sheet.group_labels(header.line - 1, merged)) {
            if let Some(group) = group.filter(|group| is_label(group)) {
                *lower = join(group, lower);
            }
        }
    }
    Ok(())
}
