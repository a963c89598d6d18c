//! A value, and the time for which it holds.

use chrono::DateTime;

use crate::Time;

/// 1000-01-01 00:00:00, the `began_at` of what has always held.
pub const DAWN: Time = DateTime::from_timestamp_secs(-30_610_224_000).expect("a valid time");

/// 9999-12-31 00:00:00, the `ended_at` of what still holds.
pub const OPEN: Time = DateTime::from_timestamp_secs(253_402_214_400).expect("a valid time");

/// A row of one of the ledger's tables. Its columns are these and the fields of its value.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Span<T> {
    /// Orders the spans that begin in one second. It is 0 until the store has numbered the span.
    pub id: i64,
    /// The first instant at which the value holds.
    pub began_at: Time,
    /// The first instant at which it no longer does. A span that ends as it begins is empty.
    pub ended_at: Time,
    /// Whether the span was rebuilt from the history and the events, rather than written at the time.
    /// On a link: that nothing but a leaver's address speaks for it.
    pub is_inferred: bool,
    /// What holds.
    pub value: T,
    /// The rules work on the loaded spans in place, and this marks those that have to be written back.
    pub(crate) is_amended: bool,
}

impl<T> Span<T> {
    /// An open span that is yet to be numbered.
    pub fn new(began_at: Time, value: T) -> Self {
        Self { id: 0, began_at, ended_at: OPEN, is_inferred: false, value, is_amended: false }
    }

    pub(crate) fn is_open(&self) -> bool {
        self.ended_at >= OPEN
    }

    pub(crate) fn holds_at(&self, time: Time) -> bool {
        (self.began_at..self.ended_at).contains(&time)
    }

    pub(crate) fn amend(&mut self) -> &mut T {
        self.is_amended = true;
        &mut self.value
    }

    /// Ends the span at `time`, or as it begins if that is later.
    pub(crate) fn end(&mut self, time: Time) {
        (self.ended_at, self.is_amended) = (time.max(self.began_at), true);
    }

    /// Whether this run has made or changed the span.
    pub(crate) fn is_unwritten(&self) -> bool {
        self.id == 0 || self.is_amended
    }
}

/// The open spans of a table, with their places in it.
pub(crate) fn open<T>(table: &[Span<T>]) -> impl Iterator<Item = (usize, &T)> {
    table.iter().enumerate().filter(|(_, span)| span.is_open()).map(|(place, span)| (place, &span.value))
}

/// Parts a table that the rules have worked on into the spans to insert and those to overwrite.
pub(super) fn writes<T>(mut table: Vec<Span<T>>) -> (Vec<Span<T>>, Vec<Span<T>>) {
    table.retain_mut(|span| std::mem::take(&mut span.is_amended) || span.id == 0);
    let amended = table.extract_if(.., |span| span.id != 0).collect();
    table.shrink_to_fit();
    (table, amended)
}

pub(super) fn write<T>(stored: &mut Vec<Span<T>>, opened: Vec<Span<T>>, amended: Vec<Span<T>>) {
    for span in amended {
        if let Ok(at) = stored.binary_search_by_key(&span.id, |stored| stored.id) {
            stored[at] = span;
        }
    }
    let next = stored.last().map_or(1, |span| span.id + 1);
    stored.extend(opened.into_iter().zip(next..).map(|(span, id)| Span { id, ..span }));
}

#[cfg(test)]
mod tests {
    use super::{DAWN, OPEN};

    #[test]
    fn the_ends_of_time_are_those_that_sql_compares_with() {
        assert_eq!(
            [DAWN, OPEN].map(|time| time.to_string()),
            ["1000-01-01 00:00:00 UTC", "9999-12-31 00:00:00 UTC"]
        );
    }
}
