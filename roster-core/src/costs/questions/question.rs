//! What to sum by, and which lines.

use std::collections::BTreeSet;
use std::num::NonZeroUsize;

use crate::costs::charge::Field;
use crate::costs::payers::Detail;
use crate::costs::rules::{Condition, InvalidCondition, NotOne, find_person};
use crate::{GroupId, Timeline};

/// The most keys that one question may sum by.
const MOST_KEYS: usize = 8;

/// A question for a [`CostReport`](crate::costs::CostReport). The default sums everything by team.
#[derive(Clone, Debug, PartialEq)]
pub struct Question {
    /// There is a row for each month, currency and combination of these.
    pub by: Vec<By>,
    /// Keeps what was charged at or under this group.
    pub team: Option<GroupId>,
    /// Keeps the lines that pass all of these. They are applied to finished lines, so none changes a share.
    pub filters: Vec<Filter>,
    /// Rounds each row to two places, so that a month's rows add up to its rounded total.
    pub cents: bool,
}

/// What costs are summed by.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum By {
    /// The owner's own group.
    Team,
    /// The group at this depth above the owner, where 1 is the top. Somebody higher up counts in their own.
    TeamAtDepth(NonZeroUsize),
    /// The group directly under this one on the way down to the owner, or else the owner's own.
    TeamUnder(GroupId),
    /// The highest of these groups on the way down to the owner, or else the owner's own.
    TeamAmong(BTreeSet<GroupId>),
    /// The owner. What a team owns or shares has none.
    Person,
    /// The owner's manager, or a team's head.
    Manager,
    /// The owner's value of this attribute. A team has the one that its people agree on, or else its head's.
    Attribute(String),
    /// The rule that gave the owner.
    Rule,
    /// The name of the stored bill.
    Bill,
    /// What the bill calls the account, beside its id.
    AccountName,
    /// A field of the charge.
    Field(Field),
}

/// Which lines to keep.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub enum Filter {
    /// Those whose charge fits, as it would a rule's `when`.
    When(Condition),
    /// Those that would be summed in the row with exactly this key.
    Row(By, Key),
    /// Those of the rule with this name, in whichever case.
    Rule(String),
    /// Those that went to one person or team.
    Direct,
    /// Those that a split shared out.
    Shared,
    /// Those that have an owner, directly or by a split.
    Owned,
    /// Those that are prepaid, or else those that are not.
    Prepaid(bool),
    /// Those that adjust a closed month.
    Adjustments,
    /// Those of the month's own bills.
    Billed,
}

/// One key of a row.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Key {
    /// The row id of a group or a person.
    Id(i64),
    /// A value. It is empty where the owner or the charge has none.
    Text(String),
    /// The key of cost with no owner.
    Unowned,
}

