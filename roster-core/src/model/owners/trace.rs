//! From a label to its owner on a date.

use super::Owners;
use super::lead::{Found, Lead};
use crate::model::label::{self, Inner};
use crate::model::ledger::index;
use crate::model::ledger::record;
use crate::model::ledger::{DAWN, Mention, OPEN};
use crate::model::login;
use crate::{Answer, EmployeeId, MatchKind, Time, Verdict};

/// All that a [`Timeline`](crate::Timeline) knows about one label, from which its owner on any date follows cheaply.
#[derive(Clone, Debug)]
pub struct Trace<'a> {
    owners: &'a Owners,
    /// In the order in which they are tried.
    leads: Vec<Lead<'a>>,
}

impl<'a> Trace<'a> {
    pub(crate) fn new(owners: &'a Owners, label: &str) -> Self {
        let label = label.trim();
        let mut trace = Self { owners, leads: Vec::new() };
        trace.follow(label, None);
        if let Some(login) = login::parse(label).filter(|&login| login != label) {
            trace.follow(login, Some(MatchKind::Github));
        }
        let addresses = owners.addresses_respelt_as(label::key(label).as_str());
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
            .extend(self.owners.aliases.get(label::key(handle).as_str()).map(|spans| Lead::Alias(spans)));
    }

    fn follow_handle(&mut self, handle: &str, level: Option<MatchKind>) {
        let key = label::key(handle);
        self.leads.extend(self.owners.handles.get(key.as_str()).map(|spans| Lead::Handle(spans, level)));
        self.note_forgotten(Mention::Label(key.as_str()));
    }

    fn follow_account(&mut self, id: &str) {
        let owners = self.owners;
        self.leads.extend(owners.accounts.get(id).map(|links| Lead::Account(links)));
        for source in &owners.github_sources {
            self.note_forgotten(Mention::Id(source, id));
        }
    }

    fn note_forgotten(&mut self, mention: Mention<'_>) {
        self.leads.extend(self.owners.forgotten.find(mention).map(|span| Lead::Forgotten(span.began_at)));
    }

    pub(crate) fn without_aliases(mut self) -> Self {
        self.leads.retain(|lead| !matches!(lead, Lead::Alias(_)));
        self
    }

    /// The owner at `time` or, with `None`, today.
    pub fn at(&self, time: Option<Time>) -> Answer {
        let time = self.owners.instant(time);
        // What was known by then decides, so nothing that is learnt afterwards can change an answer.
        let known = self.leads.iter().find_map(|lead| lead.by(time, self.owners));
        let verdict = |verdict| Answer { verdict, ..Answer::default() };
        match known.or_else(|| self.later(time)).unwrap_or(Found::Nobody) {
            Found::Person(employee, kind) => {
                let place = self.owners.place(employee, time).unwrap_or_default();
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
        for span in people.iter().filter_map(|person| self.owners.positions.get(person)).flatten() {
            times.extend([span.began_at, span.value.joined_at]);
        }
        times.retain(|&time| time < OPEN);
        times.sort_unstable();
        times.dedup();

        let mut last = Answer::default();
        let answers = times.into_iter().map(|time| (time, self.at(Some(time))));
        answers.filter(|&(_, answer)| std::mem::replace(&mut last, answer) != answer).collect()
    }

    pub(crate) fn leads_to_the_forgotten(&self) -> bool {
        self.leads.iter().any(|lead| matches!(lead, Lead::Forgotten(_)))
    }

    /// The earliest later owner, if they had joined by `time`.
    fn later(&self, time: Time) -> Option<Found> {
        // The earliest may be the one who has been forgotten.
        if self.leads_to_the_forgotten() {
            return None;
        }
        let firsts = self.leads.iter().filter_map(Lead::first);
        let (_, Found::Person(employee, _)) = firsts.min_by_key(|&(order, _)| order)? else { return None };
        self.owners.had_joined(employee, time).then_some(Found::Person(employee, MatchKind::Later))
    }

    /// The handles that the label leads to.
    pub(crate) fn handles(&self) -> impl Iterator<Item = &'a str> {
        let lists = self.leads.iter().flat_map(|lead| match lead {
            Lead::Handle(spans, _) => std::slice::from_ref(spans),
            Lead::Respelt(addresses) => addresses,
            _ => &[],
        });
        lists.filter_map(|spans| Some(spans.last()?.value.handle.as_str()))
    }

    /// The people who had an equal claim to the label at `time`, in order of id. This looks at everybody.
    pub(crate) fn claimants(&self, time: Time) -> Vec<EmployeeId> {
        let wanted: Vec<_> = self.handles().map(label::key).collect();
        let positions = self.owners.positions.values().filter_map(|spans| index::begun(spans, time).last());
        let mut levels: Vec<_> = positions
            .filter_map(|span| {
                let claims = record::claimed_by(&span.value)
                    .filter(|(_, handle)| wanted.contains(&label::key(handle)));
                Some((claims.map(|(kind, _)| kind).min()?, span.value.employee_id))
            })
            .collect();
        levels.sort_unstable();
        levels.chunk_by(|a, b| a.0 == b.0).take(1).flatten().map(|&(_, id)| id).collect()
    }
}
