//! The file of aliases.

use std::path::Path;

use anyhow::{Result, ensure};
use roster_core::Timeline;
use roster_table::text::{quoted_list, word};
use roster_table::{Encoding, Grid, Merged, TableSettings, Width, read_file};

/// What else the column of owners is called.
const OWNER_HEADERS: [&str; 10] =
    ["owner", "person", "employee", "user", "name", "email", "login", "github", "负责人", "邮箱"];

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
    // A label or a login may itself be one of the header's words, so only both words outweigh an owner.
    let has_both_words = headed(&["alias", "label"]).and(headed(&["owner"])).is_some();
    let is_alias =
        !has_both_words && matches!(columns[..], [_, owner] if names_an_owner(&first[owner], timeline));
    let named_label = headed(&["alias", "label"]).filter(|_| !is_alias);
    // A first column may be headed as the bill's is, and hold labels.
    let named_owner =
        headed(&["owner"]).filter(|&at| !is_alias && (named_label.is_some() || at != columns[0]));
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
    } else if names_an_owner(&first[owner], timeline) {
        aliases.push(alias(format!("line {}", table.header_line), first)?);
    } else {
        // To pass over a row that may be a misspelt alias would charge its label to somebody else.
        ensure!(
            OWNER_HEADERS.contains(&&*word(&first[owner])),
            "line {} names {:?}, who is not in the roster; if that line is a header, call its columns alias and owner",
            table.header_line,
            first[owner].trim(),
        );
    }
    for row in table.rows() {
        row.check_width(Width::of(first))?;
        aliases.push(alias(format!("line {}", row.line), &row.cells)?);
    }
    Ok(aliases)
}

/// An address or a group is meant as an owner even if it is not found, which is then an error.
fn names_an_owner(cell: &str, timeline: &Timeline) -> bool {
    cell.contains('@') || cell.trim().starts_with("group:") || !timeline.find_employees(cell, None).is_empty()
}
