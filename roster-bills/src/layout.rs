//! Which cells of a row make a charge, and how they are written.

use std::borrow::Cow;

use roster_core::costs::Amount;
use roster_table::dates::{self, Epoch, Order};
use roster_table::text::trim;

use crate::cells::{Amounts, Cell, Dates, Row, codes_of, is_code, mark_shown_by, narrow};
use crate::columns::{Header, LabelColumn};
use crate::{Batch, BillError, DecimalMark, Place, Settings, headers};

/// What starts a row of totals, in lower case.
const TOTALS: [&str; 10] =
    ["total", "totals", "subtotal", "grand total", "sum", "summe", "gesamt", "合计", "总计", "小计"];

/// The columns of a bill.
pub(crate) struct Columns {
    pub(crate) header: Vec<String>,
    pub(crate) labels: Vec<LabelColumn>,
    /// The first that is filled counts.
    pub(crate) amounts: Vec<usize>,
    pub(crate) date: Option<usize>,
    pub(crate) currency: Currency,
}

pub(crate) enum Currency {
    Column(usize),
    /// Empty if there is none.
    Always(String),
}

/// How a file was saved, which tells something of how its cells are written.
#[derive(Clone, Copy, Default)]
pub(crate) struct Saved {
    pub(crate) separator: Option<char>,
    pub(crate) epoch: Option<Epoch>,
}

/// All that it takes to read any row of one file.
pub(crate) struct Layout {
    pub(crate) columns: Columns,
    amounts: Amounts,
    dates: Dates,
}

impl Columns {
    pub(crate) fn find(cells: &[String], settings: &Settings) -> Result<Self, BillError> {
        let header = Header::new(cells);
        let amounts = match &settings.amount {
            Some(name) => vec![header.named(name, "--amount")?],
            None => header
                .known(headers::DISCOUNTED_AMOUNT)?
                .into_iter()
                .chain(header.known(headers::AMOUNT)?)
                .collect(),
        };
        if amounts.is_empty() {
            return Err(header.missing("of amounts that roster knows".to_owned(), "--amount"));
        }
        let date = match &settings.date {
            Some(name) => Some(header.named(name, "--date")?),
            None => header.known(headers::DATE)?,
        };
        let currency = match &settings.currency {
            Some(code) if is_code(code) && header.find(code)?.is_none_or(|at| amounts.contains(&at)) => {
                Currency::Always(code.clone())
            }
            Some(name) => Currency::Column(header.named(name, "--currency")?),
            None => {
                header.known(headers::CURRENCY)?.map_or(Currency::Always(String::new()), Currency::Column)
            }
        };
        Ok(Self { labels: header.labels(&settings.owners)?, header: cells.to_vec(), amounts, date, currency })
    }

    /// The columns that are read.
    pub(crate) fn positions(&self) -> impl Iterator<Item = usize> {
        let currency = if let Currency::Column(position) = self.currency { Some(position) } else { None };
        let labels = self.labels.iter().map(|label| label.position);
        self.amounts.iter().copied().chain(self.date).chain(currency).chain(labels)
    }
}

impl Saved {
    /// Whether it is as a program in an English-speaking setting would write it. A spreadsheet that saves with
    /// semicolons or tabs may have turned the decimal mark and the dates round.
    fn is_english(self) -> bool {
        matches!(self.separator, None | Some(','))
    }

    /// How the dates in a column are written, from the `top` rows.
    pub(crate) fn dates(
        self,
        header: &[String],
        column: Option<usize>,
        top: &[impl Row],
        settings: &Settings,
    ) -> Dates {
        let is_azure = self.is_english() && Header::new(header).has_any(headers::MONTH_FIRST);
        let cells = top.iter().filter_map(|row| {
            let (Place::Line(line) | Place::Row(line)) = row.place();
            Some((line, row.cell(column?).text()))
        });
        let dates = dates::Dates::new(settings.date_format, self.epoch);
        Dates(dates.settled_by(cells).or(is_azure.then_some(Order::Mdy)))
    }

    fn amounts(self, columns: &[usize], top: &[impl Row], settings: &Settings) -> Amounts {
        let texts = || top.iter().flat_map(|row| columns.iter().map(|&at| narrow(row.cell(at).text())));
        let shown = || texts().find_map(|text| mark_shown_by(&text));
        let usual =
            || (self.is_english() && !texts().any(|text| text.contains(','))).then_some(DecimalMark::Point);
        Amounts { mark: settings.decimal_mark.or_else(shown).or_else(usual) }
    }
}

