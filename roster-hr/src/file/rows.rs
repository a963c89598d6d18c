//! Telling people from the other rows below a header, and whole rows from damaged ones.

use std::collections::{BTreeSet, HashSet};
use std::sync::LazyLock;

use roster_core::Status;

use super::cell::Cell;
use super::columns::Columns;
use super::error::FileError;
use super::field::{Field, Meaning};
use super::statuses::Statuses;
use super::text::{quoted_list, trim, word, words};
use super::{Row, Table, TableError};

static TOTALS: LazyLock<HashSet<String>> = LazyLock::new(|| {
    let list = "total, totals, subtotal, grand total, total count, total employees, total headcount, \
                total records, total rows, headcount, 合计, 总计, 小计, 共计, 汇总, 总人数, 合計, 總計, \
                共人, 合计人, 总计人, 共计人, 共条";
    words(list).collect()
});

/// Passes the rows that are people.
pub(super) struct Sieve<'a> {
    columns: &'a Columns,
    statuses: &'a Statuses,
    separator: Option<char>,
    /// The header's line, and its width up to the last name.
    header: (u64, usize),
    /// The line and width of the first person's row.
    first: Option<(u64, usize)>,
    remarks: BTreeSet<String>,
}

impl<'a> Sieve<'a> {
    pub(super) fn new<R>(table: &Table<R>, columns: &'a Columns, statuses: &'a Statuses) -> Self {
        let named = table.header.cells.iter().rposition(|cell| !trim(cell).is_empty());
        let header = (table.header.line, named.map_or(0, |last| last + 1));
        Self {
            columns,
            statuses,
            separator: table.separator(),
            header,
            first: None,
            remarks: BTreeSet::new(),
        }
    }

    pub(super) fn is_person(&mut self, row: &Row) -> Result<bool, FileError> {
        if !self.is_surely_a_person(row) {
            if self.is_header(row)? {
                return Ok(false);
            }
            if self.is_remark(row) {
                self.remarks.extend(first_text(row).map(str::to_owned));
                return Ok(false);
            }
        }
        self.check_width(row)?;
        self.check_quotes(row)?;
        Ok(true)
    }

    pub(super) fn note(&self) -> Option<String> {
        let remarks = quoted_list(&self.remarks);
        (!remarks.is_empty()).then(|| format!("Rows skipped because they are not people: {remarks}."))
    }

    fn cell<'r>(&self, field: Field, row: &'r Row) -> Cell<'r> {
        Cell::read(field, self.columns.cell(field, &row.cells))
    }

    fn is_surely_a_person(&self, row: &Row) -> bool {
        let status = self.columns.cell(Field::Status, &row.cells);
        let is_status = || {
            let is_header = status == self.columns.cell(Field::Status, self.columns.header());
            !is_header && self.statuses.read(status) != Status::Unknown
        };
        self.columns.cell(Field::Email, &row.cells).contains('@') || is_status()
    }

    /// Paged reports and files that were joined end to end repeat the header.
    fn is_header(&self, row: &Row) -> Result<bool, FileError> {
        let header = self.columns.header();
        if row.cells.iter().zip(header).all(|(cell, header)| word(cell) == word(header)) {
            return Ok(true);
        }
        let id = self.columns.cell(Field::Id, &row.cells);
        if Meaning::of(id).is_some() && Columns::is_header(&row.cells, &[]) {
            return Err(FileError::SecondTable { line: row.line });
        }
        Ok(false)
    }

    /// Whether the row is a total, a section's heading or a footnote.
    fn is_remark(&self, row: &Row) -> bool {
        let id = self.cell(Field::Id, row).text().unwrap_or_default();
        let names = [Field::Name, Field::LastName, Field::FirstName, Field::EnName];
        let is_label = id.ends_with(':') || id.contains(": ") || id.contains('：');
        let is_like_an_id = id.contains(|c: char| c.is_ascii_digit()) && !id.contains(char::is_whitespace);
        // A total may have a count where the name belongs.
        let is_name = |text: &&str| text.contains(char::is_alphabetic);
        match names.into_iter().find_map(|field| self.cell(field, row).text().filter(is_name)) {
            Some(name) => is_label || is_total(id) || is_total(name),
            None => is_label || !is_like_an_id || row.cells.iter().any(|cell| is_total(cell)),
        }
    }

    /// Even an empty cell too many is refused, since a stray separator earlier in the row leaves just that.
    fn check_width(&mut self, row: &Row) -> Result<(), FileError> {
        let (line, found) = (row.line, row.written);
        let first = *self.first.get_or_insert((line, found));
        let (other_line, expected) = if found < self.header.1 { self.header } else { first };
        if found == expected { Ok(()) } else { Err(FileError::Ragged { line, found, other_line, expected }) }
    }

    /// Two stray quotes in one column, such as ditto marks, are valid CSV that hides the rows between them.
    fn check_quotes(&self, row: &Row) -> Result<(), FileError> {
        let Some(separator) = self.separator else { return Ok(()) };
        let hides_rows = |cell: &str| {
            let breaks = cell.matches('\n').count().max(cell.matches('\r').count());
            breaks > 0 && cell.matches(separator).count() == breaks * (row.written - 1)
        };
        if Field::ALL.into_iter().any(|field| hides_rows(self.columns.cell(field, &row.cells))) {
            return Err(TableError::UnclosedQuote { line: row.line }.into());
        }
        Ok(())
    }
}

fn first_text(row: &Row) -> Option<&str> {
    row.cells.iter().map(|cell| trim(cell)).find(|text| !text.is_empty())
}

fn is_total(text: &str) -> bool {
    TOTALS.contains(&word(&text.replace(|c: char| c.is_ascii_digit(), "")))
}
