//! Finding columns in a header.

use std::borrow::Cow;
use std::collections::BTreeSet;

use roster_table::text::{quoted, trim, word};

use crate::BillError;
use crate::cells::{Cell, Row};

/// A table's header, which remembers the columns that were taken from it.
pub(crate) struct Header<'a> {
    cells: &'a [String],
    /// Each cell's letters and digits, and those of the English in a translated one: `Datum (Date)`.
    words: Vec<[String; 2]>,
    taken: BTreeSet<usize>,
}

/// A column that is read.
#[derive(Clone, Debug)]
pub(crate) struct Column {
    pub(crate) position: usize,
    pub(crate) header: String,
}

impl<'a> Header<'a> {
    pub(crate) fn new(cells: &'a [String]) -> Self {
        let english = |cell: &'a str| Some(trim(cell).strip_suffix(')')?.rsplit_once('(')?.1);
        // While the separator is being looked for, a cell may be a whole row.
        let letters = |text: &str| if text.len() > 200 { String::new() } else { word(text) };
        let words = cells
            .iter()
            .map(|cell| [letters(cell), english(cell).map(letters).unwrap_or_default()])
            .collect();
        Self { cells, words, taken: BTreeSet::new() }
    }

    /// Takes the column that the user named with `flag`.
    pub(crate) fn named(&mut self, name: &str, flag: &'static str) -> Result<Column, BillError> {
        let position = self.find(name)?.ok_or_else(|| self.missing(quoted(name), flag))?;
        Ok(self.take(position))
    }

    /// Takes the column that has the first of these names, also with other punctuation or translated.
    pub(crate) fn known(&mut self, names: &[&str]) -> Result<Option<Column>, BillError> {
        let position = names.iter().find_map(|name| self.find_loosely(name).transpose()).transpose()?;
        Ok(position.map(|position| self.take(position)))
    }

    /// Takes a column for each of these names that there is one for.
    pub(crate) fn all_known(&mut self, names: &[&str]) -> Result<Vec<Column>, BillError> {
        names.iter().filter_map(|name| self.known(&[name]).transpose()).collect()
    }

    pub(crate) fn has_any(&self, names: &[&str]) -> bool {
        names.iter().map(|name| word(name)).any(|name| self.words.iter().any(|words| words.contains(&name)))
    }

    /// The column of that name: spelt exactly so, or else in another case.
    pub(crate) fn find(&self, name: &str) -> Result<Option<usize>, BillError> {
        let (name, lower) = (trim(name), trim(name).to_lowercase());
        match self.only(name, |at| trim(&self.cells[at]) == name)? {
            None => self.only(name, |at| trim(&self.cells[at]).to_lowercase() == lower),
            exact => Ok(exact),
        }
    }

    fn find_loosely(&self, name: &str) -> Result<Option<usize>, BillError> {
        let letters = word(name);
        let fits = |at: usize| self.words[at].contains(&letters);
        self.only(name, fits).or_else(|several| self.find(name)?.ok_or(several).map(Some))
    }

    fn only(&self, name: &str, fits: impl Fn(usize) -> bool) -> Result<Option<usize>, BillError> {
        match Vec::from_iter((0..self.cells.len()).filter(|&at| fits(at)))[..] {
            [] => Ok(None),
            [only] => Ok(Some(only)),
            _ => Err(BillError::SeveralColumns { header: name.to_owned() }),
        }
    }

    pub(crate) fn take(&mut self, position: usize) -> Column {
        self.taken.insert(position);
        self.column(position)
    }

    pub(crate) fn taken(&self) -> Vec<Column> {
        self.taken.iter().map(|&position| self.column(position)).collect()
    }

    /// The columns that have not been taken.
    pub(crate) fn further(&self) -> Vec<Column> {
        (0..self.cells.len()).filter(|at| !self.taken.contains(at)).map(|at| self.column(at)).collect()
    }

    fn column(&self, position: usize) -> Column {
        Column { position, header: trim(&self.cells[position]).to_owned() }
    }

    pub(crate) fn missing(&self, wanted: String, flag: &'static str) -> BillError {
        BillError::NoColumn { wanted, flag, columns: self.cells.to_vec() }
    }
}

impl Column {
    #[inline]
    pub(crate) fn cell<'r>(&self, row: &'r impl Row) -> Cell<'r> {
        row.cell(self.position)
    }

    #[inline]
    pub(crate) fn text<'r>(&self, row: &'r impl Row) -> Cow<'r, str> {
        self.cell(row).text()
    }

    /// The error for a cell that cannot be read.
    #[cold]
    pub(crate) fn fault(&self, row: &impl Row, problem: impl ToString) -> BillError {
        let (column, value) = (self.header.clone(), self.text(row).into_owned());
        BillError::Cell { place: row.place(), column, value, problem: problem.to_string() }
    }
}
