//! Which rule takes an item's cost on one day.

use chrono::NaiveDate;

use crate::costs::charge::{Field, Item};
use crate::costs::days::Days;
use crate::costs::payers::{Lookup, Subject};
use crate::costs::rules::{Gives, Rule};
use crate::costs::sheet::To;

/// Whether a split has anything to follow is known only once all direct cost is, so each waits its turn here.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(super) struct Route {
    /// The splits that come before `end`, in order.
    pub(super) splits: Vec<u32>,
    pub(super) end: To,
}

impl Route {
    pub(super) const PREPAID: Self = Self { splits: Vec::new(), end: To::Prepaid };

    /// Tries `rules`, which fit `item`, in order. Narrows `days` to some on which the route is the same.
    pub(super) fn find<'r>(
        rules: impl Iterator<Item = (u32, &'r Rule)>,
        item: &Item,
        lookup: &mut Lookup<'_>,
        day: NaiveDate,
        days: &mut Days,
    ) -> Self {
        let mut splits = Vec::new();
        for (at, rule) in rules {
            if !rule.is_in_force(day, days) {
                continue;
            }
            let mut find = |subject| lookup.find(subject, day, days);
            let labels = |field: &Field| item.spellings(field).into_iter().filter(|label| !label.is_empty());
            let payer = match &rule.gives {
                Gives::Owner(field) => labels(field).find_map(|label| find(Subject::Label(label.to_owned()))),
                Gives::Team(field) => {
                    labels(field).find_map(|label| find(Subject::TeamLabel(label.to_owned())))
                }
                Gives::Person(person) => find(Subject::Person(*person)),
                Gives::Group(group) => find(Subject::OpenGroup(*group)),
                Gives::Split(_) => {
                    splits.push(at);
                    None
                }
            };
            if let Some(payer) = payer {
                return Self { splits, end: To::Payer { rule: at, payer } };
            }
        }
        Self { splits, end: To::Nobody }
    }
}
