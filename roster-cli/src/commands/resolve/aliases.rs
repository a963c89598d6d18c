//! The file of aliases.

use std::path::Path;

use anyhow::{Result, bail, ensure};
use roster_core::{Resolution, Resolver};
use roster_hr::file::{Encoding, Table, TableSettings};

/// Reads labels from the first column and their owners from the second, unless the header has them the other
/// way round. The header may be left out.
///
/// An owner who cannot be found is an error, or the label would fall through to a level that it was
/// meant to overrule.
pub(super) fn add(resolver: &mut Resolver<'_>, path: &Path, encoding: Option<Encoding>) -> Result<()> {
    let mut settings = TableSettings::default();
    settings.encoding = encoding;
    let has_two_cells =
        |cells: &[String]| matches!(cells, [label, owner, ..] if !label.is_empty() && !owner.is_empty());
    let table = Table::open(path, &settings, has_two_cells)?;

    let first = table.header().to_vec();
    let labelled =
        first[..2].iter().position(|header| ["alias", "label"].contains(&&*header.trim().to_lowercase()));
    let (label, owner) = if labelled == Some(1) { (1, 0) } else { (0, 1) };
    let names_an_owner = first[1].contains('@') || resolver.resolve(&first[1]) != Resolution::None;
    let is_data = labelled.is_none() && names_an_owner;
    if labelled.is_none() && !is_data {
        tracing::warn!("took {:?} for the header of the aliases, since it names no owner", &first[..2]);
    }
    let first = is_data.then(|| Ok(("the first row".to_owned(), first)));
    let rows =
        first.into_iter().chain(table.map(|row| row.map(|row| (format!("line {}", row.line), row.cells))));

    // Owners are all found before any alias is added, so that the order of the rows does not matter.
    let mut aliases = Vec::new();
    for row in rows {
        let (place, mut cells) = row?;
        ensure!(!cells[label].trim().is_empty(), "{place} has no label");
        let owner = &cells[owner];
        match resolver.resolve(owner) {
            Resolution::One(employee, _) => aliases.push((cells.swap_remove(label), employee)),
            Resolution::Ambiguous(..) => {
                bail!("{place} names {owner:?}, which fits several people; give a whole e-mail")
            }
            Resolution::None => bail!("{place} names {owner:?}, which is no e-mail or login in the roster"),
        }
    }
    for (label, owner) in aliases {
        resolver.add_alias(&label, owner);
    }
    Ok(())
}
