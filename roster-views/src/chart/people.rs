//! What the page tells about each person.

use std::borrow::Cow;
use std::collections::{BTreeMap, HashMap};

use chrono::NaiveDate;
use roster_core::{Employee, EmployeeId, Event, GroupId, JoinKey, PersonId, Roster, Status, printable};
use serde::Serialize;

use super::{Chart, Mark};
use crate::profile::SHOWN_ATTRIBUTE;

/// The `Person` of `outline.js`.
#[derive(Default, Serialize)]
#[serde(rename_all = "camelCase")]
pub(super) struct Person<'a> {
    name: Cow<'a, str>,
    #[serde(skip_serializing_if = "Option::is_none")]
    english_name: Option<Cow<'a, str>>,
    #[serde(skip_serializing_if = "Option::is_none")]
    title: Option<Cow<'a, str>>,
    #[serde(skip_serializing_if = "Option::is_none")]
    email: Option<Cow<'a, str>>,
    #[serde(skip_serializing_if = "Option::is_none")]
    login: Option<Cow<'a, str>>,
    /// The hire date.
    #[serde(skip_serializing_if = "Option::is_none")]
    joined: Option<NaiveDate>,
    /// The day of the sync that added somebody new, if their hire date does not explain the mark.
    #[serde(skip_serializing_if = "Option::is_none")]
    listed: Option<NaiveDate>,
    #[serde(skip_serializing_if = "Option::is_none")]
    moved: Option<NaiveDate>,
    #[serde(skip_serializing_if = "Option::is_none")]
    moved_from: Option<Vec<Cow<'a, str>>>,
    #[serde(skip_serializing_if = "Option::is_none")]
    last_day: Option<NaiveDate>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    marks: Vec<Mark>,
}

/// Describes each of `employees`.
pub(super) fn describe<'a>(
    employees: impl Iterator<Item = &'a Employee>,
    chart: &Chart<'a>,
) -> BTreeMap<EmployeeId, Person<'a>> {
    let (hires, moves) = (latest(&chart.recent.hires), latest(&chart.recent.moves));
    // What the source says today tells nothing about a past day.
    let unseen = chart.unseen.iter().filter(|_| chart.at.is_none());
    let unseen: HashMap<_, _> = unseen.map(|person| (key(&person.source_person_id), person)).collect();
    let recent_days = chart.recent.period.start.date_naive()..=chart.recent.period.end.date_naive();
    let text = |value: &'a Option<String>| value.as_deref().map(printable);

    let person = |employee: &'a Employee| {
        let name = printable(&employee.name);
        // The page gets sent round, so it says no more about a leaver than the tree needs.
        if !employee.is_active {
            return Person { name, ..Person::default() };
        }
        let key = key(&employee.lark_id);
        let (hired, moved, unseen) = (hires.get(&key), moves.get(&key), unseen.get(&key));
        let joined = employee.join_time.map(|time| time.date_naive());
        let joined_lately = joined.is_some_and(|day| recent_days.contains(&day));
        let terminated = unseen.filter(|said| said.status == Status::Terminated);
        let marks = [
            (joined_lately || hired.is_some()).then_some(Mark::Hired),
            moved.map(|_| Mark::Moved),
            unseen.map(|_| terminated.map_or(Mark::Unconfirmed, |_| Mark::Leaving)),
        ];
        Person {
            english_name: text(&employee.en_name).filter(|english| *english != name),
            name,
            title: chart.timeline.attribute(employee.id, SHOWN_ATTRIBUTE, chart.at).map(printable),
            email: text(&employee.email),
            login: text(&employee.github_id),
            joined,
            listed: hired.filter(|_| !joined_lately).map(|event| event.event_at.date_naive()),
            moved: moved.map(|event| event.event_at.date_naive()),
            moved_from: moved.and_then(|event| group_left(event, chart.roster)),
            last_day: terminated
                .and_then(|said| said.termination_date)
                .filter(|day| day <= recent_days.end()),
            marks: marks.into_iter().flatten().collect(),
        }
    };
    employees.map(|employee| (employee.id, person(employee))).collect()
}

/// The names from the top down to the group that a move left. The event has its name, and the others' ids.
fn group_left<'a>(event: &'a Event, roster: &'a Roster) -> Option<Vec<Cow<'a, str>>> {
    let mut ids = event.previous_group_path.as_ref().map_or("", |path| path.as_str()).split_terminator('/');
    ids.next_back();
    let above = ids.filter_map(|id| Some(&roster.group(GroupId(id.parse().ok()?))?.name));
    Some(above.chain([event.previous_group_name.as_ref()?]).map(|name| printable(name)).collect())
}

/// Each person's last event, given `events` in order of time.
fn latest(events: &[Event]) -> HashMap<JoinKey<'_>, &Event> {
    events.iter().map(|event| (key(&event.employee_lark_id), event)).collect()
}

fn key(id: &PersonId) -> JoinKey<'_> {
    JoinKey::new(id.as_str())
}
