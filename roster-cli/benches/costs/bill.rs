//! An invented FOCUS bill, as wide as a real one.

use std::fs::File;
use std::io;
use std::ops::Range;
use std::sync::Arc;

use anyhow::{Context, Result};
use chrono::{DateTime, SecondsFormat};
use flate2::write::GzEncoder;
use parquet::basic::Compression;
use parquet::data_type::{ByteArrayType, DataType, Int64Type};
use parquet::file::properties::WriterProperties;
use parquet::file::writer::{SerializedFileWriter, SerializedRowGroupWriter};
use parquet::schema::parser::parse_message_type;
use roster_core::costs::Amount;

use crate::year::{PEOPLE, mixed};

pub(crate) const FILES: [&str; 3] = ["bill.csv", "bill.csv.gz", "bill.parquet"];

const DECIMALS: usize = 11;
/// Columns that no sum needs.
const OTHER_COLUMNS: u64 = 40;

/// In units of the last decimal. One in thirty is a credit.
fn amount(row: u64) -> i64 {
    (mixed(row * 3) % 10_u64.pow(6 + (row % 7) as u32)).cast_signed()
        * if row.is_multiple_of(30) { -1 } else { 1 }
}

/// An hour of 2025.
fn seconds(row: u64) -> i64 {
    1_735_689_600 + (mixed(row * 3 + 1) % (365 * 24) * 3600).cast_signed()
}

/// A quarter of the rows have none, and one owner in twenty is unknown.
fn tags(row: u64) -> String {
    let (owner, application) = (mixed(row * 3 + 2) % (PEOPLE + 500), row % 97);
    match row % 4 {
        0 => "{}".to_owned(),
        _ => format!(
            r#"{{"application": "Application{application}", "environment": "prod", "owner": "p{owner}@example.com"}}"#
        ),
    }
}

fn other(row: u64, column: u64) -> String {
    let product = mixed(row) % 300;
    match column % 8 {
        0 | 1 => String::new(),
        2 => format!("Product {product}, by the hour, in region {column}"),
        3 | 4 => format!("0.{:011}", mixed(product + column) % 10_000_000),
        _ => format!("item-{:x}", mixed(product * column)),
    }
}

/// Writes the [`FILES`], and gives their total.
pub(crate) fn write(rows: u64) -> Result<Amount> {
    let mut csv = csv::Writer::from_path(FILES[0])?;
    let needed = ["BilledCost", "ChargePeriodStart", "BillingCurrency", "Tags"].map(String::from);
    csv.write_record(needed.into_iter().chain((0..OTHER_COLUMNS).map(|column| format!("x_{column}"))))?;
    for row in 0..rows {
        let time = DateTime::from_timestamp_secs(seconds(row)).context("no such time")?;
        let cost = Amount::new(amount(row).into(), DECIMALS)?;
        let needed =
            [cost.to_string(), time.to_rfc3339_opts(SecondsFormat::Secs, true), "USD".into(), tags(row)];
        csv.write_record(needed.into_iter().chain((0..OTHER_COLUMNS).map(|column| other(row, column))))?;
    }
    csv.flush()?;

    let mut gzip = GzEncoder::new(File::create(FILES[1])?, flate2::Compression::new(3));
    io::copy(&mut File::open(FILES[0])?, &mut gzip)?;
    gzip.finish()?;
    write_parquet(rows)?;
    Ok(Amount::new((0..rows).map(|row| i128::from(amount(row))).sum(), DECIMALS)?)
}

fn write_parquet(rows: u64) -> Result<()> {
    const GROUP_ROWS: u64 = 125_000;
    let others: String =
        (0..OTHER_COLUMNS).map(|column| format!("required binary x_{column} (UTF8);")).collect();
    let schema = parse_message_type(&format!(
        "message bill {{ required int64 BilledCost (DECIMAL(18, {DECIMALS}));
           required int64 ChargePeriodStart (TIMESTAMP(MILLIS, false));
           required binary BillingCurrency (UTF8); required binary Tags (UTF8); {others} }}"
    ))?;
    let properties = WriterProperties::builder().set_compression(Compression::SNAPPY).build();
    let mut writer =
        SerializedFileWriter::new(File::create(FILES[2])?, Arc::new(schema), Arc::new(properties))?;
    for start in (0..rows).step_by(GROUP_ROWS as usize) {
        let (mut group, rows) = (writer.next_row_group()?, start..rows.min(start + GROUP_ROWS));
        add::<Int64Type>(&mut group, &rows, amount)?;
        add::<Int64Type>(&mut group, &rows, |row| seconds(row) * 1000)?;
        add::<ByteArrayType>(&mut group, &rows, |_| "USD".into())?;
        add::<ByteArrayType>(&mut group, &rows, |row| tags(row).into_bytes().into())?;
        for column in 0..OTHER_COLUMNS {
            add::<ByteArrayType>(&mut group, &rows, |row| other(row, column).into_bytes().into())?;
        }
        group.close()?;
    }
    writer.close()?;
    Ok(())
}

fn add<T: DataType>(
    group: &mut SerializedRowGroupWriter<'_, File>,
    rows: &Range<u64>,
    value: impl Fn(u64) -> T::T,
) -> Result<()> {
    let mut column = group.next_column()?.context("no such column")?;
    column.typed::<T>().write_batch(&Vec::from_iter(rows.clone().map(value)), None, None)?;
    Ok(column.close()?)
}