/// Text that is no [`By`] or [`Filter`].
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum InvalidQuestion {
    /// The name, and the attributes that there are.
    #[error("cannot sum by {0:?}; give team, person, manager, rule, provider, account, service, region, resource, kind, tag:KEY or an attribute: {names}", names = .1.join(", "))]
    UnknownKey(String, Vec<String>),
    /// There are too many keys.
    #[error("cannot sum by more than {MOST_KEYS} keys")]
    TooManyKeys,
    /// A depth was given, and no key is the team.
    #[error("a depth goes only with a sum by team")]
    DepthWithoutTeam,
    /// A filter is no condition.
    #[error(transparent)]
    Condition(#[from] InvalidCondition),
    /// A filter names no one person.
    #[error(transparent)]
    Person(#[from] NotOne),
}

impl Default for Question {
    fn default() -> Self {
        Self::by([By::Team])
    }
}

impl Question {
    /// Sums everything by these keys.
    pub fn by(keys: impl Into<Vec<By>>) -> Self {
        Self { by: keys.into(), team: None, filters: Vec::new(), cents: false }
    }

    /// The fields of a charge that it looks at.
    pub fn fields(&self) -> BTreeSet<Field> {
        let of_keys = self.keys().filter_map(|by| if let By::Field(field) = by { Some(field) } else { None });
        let of_filter =
            |filter: &Filter| if let Filter::When(when) = filter { Some(when.field.clone()) } else { None };
        of_keys.cloned().chain(self.filters.iter().filter_map(of_filter)).collect()
    }

    /// What it needs to know of each payer.
    pub fn detail(&self) -> Detail {
        if self.keys().any(|by| matches!(by, By::Manager | By::Attribute(_))) {
            Detail::Everything
        } else {
            Detail::Teams
        }
    }

    fn keys(&self) -> impl Iterator<Item = &By> {
        self.by.iter().chain(self.filters.iter().filter_map(|filter| match filter {
            Filter::Row(by, _) => Some(by),
            _ => None,
        }))
    }
}

impl By {
    /// Reads a list such as `team,service`. With a `depth`, each team counts in its group at that level.
    ///
    /// # Errors
    ///
    /// If a key is unknown, or there is a depth and no team.
    pub fn parse_list(
        list: &str,
        depth: Option<NonZeroUsize>,
        timeline: &Timeline,
    ) -> Result<Vec<Self>, InvalidQuestion> {
        if list.split(',').count() > MOST_KEYS {
            return Err(InvalidQuestion::TooManyKeys);
        }
        let mut keys =
            list.split(',').map(|name| Self::parse(name, timeline)).collect::<Result<Vec<_>, _>>()?;
        if let Some(depth) = depth {
            let team =
                keys.iter_mut().find(|by| **by == Self::Team).ok_or(InvalidQuestion::DepthWithoutTeam)?;
            *team = Self::TeamAtDepth(depth);
        }
        Ok(keys)
    }

    /// An attribute outranks the rule and the charge's field of its name. `bill:region` is always the bill's.
    fn parse(name: &str, timeline: &Timeline) -> Result<Self, InvalidQuestion> {
        let name = name.trim().to_lowercase();
        match name.as_str() {
            "team" => return Ok(Self::Team),
            "person" => return Ok(Self::Person),
            "manager" => return Ok(Self::Manager),
            _ => {}
        }
        let attributes = timeline.attribute_names();
        if let Some(attribute) = attributes.iter().find(|held| held.to_lowercase() == name) {
            return Ok(Self::Attribute((*attribute).to_owned()));
        }
        match name.strip_prefix("bill:").unwrap_or(&name) {
            "rule" => Ok(Self::Rule),
            field => field.parse().map(Self::Field).map_err(|_| {
                InvalidQuestion::UnknownKey(name.clone(), attributes.into_iter().map(str::to_owned).collect())
            }),
        }
    }

    /// Whether it looks at who was charged, and not at what for.
    pub(super) fn is_of_payer(&self) -> bool {
        !matches!(self, Self::Rule | Self::Bill | Self::AccountName | Self::Field(_))
    }
}

impl Filter {
    /// Keeps what has no owner, with what is prepaid.
    pub fn unowned() -> Self {
        Self::Row(By::Rule, Key::Unowned)
    }

    /// Reads `FIELD=VALUE` as a rule's `when` would. It also takes `person=WHO` and `rule=NAME`, and `rule=` keeps
    /// what has no owner.
    ///
    /// # Errors
    ///
    /// If it names no field, or no one person.
    pub fn parse(text: &str, timeline: &Timeline) -> Result<Self, InvalidQuestion> {
        let (name, value) = text.split_once('=').unwrap_or_default();
        Ok(match (name.trim().to_lowercase().as_str(), value.trim()) {
            ("person", who) => Self::Row(By::Person, Key::Id(find_person(timeline, who)?.into())),
            ("rule", "") => Self::unowned(),
            ("rule", rule) => Self::Rule(rule.to_owned()),
            _ => Self::When(text.strip_prefix("bill:").unwrap_or(text).parse()?),
        })
    }
}
