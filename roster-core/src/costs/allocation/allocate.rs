//! The one function that gives each charge its owner and team, for files and for stored bills.

use std::collections::BTreeMap;

use chrono::NaiveDate;
use foldhash::HashMap;
use foldhash::fast::RandomState;
use indexmap::{IndexMap, IndexSet};

use super::route::Route;
use super::split::Splitter;
use crate::Timeline;
use crate::costs::charge::{Amount, Charge, Item, Month, Sort};
use crate::costs::days::{Days, end_of};
use crate::costs::error::{CostError, MOST_ITEMS};
use crate::costs::payers::{Detail, Findings, Lookup, Subject};
use crate::costs::rules::{Gives, Matcher, Rules, Split};
use crate::costs::sheet::{Heading, Line, Sheet, To};

/// Takes charges in any order, and gives a [`Sheet`] whose lines add up to them exactly.
///
/// It is pure. Its memory grows with the distinct items, not with the rows, and rules are matched once for each.
#[derive(Debug)]
pub struct Allocation<'t> {
    /// It has no items, payers or lines until the end.
    sheet: Sheet,
    lookup: Lookup<'t>,
    matcher: Matcher,
    headings: BTreeMap<Option<Month>, Vec<u32>>,
    items: IndexMap<Item, Sums, RandomState>,
    /// Places in `items` by address, which saves reading an item's text. The clone keeps that from being used again.
    recent: HashMap<usize, (usize, Item)>,
    routes: IndexSet<Route, RandomState>,
    /// No line has days on both sides of one of these.
    cuts: Vec<NaiveDate>,
    /// Whether a currency without a rate is an error. If not, it is reported as it was billed.
    needs_rates: bool,
}

#[derive(Debug)]
struct Sums {
    /// The rules whose `when` fits the item.
    rules: Box<[u32]>,
    /// In the order of their columns.
    runs: Vec<Run>,
}

/// A line in the making.
#[derive(Debug)]
struct Run {
    column: Column,
    route: u32,
    /// How many of the cuts lie before it.
    cuts_passed: u32,
    /// Some days on which the route is known to hold.
    days: Days,
    amount: Amount,
    last_day: NaiveDate,
}

/// A heading, and one sort of its amounts.
type Column = (u32, Sort);

impl<'t> Allocation<'t> {
    /// Starts with no charge.
    pub fn new(timeline: &'t Timeline, rules: Rules, detail: Detail) -> Self {
        Self::of(Sheet::new(rules), Lookup::new(timeline, detail))
    }

    /// Works a closed month out afresh. What `closed` had found out about labels, teams and names stands.
    pub(in crate::costs) fn resume(timeline: &'t Timeline, closed: &Sheet, later: &Rules) -> Self {
        let mut sheet = Sheet {
            names: closed.names.clone(),
            paths: closed.paths.clone(),
            ..Sheet::new(closed.rules.clone())
        };
        sheet.rules.add_missing_rates(later);
        let lookup =
            Lookup::resume(timeline, Detail::Everything, closed.payers.clone(), closed.findings.clone());
        // Rules that report in another currency can lend no rate, and the open month must not wait for one.
        Self { needs_rates: later.currency == sheet.rules.currency, ..Self::of(sheet, lookup) }
    }

    fn of(sheet: Sheet, lookup: Lookup<'t>) -> Self {
        Self {
            matcher: Matcher::new(&sheet.rules.rules),
            sheet,
            lookup,
            headings: BTreeMap::new(),
            items: IndexMap::default(),
            recent: HashMap::default(),
            routes: IndexSet::default(),
            cuts: Vec::new(),
            needs_rates: true,
        }
    }

    /// Begins new lines on each of these days, so that the cost of a few days can be summed.
    pub(in crate::costs) fn cut_at(self, mut cuts: Vec<NaiveDate>) -> Self {
        cuts.sort_unstable();
        Self { cuts, ..self }
    }

    /// Adds one row of a bill. One without a date is allocated as of today.
    ///
    /// # Errors
    ///
    /// If the rules lack its rate, or there are too many distinct items.
    pub fn add(&mut self, charge: &Charge<'_>) -> Result<(), CostError> {
        let (heading, item) =
            (self.heading(charge.month, charge.bill, charge.currency)?, self.recent_item(charge.item)?);
        for (day, sort, amount) in charge.by_day(self.lookup.timeline().now().date_naive()) {
            self.add_day(item, (heading, sort), day, amount);
        }
        Ok(())
    }

    pub(in crate::costs) fn heading(
        &mut self,
        month: Option<Month>,
        bill: &str,
        billed_in: &str,
    ) -> Result<u32, CostError> {
        let known = self.headings.entry(month).or_default();
        let is_it = |heading: &Heading| heading.bill == bill && heading.billed_in == billed_in;
        if let Some(&at) = known.iter().find(|&&at| is_it(self.sheet.heading(at))) {
            return Ok(at);
        }
        let (currency, rate) = match self.sheet.rules.conversion(billed_in, month) {
            Err(_) if !self.needs_rates => (billed_in.to_owned(), None),
            conversion => conversion?,
        };
        let at = self.sheet.headings.len() as u32;
        self.sheet.headings.push(Heading {
            month,
            bill: bill.to_owned(),
            billed_in: billed_in.to_owned(),
            currency,
            rate,
        });
        known.push(at);
        Ok(at)
    }

