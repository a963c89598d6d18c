//! What can be wrong with the id column as a whole.

use std::collections::HashMap;

use roster_core::{Finding, FindingKind, PersonRecord};
use roster_table::Row;
use roster_table::text::quoted;

use super::cell::{Cell, KEPT_DIGITS, is_digits};
use super::claims::Claim;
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
            "{blank} of {} people have no id, but everybody has {}. To know them by that, give {}, \
             with `--take-over` if the roster already holds them.",
            people.len(),
            quoted(spare),
            flag(Field::Id, spare),
        );
        Some(Finding::new(FindingKind::UnusableId, Vec::new(), message))
    }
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
