//! A row of values, as diesel reads one.

use std::ops::Range;

use diesel::row::{self, PartialRow, RowIndex, RowSealed};

use super::backend::Portable;
use super::value::Value;

/// Its fields are known by their places alone.
#[derive(Clone, Copy)]
pub(crate) struct Row<'a>(pub(crate) &'a [Value]);

impl RowSealed for Row<'_> {}

impl<'a> row::Row<'a, Portable> for Row<'a> {
    type Field<'f>
        = &'f Value
    where
        'a: 'f;
    type InnerPartialRow = Self;

    fn field_count(&self) -> usize {
        self.0.len()
    }

    fn get<'b, I>(&'b self, index: I) -> Option<&'b Value>
    where
        'a: 'b,
        Self: RowIndex<I>,
    {
        self.0.get(self.idx(index)?)
    }

    fn partial_row(&self, range: Range<usize>) -> PartialRow<'_, Self> {
        PartialRow::new::<Portable>(self, range)
    }
}

impl RowIndex<usize> for Row<'_> {
    fn idx(&self, place: usize) -> Option<usize> {
        (place < self.0.len()).then_some(place)
    }
}

impl RowIndex<&str> for Row<'_> {
    fn idx(&self, _: &str) -> Option<usize> {
        None
    }
}

impl<'a> row::Field<'a, Portable> for &'a Value {
    fn field_name(&self) -> Option<&str> {
        None
    }

    fn value(&self) -> Option<&Value> {
        (**self != Value::Null).then_some(*self)
    }
}
