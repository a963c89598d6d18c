//! Changing what a table of spans says from some time on.

use std::hash::Hash;

use foldhash::HashMap;

use super::edits::{Alias, Link, Override, PersonAttribute};
use super::past::{Attribute, Handle, Position, Team};
use super::span::{OPEN, Span};
use crate::Time;

/// A value that a subject has one of at a time.
pub(crate) trait Successive: Clone + PartialEq {
    /// The value without whatever marks a subject's first span.
    fn as_sequel(&self) -> Self {
        self.clone()
    }
}

impl Successive for Position {
    fn as_sequel(&self) -> Self {
        Self { is_first: false, ..self.clone() }
    }
}

impl Successive for Handle {
    fn as_sequel(&self) -> Self {
        Self { reaches_back: false, ..self.clone() }
    }
}

impl Successive for Alias {}
impl Successive for Attribute {}
impl Successive for Link {}
impl Successive for Override {}
impl Successive for PersonAttribute {}
impl Successive for Team {}

fn says_the_same<T: Successive>(one: Option<&T>, other: Option<&T>) -> bool {
    one == other || one.zip(other).is_some_and(|(one, other)| one.as_sequel() == other.as_sequel())
}

/// The places in `table` of the spans of each subject.
pub(crate) fn places_by<'a, T, K: Eq + Hash>(
    table: &'a [Span<T>],
    subject: impl Fn(&'a T) -> K,
) -> HashMap<K, Vec<usize>> {
    let mut places = HashMap::<_, Vec<_>>::default();
    for (place, span) in table.iter().enumerate() {
        places.entry(subject(&span.value)).or_default().push(place);
    }
    places
}

/// Changes to one table, gathered while it is being read.
pub(crate) struct Update<T> {
    ended: Vec<(usize, Time)>,
    opened: Vec<Span<T>>,
}

impl<T: Successive> Update<T> {
    pub(crate) fn new() -> Self {
        Self::with_capacity(0)
    }

    /// A first import opens so many spans that growing by doubling would show in its memory.
    pub(crate) fn with_capacity(opened: usize) -> Self {
        Self { ended: Vec::new(), opened: Vec::with_capacity(opened) }
    }

    /// Makes `value` hold from `time`, in place of the `open` span. An equal value changes nothing.
    pub(crate) fn set(&mut self, open: Option<(usize, &T)>, value: Option<T>, time: Time) {
        if open.map(|(_, held)| held) != value.as_ref() {
            self.ended.extend(open.map(|(place, _)| (place, time)));
            self.opened.extend(value.map(|value| Span::new(time, value)));
        }
    }

    /// Makes the spans of one subject, which are at `places`, say what is `wanted` from the first of `times` on.
    ///
    /// `wanted` is asked in order of time, at each of `times` and wherever a span begins or ends, and is shown
    /// what holds so far. From the first difference on, which is returned, new spans replace the old. Those are
    /// left empty at that instant, so the first still stands for the time before it.
    pub(crate) fn restate(
        &mut self,
        table: &[Span<T>],
        places: &[usize],
        mut times: Vec<Time>,
        mut wanted: impl FnMut(Time, Option<&T>) -> Option<T>,
    ) -> Option<Time> {
        let (since, spans) = (*times.iter().min()?, || places.iter().map(|&place| &table[place]));
        times.extend(spans().flat_map(|span| [span.began_at, span.ended_at]).filter(|&time| time > since));
        times.retain(|&time| time < OPEN);
        times.sort_unstable();
        times.dedup();

        let (first, mut differs_from) = (self.opened.len(), None);
        for time in times {
            let held = spans().find(|span| span.holds_at(time)).map(|span| &span.value);
            let value = wanted(time, held);
            let last = self.opened[first..].last_mut().filter(|span| span.is_open());
            let so_far = if differs_from.is_some() { last.as_ref().map(|span| &span.value) } else { held };
            if says_the_same(so_far, value.as_ref()) {
                continue;
            }
            last.into_iter().for_each(|span| span.end(time));
            let is_first = places.is_empty() && differs_from.is_none();
            let value = value.map(|value| if is_first { value } else { value.as_sequel() });
            self.opened.extend(value.map(|value| Span::new(time, value)));
            differs_from.get_or_insert(time);
        }

        let from = differs_from?;
        self.ended
            .extend(places.iter().filter(|&&place| table[place].ended_at > from).map(|&place| (place, from)));
        Some(from)
    }

    pub(crate) fn apply(mut self, table: &mut Vec<Span<T>>) {
        for (place, time) in self.ended {
            table[place].began_at = table[place].began_at.min(time);
            table[place].end(time);
        }
        if table.is_empty() {
            *table = self.opened;
        } else {
            table.append(&mut self.opened);
        }
    }
}

/// Parts in two each span that holds on both sides of `time`, if its value `is_meant`.
pub(crate) fn cut<T: Successive>(table: &mut Vec<Span<T>>, time: Time, is_meant: impl Fn(&T) -> bool) {
    let mut tails = Vec::new();
    for span in
        table.iter_mut().filter(|span| span.began_at < time && time < span.ended_at && is_meant(&span.value))
    {
        tails.push(Span { id: 0, began_at: time, value: span.value.as_sequel(), ..*span });
        span.end(time);
    }
    table.append(&mut tails);
}

/// Changes each value that `is_meant` for the time before `time`, and leaves it as it is afterwards.
pub(crate) fn amend_before<T: Successive>(
    table: &mut Vec<Span<T>>,
    time: Time,
    is_meant: impl Fn(&T) -> bool,
    change: impl Fn(&mut T),
) {
    cut(table, time, &is_meant);
    table
        .iter_mut()
        .filter(|span| span.began_at < time && is_meant(&span.value))
        .for_each(|span| change(span.amend()));
}
