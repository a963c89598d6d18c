//! The columns of a table of budgets.

use roster_table::Row;
use roster_table::text::{trim, word, words};

use super::error::BudgetError;
use crate::cells::currencies::split_currency;
use crate::cells::plain;

// Each list has the likeliest header first.
const TEAM: &str =
    "team, team name, group, group name, department, department name, dept, org unit, abteilung, 团队, 部门";
const PERIOD: &str =
    "period, budget period, month, quarter, date, zeitraum, 期间, 周期, 月份, 季度, year, 年度, 年份";
const QUARTER: &str = "quarter, 季度";
const YEAR: &str = "year, 年度, 年份";
const AMOUNT: &str = "amount, budget, budget amount, limit, plan, planned, betrag, 金额, 预算, 预算金额";
const CURRENCY: &str = "currency, currency code, ccy, währung, 币种, 货币";

pub(super) struct Columns {
    pub(super) team: usize,
    pub(super) period: usize,
    /// A column of years beside that of periods, which may then say only `Q1` or `March`.
    year: Option<usize>,
    /// Whether a bare `1` among the periods is a quarter.
    has_quarters: bool,
    pub(super) amount: usize,
    pub(super) currency: Option<usize>,
    /// The currency in a header such as `Budget (EUR)`.
    pub(super) unit: Option<String>,
}

impl Columns {
    pub(super) fn find(header: &[String]) -> Result<Self, BudgetError> {
        let split: Vec<_> = header.iter().map(|cell| split_currency(trim(cell))).collect();
        let names: Vec<_> = header
            .iter()
            .zip(&split)
            .map(|(cell, split)| word(split.map_or(cell, |(name, _)| name)))
            .collect();
        let find = |list| {
            let Some(name) = words(list).find(|name| names.contains(name)) else { return Ok(None) };
            match Vec::from_iter((0..names.len()).filter(|&column| names[column] == name))[..] {
                [only] => Ok(Some(only)),
                _ => Err(BudgetError::SeveralColumns { header: name }),
            }
        };
        let need = |list, wanted| {
            find(list)?.ok_or_else(|| BudgetError::NoColumn { wanted, columns: header.to_vec() })
        };
        let (team, period, amount) = (need(TEAM, "team")?, need(PERIOD, "period")?, need(AMOUNT, "amount")?);
        let unit = split[amount].map(|(_, unit)| unit.to_owned());
        let (year, has_quarters) =
            (find(YEAR)?.filter(|&year| year != period), find(QUARTER)? == Some(period));
        Ok(Self { team, period, year, has_quarters, amount, currency: find(CURRENCY)?, unit })
    }

    /// A row's period, with its year if that stands apart.
    pub(super) fn period(&self, row: &Row) -> String {
        let (period, year) =
            (plain(row.cell(self.period)), self.year.map_or("", |year| plain(row.cell(year))));
        match period {
            _ if year.is_empty() || period.contains(year) => period.to_owned(),
            "" => year.to_owned(),
            "1" | "2" | "3" | "4" if self.has_quarters => format!("Q{period} {year}"),
            _ => format!("{period} {year}"),
        }
    }
}
