//! Reading the history and the events as steps in each row's life.

use std::collections::{BTreeMap, HashMap, HashSet};

use super::keys::Keys;
use crate::model::field::BUILT_IN_ATTRIBUTES;
use crate::model::ledger::Log;
use crate::model::state::State;
use crate::{
    Employee, EmployeeId, Event, EventKind, FieldChange, GroupId, IdPath, JoinKey, Person, PersonId, Roster,
    Status, Time,
};

pub(super) struct Step<'a> {
    pub(super) at: Time,
    /// The row's place in the roster.
    pub(super) row: usize,
    pub(super) what: Happening<'a>,
}

pub(super) enum Happening<'a> {
    Active(bool),
    Group(Option<GroupId>),
    Manager(Option<EmployeeId>),
    /// The person is seen, with these keys.
    Keys(Keys<'a>),
    Unseen,
    /// The row has a login that no source is known to have given.
    Entered(Option<&'a str>),
    Attribute(&'a str, Option<&'a str>),
}

/// What the driving source said about somebody from one sync on, by the names of the columns.
type Version<'a> = (Time, HashMap<&'a str, Option<&'a str>>);

/// Every step of every row, in the order of time, and none later than `time`.
pub(super) fn of<'a>(state: &'a State, log: &'a Log, time: Time) -> Vec<Step<'a>> {
    let roster = &state.roster;
    let people: HashMap<_, _> =
        state.driving_people().map(|person| (&person.source_person_id, person)).collect();
    let ids: HashMap<_, _> = roster.employees().iter().map(|row| (row.lark_id.as_str(), row.id)).collect();
    let events =
        by_person(log.events.iter().map(|(_, event)| (&event.employee_lark_id, event.event_at, event)));
    let changes = by_person(
        driving_history(state, log).map(|change| (&change.source_person_id, change.changed_at, change)),
    );

    let mut steps = Vec::new();
    for (place, row) in roster.employees().iter().enumerate() {
        let events = events.get(&row.lark_id).map_or(&[][..], Vec::as_slice);
        let began_at = match events.first() {
            Some(first) if first.event_type == EventKind::Hire => first.event_at,
            first => first.map_or(row.created_at, |first| first.event_at.min(row.created_at)),
        };
        let mut step = |at: Time, what| steps.push(Step { at: at.max(began_at).min(time), row: place, what });

        moves(row, events, roster, began_at, &mut step);
        match people.get(&row.lark_id) {
            Some(person) => {
                let changes = changes.get(&row.lark_id).map_or(&[][..], Vec::as_slice);
                said(row, &versions(person, changes, began_at), &ids, &mut step);
            }
            None => never_said(row, events, began_at, &mut step),
        }
    }
    steps.sort_by_key(|step| step.at);
    steps
}

fn driving_history<'a>(state: &'a State, log: &'a Log) -> impl Iterator<Item = &'a FieldChange> {
    let driver = state.driving_source();
    log.history.iter().map(|(_, change)| change).filter(move |change| driver == Some(&change.source))
}

fn by_person<'a, T>(items: impl Iterator<Item = (&'a PersonId, Time, T)>) -> HashMap<&'a PersonId, Vec<T>> {
    let mut items: Vec<_> = items.collect();
    items.sort_by_key(|&(_, at, _)| at);
    let mut gathered = HashMap::<_, Vec<_>>::new();
    for (person, _, item) in items {
        gathered.entry(person).or_default().push(item);
    }
    gathered
}

/// The events are exact about a row's group and whether it was active, whichever job wrote them.
fn moves<'a>(
    row: &Employee,
    events: &[&Event],
    roster: &Roster,
    began_at: Time,
    step: &mut impl FnMut(Time, Happening<'a>),
) {
    let group = |path: &Option<IdPath>| {
        let id = GroupId(path.as_ref()?.as_str().rsplit('/').nth(1)?.parse().ok()?);
        roster.group(id).map(|group| group.id)
    };
    let first = match events.first() {
        Some(first) if first.event_type == EventKind::GroupChange => group(&first.previous_group_path),
        Some(first) => group(&first.group_path),
        None => row.group_id,
    };
    step(began_at, Happening::Group(first));
    for event in events {
        step(event.event_at, Happening::Active(event.event_type != EventKind::Leave));
        step(event.event_at, Happening::Group(group(&event.group_path)));
    }

    let last = events.last();
    if !row.is_active && last.is_none_or(|last| last.event_type != EventKind::Leave) {
        let last_seen_at = row.last_seen_at.unwrap_or(began_at);
        step(last.map_or(last_seen_at, |last| last.event_at.max(last_seen_at)), Happening::Active(false));
    }
}

