//! All that decides whose a label is, indexed so that each question costs a few look-ups.

use std::mem::take;
use std::sync::OnceLock;

use chrono::TimeDelta;
use foldhash::HashMap;

use crate::model::label;
use crate::model::ledger::index::{self, Index};
use crate::model::ledger::record::{self, Rows};
use crate::model::ledger::{
    Alias, DAWN, Digests, Handle, Link, OPEN, Position, Span, Spans, Standing, Target,
};
use crate::{Employee, EmployeeId, Group, Place, Time};

/// Who stood where, and which labels led to them, over all of time.
#[derive(Clone, Debug)]
pub(crate) struct Owners {
    /// From this time on the rows answer, so an edit in SQL counts at once.
    pub(crate) now: Time,
    /// When the first stored span began.
    pub(crate) began_at: Option<Time>,
    pub(crate) positions: Index<EmployeeId, Position>,
    /// These two are by key.
    pub(crate) aliases: Index<String, Alias>,
    pub(super) handles: Index<String, Handle>,
    /// By GitHub's numeric id.
    pub(super) accounts: Index<String, Link>,
    pub(super) github_sources: Vec<String>,
    pub(crate) forgotten: Digests,
    /// The keys of the addresses, by their skeletons. Most bills never need it.
    skeletons: OnceLock<HashMap<String, Vec<String>>>,
}

impl Owners {
    /// Brings `spans` into line with the rows as of `now`, and takes from them the tables that concern labels.
    pub(crate) fn take(spans: &mut Spans, employees: &[Employee], groups: &[Group], now: Time) -> Self {
        let began_at = spans.employees.iter().map(|span| span.began_at).min();
        record::record(spans, Rows { employees, groups, hidden: None }, now);

        let sources = spans.sources.iter().map(|span| &span.value);
        let github_sources: Vec<_> =
            sources.filter(|rules| rules.is_github).map(|rules| rules.source.clone()).collect();
        spans.links.retain(|link| github_sources.contains(&link.value.source));
        spans.handles.retain(|span| !span.value.handle.is_empty());
        spans.aliases.retain(|span| span.began_at < span.ended_at);
        let key = |handle: &str| label::key(handle).as_str().to_owned();
        Self {
            now,
            began_at,
            positions: index::gather(take(&mut spans.employees), |position| position.employee_id),
            aliases: index::gather(take(&mut spans.aliases), |alias| key(&alias.handle)),
            handles: index::gather(take(&mut spans.handles), |handle| key(&handle.handle)),
            accounts: index::gather(take(&mut spans.links), |link| link.source_person_id.to_string()),
            github_sources,
            forgotten: Digests::new(&spans.forgotten),
            skeletons: OnceLock::new(),
        }
    }

    /// The instant that a question about `time` is answered for. With no past, every date is today.
    pub(crate) fn instant(&self, time: Option<Time>) -> Time {
        let time = time.filter(|_| self.began_at.is_some());
        time.map_or(self.now, |time| time.clamp(DAWN, OPEN - TimeDelta::seconds(1)))
    }

    /// The span of `employee` that holds at `time`, or their first if that is still to come.
    pub(crate) fn position(&self, employee: EmployeeId, time: Time) -> Option<&Span<Position>> {
        index::nearest(self.positions.get(&employee)?, time)
    }

    pub(crate) fn place(&self, employee: EmployeeId, time: Time) -> Option<Place> {
        let position = &self.position(employee, time)?.value;
        Some(Place { is_active: position.is_active, group: position.group_id, manager: position.manager_id })
    }

    pub(super) fn had_joined(&self, employee: EmployeeId, time: Time) -> bool {
        let latest = self.positions.get(&employee).and_then(|spans| spans.last());
        latest.is_some_and(|span| span.value.joined_at <= time)
    }

    /// Gives the label with this `key` to `owner` for all time or, with none, makes it ambiguous.
    pub(crate) fn overrule(&mut self, key: String, owner: Option<EmployeeId>) {
        let handle = key.clone();
        if let Some(owner) = owner {
            self.aliases.insert(key, vec![Span::new(DAWN, Alias { handle, target: Target::Person(owner) })]);
        } else {
            let shared = Handle { handle, standing: Standing::Ambiguous, ..Handle::default() };
            self.aliases.remove(&key);
            self.handles.insert(key, vec![Span::new(DAWN, shared)]);
            self.skeletons.take();
        }
    }

    /// The spans of each address that has `key` among its respellings.
    pub(super) fn addresses_respelt_as(&self, key: &str) -> Vec<&[Span<Handle>]> {
        if !label::may_be_respelt(key) {
            return Vec::new();
        }
        let skeletons = self.skeletons.get_or_init(|| {
            let mut skeletons = HashMap::<_, Vec<_>>::default();
            for address in self.handles.keys().filter(|handle| handle.contains('@')) {
                label::skeletons(address)
                    .for_each(|skeleton| skeletons.entry(skeleton).or_default().push(address.clone()));
            }
            skeletons
        });
        let alike = skeletons.get(&label::skeleton(key)).into_iter().flatten();
        let respelt = alike.filter(|address| label::respellings(address).iter().any(|form| form == key));
        respelt.filter_map(|address| Some(self.handles.get(address)?.as_slice())).collect()
    }
}
