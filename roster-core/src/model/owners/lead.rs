//! The ways in which a label is known, and what each says about a date.

use super::Owners;
use crate::model::ledger::index;
use crate::model::ledger::{Alias, DAWN, Handle, Link, Span, Standing, Target};
use crate::{EmployeeId, GroupId, MatchKind, Time};

/// One way in which a label is known. Each list is in the order of time.
#[derive(Clone, Debug)]
pub(super) enum Lead<'a> {
    Alias(&'a [Span<Alias>]),
    /// A handle, at any level or only at one.
    Handle(&'a [Span<Handle>], Option<MatchKind>),
    /// The addresses that the label is a respelling of.
    Respelt(Vec<&'a [Span<Handle>]>),
    /// A GitHub account.
    Account(&'a [Span<Link>]),
    /// Until this time the label was somebody's who has been forgotten.
    Forgotten(Time),
}

/// An answer, before the owner's place has been looked up.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Found {
    Person(EmployeeId, MatchKind),
    Aliased(Option<GroupId>),
    Ambiguous,
    Nobody,
}

impl Lead<'_> {
    /// Adds the times at which its answer can change, and the people whom it can give.
    pub(super) fn note_changes(&self, times: &mut Vec<Time>, people: &mut Vec<EmployeeId>) {
        let mut note = |began_at, ended_at, person: Option<EmployeeId>| {
            times.extend([began_at, ended_at]);
            people.extend(person);
        };
        let mut note_handles = |spans: &[Span<Handle>]| {
            spans.iter().for_each(|span| note(span.began_at, span.ended_at, span.value.employee_id))
        };
        match self {
            Self::Handle(spans, _) => note_handles(spans),
            Self::Respelt(addresses) => addresses.iter().copied().for_each(note_handles),
            Self::Account(links) => {
                links.iter().for_each(|span| note(span.began_at, span.ended_at, span.value.employee_id))
            }
            Self::Alias(spans) => spans.iter().for_each(|span| {
                let person = if let Target::Person(person) = span.value.target { Some(person) } else { None };
                note(span.began_at, span.ended_at, person);
            }),
            Self::Forgotten(until) => note(DAWN, *until, None),
        }
    }

    /// The answer of that moment, or else the latest earlier one.
    pub(super) fn by(&self, time: Time, owners: &Owners) -> Option<Found> {
        match self {
            Self::Alias(spans) => match spans.iter().find(|span| span.holds_at(time))?.value.target {
                Target::Person(employee) => Some(Found::Person(employee, MatchKind::Alias)),
                Target::Group(group) => Some(Found::Aliased(Some(group))),
                Target::Nobody => Some(Found::Aliased(None)),
                Target::Unset => None,
            },
            Self::Handle(spans, level) => {
                let span = index::begun(spans, time).iter().rfind(|span| is_at(span, *level))?;
                Some(found(span, if is_held(span, time) { span.value.kind } else { MatchKind::Former }))
            }
            Self::Respelt(addresses) => {
                let spans = addresses.iter().filter_map(|spans| index::begun(spans, time).last());
                let recency = |span: &Span<Handle>| if is_current(span) { time } else { span.began_at };
                let kind = |span| if is_current(span) { MatchKind::Label } else { MatchKind::Former };
                let ranked = spans.map(|span| {
                    (std::cmp::Reverse((is_current(span), recency(span))), found(span, kind(span)))
                });
                Some(unanimous(ranked)?.1)
            }
            Self::Account(links) => Some(match index::begun(links, time).last()?.value.employee_id {
                Some(employee) if owners.had_joined(employee, time) => {
                    Found::Person(employee, MatchKind::Github)
                }
                _ => Found::Nobody,
            }),
            Self::Forgotten(until) => (time < *until).then_some(Found::Nobody),
        }
    }

    /// The first answer that the lead ever gave, and when. An alias answers only within its own dates.
    pub(super) fn first(&self) -> Option<((Time, bool), Found)> {
        // Within one second, a handle that was told not to reach back came second.
        let first =
            |span: &Span<Handle>| ((span.began_at, !span.value.reaches_back), found(span, MatchKind::Later));
        match self {
            Self::Handle(spans, level) => spans.iter().find(|span| is_at(span, *level)).map(first),
            Self::Respelt(addresses) => {
                unanimous(addresses.iter().filter_map(|spans| spans.first()).map(first))
            }
            Self::Account(links) => links.first().map(|link| {
                let owner = link.value.employee_id.map(|employee| Found::Person(employee, MatchKind::Later));
                ((link.began_at, true), owner.unwrap_or(Found::Nobody))
            }),
            Self::Alias(_) | Self::Forgotten(_) => None,
        }
    }
}

fn is_at(span: &Span<Handle>, level: Option<MatchKind>) -> bool {
    level.is_none_or(|level| span.value.kind == level)
}

fn is_held(span: &Span<Handle>, time: Time) -> bool {
    span.value.standing == Standing::Held && span.holds_at(time)
}

fn is_current(span: &Span<Handle>) -> bool {
    span.value.standing != Standing::Former
}

fn found(span: &Span<Handle>, kind: MatchKind) -> Found {
    match (span.value.employee_id, span.value.standing) {
        (Some(employee), _) => Found::Person(employee, kind),
        (None, Standing::Ambiguous) => Found::Ambiguous,
        (None, _) => Found::Nobody,
    }
}

/// The answer that ranks first, which is ambiguous if another that ranks as high differs.
fn unanimous<R: Ord + Copy>(answers: impl Iterator<Item = (R, Found)>) -> Option<(R, Found)> {
    answers.reduce(|best, next| match next.0.cmp(&best.0) {
        std::cmp::Ordering::Less => next,
        std::cmp::Ordering::Equal if next.1 != best.1 => (best.0, Found::Ambiguous),
        _ => best,
    })
}
