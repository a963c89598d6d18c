//! Telling people from the other rows below a header.

use std::collections::{BTreeSet, HashSet};
use std::mem;
use std::sync::LazyLock;

use roster_core::Status;
use roster_table::Rows;
use roster_table::text::{quoted_list, trim, word, words};

use super::cell::Cell;
use super::columns::Columns;
use super::dates::is_date;
use super::error::FileError;
use super::field::{Field, Meaning};
use super::statuses::Statuses;
use super::{Row, damage};

static TOTALS: LazyLock<HashSet<String>> = LazyLock::new(|| {
    let list = "total, totals, subtotal, grand total, total count, total employees, total headcount, \
                total records, total rows, headcount, 合计, 总计, 小计, 共计, 汇总, 总人数, 合計, 總計, \
                共人, 合计人, 总计人, 共计人, 共条";
    words(list).collect()
});

const NAMES: [Field; 4] = [Field::Name, Field::LastName, Field::FirstName, Field::EnName];

/// Passes the rows that are people.
pub(super) struct Sieve<'a> {
    columns: &'a Columns,
    statuses: &'a Statuses,
    separator: Option<char>,
    /// How many rows with a name have an id of each [`Form`].
    forms: [usize; 3],
    /// Rows that are people only if ids like theirs are usual in this file.
    doubtful: Vec<(Form, Row)>,
    remarks: BTreeSet<String>,
}

/// What the text in the id's column looks like.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Form {
    /// `E1001`.
    Code,
    /// `Prepared by`.
    Words,
    /// `ada`, `EMP 7` or `2024-05-01`.
    Other,
}

enum Kind {
    Person,
    Doubtful,
    /// A total, a section's heading or a footnote.
    Remark,
}

impl<'a> Sieve<'a> {
    pub(super) fn new<R>(table: &Rows<R>, columns: &'a Columns, statuses: &'a Statuses) -> Self {
        let (forms, doubtful, remarks) = Default::default();
        Self { columns, statuses, separator: table.separator(), forms, doubtful, remarks }
    }

    /// Gives the row back if it is a person's. One that is in doubt is kept for [`settle`](Self::settle).
    pub(super) fn sift(&mut self, row: Row) -> Result<Option<Row>, FileError> {
        self.separator.map_or(Ok(()), |separator| row.check_quotes(separator))?;
        let form = Form::of(self.text(Field::Id, &row).unwrap_or_default());
        let kind = if self.columns.cell(Field::Email, &row.cells).contains('@') {
            Kind::Person
        } else if self.is_header(&row)? {
            return Ok(None);
        } else {
            self.kind(&row, form)
        };
        if !matches!(kind, Kind::Remark) && self.name(&row).is_some() {
            self.forms[form as usize] += 1;
        }
        match kind {
            Kind::Person => return damage::check_width(&row, self.columns.header()).map(|()| Some(row)),
            Kind::Doubtful => self.doubtful.push((form, row)),
            Kind::Remark => self.skip(&row),
        }
        Ok(None)
    }

    /// The doubtful rows that are people, now that all ids have been seen.
    pub(super) fn settle(&mut self) -> Result<Vec<Row>, FileError> {
        let mut people = Vec::new();
        for (form, row) in mem::take(&mut self.doubtful) {
            if self.forms[form as usize] * 2 > self.forms.iter().sum() {
                damage::check_width(&row, self.columns.header())?;
                people.push(row);
            } else {
                self.skip(&row);
            }
        }
        Ok(people)
    }

    pub(super) fn note(&self) -> Option<String> {
        let remarks = quoted_list(&self.remarks);
        (!remarks.is_empty()).then(|| format!("Rows skipped because they are not people: {remarks}."))
    }

    fn skip(&mut self, row: &Row) {
        let texts = row.cells.iter().map(|cell| trim(cell)).filter(|text| !text.is_empty());
        self.remarks.insert(texts.take(3).collect::<Vec<_>>().join(", "));
    }

    fn text<'r>(&self, field: Field, row: &'r Row) -> Option<&'r str> {
        Cell::read(field, self.columns.cell(field, &row.cells)).text()
    }

    /// A total may have a count where the name belongs.
    fn name<'r>(&self, row: &'r Row) -> Option<&'r str> {
        NAMES
            .into_iter()
            .filter_map(|field| self.text(field, row))
            .find(|name| name.contains(char::is_alphabetic))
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

    /// Judges a row that has no e-mail.
    fn kind(&self, row: &Row, form: Form) -> Kind {
        let (id, name) = (self.text(Field::Id, row).unwrap_or_default(), self.name(row));
        let is_status = |text: &str| self.statuses.read(text) != Status::Unknown;
        let is_count =
            || form != Form::Code && NAMES.into_iter().any(|field| self.text(field, row).is_some());
        let is_summary = match name {
            Some(name) => is_total(id) || is_total(name),
            None => is_count() || row.cells.iter().any(|cell| is_total(cell)),
        };
        if is_summary {
            return Kind::Remark;
        }
        if is_status(self.columns.cell(Field::Status, &row.cells)) {
            return Kind::Person;
        }
        if id.ends_with(':') || id.contains(": ") || id.contains('：') {
            return Kind::Remark;
        }
        if row.check_width(self.columns.header().len()).is_err() {
            // A footnote with commas is all prose. Anything else is a person whose values have shifted.
            let is_value = |cell: &str| cell.contains('@') || is_status(cell) || Form::of(cell) == Form::Code;
            return if row.cells.iter().any(|cell| is_value(trim(cell))) {
                Kind::Person
            } else {
                Kind::Doubtful
            };
        }
        match (form, name) {
            (Form::Code, _) => Kind::Person,
            (_, Some(_)) if id.is_empty() => Kind::Person,
            (Form::Other, Some(_)) if self.has_details(row) => Kind::Person,
            (_, Some(_)) => Kind::Doubtful,
            (_, None) if !id.is_empty() && self.has_details(row) => Kind::Doubtful,
            (_, None) => Kind::Remark,
        }
    }

    /// Whether the row gives something such as a department or a title.
    fn has_details(&self, row: &Row) -> bool {
        let id = self.text(Field::Id, row);
        let mut fields =
            Field::ALL.into_iter().filter(|field| !NAMES.contains(field) && *field != Field::Email);
        fields.any(|field| self.text(field, row).is_some_and(|text| Some(text) != id))
    }
}

impl Form {
    fn of(id: &str) -> Self {
        match (id.contains(|c: char| c.is_ascii_digit()), id.contains(char::is_whitespace)) {
            (true, false) if !is_date(id) => Self::Code,
            (false, true) => Self::Words,
            _ => Self::Other,
        }
    }
}

fn is_total(text: &str) -> bool {
    TOTALS.contains(&word(&text.replace(|c: char| c.is_ascii_digit(), "")))
}
