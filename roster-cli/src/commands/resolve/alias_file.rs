//! The file of aliases.

use std::path::Path;

use anyhow::{Result, ensure};
use roster_core::{Timeline, Verdict};
use roster_table::text::{quoted_list, word};
use roster_table::{Encoding, Grid, Merged, TableSettings, Width, read_file};

/// One row of the file.
pub(crate) struct AliasRow {
    /// Such as `line 3`.
    pub(crate) place: String,
    pub(crate) label: String,
    pub(crate) owner: String,
}

/// Reads labels from the first column and their owners from the second, unless the header names others. It may be
/// left out: the `timeline` tells whether the first row names an owner.
pub(crate) fn read(path: &Path, encoding: Option<Encoding>, timeline: &Timeline) -> Result<Vec<AliasRow>> {
    let mut settings = TableSettings::default();
    settings.encoding = encoding;
    let filled =
        |cells: &[String]| Vec::from_iter((0..cells.len()).filter(|&at| !cells[at].trim().is_empty()));
    let table = Grid::new(&read_file(path)?, &settings, Merged::Once, |cells| filled(cells).len() >= 2)?;

    let (first, columns) = (&table.header, filled(&table.header));
    let headed = |names: &[&str]| columns.iter().copied().find(|&at| names.contains(&&*word(&first[at])));
    let named_label = headed(&["alias", "label"]);
    // A first column may be headed as the bill's is, and hold labels.
    let named_owner = headed(&["owner"]).filter(|&at| named_label.is_some() || at != columns[0]);
    let label = named_label.unwrap_or(columns[0]);
    let owner = named_owner.unwrap_or(if label == columns[0] { columns[1] } else { columns[0] });
    let alias = |place: String, cells: &[String]| {
        let [label, owner] = [label, owner].map(|at| cells.get(at).map_or("", |cell| cell.trim()).to_owned());
        ensure!(!label.is_empty(), "{place} has no label");
        Ok(AliasRow { place, label, owner })
    };

    let mut aliases = Vec::new();
    if named_label.or(named_owner).is_some() {
        let unread =
            quoted_list(columns.iter().filter(|&at| ![label, owner].contains(at)).map(|&at| &first[at]));
        if !unread.is_empty() {
            tracing::warn!("these columns of the aliases were not read: {unread}");
        }
    } else if first[owner].contains('@') || timeline.resolve(&first[owner], None).verdict != Verdict::None {
        aliases.push(alias("the first row".to_owned(), first)?);
    } else {
        let cells = [&first[label], &first[owner]];
        tracing::warn!("took {cells:?} for the header of the aliases, since it names no owner");
    }
    for row in table.rows() {
        row.check_width(Width::of(first))?;
        aliases.push(alias(format!("line {}", row.line), &row.cells)?);
    }
    Ok(aliases)
}
