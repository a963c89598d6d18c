//! From paths such as `Engineering/Storage` to a tree of departments.

mod paths;
mod tree;

use std::borrow::Cow;

use roster_core::{Fetch, Finding, PersonRecord};
use roster_table::Row;
use roster_table::text::{quoted, word};

use self::paths::{CHARACTERS, LEVELS, Paths};
use self::tree::{Seat, Tree};
use super::columns::Columns;
use super::error::FileError;
use super::field::Field;
use super::findings::unusable;
use super::settings::DepartmentSeparator;
use super::vocabulary::{Holds, SEPARATORS};

/// Gathers the department of each person.
pub(super) struct Departments<'a> {
    columns: &'a Columns<'a>,
    paths: Paths<'a>,
    /// The separator that was named, or else the one that the header suggests.
    given: Option<&'a str>,
    implied: Option<&'a str>,
    tree: Tree,
    /// One for each person so far.
    seats: Vec<Seat>,
    with_several: usize,
}

impl<'a> Departments<'a> {
    pub(super) fn new(columns: &'a Columns<'a>, separator: Option<&'a DepartmentSeparator>) -> Self {
        let given = separator.map(|separator| separator.0.as_str());
        let cells =
            || columns.down(Field::Department).filter(|_| !columns.holds(Field::Department, Holds::Level));
        let is_implied = |(telltale, separator): &&(&str, &str)| {
            let has_header = columns.grid.header.iter().any(|header| word(header) == word(telltale));
            given.is_none() && has_header && cells().any(|cell| cell.contains(separator))
        };
        let implied = SEPARATORS.iter().find(is_implied).map(|&(_, separator)| separator);
        let paths = Paths::new(given.or(implied), cells());
        Self { columns, paths, given, implied, tree: Tree::default(), seats: Vec::new(), with_several: 0 }
    }

    /// Takes the next person's row.
    pub(super) fn add(
        &mut self,
        row: &Row,
        person: &PersonRecord,
        findings: &mut Vec<Finding>,
    ) -> Result<(), FileError> {
        let cells: Vec<_> = self.columns.texts(Field::Department, row).collect();
        let mut levels = match cells.first() {
            Some(cell) if !self.columns.holds(Field::Department, Holds::Level) => {
                let (path, has_more) = self.paths.first(cell);
                self.with_several += usize::from(has_more);
                self.paths.levels(path)
            }
            _ => cells.iter().map(Cow::as_ref).collect(),
        };
        if levels.len() > LEVELS
            || levels.iter().map(|name| name.chars().count() + 1).sum::<usize>() > CHARACTERS + 1
        {
            let problem = format!("has over {LEVELS} levels or {CHARACTERS} characters");
            findings.push(unusable(person, Field::Department.into(), &cells[0], &problem));
            levels.clear();
        }
        let ids = self.columns.text(Field::DepartmentId, row);
        let id = ids.as_deref().map(|ids| self.paths.first(ids).0.to_owned()).filter(|id| !id.is_empty());
        self.seats.push(Seat { path: self.tree.add(&levels)?, id });
        Ok(())
    }

    /// Makes the departments, and puts the people in them.
    pub(super) fn settle(self, fetch: &mut Fetch) {
        fetch.departments_are_implied = true;
        if self.with_several > 0 {
            fetch.notes.push(format!(
                "Rows that list several departments, of which the first was used: {}.",
                self.with_several
            ));
        }
        if let Some(separator) = self.implied {
            fetch.notes.push(format!(
                "Departments were parted into levels at {separator:?}; `--department-separator none` keeps them whole."
            ));
        } else if let Some((name, mark)) = self.tree.unparted().filter(|_| self.given.is_none()) {
            fetch.notes.push(format!(
                "{} was read as one name; if it is a path, give `--department-separator '{mark}'`.",
                quoted(name)
            ));
        }
        self.tree.settle(&self.seats, fetch);
    }
}
