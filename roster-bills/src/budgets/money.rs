//! A budget's amount and currency.

use roster_core::costs::Amount;
use roster_table::Row;
use roster_table::text::quoted;

use super::columns::Columns;
use crate::DecimalMark;
use crate::cells::amounts::{Amounts, Problem, mark_shown_by};
use crate::cells::currencies::{codes_of, is_code, is_currency};
use crate::cells::{narrow, plain};

/// How one file writes money.
pub(super) struct Money<'a> {
    columns: &'a Columns,
    /// The decimal mark, if some amounts show it and all of those agree.
    shown: Option<DecimalMark>,
    /// None in a workbook.
    separator: Option<char>,
}

impl<'a> Money<'a> {
    pub(super) fn new(columns: &'a Columns, rows: &[Row], separator: Option<char>) -> Self {
        let mut marks =
            rows.iter().filter_map(|row| mark_shown_by(&narrow(plain(row.cell(columns.amount)).into())));
        let shown = marks.next().filter(|&first| marks.all(|mark| mark == first));
        Self { columns, shown, separator }
    }

    /// The amount and the currency's code, or what is wrong with them.
    pub(super) fn read(&self, row: &Row) -> Result<(Option<Amount>, String), String> {
        let text = narrow(plain(row.cell(self.columns.amount)).into());
        let (amount, beside) = (!text.is_empty()).then(|| self.amount(&text)).transpose()?.unzip();
        let named = self.columns.currency.map(|column| narrow(plain(row.cell(column)).into()));
        let shown = row.unit(self.columns.amount).filter(|unit| is_currency(unit));
        let units = [named.as_deref(), beside, shown, self.columns.unit.as_deref()];
        Ok((amount, currency(&Vec::from_iter(units.into_iter().flatten().filter(|unit| !unit.is_empty())))?))
    }

    fn amount<'t>(&self, text: &'t str) -> Result<(Amount, &'t str), String> {
        let read = match (Amounts { mark: None }).read(text) {
            Err(Problem::Ambiguous) => Amounts { mark: self.mark_of(text) }.read(text),
            read => read,
        };
        let problem = match read {
            Ok((amount, _)) if amount < Amount::ZERO => "is less than nothing".to_owned(),
            Ok(read) => return Ok(read),
            Err(Problem::Ambiguous) => {
                "may have decimals or thousands; write it with two decimals, or no mark".to_owned()
            }
            Err(problem) => problem.to_string(),
        };
        Err(format!("{} {problem}", quoted(text)))
    }

    /// For an amount such as `12,000`. A spreadsheet saves with semicolons where it parts thousands with points.
    fn mark_of(&self, text: &str) -> Option<DecimalMark> {
        match self.separator {
            None if text.parse::<Amount>().is_ok() => Some(DecimalMark::Point),
            _ if self.shown.is_some() => self.shown,
            Some(',') if text.contains(',') => Some(DecimalMark::Point),
            Some(';') if text.contains('.') => Some(DecimalMark::Comma),
            _ => None,
        }
    }
}

/// The one code that all of a row's codes and signs can stand for.
fn currency(units: &[&str]) -> Result<String, String> {
    let codes = |unit: &str| codes_of(unit).to_uppercase();
    let Some(first) = units.first() else { return Ok(String::new()) };
    if let Some(odd) = units.iter().find(|unit| !codes(unit).split(' ').all(is_code)) {
        return Err(format!("{} is not a currency such as USD", quoted(odd)));
    }
    let candidates = codes(first);
    let fits = |code: &&str| units.iter().all(|unit| codes(unit).contains(code));
    match candidates.split(' ').filter(fits).collect::<Vec<_>>()[..] {
        [only] => Ok(only.to_owned()),
        [] => Err(format!("it has several currencies: {}", units.join(" and "))),
        [likeliest, ..] => Err(format!(
            "{} may be several currencies; give a code such as {likeliest} in a currency column",
            quoted(first)
        )),
    }
}
