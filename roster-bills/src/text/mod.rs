//! Bills in CSV or XLSX.

mod blocks;
mod quick;

use std::io::Read;
use std::iter;
use std::sync::Arc;

use roster_table::{Body, Dialect, Merged, Records, Row, Rows, Sheet, TableError, Text};

use self::blocks::{Block, Blocks};
use crate::bill::{Progress, threads};
use crate::layout::{Columns, Layout, Saved};
use crate::{Batch, Bill, BillError, Settings, ordered};

/// Past this many, threads only wait for their turn to read.
const MOST_THREADS: usize = 16;

pub(crate) fn open(
    reader: impl Read + Send + 'static,
    progress: Progress,
    settings: &Settings,
) -> Result<Bill, BillError> {
    let (rows, columns) = find_header(reader, settings, |cells| Columns::find(cells, settings))?;
    let saved = Saved { separator: rows.separator(), epoch: rows.epoch() };
    match rows.into_body() {
        Body::Text(text) => of_text(*text, columns, saved, progress, settings),
        Body::Sheet(sheet) => of_sheet(sheet, columns, saved, progress, settings),
    }
}

/// Opens a table at the first row in which `find` finds its columns.
pub(crate) fn find_header<R: Read, Found>(
    reader: R,
    settings: &Settings,
    find: impl Fn(&[String]) -> Result<Found, BillError>,
) -> Result<(Rows<R>, Found), BillError> {
    let is_header = |cells: &[String]| !matches!(find(cells), Err(BillError::NoColumn { .. }));
    let rows =
        Rows::open(reader, &settings.table, Merged::Once, is_header).map_err(|error| match &error {
            // What the likeliest row lacks says more than that no row would do.
            TableError::NoHeader { columns, .. } => find(columns).err().unwrap_or(error.into()),
            _ => error.into(),
        })?;
    let found = find(&rows.header().cells)?;
    Ok((rows, found))
}

fn of_text(
    text: Text<impl Read + Send + 'static>,
    columns: Columns,
    saved: Saved,
    progress: Progress,
    settings: &Settings,
) -> Result<Bill, BillError> {
    let (dialect, line) = (text.dialect, text.line);
    let mut blocks = Blocks::new(text, dialect.separator, line);
    let mut first = Block::default();
    blocks.take(&mut first)?;
    // A fault in these rows is reported when they are read again.
    let top: Vec<_> = rows_of(&first, dialect).map_while(Result::ok).collect();
    let layout = Arc::new(Layout::new(columns, saved, &top, settings));

    let mut first = Some(first);
    let take = move |block: &mut Block| match first.take() {
        Some(first) => {
            *block = first;
            Ok(true)
        }
        None => blocks.take(block),
    };
    let shared = Arc::clone(&layout);
    let batches = ordered::start(threads(settings, MOST_THREADS), take, move |block, output| {
        let quick = quick::read(block.bytes(), dialect, &shared);
        output.send(quick.map_or_else(|| read_carefully(block, dialect, &shared), Ok)?);
        Ok(())
    })?;
    Ok(Bill::new(batches, &layout.columns, progress, settings))
}

fn rows_of(block: &Block, dialect: Dialect) -> impl Iterator<Item = Result<Row, TableError>> {
    let mut records = Records::new(block.bytes(), dialect, block.line);
    iter::from_fn(move || records.next_row().transpose())
}

/// Reads a block as any other table is read, which copes with untidy rows and knows the line of a fault.
fn read_carefully(block: &Block, dialect: Dialect, layout: &Layout) -> Result<Batch, BillError> {
    let (mut batch, width) = (layout.batch(), layout.columns.header.len());
    for row in rows_of(block, dialect) {
        let row = row?;
        if block.is_last && row.is_unfinished && row.cells.len() < width {
            let cause =
                format!("it is cut off after {} of the row's {width} cells; copy it again", row.cells.len());
            return Err(BillError::CutShort { line: row.line, cause });
        }
        row.check_width(width)?;
        layout.read(&row, &mut batch)?;
    }
    Ok(batch)
}

fn of_sheet(
    mut sheet: Sheet,
    columns: Columns,
    saved: Saved,
    progress: Progress,
    settings: &Settings,
) -> Result<Bill, BillError> {
    const ROWS_AT_ONCE: usize = 10_000;
    let mut rows = iter::from_fn(move || sheet.next_row().transpose());
    let top: Vec<_> = rows.by_ref().take(ROWS_AT_ONCE).collect::<Result<_, _>>()?;
    let layout = Arc::new(Layout::new(columns, saved, &top, settings));

    let (mut rows, shared) = (top.into_iter().map(Ok).chain(rows).peekable(), Arc::clone(&layout));
    let batches = iter::from_fn(move || {
        rows.peek()?;
        let mut batch = shared.batch();
        let read = rows.by_ref().take(ROWS_AT_ONCE).try_for_each(|row| shared.read(&row?, &mut batch));
        Some(read.map(|()| batch))
    });
    Ok(Bill::new(Box::new(batches), &layout.columns, progress, settings))
}
