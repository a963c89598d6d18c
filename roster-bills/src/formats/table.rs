//! Bills in CSV or XLSX.

use std::io::Read;
use std::iter;

use roster_table::text::trim;
use roster_table::{Block, RowRef, Table, TableError};

use super::ordered::{self, Job, Output, Reading};
use crate::cells::{Cell, Row};
use crate::input::Stream;
use crate::rows::Saved;
use crate::{BillError, Place, Settings};

/// Past this many, threads only wait for their turn to read.
pub(super) const MOST_THREADS: usize = 16;

pub(super) fn open(stream: Stream, job: Job<'_>) -> Result<Reading, BillError> {
    let (mut table, mut reader) = find_header(stream, job.settings, |cells| {
        let reader = job.reader(cells)?;
        // A title may be `Cost`.
        if reader.is_plain && cells.iter().filter(|cell| !trim(cell).is_empty()).count() < 2 {
            let wanted = "beside the amounts".to_owned();
            return Err(BillError::NoColumn { wanted, flag: "--owner", columns: cells.to_vec() });
        }
        Ok(reader)
    })?;
    let mut first = Block::default();
    table.next_block(&mut first)?;
    // A fault in these rows is reported when they are read again.
    let mut rows = first.rows();
    let top: Vec<_> = iter::from_fn(|| Some(rows.next_row().ok()??.to_row())).collect();
    reader.settle(&top, Saved { separator: table.separator(), epoch: table.epoch() }, job.settings)?;

    // A header may end in a separator that its rows lack.
    let width = table.header().iter().rposition(|cell| !trim(cell).is_empty()).map_or(0, |last| last + 1);
    let take = ordered::after(first, move |block| Ok(table.next_block(block)?));
    Ok(ordered::start(job.threads(MOST_THREADS), reader, take, move |block, output| {
        read(block, width, output)
    })?)
}

/// Opens a table at the first row in which `find` finds its columns.
pub(crate) fn find_header<R: Read, Found>(
    reader: R,
    settings: &Settings,
    find: impl Fn(&[String]) -> Result<Found, BillError>,
) -> Result<(Table<R>, Found), BillError> {
    let is_header = |cells: &[String]| !matches!(find(cells), Err(BillError::NoColumn { .. }));
    let table = Table::from_reader(reader, &settings.table, is_header).map_err(|error| match &error {
        // What the likeliest row lacks says more than that no row would do.
        TableError::NoHeader { columns, .. } => find(columns).err().unwrap_or(error.into()),
        _ => error.into(),
    })?;
    let found = find(table.header())?;
    Ok((table, found))
}

fn read(block: &Block, width: usize, output: &mut Output<'_, '_>) -> Result<(), BillError> {
    let mut rows = block.rows();
    while let Some(row) = rows.next_row()? {
        let found = row.written();
        if found >= width {
            output.add(&row)?;
        } else if found > 1 || RowRef::cell(row, 0).contains(char::is_numeric) {
            // Only a note without a number in it can be passed over. Any other cell may have shifted.
            let problem =
                format!("has only {found} of the header's {width} cells; correct the row, or remove it");
            return Err(BillError::Row { place: row.place(), problem });
        }
    }
    Ok(())
}

impl Row for RowRef<'_> {
    #[inline]
    fn cell(&self, position: usize) -> Cell<'_> {
        self.escaped(position).map_or_else(|| RowRef::cell(*self, position).into(), Cell::Quoted)
    }

    fn place(&self) -> Place {
        Place::Line(self.line())
    }

    #[inline]
    fn unit(&self, position: usize) -> Option<&str> {
        RowRef::unit(*self, position)
    }
}
