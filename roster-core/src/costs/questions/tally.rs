//! Summing lines by their keys.

use foldhash::HashMap;
use foldhash::fast::RandomState;
use indexmap::{IndexMap, IndexSet};
use serde::Serialize;

use super::question::{By, Filter, Key};
use crate::costs::charge::{Amount, Month};
use crate::costs::figure::Figure;
use crate::costs::payers::{Payer, PayerId};
use crate::costs::scope::Part;
use crate::costs::sheet::{Heading, Line, Sheet, To};
use crate::{EmployeeId, GroupId};

/// One month's cost of one team, person, service or whatever else was asked for.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize)]
#[cfg_attr(feature = "openapi", derive(utoipa::ToSchema))]
#[non_exhaustive]
pub struct CostRow {
    /// The month that it is booked in. `None` for charges without a date.
    #[cfg_attr(feature = "openapi", schema(value_type = Option<String>))]
    pub month: Option<Month>,
    /// `None` if the bill names none.
    pub currency: Option<String>,
    /// The first of `ids`.
    pub id: Option<i64>,
    /// The first of `keys`.
    pub key: Option<String>,
    /// For each thing that was summed by, the readable path, the name or the value. It is empty where there is
    /// no such thing, and `None` where cost with no owner is asked for its owner or its rule.
    pub keys: Vec<Option<String>>,
    /// For each of `keys`, the row id of the group or the person.
    #[serde(skip)]
    pub ids: Vec<Option<i64>>,
    /// The sum of the charges.
    pub amount: Figure,
    /// The part of `amount` that splits shared out from the month's own bills.
    pub shared: Figure,
    /// The part of `amount` that adjusts closed months.
    pub adjustments: Figure,
    /// The part of `amount` that has no owner, with what is prepaid.
    #[serde(skip)]
    pub unowned: Figure,
    /// The part of `amount` that is prepaid.
    #[serde(skip)]
    pub prepaid: Figure,
    /// The charges without the credits, adjustments and prepaid, and those of them that have no owner.
    #[serde(skip)]
    pub(super) positive: Figure,
    #[serde(skip)]
    pub(super) positive_unowned: Figure,
}

/// One key of a line.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
enum Value<'a> {
    Group(GroupId),
    Person(EmployeeId),
    Text(&'a str),
    Unowned,
}

/// Lists of keys, numbered so that lines are summed under a few small numbers.
type Numbered<'a> = IndexSet<Vec<Value<'a>>, RandomState>;

/// The lines that are summed together before a rate or a share is applied.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
enum Whose {
    /// The number of the payer's keys.
    Direct(usize),
    Pool(u32),
    Nobody,
    Prepaid,
}

/// The rows of the lines that are in `part` and pass `filters`, in no order.
pub(in crate::costs) fn tally<'a>(
    sheets: impl IntoIterator<Item = &'a Sheet>,
    by: &[By],
    filters: &[Filter],
    part: Part<'_>,
) -> Vec<CostRow> {
    tally_up_to(usize::MAX, sheets, by, filters, part).unwrap_or_default()
}

