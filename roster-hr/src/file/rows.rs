//! Telling people from the other rows below a header.

use std::borrow::Cow;
use std::collections::{BTreeSet, HashSet};
use std::mem;
use std::sync::LazyLock;

use roster_table::text::{quoted_list, trim, word, words};
use roster_table::{Row, Width};

use super::cell::is_rounded;
use super::claims::{self, IDS, Mappings, Meaning};
use super::columns::Columns;
use super::dates::is_date;
use super::error::FileError;
use super::field::{Field, NAMES};
use super::person::Reader;

static TOTALS: LazyLock<HashSet<String>> = LazyLock::new(|| {
    let list = "total, totals, subtotal, grand total, total count, total employees, total headcount, \
                total records, total rows, headcount, 合计, 总计, 小计, 共计, 汇总, 总人数, 合計, 總計, \
                共人, 合计人, 总计人, 共计人, 共条";
    words(list).collect()
});

/// Passes the rows that are people.
pub(super) struct Sieve<'a> {
    columns: &'a Columns<'a>,
    reader: &'a Reader<'a>,
    width: Width,
    /// How many rows with a name have an id of each [`Form`], and the [`shape`]s of those ids.
    forms: [usize; 3],
    shapes: HashSet<String>,
    /// Rows that are people only if ids like theirs are usual in this file.
    doubtful: Vec<(Form, Row)>,
    remarks: BTreeSet<String>,
    outsiders: usize,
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
    pub(super) fn new(columns: &'a Columns<'a>, reader: &'a Reader<'a>) -> Self {
        let (forms, shapes, doubtful, remarks) = Default::default();
        Self {
            columns,
            reader,
            width: Width::of(&columns.grid.header),
            forms,
            shapes,
            doubtful,
            remarks,
            outsiders: 0,
        }
    }

    /// Gives the row back if it is a person's. One that is in doubt is kept for [`settle`](Self::settle).
    pub(super) fn sift(&mut self, row: Row) -> Result<Option<Row>, FileError> {
        if self.reader.is_outsider(&row) {
            self.outsiders += 1;
            return Ok(None);
        }
        let id = self.id(&row);
        let form = Form::of(&id);
        let has_email = self.columns.texts(Field::Email, &row).any(|email| email.contains('@'));
        let kind = if has_email && !id.ends_with([':', '：']) {
            Kind::Person
        } else if self.is_header(&row)? {
            return Ok(None);
        } else {
            self.kind(&row, form)
        };
        let has_names = NAMES.into_iter().any(|field| self.columns.has(field));
        if !matches!(kind, Kind::Remark)
            && (self.name(&row).is_some() || !has_names && self.columns.has_details(&row))
        {
            self.forms[form as usize] += 1;
            self.shapes.insert(shape(&id));
        }
        match kind {
            Kind::Person => return Ok(Some(row)),
            Kind::Doubtful => self.doubtful.push((form, row)),
            Kind::Remark => self.skip(&row),
        }
        Ok(None)
    }

    /// The doubtful rows that are people, now that all ids have been seen.
    pub(super) fn settle(&mut self) -> Vec<Row> {
        let mut people = Vec::new();
        for (form, row) in mem::take(&mut self.doubtful) {
            let is_usual = match form {
                Form::Code => self.shapes.is_empty() || self.shapes.contains(&shape(&self.id(&row))),
                _ => self.forms[form as usize] * 2 > self.forms.iter().sum(),
            };
            if is_usual {
                people.push(row);
            } else {
                self.skip(&row);
            }
        }
        people
    }

    pub(super) fn notes(&self) -> impl Iterator<Item = String> {
        let (remarks, outsiders) = (quoted_list(&self.remarks), self.outsiders);
        let notes = [
            (!remarks.is_empty()).then(|| format!("Rows skipped because they are not people: {remarks}.")),
            (outsiders > 0)
                .then(|| format!("Left out guests and other accounts that are not staff: {outsiders}.")),
        ];
        notes.into_iter().flatten()
    }

    pub(super) fn skip(&mut self, row: &Row) {
        let texts = row.cells.iter().map(|cell| trim(cell)).filter(|text| !text.is_empty());
        self.remarks.insert(texts.take(3).collect::<Vec<_>>().join(", "));
    }

    /// As written, so that a rounded one still marks a person.
    fn id<'r>(&self, row: &'r Row) -> Cow<'r, str> {
        let written = trim(self.columns.raw(Field::Id, row));
        self.columns.text(Field::Id, row).unwrap_or(if is_rounded(written) { written } else { "" }.into())
    }

    /// A total may have a count where the name belongs.
    fn name<'r>(&self, row: &'r Row) -> Option<Cow<'r, str>> {
        let mut names = NAMES.into_iter().filter_map(|field| self.columns.text(field, row));
        names.find(|name| name.contains(char::is_alphabetic))
    }

    /// Paged reports and files that were joined end to end repeat the header.
    fn is_header(&self, row: &Row) -> Result<bool, FileError> {
        let header = &self.columns.grid.header;
        if row.cells.iter().zip(header).all(|(cell, header)| word(cell) == word(header)) {
            return Ok(true);
        }
        let id = self.columns.raw(Field::Id, row);
        if Meaning::of(id).is_some() && claims::is_header(&row.cells, &Mappings::NONE, false) {
            return Err(FileError::SecondTable { line: row.line });
        }
        Ok(false)
    }

    /// Judges a row that no e-mail shows to be a person.
    fn kind(&self, row: &Row, form: Form) -> Kind {
        let (id, name) = (&*self.id(row), self.name(row));
        let is_status = |text: &str| self.reader.is_status(text);
        let is_count =
            || form != Form::Code && NAMES.into_iter().any(|field| self.columns.text(field, row).is_some());
        let is_summary = match &name {
            Some(name) => is_total(id) || is_total(name),
            None => is_count() || row.cells.iter().any(|cell| is_total(cell)),
        };
        if is_summary {
            return Kind::Remark;
        }
        if is_status(self.columns.raw(Field::Status, row)) {
            return Kind::Person;
        }
        if id.ends_with(':') || id.contains(": ") || id.contains('：') {
            return Kind::Remark;
        }
        if row.check_width(self.width).is_err() {
            // A footnote with commas is all prose. Anything else is a person whose values have shifted.
            let is_value = |cell: &str| cell.contains('@') || is_status(cell) || Form::of(cell) == Form::Code;
            return if row.cells.iter().any(|cell| is_value(trim(cell))) {
                Kind::Person
            } else {
                Kind::Doubtful
            };
        }
        match (form, name) {
            (Form::Code, None) if !self.columns.has_details(row) => Kind::Doubtful,
            (Form::Code, _) => Kind::Person,
            (_, Some(_)) if id.is_empty() => Kind::Person,
            (Form::Other, Some(_)) if self.columns.has_details(row) => Kind::Person,
            (_, Some(_)) => Kind::Doubtful,
            (_, None) if !id.is_empty() && self.columns.has_details(row) => Kind::Doubtful,
            (_, None) => Kind::Remark,
        }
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

/// Whether a row under the header gives other names to the same columns, as `User ID` does under `USERID`.
pub(super) fn is_captions(row: &Row, header: &[String]) -> bool {
    let is_id = |cell: &str| Meaning::of(cell).is_some_and(|meaning| IDS.contains(&meaning.field));
    let repeats_an_id = row.cells.iter().zip(header).any(|(cell, above)| is_id(cell) && is_id(above));
    repeats_an_id && row.cells.iter().filter_map(|cell| Meaning::of(cell)).count() > 1
}

/// `E1001` and `E2002` have the same shape, which `Q3` has not.
fn shape(id: &str) -> String {
    id.chars().map(|c| if c.is_ascii_digit() { '0' } else { c.to_ascii_lowercase() }).collect()
}

fn is_total(text: &str) -> bool {
    TOTALS.contains(&word(&text.replace(|c: char| c.is_ascii_digit(), "")))
}
