//! What teams may spend, what they have, and where that is heading.

use std::collections::BTreeMap;

use chrono::NaiveDate;
use foldhash::{HashMap, HashSet};
use serde::Serialize;

use crate::GroupId;
use crate::costs::charge::{Amount, Item, Month, Period};
use crate::costs::figure::Figure;
use crate::costs::sheet::{Heading, Line, Sheet, To};

/// A forecast follows the mean of this many last days of each bill.
const MEAN_DAYS: i64 = 14;
/// A bill is still arriving if its last day is within this many days of the latest day billed.
const ARRIVING_DAYS: i64 = 7;

/// What a group, with all under it, may spend in one period and currency.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Budget {
    /// The group.
    pub team: GroupId,
    /// The period.
    pub period: Period,
    /// The currency.
    pub currency: String,
    /// How much.
    pub amount: Amount,
}

/// A [`Budget`] beside its cost.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[cfg_attr(feature = "openapi", derive(utoipa::ToSchema))]
#[non_exhaustive]
pub struct BudgetState {
    /// The group's row id.
    pub id: GroupId,
    /// Its readable path.
    pub team: String,
    /// The period.
    #[cfg_attr(feature = "openapi", schema(value_type = String))]
    pub period: Period,
    /// What may be spent.
    pub amount: Figure,
    /// The currency.
    pub currency: String,
    /// What was charged at or under the team in the period's months.
    pub spent: Figure,
    /// `spent`, and for each bill that is still arriving, the mean of its last 14 days for each later day.
    pub forecast: Figure,
    /// `spent`, less what it would be had everybody stayed where they were at the end of the period's first day.
    /// It holds what people cost after they moved out, so it is `None` unless the asker may see everything.
    pub reorganised: Option<Figure>,
    /// Whether the forecast is above the budget.
    pub over: bool,
    /// `spent`, for each month that has cost.
    #[serde(skip)]
    pub by_month: Vec<(Month, Figure)>,
}

/// The cost at or under each group, in each currency.
#[derive(Debug, Default)]
pub(in crate::costs) struct Spending(HashMap<GroupId, BTreeMap<String, Figure>>);

impl Spending {
    pub(in crate::costs) fn of<'a>(sheets: impl IntoIterator<Item = &'a Sheet>) -> Self {
        let mut spending = Self::default();
        sheets.into_iter().for_each(|sheet| spending.add(sheet, |_, _| true));
        spending
    }

    pub(in crate::costs) fn against(&self, budget: &Budget) -> Figure {
        self.0
            .get(&budget.team)
            .and_then(|currencies| currencies.get(&budget.currency))
            .cloned()
            .unwrap_or_default()
    }

    fn add(&mut self, sheet: &Sheet, counts: impl Fn(&Heading, &Line) -> bool) {
        let (mut direct, mut pooled) = (HashMap::<_, Amount>::default(), HashMap::<_, Amount>::default());
        for line in sheet.lines.iter().filter(|line| counts(sheet.heading(line.heading), line)) {
            match line.to {
                To::Payer { payer, .. } => {
                    *direct.entry((line.heading, &sheet.payer(payer).lineage)).or_default() += line.amount
                }
                To::Pool(pool) => *pooled.entry((line.heading, pool)).or_default() += line.amount,
                To::Nobody | To::Prepaid => {}
            }
        }
        let mut charge = |heading: u32, lineage: &[GroupId], amount: &Figure| {
            for &group in lineage {
                *self
                    .0
                    .entry(group)
                    .or_default()
                    .entry(sheet.heading(heading).currency.clone())
                    .or_default() += amount;
            }
        };
        for ((heading, lineage), amount) in direct {
            charge(heading, lineage, &sheet.heading(heading).convert(amount));
        }
        for ((heading, pool), amount) in pooled {
            let amount = sheet.heading(heading).convert(amount);
            for (payer, share) in &sheet.pool(pool).shares {
                charge(heading, &sheet.payer(*payer).lineage, &(&amount * share));
            }
        }
    }
}

/// How fast one bill's name is running.
#[derive(Debug)]
pub(in crate::costs) struct Pace {
    name: String,
    /// The days that the mean is taken over.
    first: NaiveDate,
    last: NaiveDate,
    recent: Spending,
    /// The items that are billed for days after `last` already, as a fee for the whole month is.
    ahead: HashSet<Item>,
    /// `recent` without those.
    daily: Spending,
}

impl Pace {
    /// One for each name that is still arriving. Each bill is a name, a month and a last day.
    pub(in crate::costs) fn of_arriving<'a>(
        bills: impl Iterator<Item = (&'a str, Month, Option<NaiveDate>)>,
    ) -> Vec<Self> {
        let mut names = BTreeMap::<_, (NaiveDate, Option<NaiveDate>)>::new();
        for (name, month, last_day) in bills {
            let (first, last) = names.entry(name).or_insert((month.first_day(), last_day));
            (*first, *last) = (month.first_day().min(*first), last_day.max(*last));
        }
        let latest = names.values().filter_map(|&(_, last)| last).max().unwrap_or_default();
        let pace = |(name, (began, last)): (&str, (NaiveDate, Option<NaiveDate>))| {
            let last = last.filter(|&last| (latest - last).num_days() <= ARRIVING_DAYS)?;
            let first = last.checked_sub_signed(chrono::TimeDelta::days(MEAN_DAYS - 1))?.max(began.min(last));
            Some(Self {
                name: name.to_owned(),
                first,
                last,
                recent: Spending::default(),
                ahead: HashSet::default(),
                daily: Spending::default(),
            })
        };
        names.into_iter().filter_map(pace).collect()
    }

    /// The days on which lines have to begin, for [`add`](Self::add) to tell them apart.
    pub(in crate::costs) fn cuts(&self) -> impl Iterator<Item = NaiveDate> {
        [Some(self.first), self.last.succ_opt()].into_iter().flatten()
    }

    /// Whether a bill of `month` can have any of its days.
    pub(in crate::costs) fn needs(&self, month: Month) -> bool {
        self.first <= month.last_day()
    }

    /// Takes the sheets of the months that it needs, the latest first.
    pub(in crate::costs) fn add(&mut self, sheet: &Sheet) {
        let (name, days) = (&self.name, self.first..=self.last);
        let ahead = sheet
            .lines
            .iter()
            .filter(|line| self.last < line.last_day && sheet.heading(line.heading).bill == *name);
        self.ahead.extend(ahead.map(|line| sheet.item(line).clone()));
        let is_recent =
            |heading: &Heading, line: &Line| heading.bill == *name && days.contains(&line.last_day);
        self.recent.add(sheet, is_recent);
        self.daily
            .add(sheet, |heading, line| is_recent(heading, line) && !self.ahead.contains(sheet.item(line)));
    }

    /// What the rest of the budget's period will add. What is billed ahead counts once in its month.
    pub(in crate::costs) fn still_to_come(&self, budget: &Budget) -> Figure {
        let months = budget.period.months();
        let days_after = |day: NaiveDate| {
            (months.last.last_day() - day.max(months.first.previous().last_day())).num_days().max(0)
        };
        let in_later_months = days_after(Month::of(self.last).last_day());
        let in_this_month = days_after(self.last) - in_later_months;
        let whole = &(&self.daily.against(budget) * &in_this_month.into())
            + &(&self.recent.against(budget) * &in_later_months.into());
        whole.share_of(&((self.last - self.first).num_days() + 1).into())
    }
}