impl Layout {
    /// Only the `top` rows are asked how amounts and dates are written, so that the rest can be read at once.
    pub(crate) fn new(columns: Columns, saved: Saved, top: &[impl Row], settings: &Settings) -> Self {
        let amounts = saved.amounts(&columns.amounts, top, settings);
        Self { dates: saved.dates(&columns.header, columns.date, top, settings), amounts, columns }
    }

    pub(crate) fn batch(&self) -> Batch {
        Batch::new(self.columns.labels.len())
    }

    /// Adds the row's charge, unless it has no amount or repeats the header.
    pub(crate) fn read(&self, row: &impl Row, batch: &mut Batch) -> Result<(), BillError> {
        let Columns { header, labels, date, .. } = &self.columns;
        let (amount, unit) = match self.amount(row) {
            Ok(Some(amount)) => amount,
            Err(error) if !self.repeats_header(row) => return Err(error),
            _ => return Ok(()),
        };
        let at = match *date {
            Some(at) => {
                Some(self.dates.read(row.cell(at)).map_err(|problem| row.fault(header, at, problem))?)
            }
            None => self.refuse_total(row).map(|()| None)?,
        };
        batch.push(amount, at, &self.currency(row, &unit)?, labels.iter().map(|label| label.read(row)));
        Ok(())
    }

    /// With the currency that is written beside it.
    fn amount(&self, row: &impl Row) -> Result<Option<(Amount, String)>, BillError> {
        for &at in &self.columns.amounts {
            let text = match row.cell(at) {
                Cell::Number(amount) => return Ok(Some((amount, String::new()))),
                cell => narrow(cell.text()),
            };
            if !text.is_empty() {
                let read = self.amounts.read(&text).map(|(amount, unit)| Some((amount, unit.to_owned())));
                return read.map_err(|problem| row.fault(&self.columns.header, at, problem));
            }
        }
        Ok(None)
    }

    /// The currency of a row whose amount has `unit` beside it.
    fn currency<'a>(&'a self, row: &'a impl Row, unit: &'a str) -> Result<Cow<'a, str>, BillError> {
        let Columns { header, amounts, currency, .. } = &self.columns;
        let currency = match currency {
            Currency::Always(code) => code.into(),
            &Currency::Column(at) => {
                let mut text = narrow(row.cell(at).text());
                if text.ends_with('.') {
                    text.to_mut().pop();
                }
                if text.len() > 24 || text.bytes().any(|byte| byte.is_ascii_digit()) {
                    return Err(row.fault(header, at, "is not a currency"));
                }
                text
            }
        };
        if unit.is_empty() {
            return Ok(currency);
        }
        let codes = codes_of(unit);
        if currency.len() == 3 && !codes.split(' ').any(|code| code.eq_ignore_ascii_case(&currency)) {
            let problem = format!("is not in {}, the row's currency", currency.to_uppercase());
            return Err(row.fault(header, amounts[0], problem));
        }
        Ok(if currency.is_empty() { if is_code(codes) { codes } else { unit }.into() } else { currency })
    }

    /// As it does where several files were joined into one.
    fn repeats_header(&self, row: &impl Row) -> bool {
        self.columns.positions().all(|at| row.cell(at).text() == trim(&self.columns.header[at]))
    }

    /// A row of totals would double the sums. Where there are dates, it is known by having none.
    fn refuse_total(&self, row: &impl Row) -> Result<(), BillError> {
        let Columns { header, labels, .. } = &self.columns;
        let is_word = |text: &str| TOTALS.iter().any(|total| total.eq_ignore_ascii_case(text));
        let is_total = |at: &usize| is_word(row.cell(*at).text().trim_end_matches([':', '：']));
        let mut marked = [0].into_iter().chain(labels.iter().map(|label| label.position)).find(is_total);
        // A service may be called `Total Uptime`, but then its row has an owner.
        if marked.is_none() && labels.iter().all(|label| label.read(row).is_empty()) {
            let starts_so = row.cell(0).text().split([' ', '（']).next().is_some_and(is_word);
            marked = starts_so.then_some(0).or_else(|| (1..header.len()).find(is_total));
        }
        match marked {
            Some(at) => Err(row.fault(header, at, "marks a total, which would count twice; remove the row")),
            None => Ok(()),
        }
    }
}
