//! A group's renames, moves and heads.

use anyhow::Result;
use roster_core::ledger::{Span, Team};
use roster_core::{Group, Time, Timeline};
use serde::Serialize;
use serde_json::json;

use crate::commands::{Global, pick};
use crate::output::{self, Page, minute, old_and_new};

#[derive(Serialize)]
struct Change {
    field: &'static str,
    old_value: Option<String>,
    new_value: Option<String>,
    changed_at: Time,
    is_inferred: bool,
}

pub(super) fn show(timeline: &Timeline, groups: Vec<&Group>, typed: &str, global: &Global) -> Result<()> {
    timeline.require_past()?;
    let path = |group: &Group| format!("{}{}", timeline.readable_path(group.id, None), pick::closed(group));
    let group =
        pick::only(groups, typed, "group", global, |group| [format!("id:{}", group.id), path(group)])?;
    let history = changes(timeline, timeline.group_spans(group.id));
    if global.json {
        return output::print_json(&json!({ "group": group, "history": history }));
    }

    let mut page = Page::default();
    page.line(path(group));
    page.section("Changes, in UTC", &history, usize::MAX, |change| {
        let detail = match (&change.old_value, &change.new_value) {
            (None, Some(path)) if change.field == "first listed" => path.clone(),
            (old, new) => old_and_new(old, new),
        };
        [
            minute(change.changed_at),
            change.field.to_owned(),
            detail,
            if change.is_inferred { "inferred" } else { "" }.to_owned(),
        ]
    });
    page.print()
}

fn changes(timeline: &Timeline, spans: &[Span<Team>]) -> Vec<Change> {
    let change = |span: &Span<Team>, field, old_value, new_value| Change {
        field,
        old_value,
        new_value,
        changed_at: span.began_at,
        is_inferred: span.is_inferred,
    };
    let parent =
        |span: &Span<Team>| span.value.parent_id.map(|id| timeline.readable_path(id, Some(span.began_at)));
    let head = |team: &Team| team.manager_id.and_then(|id| timeline.employee(id, None)).map(|head| head.name);
    let state = |team: &Team| Some(if team.is_active { "open" } else { "closed" }.to_owned());

    let mut changes = Vec::from_iter(spans.first().map(|first| {
        let path =
            parent(first).map_or(first.value.name.clone(), |parent| format!("{parent}/{}", first.value.name));
        change(first, "first listed", None, Some(path))
    }));
    for (before, after) in spans.iter().zip(spans.iter().skip(1)) {
        let (old, new) = (&before.value, &after.value);
        changes.extend(
            (old.name != new.name)
                .then(|| change(after, "name", Some(old.name.clone()), Some(new.name.clone()))),
        );
        changes.extend(
            (old.parent_id != new.parent_id).then(|| change(after, "parent", parent(before), parent(after))),
        );
        changes
            .extend((old.manager_id != new.manager_id).then(|| change(after, "head", head(old), head(new))));
        changes.extend(
            (old.is_active != new.is_active).then(|| change(after, "status", state(old), state(new))),
        );
    }
    changes
}
