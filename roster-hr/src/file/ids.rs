//! What can be wrong with the id column as a whole.

use std::collections::HashMap;

use roster_core::{Finding, FindingKind, PersonRecord};
use roster_table::Row;
use roster_table::text::{quoted, trim};

use super::cell::{Cell, KEPT_DIGITS, is_digits};
use super::claims::{Claim, IDS, Meaning};
use super::columns::Columns;
use super::error::FileError;
use super::field::Field;
use super::findings::flag;

/// The other columns that could be the id, for as long as everybody has a value in them.
pub(super) struct Spares(Vec<Claim>);

impl Spares {
    pub(super) fn new(columns: &Columns<'_>) -> Self {
        let fields = [Field::AccountId, Field::EmployeeNo, Field::Email, Field::AccountName];
        Self(fields.iter().flat_map(|&field| columns.of(field)).copied().collect())
    }

    pub(super) fn see(&mut self, row: &Row) {
        self.0.retain(|claim| Cell::read(claim.meaning.field, row.cell(claim.column)).text().is_some());
    }

    /// Names a better column, if anybody is set aside for a blank id.
    pub(super) fn advice(&self, people: &[PersonRecord], columns: &Columns<'_>) -> Option<Finding> {
        let blank = people.iter().filter(|person| person.id.is_empty()).count();
        let spare = columns.header(*self.0.first().filter(|_| blank > 0)?);
        let message = format!(
            "{blank} of {} people have no id, but everybody has {}. For a new roster, give {}. \
             In one that knows this file's people by another column, that would add them all again.",
            people.len(),
            quoted(spare),
            flag(Field::Id, spare),
        );
        Some(Finding::new(FindingKind::UnusableId, Vec::new(), message))
    }
}

/// Warns that the id is what it is only while a likelier column stays blank.
pub(super) fn stand_in(columns: &Columns<'_>) -> Option<String> {
    let id = *columns.of(Field::Id).first().filter(|id| !id.is_mapped)?;
    let place =
        |meaning: Meaning| Some((IDS.iter().position(|&field| field == meaning.field)?, meaning.rank));
    let own = place(id.meaning)?;
    let is_likelier = |header: &str| Meaning::of(header).and_then(place).is_some_and(|other| other < own);
    let is_blank = |column| columns.grid.column(column).all(|cell| trim(cell).is_empty());
    let (_, likelier) =
        columns.grid.header.iter().enumerate().find(|&(at, header)| is_likelier(header) && is_blank(at))?;
    Some(format!(
        "{} is the id only because {} is blank for everybody. To keep it so, give {}.",
        quoted(columns.header(id)),
        quoted(likelier),
        flag(Field::Id, columns.header(id)),
    ))
}

/// A spreadsheet keeps 15 digits of a number, and may write zeros for the rest.
///
/// An id can end in a zero by chance. It is no chance if all long ids do and there are several, or two people share one.
pub(super) fn refuse_rounded(people: &[PersonRecord]) -> Result<(), FileError> {
    const TOO_MANY_ZEROS: usize = 5;
    let long = || people.iter().filter(|person| person.id.len() > KEPT_DIGITS && is_digits(&person.id));
    if long().any(|person| person.id[KEPT_DIGITS..].bytes().any(|digit| digit != b'0')) {
        return Ok(());
    }
    let (mut names, mut zeros) = (HashMap::new(), 0);
    for PersonRecord { id, name, .. } in long() {
        let earlier = names.insert(id, name);
        zeros += if earlier.is_none() { id.len() - KEPT_DIGITS } else { 0 };
        if zeros >= TOO_MANY_ZEROS || earlier.is_some_and(|earlier| earlier != name) {
            return Err(FileError::RoundedId { line: None, value: quoted(id) });
        }
    }
    Ok(())
}
