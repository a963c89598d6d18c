//! Who pays for a charge that has an owner.

use std::num::NonZeroUsize;

use crate::{Answer, EmployeeId, GroupId, Time, Timeline};

/// What costs are summed by.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum By {
    /// The owner's own group.
    Team,
    /// The group at this depth above the owner, where 1 is the top. Somebody higher up counts in their own.
    TeamAtDepth(NonZeroUsize),
    /// The owner.
    Person,
    /// The owner's manager.
    Manager,
    /// The owner's value of the attribute of this name.
    Attribute(String),
}

/// Which organisation is charged. The owner is always the one on the charge's date.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum AsOf {
    /// The owner's team, manager and attributes on that date, so that a closed month stays closed.
    ChargeDate,
    /// Those of today, so that the past follows every reorganisation.
    Today,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(super) enum Payer<'t> {
    Group(GroupId),
    Employee(EmployeeId),
    Value(&'t str),
    /// The owner has no team, manager or value, or is a team where a person is asked for.
    Unspecified,
    Unowned,
}

impl<'t> Payer<'t> {
    /// `at` is the time of the organisation that `answer` describes.
    pub(super) fn of(answer: Answer, by: &By, timeline: &'t Timeline, at: Option<Time>) -> Self {
        if !answer.is_owned() {
            return Self::Unowned;
        }
        let payer = match by {
            By::Team => answer.group.map(Self::Group),
            By::TeamAtDepth(depth) => answer.group.map(|own| {
                Self::Group(timeline.lineage(own, at).get(depth.get() - 1).map_or(own, |&(above, _)| above))
            }),
            By::Person => answer.employee.map(Self::Employee),
            By::Manager => answer.manager.map(Self::Employee),
            By::Attribute(name) => {
                answer.employee.and_then(|owner| timeline.attribute(owner, name, at)).map(Self::Value)
            }
        };
        payer.unwrap_or(Self::Unspecified)
    }

    pub(super) fn id(self) -> Option<i64> {
        match self {
            Self::Group(id) => Some(id.into()),
            Self::Employee(id) => Some(id.into()),
            Self::Value(_) | Self::Unspecified | Self::Unowned => None,
        }
    }

    pub(super) fn name(self, timeline: &Timeline, at: Option<Time>) -> Option<String> {
        match self {
            Self::Group(id) => Some(timeline.readable_path(id, at)),
            Self::Employee(id) => Some(timeline.employee(id, None).map(|row| row.name).unwrap_or_default()),
            Self::Value(value) => Some(value.to_owned()),
            Self::Unspecified => Some(String::new()),
            Self::Unowned => None,
        }
    }
}

/// The same owner, where they stand today.
pub(super) fn moved_to_today(mut answer: Answer, timeline: &Timeline) -> Answer {
    if let Some(place) = answer.employee.and_then(|owner| timeline.place(owner, None)) {
        (answer.group, answer.manager) = (place.group, place.manager);
    }
    answer
}