/// Undoes the changes from the last to the first, and gives the versions from the first to the last.
fn versions<'a>(person: &'a Person, changes: &[&'a FieldChange], began_at: Time) -> Vec<Version<'a>> {
    let fields = ["email", "github_id", "source_manager_id"].into_iter().chain(BUILT_IN_ATTRIBUTES);
    let mut values: HashMap<_, _> = fields.map(|field| (field, person.text(field))).collect();
    values.insert("status", Some(person.status.into()));

    let mut versions = Vec::new();
    for sync in changes.chunk_by(|a, b| a.changed_at == b.changed_at).rev() {
        versions.push((sync[0].changed_at, values.clone()));
        for change in
            sync.iter().rev().filter(|change| change.field != "status" || change.old_value.is_some())
        {
            values.entry(&change.field).and_modify(|value| *value = change.old_value.as_deref());
        }
    }
    // A row that is older than its history had, for all that is known, the first values in it.
    if versions.last().is_none_or(|(at, _)| began_at < *at) {
        values.insert("status", Some(Status::Active.into()));
        versions.push((began_at, values));
    }
    versions.reverse();
    versions
}

fn said<'a>(
    row: &'a Employee,
    versions: &[Version<'a>],
    ids: &HashMap<&str, EmployeeId>,
    step: &mut impl FnMut(Time, Happening<'a>),
) {
    let never_had_a_login = versions.iter().all(|(_, values)| values["github_id"].is_none());
    let entered = row.github_id.as_deref().filter(|_| never_had_a_login);
    let last_manager = versions.last().and_then(|(_, values)| values["source_manager_id"]);

    for (at, values) in versions {
        step(*at, Happening::Entered(entered));
        if !values["status"].and_then(|status| status.parse().ok()).is_some_and(Status::is_employed) {
            step(*at, Happening::Unseen);
            continue;
        }
        step(*at, Happening::Keys([values["email"], values["github_id"].or(entered)]));
        // The row knows best what became of the last reference, which may have been a label or part of a loop.
        let manager = values["source_manager_id"];
        let by_id = manager.and_then(|id| ids.get(id).copied()).filter(|&id| id != row.id);
        step(
            *at,
            Happening::Manager(if manager == last_manager && manager.is_some() {
                row.manager_id
            } else {
                by_id
            }),
        );
        for name in BUILT_IN_ATTRIBUTES {
            step(*at, Happening::Attribute(name, values[name]));
        }
    }
}

/// Only another job has synced this row. If it has lost its address, its last event still has it.
fn never_said<'a>(
    row: &'a Employee,
    events: &[&'a Event],
    began_at: Time,
    step: &mut impl FnMut(Time, Happening<'a>),
) {
    let left = events.last().filter(|last| last.event_type == EventKind::Leave);
    let email = row.email.as_deref().or_else(|| left?.employee_email.as_deref());
    step(began_at, Happening::Keys([email, row.github_id.as_deref()]));
    step(began_at, Happening::Entered(row.github_id.as_deref()));
    step(began_at, Happening::Manager(row.manager_id));
    if !row.is_active {
        step(row.last_seen_at.unwrap_or(began_at), Happening::Unseen);
    }
}

/// For each department's id, the name that it gave up at each time.
pub(super) fn renames<'a>(state: &'a State, log: &'a Log) -> HashMap<JoinKey<'a>, BTreeMap<Time, &'a str>> {
    let mut departments: HashMap<_, _> = state
        .driving_people()
        .map(|person| (&person.source_person_id, person.text("source_department_id")))
        .collect();
    let history: Vec<_> = driving_history(state, log).collect();
    let moved = history.iter().filter(|change| change.field == "source_department_id");
    let moved: HashSet<_> = moved.map(|change| (&change.source_person_id, change.changed_at)).collect();

    let mut renames = HashMap::<_, BTreeMap<_, _>>::new();
    for change in history.into_iter().rev() {
        let Some(department) = departments.get_mut(&change.source_person_id) else { continue };
        match (change.field.as_str(), *department, &change.old_value, &change.new_value) {
            ("source_department_id", ..) => *department = change.old_value.as_deref(),
            ("department", Some(id), Some(old), Some(_))
                if !moved.contains(&(&change.source_person_id, change.changed_at)) =>
            {
                renames.entry(JoinKey::new(id)).or_default().insert(change.changed_at, old.as_str());
            }
            _ => {}
        }
    }
    renames
}
