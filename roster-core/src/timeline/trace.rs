//! From a label to its owner on a date.

use serde::{Serialize, Serializer};

use super::label::{self, Inner};
use super::{Timeline, index};
use crate::ledger::{Alias, Handle, Link, Mention, Span, Standing, Target};
use crate::{EmployeeId, GroupId, MatchKind, Time, login};

/// Whose a label was at one instant, and where they stood.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub struct Answer {
    /// How the owner was found, or why there is none.
    pub verdict: Verdict,
    /// The owner, if that is a person. They may have left.
    pub employee: Option<EmployeeId>,
    /// The owner's group, or the group that an alias gives the label to.
    pub group: Option<GroupId>,
    /// The owner's direct manager.
    pub manager: Option<EmployeeId>,
}

impl Answer {
    /// Whether a person or a group owns the label.
    pub fn is_owned(&self) -> bool {
        self.employee.is_some() || self.group.is_some()
    }
}

/// How an [`Answer`] came about. A label fits one owner, several or none, so there will be no other cases.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub enum Verdict {
    /// The label was known in this way. An alias may give it to nobody.
    Match(MatchKind),
    /// The label fits several people equally well.
    Ambiguous,
    /// The label fits nobody.
    #[default]
    None,
}

impl Verdict {
    /// The text form: that of the [`MatchKind`], or `ambiguous`, or `none`.
    pub fn as_str(self) -> &'static str {
        match self {
            Self::Match(kind) => kind.into(),
            Self::Ambiguous => "ambiguous",
            Self::None => "none",
        }
    }
}

impl Serialize for Verdict {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.serialize_str(self.as_str())
    }
}

/// All that a [`Timeline`] knows about one label, from which its owner on any date follows cheaply.
#[derive(Clone, Debug)]
pub struct Trace<'a> {
    timeline: &'a Timeline,
    /// In the order in which they are tried.
    leads: Vec<Lead<'a>>,
}

/// One way in which a label is known. Each list is in the order of time.
#[derive(Clone, Debug)]
enum Lead<'a> {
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
enum Found {
    Person(EmployeeId, MatchKind),
    Aliased(Option<GroupId>),
    Ambiguous,
    Nobody,
}

impl<'a> Trace<'a> {
    pub(super) fn new(timeline: &'a Timeline, label: &str) -> Self {
        let label = label.trim();
        let mut trace = Self { timeline, leads: Vec::new() };
        trace.follow(label, None);
        if let Some(login) = login::parse(label).filter(|&login| login != label) {
            trace.follow(login, Some(MatchKind::Github));
        }
        let addresses = timeline.addresses_respelt_as(label::key(label).as_str());
        trace.leads.extend((!addresses.is_empty()).then_some(Lead::Respelt(addresses)));

        for inner in label::unwrap(label) {
            match inner {
                Inner::Address(address) => trace.follow(&address, Some(MatchKind::Email)),
                Inner::Github(id, login) => {
                    trace.follow_alias(login);
                    id.into_iter().for_each(|id| trace.follow_account(id));
                    trace.follow_handle(login, Some(MatchKind::Github));
                }
            }
        }
        trace
    }

    fn follow(&mut self, handle: &str, level: Option<MatchKind>) {
        self.follow_alias(handle);
        self.follow_handle(handle, level);
    }

    fn follow_alias(&mut self, handle: &str) {
        self.leads
            .extend(self.timeline.aliases.get(label::key(handle).as_str()).map(|spans| Lead::Alias(spans)));
    }

    fn follow_handle(&mut self, handle: &str, level: Option<MatchKind>) {
        let key = label::key(handle);
        self.leads.extend(self.timeline.handles.get(key.as_str()).map(|spans| Lead::Handle(spans, level)));
        self.note_forgotten(Mention::Label(key.as_str()));
    }

    fn follow_account(&mut self, id: &str) {
        let timeline = self.timeline;
        self.leads.extend(timeline.accounts.get(id).map(|links| Lead::Account(links)));
        for source in &timeline.github_sources {
            self.note_forgotten(Mention::Id(source, id));
        }
    }

    fn note_forgotten(&mut self, mention: Mention<'_>) {
        self.leads.extend(self.timeline.forgotten.find(mention).map(|span| Lead::Forgotten(span.began_at)));
    }

    pub(super) fn without_aliases(mut self) -> Self {
        self.leads.retain(|lead| !matches!(lead, Lead::Alias(_)));
        self
    }

    /// The owner at `time` or, with `None`, today.
    pub fn at(&self, time: Option<Time>) -> Answer {
        let time = self.timeline.instant(time);
        // What was known by then decides, so nothing that is learnt afterwards can change an answer.
        let known = self.leads.iter().find_map(|lead| lead.by(time, self.timeline));
        let verdict = |verdict| Answer { verdict, ..Answer::default() };
        match known.or_else(|| self.later(time)).unwrap_or(Found::Nobody) {
            Found::Person(employee, kind) => {
                let place = self.timeline.place(employee, Some(time)).unwrap_or_default();
                Answer {
                    verdict: Verdict::Match(kind),
                    employee: Some(employee),
                    group: place.group,
                    manager: place.manager,
                }
            }
            Found::Aliased(group) => Answer { group, ..verdict(Verdict::Match(MatchKind::Alias)) },
            Found::Ambiguous => verdict(Verdict::Ambiguous),
            Found::Nobody => verdict(Verdict::None),
        }
    }

    /// The earliest later owner, if they had joined by `time`.
    fn later(&self, time: Time) -> Option<Found> {
        // The earliest may be the one who has been forgotten.
        if self.leads.iter().any(|lead| matches!(lead, Lead::Forgotten(_))) {
            return None;
        }
        let firsts = self.leads.iter().filter_map(Lead::first);
        let (_, Found::Person(employee, _)) = firsts.min_by_key(|&(order, _)| order)? else { return None };
        (self.timeline.joined_at(employee)? <= time).then_some(Found::Person(employee, MatchKind::Later))
    }

    /// The handles that the label leads to.
    pub(super) fn handles(&self) -> impl Iterator<Item = &'a str> {
        let lists = self.leads.iter().flat_map(|lead| match lead {
            Lead::Handle(spans, _) => std::slice::from_ref(spans),
            Lead::Respelt(addresses) => addresses,
            _ => &[],
        });
        lists.filter_map(|spans| Some(spans.last()?.value.handle.as_str()))
    }
}

impl Lead<'_> {
    /// The answer of that moment, or else the latest earlier one.
    fn by(&self, time: Time, timeline: &Timeline) -> Option<Found> {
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
                Some(employee) if timeline.joined_at(employee).is_some_and(|joined_at| joined_at <= time) => {
                    Found::Person(employee, MatchKind::Github)
                }
                _ => Found::Nobody,
            }),
            Self::Forgotten(until) => (time < *until).then_some(Found::Nobody),
        }
    }

    /// The first answer that the lead ever gave, and when. An alias answers only within its own dates.
    fn first(&self) -> Option<((Time, bool), Found)> {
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
