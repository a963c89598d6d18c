//! Telling a footer such as `Q3,Draft` from the last people of a file.

use std::collections::{HashSet, VecDeque};

use roster_table::Row;

use super::columns::Columns;
use super::field::Field;
use super::person::Reader;

const MOST_ROWS: usize = 10;

/// Holds the last rows back, and learns from those before them what a person's row is like.
pub(super) struct Footer<'a> {
    columns: &'a Columns<'a>,
    reader: &'a Reader<'a>,
    held: VecDeque<Row>,
    people: usize,
    shapes: HashSet<String>,
    all_have_departments: bool,
    all_have_details: bool,
}

impl<'a> Footer<'a> {
    pub(super) fn new(columns: &'a Columns<'a>, reader: &'a Reader<'a>) -> Self {
        let (held, shapes) = Default::default();
        Self { columns, reader, held, people: 0, shapes, all_have_departments: true, all_have_details: true }
    }

    /// Takes a row that looks like a person's, and gives an earlier one that is too far up to be a footer.
    pub(super) fn hold(&mut self, row: Row) -> Option<Row> {
        self.held.push_back(row);
        if self.held.len() > MOST_ROWS { self.release() } else { None }
    }

    /// The people among the rows that are held, and the footer.
    pub(super) fn split(mut self) -> (Vec<Row>, Vec<Row>) {
        let mut people = Vec::new();
        while !self.held.iter().all(|row| self.is_footer(row)) {
            people.extend(self.release());
        }
        (people, self.held.into())
    }

    fn release(&mut self) -> Option<Row> {
        let row = self.held.pop_front()?;
        self.people += 1;
        self.shapes.extend(self.columns.text(Field::Id, &row).map(|id| shape(&id)));
        self.all_have_departments &= self.columns.text(Field::Department, &row).is_some();
        self.all_have_details = self.all_have_details && self.columns.has_details(&row);
        Some(row)
    }

    /// Its id is unlike every other, and it lacks what everybody else has.
    fn is_footer(&self, row: &Row) -> bool {
        let has = |field| self.columns.text(field, row).is_some();
        let Some(own) = self.columns.text(Field::Id, row).map(|id| shape(&id)) else { return false };
        // An id without a letter is a number, whatever format a spreadsheet has given it.
        if !own.contains(char::is_alphabetic)
            || self.shapes.is_empty()
            || self.shapes.contains(&own)
            || has(Field::Department)
            || self.reader.is_status(self.columns.raw(Field::Status, row))
        {
            return false;
        }
        let is_phrase = |shape: &String| shape.contains(' ') && !shape.contains('0');
        if is_phrase(&own) && !self.shapes.iter().any(is_phrase) {
            return true;
        }
        self.ids_are_regular()
            && (self.all_have_departments || self.all_have_details && !self.columns.has_details(row))
    }

    /// Among logins or random ids every one is unlike every other, which then says nothing.
    fn ids_are_regular(&self) -> bool {
        let are_few = self.shapes.len() * 2 <= self.people;
        self.shapes.iter().all(|shape| shape == "0" || are_few && shape.contains('0'))
    }
}

/// `E9` and `E1001` have the same shape, which `Q3` has not.
fn shape(id: &str) -> String {
    let mut shape: Vec<_> =
        id.chars().map(|c| if c.is_ascii_digit() { '0' } else { c.to_ascii_lowercase() }).collect();
    shape.dedup_by(|next, last| (*next, *last) == ('0', '0'));
    shape.into_iter().collect()
}
