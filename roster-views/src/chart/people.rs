//! What the page tells about each person.

use std::borrow::Cow;
use std::collections::{BTreeMap, HashMap};

use roster_core::{Digest, Employee, EmployeeId, Event, JoinKey, Time, printable};
use serde::Serialize;

/// The `Person` of `outline.js`.
#[derive(Default, Serialize)]
#[serde(rename_all = "camelCase")]
pub(super) struct Person<'a> {
    name: Cow<'a, str>,
    #[serde(skip_serializing_if = "Option::is_none")]
    english_name: Option<Cow<'a, str>>,
    #[serde(skip_serializing_if = "Option::is_none")]
    email: Option<Cow<'a, str>>,
    #[serde(skip_serializing_if = "Option::is_none")]
    login: Option<Cow<'a, str>>,
    #[serde(skip_serializing_if = "Option::is_none")]
    hired: Option<Time>,
    #[serde(skip_serializing_if = "Option::is_none")]
    moved: Option<Time>,
    #[serde(skip_serializing_if = "Option::is_none")]
    moved_from: Option<Cow<'a, str>>,
}

/// Describes each of `employees`, with their latest hire and move in `recent`.
pub(super) fn describe<'a>(
    employees: impl Iterator<Item = &'a Employee>,
    recent: &'a Digest,
) -> BTreeMap<EmployeeId, Person<'a>> {
    let (hires, moves) = (latest(&recent.hires), latest(&recent.moves));
    let text = |value: &'a Option<String>| value.as_deref().map(printable);
    let person = |employee: &'a Employee| {
        let name = printable(&employee.name);
        // The page gets sent round, so it says no more about a leaver than the tree needs.
        if !employee.is_active {
            return Person { name, ..Person::default() };
        }
        let key = JoinKey::new(employee.lark_id.as_str());
        let moved = moves.get(&key);
        Person {
            english_name: text(&employee.en_name).filter(|english| *english != name),
            name,
            email: text(&employee.email),
            login: text(&employee.github_id),
            hired: hires.get(&key).map(|event| event.event_at),
            moved: moved.map(|event| event.event_at),
            moved_from: moved.and_then(|event| text(&event.previous_group_name)),
        }
    };
    employees.map(|employee| (employee.id, person(employee))).collect()
}

/// Each person's last event, given `events` in order of time.
fn latest(events: &[Event]) -> HashMap<JoinKey<'_>, &Event> {
    events.iter().map(|event| (JoinKey::new(event.employee_lark_id.as_str()), event)).collect()
}
