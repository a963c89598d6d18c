//! Spans gathered by what they are about.

use std::hash::Hash;

use foldhash::{HashMap, HashMapExt};

use crate::Time;
use crate::model::ledger::Span;

/// The spans of each subject, in the order of time.
pub(crate) type Index<K, T> = HashMap<K, Vec<Span<T>>>;

/// Gathers a table by `subject`. The sort is stable, so ids order the spans of one second.
pub(crate) fn gather<K: Eq + Hash, T>(table: Vec<Span<T>>, subject: impl Fn(&T) -> K) -> Index<K, T> {
    let mut index = Index::<K, T>::with_capacity(table.iter().filter(|span| span.is_open()).count());
    for span in table {
        index.entry(subject(&span.value)).or_insert_with(|| Vec::with_capacity(1)).push(span);
    }
    index.values_mut().for_each(|spans| spans.sort_by_key(|span| span.began_at));
    index
}

/// The spans that had begun by `time`.
pub(crate) fn begun<T>(spans: &[Span<T>], time: Time) -> &[Span<T>] {
    &spans[..spans.partition_point(|span| span.began_at <= time)]
}

/// The span that holds at `time`, or the first if that is still to come.
pub(crate) fn nearest<T>(spans: &[Span<T>], time: Time) -> Option<&Span<T>> {
    begun(spans, time).last().or(spans.first())
}
