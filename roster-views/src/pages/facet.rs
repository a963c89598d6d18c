//! The ways to break a cost down, and to narrow it.

use roster_core::costs::Filter;
use strum::{EnumString, IntoStaticStr};

/// What a cost is broken down by. Its text form is the parameter that keeps one of its rows.
#[derive(Clone, Copy, Debug, PartialEq, Eq, EnumString, IntoStaticStr)]
#[strum(serialize_all = "lowercase")]
pub(super) enum Facet {
    /// The teams directly under the one in view.
    Branch,
    Service,
    Person,
    Resource,
    Account,
    Rule,
    Bill,
}

impl Facet {
    pub(super) fn one(self) -> &'static str {
        self.words()[0]
    }

    pub(super) fn many(self) -> &'static str {
        self.words()[1]
    }

    /// What the row with an empty key is called.
    pub(super) fn blank(self) -> &'static str {
        self.words()[2]
    }

    fn words(self) -> [&'static str; 3] {
        match self {
            Self::Branch => ["Team", "Teams", "People with no team"],
            Self::Service => ["Service", "Services", "No service named"],
            Self::Person => ["Person", "People", "Teams’ own and shared cost"],
            Self::Resource => ["Resource", "Resources", "No resource named"],
            Self::Account => ["Account", "Accounts", "No account named"],
            Self::Rule => ["Rule", "Rules", "No rule"],
            Self::Bill => ["Bill", "Bills", "No bill named"],
        }
    }
}

/// Cost that came about in one way.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, EnumString, IntoStaticStr)]
#[strum(serialize_all = "lowercase")]
pub(super) enum Part {
    Owned,
    Shared,
    Adjustments,
    Unowned,
    Prepaid,
}

impl Part {
    pub(super) fn name(self) -> &'static str {
        match self {
            Self::Owned => "With an owner",
            Self::Shared => "Shared cost",
            Self::Adjustments => "Adjustments",
            Self::Unowned => "No owner",
            Self::Prepaid => "Prepaid",
        }
    }

    pub(super) fn filters(self) -> Vec<Filter> {
        match self {
            Self::Owned => vec![Filter::Owned],
            Self::Shared => vec![Filter::Billed, Filter::Shared],
            Self::Adjustments => vec![Filter::Adjustments],
            Self::Unowned => vec![Filter::unowned(), Filter::Prepaid(false)],
            Self::Prepaid => vec![Filter::Prepaid(true)],
        }
    }
}

/// One step of a closer look.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) enum Narrowing {
    /// To the row with this key, which for a team or a person is their id.
    Row(Facet, String),
    Part(Part),
}