/// Likewise, but it gives up soon after there are more than `most`.
pub(super) fn tally_up_to<'a>(
    most: usize,
    sheets: impl IntoIterator<Item = &'a Sheet>,
    by: &[By],
    filters: &[Filter],
    part: Part<'_>,
) -> Option<Vec<CostRow>> {
    let mut rows = IndexMap::<_, CostRow, RandomState>::default();
    for sheet in sheets {
        let mut tally = Tally { sheet, by, filters, whose: Numbered::default(), what: Numbered::default() };
        let payers: Vec<_> = sheet.payers.iter().map(|payer| tally.whose(Some(payer), part)).collect();
        let nobody = tally.whose(None, part);
        let pools: Vec<_> = sheet.pools.iter().map(|pool| merged(&pool.shares, &payers)).collect();

        let mut sums = IndexMap::<_, [Amount; 2], RandomState>::default();
        let mut keys = Vec::new();
        for line in &sheet.lines {
            let whose = match line.to {
                To::Payer { payer, .. } => payers[payer as usize].map(Whose::Direct),
                To::Pool(pool) => (!pools[pool as usize].is_empty()).then_some(Whose::Pool(pool)),
                To::Nobody => nobody.map(|_| Whose::Nobody),
                To::Prepaid => nobody.map(|_| Whose::Prepaid),
            };
            if let Some(whose) = whose.filter(|_| keeps(sheet, line, filters)) {
                let [all, positive] =
                    sums.entry((line.heading, whose, tally.what(line, &mut keys))).or_default();
                *all += line.amount;
                *positive += line.amount.max(Amount::ZERO);
            }
        }

        for ((heading, whose, what), amounts) in sums {
            let heading = sheet.heading(heading);
            let amounts = amounts.map(|amount| heading.convert(amount));
            let mut add = |keys: usize, amounts: &[Figure; 2]| {
                let values = tally.values(keys, what);
                let row = rows.entry((sheet.booked_in.or(heading.month), &heading.currency, values));
                let row = row.or_insert_with_key(|(_, _, values)| CostRow::new(sheet, heading, values));
                row.add(whose, sheet.booked_in.is_some(), amounts);
            };
            match whose {
                Whose::Direct(keys) => add(keys, &amounts),
                Whose::Nobody | Whose::Prepaid => nobody.into_iter().for_each(|keys| add(keys, &amounts)),
                Whose::Pool(pool) => pools[pool as usize].iter().for_each(|(keys, share)| {
                    add(*keys, &amounts.each_ref().map(|amount| amount * share));
                }),
            }
            if rows.len() > most {
                return None;
            }
        }
    }
    // A later issue takes back each share and gives it anew, which for many rows changes nothing.
    let is_nothing =
        |row: &CostRow| row.amount.is_zero() && row.adjustments.is_zero() && row.positive.is_zero();
    Some(rows.into_values().filter(|row| !is_nothing(row)).collect())
}

/// Whether `line` passes those of `filters` that do not look at its payer.
pub(super) fn keeps(sheet: &Sheet, line: &Line, filters: &[Filter]) -> bool {
    filters.iter().all(|filter| match filter {
        Filter::When(condition) => condition.fits(sheet.item(line)),
        Filter::Row(by, key) => by.is_of_payer() || of_line(by, sheet, line).is(key),
        Filter::Rule(name) => sheet.rule(line.to).is_some_and(|rule| rule.eq_ignore_ascii_case(name)),
        Filter::Direct => matches!(line.to, To::Payer { .. }),
        Filter::Shared => matches!(line.to, To::Pool(_)),
        Filter::Owned => matches!(line.to, To::Payer { .. } | To::Pool(_)),
        Filter::Prepaid(is_prepaid) => (line.to == To::Prepaid) == *is_prepaid,
        Filter::Adjustments => sheet.booked_in.is_some(),
        Filter::Billed => sheet.booked_in.is_none(),
    })
}

/// Whether the lines of `payer`, or those with no owner, are in `part` and pass `filters`.
pub(super) fn keeps_payer(payer: Option<&Payer>, filters: &[Filter], part: Part<'_>) -> bool {
    payer.map_or(part.is_whole(), |payer| part.has(payer))
        && filters.iter().all(|filter| match filter {
            Filter::Row(by, key) if by.is_of_payer() => of_payer(by, payer).is(key),
            _ => true,
        })
}

struct Tally<'a, 'q> {
    sheet: &'a Sheet,
    by: &'q [By],
    filters: &'q [Filter],
    whose: Numbered<'a>,
    what: Numbered<'a>,
}

impl<'a> Tally<'a, '_> {
    fn whose(&mut self, payer: Option<&'a Payer>, part: Part<'_>) -> Option<usize> {
        let keys = self.by.iter().filter(|by| by.is_of_payer()).map(|by| of_payer(by, payer));
        keeps_payer(payer, self.filters, part).then(|| self.whose.insert_full(keys.collect()).0)
    }

    fn what(&mut self, line: &Line, keys: &mut Vec<Value<'a>>) -> usize {
        keys.clear();
        keys.extend(self.by.iter().filter(|by| !by.is_of_payer()).map(|by| of_line(by, self.sheet, line)));
        self.what.get_index_of(keys).unwrap_or_else(|| self.what.insert_full(keys.clone()).0)
    }

    /// Both kinds of keys, in the order in which they were asked for.
    fn values(&self, whose: usize, what: usize) -> Vec<Value<'a>> {
        let (mut whose, mut what) = (self.whose[whose].iter(), self.what[what].iter());
        self.by
            .iter()
            .filter_map(|by| if by.is_of_payer() { whose.next() } else { what.next() })
            .copied()
            .collect()
    }
}

