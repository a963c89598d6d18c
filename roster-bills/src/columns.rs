//! Finding columns in a header.

use std::borrow::Cow;

use roster_table::text::{quoted, trim, word};

use crate::cells::{Row, Tag};
use crate::{BillError, headers};

/// A table's header.
pub(crate) struct Header<'a> {
    cells: &'a [String],
    /// Each cell's letters and digits, and those of the English in a translated one: `Datum (Date)`.
    words: Vec<[String; 2]>,
}

/// Where a row has a label.
#[derive(Debug)]
pub(crate) struct LabelColumn {
    pub(crate) position: usize,
    /// The tag to look for, if the cell holds all of them.
    tag: Option<Tag>,
}

impl<'a> Header<'a> {
    pub(crate) fn new(cells: &'a [String]) -> Self {
        let english = |cell: &'a str| Some(trim(cell).strip_suffix(')')?.rsplit_once('(')?.1);
        let words = cells.iter().map(|cell| [word(cell), word(english(cell).unwrap_or(cell))]).collect();
        Self { cells, words }
    }

    /// The column that the user named with `flag`.
    pub(crate) fn named(&self, name: &str, flag: &'static str) -> Result<usize, BillError> {
        self.find(name)?.ok_or_else(|| self.missing(quoted(name), flag))
    }

    /// The column of that name: spelt exactly so, or else in another case.
    pub(crate) fn find(&self, name: &str) -> Result<Option<usize>, BillError> {
        let (name, lower) = (trim(name), trim(name).to_lowercase());
        match self.only(name, |at| trim(&self.cells[at]) == name)? {
            None => self.only(name, |at| trim(&self.cells[at]).to_lowercase() == lower),
            exact => Ok(exact),
        }
    }

    /// The column that has the first of these names, also with other punctuation or translated.
    pub(crate) fn known(&self, names: &[&str]) -> Result<Option<usize>, BillError> {
        let column = |name: &str| match (self.find(name)?, word(name)) {
            (None, letters) => self.only(name, |at| self.words[at].contains(&letters)),
            (exact, _) => Ok(exact),
        };
        names.iter().find_map(|name| column(name).transpose()).transpose()
    }

    fn only(&self, name: &str, fits: impl Fn(usize) -> bool) -> Result<Option<usize>, BillError> {
        match Vec::from_iter((0..self.cells.len()).filter(|&at| fits(at)))[..] {
            [] => Ok(None),
            [only] => Ok(Some(only)),
            _ => Err(BillError::SeveralColumns { header: name.to_owned() }),
        }
    }

    pub(crate) fn has_any(&self, names: &[&str]) -> bool {
        !matches!(self.known(names), Ok(None))
    }

    /// Where the labels are that `--owner` names, best first.
    pub(crate) fn labels(&self, owners: &[String]) -> Result<Vec<LabelColumn>, BillError> {
        if owners.is_empty() {
            return match self.owner("tag:owner") {
                Err(_) if self.find("owner")?.is_some() => self.owner("owner"),
                tagged => tagged,
            };
        }
        let columns: Vec<_> = owners.iter().map(|owner| self.owner(owner)).collect::<Result<_, _>>()?;
        Ok(columns.into_iter().flatten().collect())
    }

    fn owner(&self, name: &str) -> Result<Vec<LabelColumn>, BillError> {
        let whole = |position| LabelColumn { position, tag: None };
        let (None, Some(key)) = (self.find(name)?, strip_prefix(name, "tag:")) else {
            return Ok(vec![whole(self.named(name, "--owner")?)]);
        };
        let tag = Tag::new(key);
        let rank = |cell: &str| {
            tag.rank(headers::TAG_PREFIXES.iter().find_map(|prefix| strip_prefix(trim(cell), prefix))?)
        };
        let mut own: Vec<_> =
            (0..).zip(self.cells).filter_map(|(at, cell)| Some((rank(cell)?, at))).collect();
        own.sort_unstable();

        let mut columns: Vec<_> = own.into_iter().map(|(_, position)| whole(position)).collect();
        for name in headers::TAGS {
            columns.extend(
                self.known(&[name])?.map(|position| LabelColumn { position, tag: Some(tag.clone()) }),
            );
        }
        if columns.is_empty() && !self.has_any(headers::OMITS_UNUSED_TAGS) {
            return Err(self.missing(format!("of tags, and none for the tag {}", quoted(key)), "--owner"));
        }
        Ok(columns)
    }

    pub(crate) fn missing(&self, wanted: String, flag: &'static str) -> BillError {
        BillError::NoColumn { wanted, flag, columns: self.cells.to_vec() }
    }
}

impl LabelColumn {
    /// Empty if the row has none there.
    pub(crate) fn read<'r>(&self, row: &'r impl Row) -> Cow<'r, str> {
        let cell = row.cell(self.position);
        match &self.tag {
            Some(tag) => tag.value(cell),
            None => cell.text(),
        }
    }
}

/// Without regard to case.
fn strip_prefix<'t>(text: &'t str, prefix: &str) -> Option<&'t str> {
    text.split_at_checked(prefix.len())
        .filter(|(start, _)| start.eq_ignore_ascii_case(prefix))
        .map(|(_, rest)| rest)
}
