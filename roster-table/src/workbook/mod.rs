//! XLSX: choosing the sheet, and turning its cells into text.

mod archive;
mod labels;
mod sheet;
mod values;

use std::io::Cursor;

use calamine::{DataRef, Reader, SheetType, SheetVisible, Xlsx};

pub(crate) use self::sheet::Sheet;
use self::sheet::SheetBuilder;
use self::values::{date, format_of, number, unit};
use crate::dates::Epoch;
use crate::header::Search;
use crate::text::UNCALCULATED;
use crate::{Row, TableError, limits};

type Workbook<'a> = Xlsx<Cursor<&'a [u8]>>;

/// What a workbook's merged cells mean.
#[derive(Clone, Copy, Debug)]
pub enum Merged {
    /// Each counts in its top left place alone, since repeating a cost would double it.
    Once,
    /// Each applies to all that it spans: a department to its rows, and a label to the headers under it.
    Spread {
        /// Tells a label above the header, such as `Manager`, from a title.
        is_label: fn(&str) -> bool,
    },
}

/// Finds the one sheet that has the header, and gives that header and the rows below it.
pub(crate) fn open(
    bytes: &[u8],
    wanted: Option<&str>,
    merged: Merged,
    is_header: &dyn Fn(&[String]) -> bool,
) -> Result<(Row, Sheet), TableError> {
    let extras = archive::check(bytes)?;
    let mut workbook = Xlsx::new(Cursor::new(bytes)).map_err(TableError::damaged)?;
    let mut search = Search::new(is_header);
    let mut sheets = Vec::new();
    for name in candidates(&workbook, wanted)? {
        let mut top = read(&mut workbook, &name, limits::TOP_ROWS)?.build();
        if search.find(|| top.next_row())?.is_some() {
            sheets.push(name);
        }
    }
    let name = match &sheets[..] {
        [] => return Err(search.failure()),
        [name] => name,
        _ => return Err(TableError::SeveralSheets { sheets }),
    };

    let mut cells = read(&mut workbook, name, usize::MAX)?;
    if extras.formulas && cells.has_empty_cells {
        mark_unsaved_results(&mut workbook, name, &mut cells)?;
    }
    let mut areas = Vec::new();
    if extras.merged_cells && matches!(merged, Merged::Spread { .. }) {
        areas = workbook.merge_cells_by_sheet_name(name).map_err(TableError::damaged)?;
        cells.fill_down(&areas)?;
    }
    let mut sheet = cells.build();
    let mut header = search.find(|| sheet.next_row())?.ok_or_else(|| search.failure())?;
    if let Merged::Spread { is_label } = merged {
        labels::join(&mut header, &mut sheet, &areas, is_header, is_label)?;
    }
    Ok((header, sheet))
}

/// The sheet that was named, or else all that are visible.
fn candidates(workbook: &Workbook<'_>, wanted: Option<&str>) -> Result<Vec<String>, TableError> {
    let sheets = workbook.sheets_metadata().iter().filter(|sheet| sheet.typ == SheetType::WorkSheet);
    if sheets.clone().next().is_none() {
        return Err(TableError::damaged("it has no sheets"));
    }
    let is_candidate = |sheet: &&calamine::Sheet| match wanted {
        Some(wanted) => sheet.name.trim().to_lowercase() == wanted.trim().to_lowercase(),
        None => sheet.visible == SheetVisible::Visible,
    };
    let names: Vec<_> = sheets.clone().filter(is_candidate).map(|sheet| sheet.name.clone()).collect();
    if names.is_empty() && wanted.is_some() {
        return Err(TableError::NoSuchSheet { sheets: sheets.map(|sheet| sheet.name.clone()).collect() });
    }
    Ok(names)
}

/// Goes cell by cell, since calamine's ranges are dense and one far-away cell would make them enormous.
fn read(workbook: &mut Workbook<'_>, name: &str, most_rows: usize) -> Result<SheetBuilder, TableError> {
    let epoch = if workbook.has_1904_epoch() { Epoch::From1904 } else { Epoch::From1900 };
    let mut sheet = SheetBuilder::new(name, epoch);
    let mut reader = workbook.worksheet_cells_reader(name).map_err(TableError::damaged)?;
    sheet.set_units(reader.styles().iter().map(|style| unit(format_of(style))).collect());
    while sheet.rows() <= most_rows
        && let Some((cell, style)) = reader.next_cell_with_style_id().map_err(TableError::damaged)?
    {
        let position = cell.get_position();
        match cell.get_value() {
            DataRef::Empty => {
                sheet.has_empty_cells = true;
                Ok(())
            }
            DataRef::SharedString(text) => sheet.add(position, text),
            DataRef::String(text) | DataRef::DateTimeIso(text) | DataRef::DurationIso(text) => {
                sheet.add(position, text)
            }
            DataRef::Int(value) => sheet.add_number(position, &value.to_string(), style),
            DataRef::Float(value) => sheet.add_number(
                position,
                &number(*value, reader.styles().get(style).map_or("", format_of)),
                style,
            ),
            DataRef::Bool(value) => sheet.add(position, if *value { "TRUE" } else { "FALSE" }),
            DataRef::DateTime(value) => sheet.add(position, &date(value)),
            DataRef::Error(error) => sheet.add(position, &error.to_string()),
        }?;
    }
    Ok(sheet)
}

/// A library writes a formula without working it out. calamine gives a cell's formula or its style, but not both.
fn mark_unsaved_results(
    workbook: &mut Workbook<'_>,
    name: &str,
    sheet: &mut SheetBuilder,
) -> Result<(), TableError> {
    let mut reader = workbook.worksheet_cells_reader(name).map_err(TableError::damaged)?;
    while let Some(cell) = reader.next_cell_with_formula_metadata().map_err(TableError::damaged)? {
        if cell.formula.is_some() && cell.value == DataRef::Empty {
            sheet.add(cell.pos, UNCALCULATED)?;
        }
    }
    Ok(())
}
