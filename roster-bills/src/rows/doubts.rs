//! Columns that are not known, but look like the dates or the currency. Passing over one would give wrong sums.

use roster_table::dates::{DateProblem, Dates};

use crate::BillError;
use crate::cells::currencies::is_currency;
use crate::cells::{Row, months};
use crate::header::Column;

/// What ends a header of dates, in lower case.
const DATES: [&str; 9] = ["date", "datum", "day", "month", "period", "timestamp", "日期", "账期", "月份"];
/// What is in a header of currencies.
const CURRENCIES: [&str; 6] = ["currency", "währung", "devise", "moneda", "币", "通貨"];

pub(super) fn refuse_dates(columns: &[Column], top: &[impl Row]) -> Result<(), BillError> {
    let is_named = |header: &str| {
        let is_rate = header.contains("per ") || header.contains("per_") || header.contains('/');
        !is_rate && DATES.iter().any(|end| header.ends_with(end))
    };
    let is_date = |text: &str| {
        let is_day = matches!(Dates::new(None, None).read(text), Ok(_) | Err(DateProblem::Ambiguous));
        is_day || text.parse::<f64>().is_err() && months::read(text).is_some()
    };
    let doubt =
        "looks like dates; name the column of dates with `--date`, or give `--date none` to sum as of today";
    refuse(columns, top, is_named, is_date, doubt)
}

pub(super) fn refuse_currencies(columns: &[Column], top: &[impl Row]) -> Result<(), BillError> {
    // Azure's `paygCostInBillingCurrency` holds amounts.
    let has_amounts = |column: &&Column| top.iter().any(|row| column.text(row).parse::<f64>().is_ok());
    let columns: Vec<_> = columns.iter().filter(|column| !has_amounts(column)).cloned().collect();
    let is_named = |header: &str| CURRENCIES.iter().any(|part| header.contains(part));
    let doubt = "looks like currencies; name the column of currencies with `--currency`, or give that a code such as USD";
    refuse(&columns, top, is_named, is_currency, doubt)
}

/// A column looks so if most of its filled cells do, or if its header does and it has any.
fn refuse(
    columns: &[Column],
    top: &[impl Row],
    is_named: impl Fn(&str) -> bool,
    fits: impl Fn(&str) -> bool,
    doubt: &'static str,
) -> Result<(), BillError> {
    const CELLS: usize = 20;
    let looks_so = |column: &&Column| {
        let filled = top.iter().map(|row| column.text(row)).filter(|text| !text.is_empty());
        let cells: Vec<_> = filled.take(CELLS).collect();
        let fitting = cells.iter().filter(|text| fits(text)).count();
        2 * fitting > cells.len() || !cells.is_empty() && is_named(&column.header.to_lowercase())
    };
    match columns.iter().find(looks_so) {
        Some(column) => Err(BillError::Doubtful { header: column.header.clone(), doubt }),
        None => Ok(()),
    }
}
