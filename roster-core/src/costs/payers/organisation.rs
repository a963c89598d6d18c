//! Asking the timeline for a payer, and for the days on which the answer is the same.

use std::collections::BTreeMap;

use chrono::NaiveDate;
use foldhash::HashMap;

use super::findings::Subject;
use super::payer::{Detail, Payer};
use super::team_names::TeamNames;
use crate::costs::days::{Days, end_of};
use crate::{Answer, EmployeeId, GroupId, MatchKind, Time, Timeline, Verdict};

/// Each method narrows `days`, which hold `day`, to those on which it would give the same.
#[derive(Debug)]
pub(super) struct Organisation<'t> {
    pub(super) timeline: &'t Timeline,
    detail: Detail,
    /// The days on which any group changed, and on which anything did.
    group_changes: Vec<NaiveDate>,
    all_changes: Vec<NaiveDate>,
    /// The days on which a group got another parent, which changes the lineage of everybody in it.
    group_moves: Vec<NaiveDate>,
    /// These two are by the number of changes that had happened.
    names: HashMap<usize, TeamNames>,
    staffing: HashMap<usize, Staffing>,
}

#[derive(Debug)]
struct Staffing {
    heads: std::collections::HashMap<GroupId, EmployeeId>,
    members: HashMap<GroupId, Vec<EmployeeId>>,
}

impl<'t> Organisation<'t> {
    pub(super) fn new(timeline: &'t Timeline, detail: Detail) -> Self {
        let spans = || timeline.group_ids().map(|group| timeline.group_spans(group));
        let group_changes = || spans().flatten().map(|span| span.began_at);
        let moves = spans()
            .flat_map(|spans| spans.windows(2))
            .filter(|two| two[0].value.parent_id != two[1].value.parent_id);
        let people = timeline.employee_ids().filter(|_| detail == Detail::Everything);
        Self {
            timeline,
            detail,
            group_changes: days_of(group_changes()),
            all_changes: days_of(
                people.flat_map(|person| timeline.changes_of(person)).chain(group_changes()),
            ),
            group_moves: days_of(moves.map(|two| two[1].began_at)),
            names: HashMap::default(),
            staffing: HashMap::default(),
        }
    }

    pub(super) fn payer(&mut self, subject: &Subject, day: NaiveDate, days: &mut Days) -> Option<Payer> {
        let group = match subject {
            Subject::Person(person) => {
                return Some(self.person(self.timeline.merged_into(*person), day, days));
            }
            Subject::Group(group) => return Some(self.team(*group, day, days)),
            Subject::OpenGroup(group) => *group,
            Subject::Label(label) => match self.answer(label, day, days) {
                Answer { employee: Some(person), .. } => return Some(self.person(person, day, days)),
                answer => answer.group?,
            },
            Subject::TeamLabel(label) => match self.answer(label, day, days) {
                Answer { verdict: Verdict::Match(MatchKind::Alias), employee: None, group, .. } => group?,
                _ => {
                    let (timeline, time) = (self.timeline, self.known_time(day));
                    let passed = days.cut_at_each(day, &self.group_changes);
                    self.names.entry(passed).or_insert_with(|| TeamNames::at(timeline, time)).find(label)?
                }
            },
        };
        let open = self.nearest_open(group, day, days)?;
        Some(self.team(open, day, days))
    }

    /// The employed people's days from `first` to `last`, by their own group.
    pub(super) fn staff_days(&self, first: NaiveDate, last: NaiveDate) -> Vec<(GroupId, i64)> {
        let mut sums = BTreeMap::new();
        for person in self.timeline.employee_ids() {
            let mut next = Some(first);
            while let Some(day) = next.filter(|&day| day <= last) {
                let mut days = Days { first: day, last };
                self.timeline.changes_of(person).for_each(|time| days.cut(day, time.date_naive()));
                if let Some(group) = self.timeline.employed_in(person, self.known_time(day)) {
                    *sums.entry(group).or_default() += (days.last - day).num_days() + 1;
                }
                next = days.last.succ_opt();
            }
        }
        sums.into_iter().collect()
    }

