//! The cells that are added to each row.

use roster_core::{Answer, EmployeeId, Time, Timeline};

use crate::failure::Usage;
use crate::output::inert;

/// The columns that are always added, without their `roster_`.
pub(super) const ALWAYS: [&str; 7] = ["match", "id", "name", "email", "active", "group", "manager"];

/// A column that `--with` adds.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Extra<'t> {
    LeftAt,
    Successor,
    Attribute(&'t str),
}

impl<'t> Extra<'t> {
    pub(super) fn all(timeline: &'t Timeline) -> impl Iterator<Item = Self> {
        [Self::LeftAt, Self::Successor]
            .into_iter()
            .chain(timeline.attribute_names().into_iter().map(Self::Attribute))
    }

    pub(super) fn named(name: &str, timeline: &'t Timeline) -> Result<Self, Usage> {
        Self::all(timeline).find(|extra| extra.name().eq_ignore_ascii_case(name.trim())).ok_or_else(|| {
            let names: Vec<_> = Self::all(timeline).map(Self::name).collect();
            Usage(format!("--with cannot add {name:?}; give any of {}", names.join(", ")))
        })
    }

    pub(super) fn name(self) -> &'t str {
        match self {
            Self::LeftAt => "left_at",
            Self::Successor => "successor",
            Self::Attribute(name) => name,
        }
    }

    pub(super) fn value(self, timeline: &Timeline, owner: EmployeeId, at: Option<Time>) -> Option<String> {
        match self {
            Self::LeftAt => Some(timeline.left_at(owner, at)?.format("%Y-%m-%dT%H:%M:%SZ").to_string()),
            Self::Successor => timeline.employee(timeline.successor(owner, at)?, at)?.email,
            Self::Attribute(name) => timeline.attribute(owner, name, at).map(str::to_owned),
        }
    }
}

/// The cells of [`ALWAYS`], and then of the `extras`.
pub(super) fn describe(
    timeline: &Timeline,
    extras: &[Extra<'_>],
    answer: Answer,
    at: Option<Time>,
) -> Vec<String> {
    let owner = answer.employee.and_then(|id| timeline.employee(id, at));
    let always = [
        Some(answer.verdict.as_str().to_owned()),
        owner.as_ref().map(|owner| owner.id.to_string()),
        owner.as_ref().map(|owner| owner.name.clone()),
        owner.as_ref().and_then(|owner| owner.email.clone()),
        owner.as_ref().map(|owner| u8::from(owner.is_active).to_string()),
        answer.group.map(|group| timeline.readable_path(group, at)),
        answer.manager.and_then(|id| timeline.today().employee(id)).map(|manager| manager.name.clone()),
    ];
    let extras = extras.iter().map(|extra| extra.value(timeline, answer.employee?, at));
    always.into_iter().chain(extras).map(|cell| inert(&cell.unwrap_or_default())).collect()
}