    /// A reader gives the rows of one resource clones of one item.
    fn recent_item(&mut self, item: &Item) -> Result<usize, CostError> {
        const MOST: usize = 50_000;
        if let Some(&(at, _)) = self.recent.get(&item.address()) {
            return Ok(at);
        }
        if self.recent.len() == MOST {
            self.recent.clear();
        }
        let at = self.item(item)?;
        self.recent.insert(item.address(), (at, item.clone()));
        Ok(at)
    }

    pub(in crate::costs) fn item(&mut self, item: &Item) -> Result<usize, CostError> {
        if let Some(at) = self.items.get_index_of(item) {
            return Ok(at);
        }
        if self.items.len() == MOST_ITEMS {
            return Err(CostError::TooManyItems);
        }
        let rules = self.matcher.fitting(&self.sheet.rules.rules, item);
        Ok(self.items.insert_full(item.clone(), Sums { rules, runs: Vec::with_capacity(1) }).0)
    }

    pub(in crate::costs) fn add_day(&mut self, item: usize, column: Column, day: NaiveDate, amount: Amount) {
        let (item, sums) = self.items.get_index_mut(item).expect("a place that `item` gave");
        let start = sums.runs.partition_point(|run| run.column < column);
        let find = |runs: &[Run], is_it: &dyn Fn(&Run) -> bool| {
            runs[start..].iter().take_while(|run| run.column == column).position(is_it)
        };
        let at = find(&sums.runs, &|run| run.days.contains(day)).unwrap_or_else(|| {
            // A route holds for every heading, so another month's run may know it.
            let is_prepaid = |column: Column| column.1 == Sort::Prepaid;
            let known = |run: &&Run| run.days.contains(day) && is_prepaid(run.column) == is_prepaid(column);
            let known = sums.runs.iter().find(known).map(|run| (run.route, run.cuts_passed, run.days));
            let (route, cuts_passed, days) = known.unwrap_or_else(|| {
                let mut days = Days::ALL;
                let cuts_passed = days.cut_at_each(day, &self.cuts) as u32;
                let rules = sums.rules.iter().map(|&at| (at, &self.sheet.rules.rules[at as usize]));
                let route = match column.1 {
                    Sort::Prepaid => Route::PREPAID,
                    Sort::Charge | Sort::Credit => Route::find(rules, item, &mut self.lookup, day, &mut days),
                };
                (self.routes.insert_full(route).0 as u32, cuts_passed, days)
            });
            let at = find(&sums.runs, &|run| run.route == route && run.cuts_passed == cuts_passed)
                .unwrap_or_else(|| {
                    sums.runs.insert(
                        start,
                        Run { column, route, cuts_passed, days, amount: Amount::ZERO, last_day: day },
                    );
                    0
                });
            sums.runs[start + at].days = days;
            at
        });
        let run = &mut sums.runs[start + at];
        run.amount += amount;
        run.last_day = run.last_day.max(day);
    }

    /// Shares out what the splits took, and gives the lines.
    pub fn finish(self) -> Sheet {
        Sheet { findings: Findings::default(), ..self.settle(|_, _| ()) }
    }

    /// Like [`finish`](Self::finish), and keeps all that a later issue of `month`'s bills could ask about.
    pub(in crate::costs) fn finish_for_closing(self, month: Month) -> Sheet {
        self.settle(|lookup, rules| {
            let mut subjects = Vec::new();
            for rule in &rules.rules {
                match rule.gives {
                    Gives::Person(person) => subjects.push(Subject::Person(person)),
                    Gives::Split(Split::People { .. }) => {
                        let teams = lookup.staff_days(Some(month), Days::of(month));
                        subjects.extend(teams.into_iter().map(|(team, _)| Subject::Group(team)));
                    }
                    _ => subjects.extend(rule.groups().into_iter().map(Subject::OpenGroup)),
                }
            }
            lookup.complete(month, subjects.into_iter());
        })
    }

    fn settle(self, then: impl FnOnce(&mut Lookup<'t>, &Rules)) -> Sheet {
        let Self { mut sheet, mut lookup, items, routes, .. } = self;
        let mut waiting = Vec::new();
        for (at, (item, sums)) in (0..).zip(items) {
            for Run { column: (heading, _), route, amount, last_day, .. } in sums.runs {
                let route = &routes[route as usize];
                let line = Line { heading, item: at, to: route.end, amount, last_day };
                if route.splits.is_empty() {
                    sheet.lines.push(line)
                } else {
                    waiting.push((line, &route.splits))
                }
            }
            sheet.items.push(item);
        }

        // The lines that are waiting are not in the sheet yet, so splits do not follow each other.
        let mut splitter = Splitter::new(&sheet, &mut lookup, None);
        for (line, splits) in &mut waiting {
            line.to = splits.iter().find_map(|&rule| splitter.pool_for(rule, line)).map_or(line.to, To::Pool);
        }
        sheet.pools = splitter.finish();
        sheet.lines.extend(waiting.into_iter().map(|(line, _)| line));

        then(&mut lookup, &sheet.rules);
        let timeline = lookup.timeline();
        (sheet.payers, sheet.findings) = lookup.finish();
        sheet.add_names(timeline, |month| Some(end_of(month.last_day())));
        sheet
    }
}
