//! Bills in CSV or XLSX.

use std::io::Read;
use std::sync::Arc;

use roster_table::{Block, Table, TableError};

use crate::bill::{Progress, threads};
use crate::layout::{Columns, Layout, Saved};
use crate::{Bill, BillError, Settings, ordered};

/// Past this many, threads only wait for their turn to read.
const MOST_THREADS: usize = 16;

pub(crate) fn open(
    reader: impl Read + Send + 'static,
    progress: Progress,
    settings: &Settings,
) -> Result<Bill, BillError> {
    let (mut table, columns) = find_header(reader, settings, |cells| Columns::find(cells, settings))?;
    let saved = Saved { separator: table.separator(), epoch: table.epoch() };
    let mut first = Block::default();
    table.next_block(&mut first)?;
    // A fault in these rows is reported when they are read again.
    let (mut rows, mut top) = (first.rows(), Vec::new());
    while let Ok(Some(row)) = rows.next_row() {
        top.push(row.to_row());
    }
    let layout = Arc::new(Layout::new(columns, saved, &top, settings));

    let mut first = Some(first);
    let take = move |block: &mut Block| match first.take() {
        Some(first) => {
            *block = first;
            Ok(true)
        }
        None => Ok(table.next_block(block)?),
    };
    let shared = Arc::clone(&layout);
    let batches = ordered::start(threads(settings, MOST_THREADS), take, move |block, output| {
        let (mut rows, mut batch) = (block.rows(), shared.batch());
        while let Some(row) = rows.next_row()? {
            shared.read(&row, &mut batch)?;
        }
        output.send(batch);
        Ok(())
    })?;
    Ok(Bill::new(batches, &layout.columns, progress, settings))
}

/// Opens a table at the first row in which `find` finds its columns.
pub(crate) fn find_header<R: Read, Found>(
    reader: R,
    settings: &Settings,
    find: impl Fn(&[String]) -> Result<Found, BillError>,
) -> Result<(Table<R>, Found), BillError> {
    let is_header = |cells: &[String]| !matches!(find(cells), Err(BillError::NoColumn { .. }));
    let rows = Table::from_reader(reader, &settings.table, is_header).map_err(|error| match &error {
        // What the likeliest row lacks says more than that no row would do.
        TableError::NoHeader { columns, .. } => find(columns).err().unwrap_or(error.into()),
        _ => error.into(),
    })?;
    let found = find(rows.header())?;
    Ok((rows, found))
}
