//! From a label to its owner on a date.

use serde::{Serialize, Serializer};

use super::Timeline;
use super::lead::{Found, Lead};
use crate::model::label::{self, Inner};
use crate::model::ledger::{DAWN, Mention, OPEN};
use crate::model::login;
use crate::{EmployeeId, GroupId, MatchKind, Time};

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

    /// Each answer that the label ever has, with the time from which it holds. Before the first it has none.
    pub(crate) fn answers(&self) -> Box<[(Time, Answer)]> {
        let (mut times, mut people) = (vec![DAWN], Vec::new());
        for lead in &self.leads {
            lead.note_changes(&mut times, &mut people);
        }
        people.sort_unstable();
        people.dedup();
        for span in people.iter().filter_map(|person| self.timeline.positions.get(person)).flatten() {
            times.extend([span.began_at, span.value.joined_at]);
        }
        times.retain(|&time| time < OPEN);
        times.sort_unstable();
        times.dedup();

        let mut last = Answer::default();
        let answers = times.into_iter().map(|time| (time, self.at(Some(time))));
        answers.filter(|&(_, answer)| std::mem::replace(&mut last, answer) != answer).collect()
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
