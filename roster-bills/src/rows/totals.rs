//! Rows of totals, which people leave in their tables, and which would double the sums.

use std::collections::BTreeMap;
use std::sync::Arc;

use roster_core::costs::{Amount, Field, Item};

use crate::batch::{Batch, Subject};
use crate::cells::Row;
use crate::header::Column;
use crate::{BillError, Place, Settings};

/// In lower case.
#[rustfmt::skip]
const WORDS: [&str; 16] = [
    "total", "totals", "subtotal", "grand total", "sum", "summe", "gesamt", "gesamtergebnis", "gesamtsumme",
    "total général", "total general", "totale", "合计", "总计", "小计", "合計",
];

/// The tags that may name a row's owner.
pub(crate) fn label_tags(settings: &Settings) -> Vec<Field> {
    [settings.owner_tags(), vec![Field::tag("owner"), Field::tag("team")]].concat()
}

/// Refuses a row that calls itself a total.
pub(super) fn refuse_named(
    row: &impl Row,
    columns: &[Column],
    labels: &[Field],
    item: &Item,
    is_dated: bool,
) -> Result<(), BillError> {
    let is_word = |text: &str| {
        let text = text.trim_end_matches([':', '：']);
        WORDS.iter().any(|word| word.eq_ignore_ascii_case(text))
    };
    // A service may be called `Sum` or `Total Uptime`, but then its row has an owner or a date.
    let has_owner = labels.iter().map(|tag| item.get(tag)).any(|label| !label.is_empty() && !is_word(label));
    let asked = if has_owner { &columns[..1] } else { columns };
    let starts_so = |column: &&Column| column.text(row).split([' ', '（']).next().is_some_and(is_word);
    let marked = asked.iter().find(|column| is_word(&column.text(row)));
    match marked.or_else(|| columns.first().filter(|_| !has_owner && !is_dated).filter(starts_so)) {
        Some(column) => Err(column.fault(row, "marks a total, which would count twice; remove the row")),
        None => Ok(()),
    }
}

/// Adds up a plain table, to see whether its last row does too.
#[derive(Default)]
pub(crate) struct LastRow {
    last: Option<(Subject, Amount, Place)>,
    /// The sum and the number of the rows, by currency.
    sums: BTreeMap<Arc<str>, (Amount, usize)>,
}

impl LastRow {
    pub(crate) fn add(&mut self, batch: &Batch) {
        let Some((last, place)) = batch.rows.last().zip(batch.last_place) else { return };
        let currency = |row| &batch.subject(row).currency;
        for rows in
            batch.rows.chunk_by(|one, next| batch.subject(one).currency == batch.subject(next).currency)
        {
            let (sum, count) = self.sums.entry(Arc::clone(currency(&rows[0]))).or_default();
            *sum += rows.iter().map(|row| row.amount).sum();
            *count += rows.iter().filter(|row| row.amount != Amount::ZERO).count();
        }
        self.last = Some((batch.subject(last).clone(), last.amount, place));
    }

    /// Refuses a last row that is the sum of several above it, unless one of its labels `is_owner`.
    pub(crate) fn check(self, settings: &Settings, is_owner: &dyn Fn(&str) -> bool) -> Result<(), BillError> {
        let Some((subject, amount, place)) = self.last else { return Ok(()) };
        let all = self.sums.values().fold((Amount::ZERO, 0), |all, one| (all.0 + one.0, all.1 + one.1));
        let is_total = |&(sum, count): &(Amount, usize)| {
            let above = sum - amount;
            // A total is often rounded to cents, which is no coincidence once it is large.
            let is_rounded = amount.abs().to_f64() >= 1.0 && format!("{above:.2}").parse() == Ok(amount);
            count > 2 && amount != Amount::ZERO && (above == amount || is_rounded)
        };
        let has_owner = label_tags(settings).iter().any(|tag| match subject.item.get(tag) {
            "" => false,
            label => *tag == Field::tag("team") || is_owner(label),
        });
        if !has_owner && self.sums.get(&subject.currency).into_iter().chain([&all]).any(is_total) {
            let problem = "has no owner and is the sum of the rows above it, so it would count twice; remove it, or \
                           move it up if it is a charge";
            return Err(BillError::Row { place, problem: problem.to_owned() });
        }
        Ok(())
    }
}
