//! A table of budgets: a team, a period, an amount and a currency on each row.
//!
//! ```
//! use roster_bills::{TableSettings, budgets};
//!
//! let text = "Plan for next year\n\nDepartment;Quarter;Budget\nSales;Q1 2026;1.234,50 €\n";
//! let row = &budgets::read(text.as_bytes(), &TableSettings::default())?[0];
//! assert_eq!((row.line, row.period.to_string(), row.currency.as_str()), (4, "2026-Q1".into(), "EUR"));
//! # Ok::<(), budgets::BudgetError>(())
//! ```

mod columns;
mod error;
mod money;
mod periods;

use std::io::Read;

use roster_core::costs::{BudgetEntry, Mistake};
use roster_table::text::{quoted, word};
use roster_table::{Block, Row, Table, TableError, TableSettings};

use self::columns::Columns;
pub use self::error::BudgetError;
use self::money::Money;
use crate::cells::plain;

/// The manual states the same figure.
const MOST_ROWS: usize = 100_000;
const TOTALS: [&str; 8] = ["total", "totals", "subtotal", "grandtotal", "sum", "summe", "合计", "总计"];

/// Reads CSV or XLSX, also inside gzip. Totals, repeated headers and lines of prose are skipped.
///
/// # Errors
///
/// If it is no table or lacks a column, or with every mistake in its rows.
pub fn read(reader: impl Read, settings: &TableSettings) -> Result<Vec<BudgetEntry>, BudgetError> {
    let is_header = |cells: &[String]| !matches!(Columns::find(cells), Err(BudgetError::NoColumn { .. }));
    let mut table = Table::from_reader(reader, settings, is_header).map_err(|error| match &error {
        // What the likeliest row lacks says more than that no row would do.
        TableError::NoHeader { columns, .. } => Columns::find(columns).err().unwrap_or(error.into()),
        _ => error.into(),
    })?;
    let columns = Columns::find(table.header())?;
    let (mut rows, mut mistakes) = all_rows(&mut table)?;
    rows.retain(|row| !is_remark(row, &columns, table.header()));
    let money = Money::new(&columns, &rows, table.separator());

    let mut budgets = Vec::new();
    for row in &rows {
        let (line, period) = (row.line, columns.period(row));
        let team = Some(plain(row.cell(columns.team))).filter(|team| !team.is_empty());
        let period = match period.as_str() {
            "" => Err("it has no period".to_owned()),
            _ => periods::read(&period, table.epoch())
                .map_err(|problem| format!("{} {problem}", quoted(&period))),
        };
        match (team.ok_or("it has no team".to_owned()), period, money.read(row)) {
            (Ok(team), Ok(period), Ok((amount, currency))) => {
                budgets.push(BudgetEntry { line, team: team.to_owned(), period, amount, currency });
            }
            (team, period, money) => {
                let problems = [team.err(), period.err(), money.err()].into_iter().flatten();
                mistakes.extend(problems.map(|problem| Mistake { line, problem }));
            }
        }
    }
    if budgets.iter().any(|budget| !budget.currency.is_empty()) {
        let bare = budgets.iter().filter(|budget| budget.amount.is_some() && budget.currency.is_empty());
        mistakes
            .extend(bare.map(|budget| Mistake { line: budget.line, problem: "it has no currency".into() }));
    }
    mistakes.sort_by_key(|mistake| mistake.line);
    if mistakes.is_empty() { Ok(budgets) } else { Err(BudgetError::Mistakes(mistakes)) }
}

/// Blocks refuse a last row that is cut off, whose missing amount would end a budget.
fn all_rows(table: &mut Table<impl Read>) -> Result<(Vec<Row>, Vec<Mistake>), BudgetError> {
    let (mut block, mut found, mut mistakes) = (Block::default(), Vec::new(), Vec::new());
    while table.next_block(&mut block)? {
        let mut rows = block.rows();
        while let Some(row) = rows.next_row().transpose() {
            match row {
                _ if found.len() + mistakes.len() == MOST_ROWS => {
                    return Err(BudgetError::TooManyRows(MOST_ROWS));
                }
                Ok(row) => found.push(row.to_row()),
                Err(TableError::TooManyCells { line, .. }) => {
                    let problem = "it has more cells than the header; put quotes around a value with a comma";
                    mistakes.push(Mistake { line, problem: problem.into() });
                }
                Err(error) => return Err(error.into()),
            }
        }
    }
    Ok((found, mistakes))
}

/// A row with neither a period nor an amount could set or end nothing.
fn is_remark(row: &Row, columns: &Columns, header: &[String]) -> bool {
    let cell = |column| word(plain(row.cell(column)));
    let is_total = |column| TOTALS.contains(&cell(column).as_str());
    let has_no_period = columns.period(row).is_empty();
    has_no_period && (cell(columns.amount).is_empty() || is_total(columns.team))
        || is_total(columns.period)
        || [columns.team, columns.period].into_iter().all(|column| cell(column) == word(&header[column]))
}
