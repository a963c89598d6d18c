//! Turning a row of any format into a charge, as its layout says.

mod cache;
mod condition;
mod currency;
mod doubts;
mod effective;
mod money;
pub(crate) mod period;
mod subjects;
pub(crate) mod tags;
pub(crate) mod totals;
pub(crate) mod worker;

use roster_core::costs::Field;
use roster_table::dates::Epoch;

use self::currency::Currency;
use self::money::Money;
use self::period::Period;
use self::subjects::Subjects;
use crate::cells::Row;
use crate::header::{Column, Header};
use crate::{BillError, Settings, layouts};

/// All that it takes to read any row of one file, on any thread.
pub(crate) struct RowReader {
    money: Money,
    currency: Currency,
    period: Period,
    subjects: Subjects,
    /// The columns that the above read.
    columns: Vec<Column>,
    /// The columns that may hold the dates or the currency, if those were not found.
    unread: Vec<Column>,
    /// Every column, and the tags that name an owner, in a table that may have rows of totals.
    totals: Option<(Vec<Column>, Vec<Field>)>,
    pub(crate) is_plain: bool,
}

/// How a file was saved, which tells something of how its cells are written.
#[derive(Clone, Copy, Default)]
pub(crate) struct Saved {
    pub(crate) separator: Option<char>,
    pub(crate) epoch: Option<Epoch>,
}

impl Saved {
    /// Whether it is as a program in an English-speaking setting would write it. A spreadsheet that saves with
    /// semicolons or tabs may have turned the decimal mark and the dates round.
    fn is_english(self) -> bool {
        matches!(self.separator, None | Some(','))
    }
}

impl RowReader {
    /// Finds the columns. If `is_compared`, each row is also marked by all that it says.
    pub(crate) fn new(cells: &[String], settings: &Settings, is_compared: bool) -> Result<Self, BillError> {
        let mut header = Header::new(cells);
        let (layout, all) = (layouts::of(&header), header.further());
        let money = Money::find(&mut header, layout, settings)?;
        let currency = Currency::find(&mut header, layout, money.column(), settings)?;
        let period = Period::find(&mut header, layout, settings)?;
        let labels = totals::label_tags(settings);
        let mut unread =
            if period.is_doubtful() || currency.is_unknown() { header.further() } else { Vec::new() };
        // Somebody may be called `ron`, which is also a currency.
        unread.retain(|column| !labels.contains(&Field::tag(&column.header)));
        let has_totals = layout.is_plain() || !period.is_dated();
        let labels = if has_totals { labels } else { Vec::new() };
        let subjects = Subjects::find(&mut header, layout, settings, &labels, is_compared)?;
        let (columns, totals) = (header.taken(), has_totals.then_some((all, labels)));
        Ok(Self { money, currency, period, subjects, columns, unread, totals, is_plain: layout.is_plain() })
    }

    /// Learns how amounts and dates are written. Only the `top` rows are asked, so that the rest can be read at once.
    pub(crate) fn settle(
        &mut self,
        top: &[impl Row],
        saved: Saved,
        settings: &Settings,
    ) -> Result<(), BillError> {
        if self.period.is_doubtful() {
            doubts::refuse_dates(&self.unread, top)?;
        }
        if self.currency.is_unknown() {
            doubts::refuse_currencies(&self.unread, top)?;
        }
        self.money.settle(top, saved.is_english(), settings);
        self.period.settle(top, saved.is_english(), saved.epoch, settings);
        Ok(())
    }

    /// The columns that [`settle`](Self::settle) looks at.
    #[cfg(feature = "parquet")]
    pub(crate) fn positions_to_settle(&self) -> impl Iterator<Item = usize> {
        let columns = self.unread.iter().chain([self.money.column()]).chain(self.period.columns());
        columns.map(|column| column.position)
    }

    /// The columns that a row is read from.
    #[cfg(feature = "parquet")]
    pub(crate) fn positions(&self) -> impl Iterator<Item = usize> {
        self.columns.iter().map(|column| column.position)
    }

    pub(crate) fn has_tags(&self) -> bool {
        self.subjects.has_tags()
    }

    /// As it does where several files were joined into one.
    fn repeats_header(&self, row: &impl Row) -> bool {
        self.columns.iter().all(|column| column.text(row) == column.header)
    }
}
