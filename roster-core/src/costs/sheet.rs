//! The lines that allocation makes, and that every question sums.

use std::collections::BTreeMap;

use chrono::NaiveDate;
use serde::{Deserialize, Serialize};

use super::charge::{Amount, Item, Month};
use super::figure::Figure;
use super::payers::{Findings, Payer, PayerId};
use super::rules::Rules;
use crate::{EmployeeId, GroupId, Time, Timeline};

/// Charges with their owners and teams. It holds every name that an answer needs, so a closed month is a
/// stored sheet, and its fields are part of the stored format.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Sheet {
    /// Set if the lines are adjustments to a closed month.
    pub(super) booked_in: Option<Month>,
    pub(super) rules: Rules,
    pub(super) headings: Vec<Heading>,
    pub(super) items: Vec<Item>,
    pub(super) payers: Vec<Payer>,
    pub(super) pools: Vec<Pool>,
    pub(super) lines: Vec<Line>,
    pub(super) names: BTreeMap<EmployeeId, String>,
    /// As at the end of each invoice's month.
    pub(super) paths: BTreeMap<(Option<Month>, GroupId), String>,
    pub(super) findings: Findings,
}

/// One bill's charges in one currency.
#[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub(super) struct Heading {
    /// The invoice's.
    pub(super) month: Option<Month>,
    pub(super) bill: String,
    pub(super) billed_in: String,
    /// The one that it is reported in, at `rate`.
    pub(super) currency: String,
    pub(super) rate: Option<Figure>,
}

/// The charges, or else the credits, of one item that went the same way.
///
/// Its amount is as billed. A rate and a share are applied to sums of lines, which comes to the same because
/// products are not rounded.
#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub(super) struct Line {
    pub(super) heading: u32,
    pub(super) item: u32,
    pub(super) to: To,
    pub(super) amount: Amount,
    pub(super) last_day: NaiveDate,
}

/// Where a line went.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub(super) enum To {
    Payer { rule: u32, payer: PayerId },
    Pool(u32),
    Nobody,
    Prepaid,
}

/// Cost that a split shares out.
#[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub(super) struct Pool {
    pub(super) key: PoolKey,
    /// They add up to 1.
    pub(super) shares: Vec<(PayerId, Figure)>,
}

/// What a pool's shares depend on.
#[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub(super) struct PoolKey {
    pub(super) rule: u32,
    pub(super) month: Option<Month>,
    pub(super) currency: String,
    /// The values of the rule's `per`, in lower case.
    pub(super) per: Vec<String>,
}

impl Sheet {
    pub(super) fn new(rules: Rules) -> Self {
        Self {
            booked_in: None,
            rules,
            headings: Vec::new(),
            items: Vec::new(),
            payers: Vec::new(),
            pools: Vec::new(),
            lines: Vec::new(),
            names: BTreeMap::new(),
            paths: BTreeMap::new(),
            findings: Findings::default(),
        }
    }

    pub(super) fn heading(&self, at: u32) -> &Heading {
        &self.headings[at as usize]
    }

    pub(super) fn item(&self, line: &Line) -> &Item {
        &self.items[line.item as usize]
    }

    pub(super) fn payer(&self, id: PayerId) -> &Payer {
        &self.payers[id as usize]
    }

    pub(super) fn pool(&self, at: u32) -> &Pool {
        &self.pools[at as usize]
    }

    /// The name of the rule that sent a line there.
    pub(super) fn rule(&self, to: To) -> Option<&str> {
        let rule = match to {
            To::Payer { rule, .. } => rule,
            To::Pool(pool) => self.pool(pool).key.rule,
            To::Nobody | To::Prepaid => return None,
        };
        Some(self.rules.rules[rule as usize].name())
    }

    /// The lines that went to one payer, with that payer.
    pub(super) fn direct(&self) -> impl Iterator<Item = (&Line, PayerId)> {
        self.lines.iter().filter_map(|line| match line.to {
            To::Payer { payer, .. } => Some((line, payer)),
            _ => None,
        })
    }

    pub(super) fn name(&self, person: EmployeeId) -> &str {
        self.names.get(&person).map_or("", String::as_str)
    }

    pub(super) fn path(&self, month: Option<Month>, group: GroupId) -> &str {
        self.paths.get(&(month, group)).map_or("", String::as_str)
    }

    /// Adds the names that are missing. Groups are named as at the time that `named_at` gives for a month.
    pub(super) fn add_names(&mut self, timeline: &Timeline, named_at: impl Fn(Month) -> Option<Time>) {
        for person in self.payers.iter().flat_map(|payer| [payer.person, payer.manager]).flatten() {
            self.names.entry(person).or_insert_with(|| timeline.name(person));
        }
        let mut groups: Vec<_> = self.payers.iter().flat_map(|payer| &payer.lineage).copied().collect();
        groups.sort_unstable();
        groups.dedup();
        for month in self.headings.iter().map(|heading| heading.month) {
            for &group in &groups {
                let path = || timeline.readable_path(group, month.and_then(&named_at));
                self.paths.entry((month, group)).or_insert_with(path);
            }
        }
    }
}

impl Heading {
    /// The one that it is reported in, if it names any.
    pub(super) fn currency(&self) -> Option<String> {
        named(&self.currency)
    }

    /// A sum of its lines, in the currency that it is reported in.
    pub(super) fn convert(&self, amount: Amount) -> Figure {
        let figure = Figure::from(amount);
        self.rate.as_ref().map(|rate| &figure * rate).unwrap_or(figure)
    }
}

/// Inside, a bill that names no currency has an empty one.
pub(super) fn named(currency: &str) -> Option<String> {
    (!currency.is_empty()).then(|| currency.to_owned())
}
