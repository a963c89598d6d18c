//! The file of aliases.

use std::path::Path;

use anyhow::{Result, ensure};
use roster_core::{Timeline, Verdict};
use roster_table::{Encoding, Grid, Merged, TableSettings};

/// One row of the file.
pub(crate) struct AliasRow {
    /// Such as `line 3`.
    pub(crate) place: String,
    pub(crate) label: String,
    pub(crate) owner: String,
}

/// Reads labels from the first column and their owners from the second, unless the header has them the other
/// way round. The header may be left out: the `timeline` tells whether the first row names an owner.
pub(crate) fn read(path: &Path, encoding: Option<Encoding>, timeline: &Timeline) -> Result<Vec<AliasRow>> {
    let mut settings = TableSettings::default();
    settings.encoding = encoding;
    let filled =
        |cells: &[String]| Vec::from_iter((0..cells.len()).filter(|&at| !cells[at].trim().is_empty()));
    let table = Grid::open(path, &settings, Merged::Once, |cells| filled(cells).len() >= 2)?;

    let (first, columns) = (&table.header, filled(&table.header));
    let is_label = |at: usize| ["alias", "label"].contains(&&*first[at].trim().to_lowercase());
    let (label, owner) =
        if is_label(columns[1]) { (columns[1], columns[0]) } else { (columns[0], columns[1]) };
    let alias = |place: String, cells: &[String]| {
        let [label, owner] = [label, owner].map(|at| cells.get(at).map_or("", |cell| cell.trim()).to_owned());
        ensure!(!label.is_empty(), "{place} has no label");
        Ok(AliasRow { place, label, owner })
    };

    let mut aliases = Vec::new();
    if !is_label(label) {
        if first[owner].contains('@') || timeline.resolve(&first[owner], None).verdict != Verdict::None {
            aliases.push(alias("the first row".to_owned(), first)?);
        } else {
            let cells = [&first[label], &first[owner]];
            tracing::warn!("took {cells:?} for the header of the aliases, since it names no owner");
        }
    }
    for row in table.rows() {
        row.check_width(first.len())?;
        aliases.push(alias(format!("line {}", row.line), &row.cells)?);
    }
    Ok(aliases)
}
