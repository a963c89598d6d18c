//! The shares of a split.

use std::collections::BTreeMap;

use chrono::NaiveDate;
use foldhash::HashMap;

use crate::GroupId;
use crate::costs::charge::{Amount, Field, Item, Month};
use crate::costs::days::Days;
use crate::costs::figure::Figure;
use crate::costs::payers::{Lookup, PayerId, Subject};
use crate::costs::rules::{Gives, Split};
use crate::costs::sheet::{Line, Pool, PoolKey, Sheet};

type Weights = Vec<(GroupId, Figure)>;

/// Each team's direct cost, by the values of some fields.
type DirectCost = HashMap<Vec<String>, Weights>;

/// Works out each pool once, from the direct lines of a sheet. Shares go to teams as they are at the month's end.
pub(super) struct Splitter<'a, 't> {
    sheet: &'a Sheet,
    lookup: &'a mut Lookup<'t>,
    /// The one day that stands for every month, if any does.
    as_of: Option<NaiveDate>,
    direct: HashMap<(Option<Month>, String, &'a [Field]), DirectCost>,
    places: HashMap<PoolKey, Option<u32>>,
    pools: Vec<Pool>,
}

impl<'a, 't> Splitter<'a, 't> {
    pub(super) fn new(sheet: &'a Sheet, lookup: &'a mut Lookup<'t>, as_of: Option<NaiveDate>) -> Self {
        Self {
            sheet,
            lookup,
            as_of,
            direct: HashMap::default(),
            places: HashMap::default(),
            pools: Vec::new(),
        }
    }

    /// The place of the pool in which `rule` shares `line` out, unless it has nothing to follow.
    pub(super) fn pool_for(&mut self, rule: u32, line: &Line) -> Option<u32> {
        let heading = self.sheet.heading(line.heading);
        let per = values(self.sheet.item(line), self.split(rule)?.per());
        let key = PoolKey { rule, month: heading.month, currency: heading.currency.clone(), per };
        if let Some(&place) = self.places.get(&key) {
            return place;
        }
        let place = self.shares(&key).map(|shares| {
            self.pools.push(Pool { key: key.clone(), shares });
            self.pools.len() as u32 - 1
        });
        *self.places.entry(key).or_insert(place)
    }

    pub(super) fn shares(&mut self, key: &PoolKey) -> Option<Vec<(PayerId, Figure)>> {
        let today = self.lookup.timeline().now().date_naive();
        let days = match (self.as_of, key.month) {
            (None, Some(month)) => Days::of(month),
            (day, _) => Days::only(day.unwrap_or(today)),
        };
        let (weights, among) = match self.split(key.rule)? {
            Split::Cost { among, per } => (self.direct_cost(key, per).get(&key.per)?.clone(), among),
            Split::People { among } => {
                let staff = self.lookup.staff_days(key.month, days);
                (staff.into_iter().map(|(team, days)| (team, days.into())).collect(), among)
            }
            Split::Fixed(weights) => {
                let open = |(group, weight): &(GroupId, Figure)| {
                    Some((self.lookup.on(Subject::OpenGroup(*group), days.last)?, weight.clone()))
                };
                return shares(weights.iter().map(open).collect::<Option<_>>()?);
            }
        };
        let is_among = |(team, weight): (GroupId, Figure)| {
            let payer = self.lookup.on(Subject::Group(team), days.last)?;
            let lineage = &self.lookup.payer(payer).lineage;
            (among.is_empty() || among.iter().any(|group| lineage.contains(group))).then_some((payer, weight))
        };
        shares(weights.into_iter().filter_map(is_among).collect())
    }

    pub(super) fn finish(self) -> Vec<Pool> {
        self.pools
    }

    fn split(&self, rule: u32) -> Option<&'a Split> {
        if let Gives::Split(split) = &self.sheet.rules.rules[rule as usize].gives {
            Some(split)
        } else {
            None
        }
    }

    fn direct_cost(&mut self, key: &PoolKey, per: &'a [Field]) -> &DirectCost {
        let (sheet, lookup) = (self.sheet, &*self.lookup);
        self.direct.entry((key.month, key.currency.clone(), per)).or_insert_with(|| {
            let counts: Vec<_> = sheet
                .headings
                .iter()
                .map(|heading| heading.month == key.month && heading.currency == key.currency)
                .collect();
            let mut sums = HashMap::<_, Amount>::default();
            for (line, payer) in sheet.direct().filter(|(line, _)| counts[line.heading as usize]) {
                if let Some(team) = lookup.payer(payer).team() {
                    *sums.entry((values(sheet.item(line), per), team, line.heading)).or_default() +=
                        line.amount;
                }
            }
            let mut costs = HashMap::<_, BTreeMap<_, Figure>>::default();
            for ((values, team, heading), amount) in sums {
                *costs.entry(values).or_default().entry(team).or_default() +=
                    &sheet.heading(heading).convert(amount);
            }
            let positive = |teams: BTreeMap<_, Figure>| {
                teams.into_iter().filter(|(_, cost)| cost.is_positive()).collect()
            };
            costs.into_iter().map(|(values, teams)| (values, positive(teams))).collect()
        })
    }
}

fn values(item: &Item, fields: &[Field]) -> Vec<String> {
    fields.iter().map(|field| item.get(field).to_lowercase()).collect()
}

/// `weights` are in the order of their groups, which settles a tie in the last place.
fn shares(weights: Vec<(PayerId, Figure)>) -> Option<Vec<(PayerId, Figure)>> {
    let (payers, weights): (Vec<_>, Vec<_>) = weights.into_iter().unzip();
    (!payers.is_empty()).then(|| payers.into_iter().zip(Figure::shares(&weights)).collect())
}