/// The shares of the payers that are kept, by the number of their keys.
fn merged(shares: &[(PayerId, Figure)], payers: &[Option<usize>]) -> HashMap<usize, Figure> {
    let mut merged = HashMap::<_, Figure>::default();
    for (keys, share) in shares.iter().filter_map(|(payer, share)| Some((payers[*payer as usize]?, share))) {
        *merged.entry(keys).or_default() += share;
    }
    merged
}

fn of_payer<'a>(by: &By, payer: Option<&'a Payer>) -> Value<'a> {
    let Some(payer) = payer else { return Value::Unowned };
    let team_at = |depth: usize| payer.lineage.get(depth).copied().or(payer.team()).map(Value::Group);
    let value = match by {
        By::Team => payer.team().map(Value::Group),
        By::TeamAtDepth(depth) => team_at(depth.get() - 1),
        By::TeamUnder(group) => team_at(payer.lineage.iter().take_while(|&above| above != group).count() + 1),
        By::TeamAmong(groups) => {
            team_at(payer.lineage.iter().take_while(|above| !groups.contains(above)).count())
        }
        By::Person => payer.person.map(Value::Person),
        By::Manager => payer.manager.map(Value::Person),
        By::Attribute(name) => Some(Value::Text(payer.attribute(name))),
        By::Rule | By::Bill | By::AccountName | By::Field(_) => None,
    };
    value.unwrap_or(Value::Text(""))
}

fn of_line<'a>(by: &By, sheet: &'a Sheet, line: &Line) -> Value<'a> {
    match by {
        By::Field(field) => Value::Text(sheet.item(line).get(field)),
        By::AccountName => Value::Text(sheet.item(line).fields().account_name),
        By::Bill => Value::Text(&sheet.heading(line.heading).bill),
        _ => sheet.rule(line.to).map_or(Value::Unowned, Value::Text),
    }
}

impl Value<'_> {
    fn id(self) -> Option<i64> {
        match self {
            Self::Group(id) => Some(id.into()),
            Self::Person(id) => Some(id.into()),
            Self::Text(_) | Self::Unowned => None,
        }
    }

    fn is(self, key: &Key) -> bool {
        match key {
            Key::Id(id) => self.id() == Some(*id),
            Key::Text(text) => self == Value::Text(text),
            Key::Unowned => self == Self::Unowned,
        }
    }
}

impl CostRow {
    fn new(sheet: &Sheet, heading: &Heading, values: &[Value<'_>]) -> Self {
        let name = |value: &Value<'_>| match *value {
            Value::Group(group) => Some(sheet.path(heading.month, group).to_owned()),
            Value::Person(person) => Some(sheet.name(person).to_owned()),
            Value::Text(text) => Some(text.to_owned()),
            Value::Unowned => None,
        };
        let (keys, ids): (Vec<_>, Vec<_>) = values.iter().map(|value| (name(value), value.id())).unzip();
        Self {
            month: sheet.booked_in.or(heading.month),
            currency: heading.currency(),
            id: ids.first().copied().flatten(),
            key: keys.first().cloned().flatten(),
            keys,
            ids,
            ..Self::default()
        }
    }

    fn add(&mut self, whose: Whose, is_adjustment: bool, [amount, positive]: &[Figure; 2]) {
        let is_cost = !is_adjustment && whose != Whose::Prepaid;
        let sums = [
            (&mut self.amount, amount, true),
            (&mut self.shared, amount, !is_adjustment && matches!(whose, Whose::Pool(_))),
            (&mut self.adjustments, amount, is_adjustment),
            (&mut self.unowned, amount, matches!(whose, Whose::Nobody | Whose::Prepaid)),
            (&mut self.prepaid, amount, whose == Whose::Prepaid),
            (&mut self.positive, positive, is_cost),
            (&mut self.positive_unowned, positive, is_cost && whose == Whose::Nobody),
        ];
        sums.into_iter().filter(|(_, _, counts)| *counts).for_each(|(sum, part, _)| *sum += part);
    }
}
