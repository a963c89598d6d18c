//! XLSX: choosing the sheet, and turning its cells into text.

use std::fmt::Display;
use std::io::Cursor;

use calamine::{DataRef, Dimensions, ExcelDateTime, Reader, SheetType, SheetVisible, Style, Xlsx};
use chrono::NaiveTime;
use zip::ZipArchive;

use super::header::Search;
use super::sheet::{Sheet, SheetBuilder};
use super::{Row, TableError, TableSettings};
use crate::file::dates::Epoch;
use crate::file::field::Meaning;
use crate::file::limits;
use crate::file::text::{trim, word};

type Workbook<'a> = Xlsx<Cursor<&'a [u8]>>;

/// Finds the one sheet that has the header, and gives that header and the rows below it.
pub(super) fn open(
    bytes: &[u8],
    settings: &TableSettings,
    is_header: &dyn Fn(&[String]) -> bool,
) -> Result<(Row, Sheet), TableError> {
    check_archive(bytes)?;
    let mut workbook = Xlsx::new(Cursor::new(bytes)).map_err(damaged)?;
    let mut search = Search::new(is_header);
    let mut sheets = Vec::new();
    for name in candidates(&workbook, settings.sheet.as_deref())? {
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
    let mut merged = Vec::new();
    if settings.fills_merged {
        merged = workbook.merge_cells_by_sheet_name(name).map_err(damaged)?;
        cells.fill_down(&merged)?;
    }
    let mut sheet = cells.build();
    let mut header = search.find(|| sheet.next_row())?.ok_or_else(|| search.failure())?;
    if settings.fills_merged {
        join_labels(&mut header, &mut sheet, &merged, is_header)?;
    }
    Ok((header, sheet))
}

/// Names a column by both rows of a header that has two, since `Email` under `Manager` is not the person's own.
fn join_labels(
    header: &mut Row,
    sheet: &mut Sheet,
    merged: &[Dimensions],
    is_header: &dyn Fn(&[String]) -> bool,
) -> Result<(), TableError> {
    let join = |upper: &str, lower: &str| {
        if word(upper) == word(lower) {
            lower.to_owned()
        } else {
            trim(&format!("{upper} {lower}")).to_owned()
        }
    };
    if let Some(lower) = sheet.next_row_if(|row| row.line == header.line + 1 && is_header(&row.cells))? {
        let groups = sheet.group_labels(header.line, merged);
        for ((upper, group), lower) in header.cells.iter_mut().zip(groups).zip(&lower.cells) {
            *upper = join(group.unwrap_or(upper), lower);
        }
    } else {
        // Above a header that is whole without it, a label that names no field is only a title.
        for (lower, group) in header.cells.iter_mut().zip(sheet.group_labels(header.line - 1, merged)) {
            if let Some(group) = group.filter(|group| Meaning::of(group).is_some()) {
                *lower = join(group, lower);
            }
        }
    }
    Ok(())
}

/// The sizes can be trusted, since `zip` refuses to unpack more than an entry declares.
fn check_archive(bytes: &[u8]) -> Result<(), TableError> {
    let mut archive = ZipArchive::new(Cursor::new(bytes)).map_err(damaged)?;
    if archive.index_for_name("xl/workbook.bin").is_some() || archive.index_for_name("mimetype").is_some() {
        return Err(TableError::NotATable { what: "an .xlsb or OpenDocument file".to_owned() });
    }
    let mut unpacked = 0_u64;
    for index in 0..archive.len() {
        unpacked = unpacked.saturating_add(archive.by_index_raw(index).map_err(damaged)?.size());
    }
    if unpacked > limits::UNPACKED_BYTES {
        let most = limits::UNPACKED_BYTES >> 30;
        return Err(TableError::too_large(format!("it unpacks to more than {most} GiB")));
    }
    Ok(())
}

/// The sheet that was named, or else all that are visible.
fn candidates(workbook: &Workbook<'_>, wanted: Option<&str>) -> Result<Vec<String>, TableError> {
    let sheets = workbook.sheets_metadata().iter().filter(|sheet| sheet.typ == SheetType::WorkSheet);
    if sheets.clone().next().is_none() {
        return Err(damaged("it has no sheets"));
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
    let mut reader = workbook.worksheet_cells_reader(name).map_err(damaged)?;
    while sheet.rows() <= most_rows
        && let Some((cell, style)) = reader.next_cell_with_style_id().map_err(damaged)?
    {
        let position = cell.get_position();
        match cell.get_value() {
            DataRef::Empty => Ok(()),
            DataRef::SharedString(text) => sheet.add(position, text),
            DataRef::String(text) | DataRef::DateTimeIso(text) | DataRef::DurationIso(text) => {
                sheet.add(position, text)
            }
            DataRef::Int(value) => sheet.add(position, &value.to_string()),
            DataRef::Float(value) => sheet.add(position, &number(*value, reader.styles().get(style))),
            DataRef::Bool(value) => sheet.add(position, if *value { "TRUE" } else { "FALSE" }),
            DataRef::DateTime(value) => sheet.add(position, &date(value)),
            DataRef::Error(error) => sheet.add(position, &error.to_string()),
        }?;
    }
    Ok(sheet)
}

fn number(value: f64, style: Option<&Style>) -> String {
    /// Beyond this, a whole number has lost its last digits.
    const EXACT: f64 = (1_u64 << f64::MANTISSA_DIGITS) as f64;
    if value.abs() >= EXACT {
        return format!("{value:E}").replace('E', "E+");
    }
    // A format such as `00000` is how a sheet shows the id 00007.
    let format =
        style.and_then(|style| style.number_format.as_ref()).map_or("", |format| &format.format_code);
    let is_padded = value.fract() == 0.0 && format.len() <= 32 && format.bytes().all(|byte| byte == b'0');
    format!("{value:0width$}", width = if is_padded { format.len() } else { 0 })
}

fn date(value: &ExcelDateTime) -> String {
    /// The days up to the year 9999.
    const LAST_DAY: f64 = 2_958_465.0;
    let days = value.as_f64();
    if !(0.0..LAST_DAY + 1.0).contains(&days) {
        return number(days, None);
    }
    if value.is_duration() || days < 1.0 {
        let seconds = (days * 86_400.0).round() as u64;
        return format!("{:02}:{:02}:{:02}", seconds / 3600, seconds / 60 % 60, seconds % 60);
    }
    match value.as_datetime() {
        Some(moment) if moment.time() == NaiveTime::MIN => moment.date().to_string(),
        Some(moment) => moment.to_string(),
        None => number(days, None),
    }
}

fn damaged(cause: impl Display) -> TableError {
    TableError::NotATable { what: format!("a damaged workbook or some other ZIP archive ({cause})") }
}
