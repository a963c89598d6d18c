//! Laying a digest out as text.

use std::collections::BTreeMap;

use chrono::TimeZone;

use super::message::{Section, inert};
use crate::{Digest, Event, EventKind, IdPath, Notice, Roster, Wording};

/// This many people making the same move share a heading, so that a reorganisation reads at a glance.
const CROWD: usize = 3;

impl Digest {
    /// The digest as people read it: the dates in `zone`, the counts, and then a line for each event.
    pub fn summary(&self, words: impl Into<Wording>, zone: &impl TimeZone) -> Notice {
        let words = &words.into();
        let [since, until] =
            [self.period.start, self.period.end].map(|time| time.with_timezone(zone).date_naive());
        let kinds = [(words.hires, &self.hires), (words.leaves, &self.leaves), (words.moves, &self.moves)];

        let counts = kinds.map(|(label, events)| format!("{label} {}{}", events.len(), words.counter));
        let mut opening = vec![counts.join(words.comma)];
        if kinds.iter().all(|(_, events)| events.is_empty()) {
            opening.push(words.nothing_happened.to_owned());
        }
        let mut sections = vec![Section { heading: String::new(), lines: opening }];
        sections
            .extend(kinds.into_iter().flat_map(|(label, events)| list(label, events, &self.groups, words)));

        let title = format!("{}{}", words.summary_title, words.aside(format_args!("{since} ~ {until}")));
        Notice { occasion: format!("summary {since} {until}"), title, sections }
    }
}

/// The events that stand alone, and then a section for each move that a crowd made.
fn list(label: &str, events: &[Event], groups: &Roster, words: &Wording) -> Vec<Section> {
    let mut crowds = BTreeMap::<_, Vec<_>>::new();
    for event in events.iter().filter(|event| event.event_type == EventKind::GroupChange) {
        crowds.entry(route(event)).or_default().push(event);
    }
    crowds.retain(|_, movers| movers.len() >= CROWD);

    let alone = events.iter().filter(|event| !crowds.contains_key(&route(event)));
    let lines =
        alone.map(|event| format!("{} | {}: {}", person(event, words), words.group, group(event, groups)));
    let mut sections = vec![Section { heading: format!("\n\n{label}:"), lines: lines.collect() }];
    for movers in crowds.values() {
        let size = words.aside(format_args!("{}{}", movers.len(), words.counter));
        // The label leads, so that a group's name never starts a line.
        let heading = format!("\n\n{label}: {}{size}", group(movers[0], groups));
        sections.push(Section { heading, lines: movers.iter().map(|event| person(event, words)).collect() });
    }
    sections
}

/// Names repeat under different parents, so the paths are part of what makes two moves the same.
fn route(event: &Event) -> [Option<&str>; 4] {
    let [from, to] =
        [&event.previous_group_path, &event.group_path].map(|path| path.as_ref().map(IdPath::as_str));
    [event.previous_group_name.as_deref(), from, event.group_name.as_deref(), to]
}

fn person(event: &Event, words: &Wording) -> String {
    let manager = match (&event.manager_name, &event.manager_email) {
        (Some(name), Some(email)) if is_address(email) => format!("{} <{}>", inert(name), inert(email)),
        (name @ Some(_), _) | (None, name) => shown(name),
    };
    let (name, email) = (inert(&event.employee_name), shown(&event.employee_email));
    format!("- {name} | {}: {email} | {}: {manager}", words.email, words.manager)
}

/// Anything else, such as `at user_id="all"`, would become a tag between the layout's own brackets.
fn is_address(text: &str) -> bool {
    text.contains('@') && !text.contains(|character: char| character.is_whitespace() || character == '=')
}

fn group(event: &Event, groups: &Roster) -> String {
    match event.event_type {
        EventKind::GroupChange => groups.groups_of_move(event).map(|name| shown(&name)).join(" -> "),
        EventKind::Hire | EventKind::Leave => shown(&event.group_name),
    }
}

fn shown(value: &Option<String>) -> String {
    inert(value.as_deref().unwrap_or("-"))
}