    fn answer(&self, label: &str, day: NaiveDate, days: &mut Days) -> Answer {
        let answers = self.timeline.trace(label).answers();
        answers.iter().for_each(|(from, _)| days.cut(day, from.date_naive()));
        answers
            .iter()
            .rfind(|(from, _)| from.date_naive() <= day)
            .map(|&(_, answer)| answer)
            .unwrap_or_default()
    }

    fn person(&self, person: EmployeeId, day: NaiveDate, days: &mut Days) -> Payer {
        self.timeline.changes_of(person).for_each(|time| days.cut(day, time.date_naive()));
        let time = Some(end_of(day));
        let place = self.timeline.place(person, time).unwrap_or_default();
        let mut payer = Payer {
            person: Some(person),
            has_left: self.timeline.left_at(person, time).is_some(),
            lineage: place.group.map(|group| self.lineage(group, day, days)).unwrap_or_default(),
            ..Payer::default()
        };
        if self.detail == Detail::Everything {
            (payer.manager, payer.attributes) =
                (place.manager, owned(self.timeline.attributes(person, time)));
        }
        payer
    }

    fn team(&mut self, group: GroupId, day: NaiveDate, days: &mut Days) -> Payer {
        let mut payer = Payer { lineage: self.lineage(group, day, days), ..Payer::default() };
        if self.detail == Detail::Everything {
            let (timeline, time) = (self.timeline, self.known_time(day));
            let passed = days.cut_at_each(day, &self.all_changes);
            let staffing = self.staffing.entry(passed).or_insert_with(|| Staffing::at(timeline, time));
            payer.manager = staffing.heads.get(&group).copied();
            payer.attributes = staffing.attributes(group, timeline, time);
        }
        payer
    }

    fn lineage(&self, group: GroupId, day: NaiveDate, days: &mut Days) -> Vec<GroupId> {
        days.cut_at_each(day, &self.group_moves);
        let lineage = self.timeline.lineage(group, Some(end_of(day)));
        if lineage.is_empty() { vec![group] } else { lineage.into_iter().map(|(id, _)| id).collect() }
    }

    fn nearest_open(&self, group: GroupId, day: NaiveDate, days: &mut Days) -> Option<GroupId> {
        self.lineage(group, day, days).into_iter().rev().find(|&group| {
            let spans = self.timeline.group_spans(group);
            spans.iter().for_each(|span| days.cut(day, span.began_at.date_naive()));
            let span = spans.iter().rfind(|span| span.began_at <= end_of(day)).or(spans.first());
            span.is_some_and(|span| span.value.is_active)
        })
    }

    /// Before the timeline begins, groups and people are as on its first day.
    fn known_time(&self, day: NaiveDate) -> Time {
        end_of(self.timeline.began_at().map_or(day, |began_at| day.max(began_at.date_naive())))
    }
}

impl Staffing {
    fn at(timeline: &Timeline, time: Time) -> Self {
        let mut members = HashMap::<_, Vec<_>>::default();
        for person in timeline.employee_ids() {
            if let Some(group) = timeline.employed_in(person, time) {
                members.entry(group).or_default().push(person);
            }
        }
        Self { heads: timeline.heads(Some(time)), members }
    }

    /// The values that the team's own people agree on, or else its head's.
    fn attributes(&self, group: GroupId, timeline: &Timeline, time: Time) -> Vec<(String, String)> {
        let mut agreed = BTreeMap::new();
        for &person in self.members.get(&group).into_iter().flatten() {
            for (name, value) in timeline.attributes(person, Some(time)) {
                let known = agreed.entry(name).or_insert(Some(value));
                *known = known.filter(|&first| first == value);
            }
        }
        let mut values =
            self.heads.get(&group).map(|&head| timeline.attributes(head, Some(time))).unwrap_or_default();
        values.extend(agreed.into_iter().filter_map(|(name, value)| Some((name, value?))));
        owned(values)
    }
}

fn owned(attributes: BTreeMap<&str, &str>) -> Vec<(String, String)> {
    attributes.into_iter().map(|(name, value)| (name.to_owned(), value.to_owned())).collect()
}

fn days_of(times: impl Iterator<Item = Time>) -> Vec<NaiveDate> {
    let mut days: Vec<_> = times.map(|time| time.date_naive()).collect();
    days.sort_unstable();
    days.dedup();
    days
}
