//! Spans that try every column of the ledger.

use crate::model::ledger::{
    Alias, Attribute, DAWN, Forgotten, Handle, Link, OPEN, Override, PersonAttribute, Position, SourceRules,
    Span, Spans, Standing, Target, Team,
};
use crate::{EmployeeId, GroupId, MatchKind, Time};

pub(super) fn moment() -> Time {
    "2026-03-04T05:06:07Z".parse().expect("a time")
}

/// Spans with this id in every table. With a character, they have ended, and every field is as full of it as
/// can be. With none, they are open and as empty as can be. No field is defaulted, so none can be missed.
pub(super) fn every_kind(character: Option<char>, id: i64) -> Spans {
    let is_full = character.is_some();
    let some = |start: &str, width: usize| {
        character.map(|filling| format!("{start}{}", filling.to_string().repeat(width - start.len())))
    };
    let text = |start, width| some(start, width).unwrap_or_default();
    let number = |offset: i64| character.map(|filling| i64::MAX - i64::from(u32::from(filling)) - offset);
    let (person, group) = (|offset| number(offset).map(EmployeeId), |offset| number(offset).map(GroupId));
    let (employee_id, time) = (person(0).unwrap_or_default(), if is_full { DAWN } else { moment() });
    let target = match character {
        None => Target::Unset,
        Some('\'') => Target::Nobody,
        Some(filling) if filling.is_ascii() => Target::Person(employee_id),
        Some(_) => Target::Group(GroupId(7)),
    };
    let ended_at = if is_full { moment() } else { OPEN };
    macro_rules! one {
        ($value:expr) => {
            vec![Span { id, ended_at, is_inferred: is_full, ..Span::new(time, $value) }]
        };
    }

    Spans {
        employees: one!(Position {
            employee_id,
            is_active: !is_full,
            group_id: group(1),
            manager_id: person(2),
            email: some("a", 255),
            github_id: some("b", 255),
            shared_email: some("c", 255),
            shared_github_id: some("d", 255),
            entered_github_id: some("e", 255),
            joined_at: time,
            is_first: is_full,
        }),
        groups: one!(Team {
            group_id: group(0).unwrap_or_default(),
            name: text("a", 255),
            parent_id: group(1),
            manager_id: person(2),
            path: some("/", 1024).map(Into::into),
            is_active: is_full,
        }),
        handles: one!(Handle {
            handle: text("a", 320),
            kind: if is_full { MatchKind::LocalPart } else { MatchKind::Email },
            standing: if is_full { Standing::Former } else { Standing::Forgotten },
            employee_id: person(0),
            reaches_back: is_full,
        }),
        attributes: one!(Attribute { employee_id, name: text("a", 64), value: text("b", 255) }),
        aliases: one!(Alias { handle: text("a", 320), target }),
        overrides: one!(Override {
            employee_id,
            field: text("a", 64),
            value: some("b", 255),
            reason: some("c", 255),
        }),
        links: one!(Link {
            source: text("a", 64),
            source_person_id: text("b", 128).into(),
            employee_id: person(0),
            was_driving: is_full,
        }),
        person_attributes: one!(PersonAttribute {
            source: text("a", 64),
            source_person_id: text("b", 128).into(),
            name: text("c", 64),
            value: text("d", 255),
        }),
        sources: one!(SourceRules {
            source: text("a", 64),
            is_driving: is_full,
            is_github: !is_full,
            fills: some("b", 64).into_iter().chain(some("\"", 64)).collect(),
            attributes: some("c", 64).zip(some("\n", 255)).into_iter().collect(),
            changed_at: time,
            forced_at: is_full.then(moment),
        }),
        forgotten: one!(Forgotten { employee_id, digest: text("a", 64) }),
    }
}
