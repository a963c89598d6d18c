//! A layout's tests, bound to a file's columns.

use crate::BillError;
use crate::cells::Row;
use crate::header::{Column, Header};
use crate::layouts::{Names, Test};

pub(super) struct Condition {
    pub(super) column: Column,
    values: Names,
}

impl Condition {
    /// `None` if the file lacks the column, so that no row passes.
    pub(super) fn find(header: &mut Header<'_>, Test(name, values): Test) -> Result<Option<Self>, BillError> {
        Ok(header.known(&[name])?.map(|column| Self { column, values }))
    }

    #[inline]
    pub(super) fn holds(&self, row: &impl Row) -> bool {
        let text = self.column.text(row);
        match self.values {
            [] => !text.is_empty(),
            values => values.iter().any(|value| value.eq_ignore_ascii_case(&text)),
        }
    }
}
