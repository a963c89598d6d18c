//! The cost that a page is about.

use std::collections::BTreeSet;
use std::num::NonZeroUsize;

use chrono::{NaiveDate, NaiveTime};
use roster_core::costs::{By, CostError, CostRow, Costs, Field, Filter, Key, Month, Months, Question, Scope};
use roster_core::{EmployeeId, GroupId, Timeline, printable};

use super::address::Address;
use super::facet::{Facet, Narrowing};
use super::words::Money;
use crate::frame::Site;

/// Somebody who reads the pages.
#[derive(Clone, Copy)]
pub struct Visitor<'a> {
    /// The books.
    pub costs: &'a Costs,
    /// What they may see of them.
    pub scope: &'a Scope,
    /// The site, as seen from the page.
    pub site: &'a Site,
}

/// An address whose defaults are filled in, with its total.
pub(super) struct Focus<'a> {
    pub(super) visitor: Visitor<'a>,
    pub(super) address: Address,
    pub(super) months: Months,
    /// Those that there is cost in, in these months or in the ones before.
    pub(super) currencies: BTreeSet<String>,
    /// The team in view, or else the highest ones that the visitor sees.
    pub(super) tops: BTreeSet<GroupId>,
    /// One for each month and currency, the months before included.
    totals: Vec<CostRow>,
}

impl<'a> Focus<'a> {
    pub(super) async fn new(
        visitor: Visitor<'a>,
        mut address: Address,
        latest: Month,
    ) -> Result<Self, CostError> {
        let months = *address.months.get_or_insert(latest.into());
        let tops = address.team.map_or_else(|| highest(visitor), |team| [team].into());
        let mut focus =
            Self { visitor, address, months, currencies: BTreeSet::new(), tops, totals: Vec::new() };
        focus.totals = focus.sum(focus.with_earlier(), Vec::new(), &focus.address).await?;
        focus.land_on_only_team().await?;

        let code = |row: &CostRow| row.currency.clone().unwrap_or_default();
        focus.currencies = focus.totals.iter().map(code).collect();
        let largest = focus.totals.iter().max_by_key(|row| (row.month, row.amount.abs()));
        focus.address.currency = focus.address.currency.take().or(largest.map(code));
        Ok(focus)
    }

    /// A head who sees nothing outside their team is shown that team's page, with its name.
    async fn land_on_only_team(&mut self) -> Result<(), CostError> {
        let is_landing = self.address.team.is_none() && self.address.narrowings.is_empty();
        if is_landing && self.tops.len() == 1 && !self.sees_everything() {
            let team = Address { team: self.tops.first().copied(), ..self.address.clone() };
            if self.sum(self.with_earlier(), Vec::new(), &team).await? == self.totals {
                self.address = team;
            }
        }
        Ok(())
    }

    pub(super) fn timeline(&self) -> &'a Timeline {
        self.visitor.costs.timeline()
    }

    pub(super) fn sees_everything(&self) -> bool {
        *self.visitor.scope == Scope::Everything
    }

    pub(super) fn money(&self) -> Money<'_> {
        Money(self.address.currency.as_deref().unwrap_or_default())
    }

    pub(super) fn is_in_currency(&self, currency: &Option<String>) -> bool {
        currency.as_deref().unwrap_or_default() == self.money().0
    }

    pub(super) fn link(&self, address: &Address) -> String {
        format!("{}{}", self.visitor.site.root, address.relative())
    }

    /// The month, unless several are in view.
    pub(super) fn month(&self) -> Option<Month> {
        Some(self.months.last).filter(|&last| last == self.months.first)
    }

    /// As many months, just before.
    pub(super) fn earlier(&self) -> Months {
        let first = self.months.iter().fold(self.months.first, |month, _| month.previous());
        Months { first, last: self.months.first.previous() }
    }

    pub(super) fn with_earlier(&self) -> Months {
        Months { first: self.earlier().first, last: self.months.last }
    }

    /// The totals of each of `months`, which are those in view or the earlier ones.
    pub(super) fn totals(&self, months: Months) -> impl Iterator<Item = &CostRow> {
        let is_kept = move |row: &&CostRow| row.month.is_some_and(|month| months.contains(month));
        self.totals.iter().filter(is_kept).filter(|row| self.is_in_currency(&row.currency))
    }

    /// The last day that has been billed of `month`, while that is open and short of its end.
    pub(super) fn billed_until(&self, month: Month) -> Option<NaiveDate> {
        let index = self.visitor.costs.index();
        let last =
            index.bills.iter().filter(|bill| bill.month == month).filter_map(|bill| bill.last_day).max();
        last.filter(|&day| day < month.last_day() && !index.is_closed(month))
    }

    /// The rows of `facet` at `address`, in the currency in view. An account's name is its second key.
    pub(super) async fn rows(
        &self,
        month: Month,
        facet: Facet,
        address: &Address,
    ) -> Result<Vec<CostRow>, CostError> {
        let by = [self.by(facet)].into_iter().chain((facet == Facet::Account).then_some(By::AccountName));
        let mut rows = self.sum(month.into(), by.collect(), address).await?;
        rows.retain(|row| self.is_in_currency(&row.currency));
        Ok(rows)
    }

    async fn sum(&self, months: Months, by: Vec<By>, address: &Address) -> Result<Vec<CostRow>, CostError> {
        let filters = address.narrowings.iter().flat_map(|narrowing| self.filters(narrowing)).collect();
        let question = Question { team: address.team, filters, ..Question::by(by) };
        Ok(self.visitor.costs.report(Some(months), &question, self.visitor.scope).await?.rows)
    }

    fn by(&self, facet: Facet) -> By {
        match facet {
            Facet::Branch => match self.trunk() {
                Some(trunk) => By::TeamUnder(trunk),
                None if self.sees_everything() => By::TeamAtDepth(NonZeroUsize::MIN),
                None => By::TeamAmong(self.tops.clone()),
            },
            Facet::Service => By::Field(Field::Service),
            Facet::Person => By::Person,
            Facet::Resource => By::Field(Field::Resource),
            Facet::Account => By::Field(Field::Account),
            Facet::Rule => By::Rule,
            Facet::Bill => By::Bill,
        }
    }

    fn filters(&self, narrowing: &Narrowing) -> Vec<Filter> {
        let (facet, key) = match narrowing {
            Narrowing::Part(part) => return part.filters(),
            Narrowing::Row(facet, key) => (*facet, key),
        };
        let id = key.parse().ok().filter(|_| matches!(facet, Facet::Branch | Facet::Person));
        let row = Filter::Row(self.by(facet), id.map_or_else(|| Key::Text(key.clone()), Key::Id));
        // An adjustment bears the name of the earlier month's bill.
        [row].into_iter().chain((facet == Facet::Bill).then_some(Filter::Billed)).collect()
    }

    /// The one team that the branches are under.
    pub(super) fn trunk(&self) -> Option<GroupId> {
        self.tops.first().copied().filter(|_| self.tops.len() == 1)
    }

    /// Whether a branch's row holds exactly what that team's own page does. It does not if the visitor sees only
    /// some of the team, or if the team stood elsewhere for part of the time.
    pub(super) fn is_whole_team(&self, team: GroupId, months: Months) -> bool {
        let is_branch_on = |day: NaiveDate| {
            let end = (day + chrono::Days::new(1)).and_time(NaiveTime::MIN).and_utc()
                - chrono::TimeDelta::seconds(1);
            let lineage = self.timeline().lineage(team, Some(end));
            let mut above = lineage.iter().rev().skip(1).map(|(group, _)| *group);
            match self.trunk() {
                Some(trunk) => above.next() == Some(trunk),
                None if self.sees_everything() => above.next().is_none(),
                None => self.tops.contains(&team) && !above.any(|group| self.tops.contains(&group)),
            }
        };
        // An adjustment goes to where the team stood in the month that it adjusts.
        let entries = self.visitor.costs.index().month_entries().into_iter();
        let adjusted = entries.filter(|entry| months.contains(entry.month)).flat_map(|entry| entry.adjusts);
        let mut days = months.iter().chain(adjusted).flat_map(|month| [month.first_day(), month.last_day()]);
        self.visitor.scope.has_team(team, self.timeline()) && days.all(is_branch_on)
    }

    pub(super) fn team_name(&self, team: GroupId) -> String {
        let lineage = self.timeline().lineage(team, None);
        lineage.last().map_or_else(|| format!("Group {team}"), |(_, name)| printable(name).into_owned())
    }

    /// What a step of a closer look is called.
    pub(super) fn name_of(&self, narrowing: &Narrowing) -> String {
        let (facet, key) = match narrowing {
            Narrowing::Part(part) => return part.name().to_owned(),
            Narrowing::Row(facet, key) if key.is_empty() => return facet.blank().to_owned(),
            Narrowing::Row(facet, key) => (facet, key),
        };
        match (facet, key.parse()) {
            (Facet::Branch, Ok(id)) if self.trunk() == Some(GroupId(id)) => {
                format!("{} itself", self.team_name(GroupId(id)))
            }
            (Facet::Branch, Ok(id)) => format!("In {}", self.team_name(GroupId(id))),
            (Facet::Person, Ok(id)) => {
                let row = self.timeline().employee(EmployeeId(id), None);
                row.map_or_else(|| format!("Person {id}"), |row| printable(&row.name).into_owned())
            }
            _ => printable(key).into_owned(),
        }
    }
}

/// The highest groups in the visitor's scope.
fn highest(Visitor { costs, scope, .. }: Visitor<'_>) -> BTreeSet<GroupId> {
    let sees = |group| scope.has_team(group, costs.timeline());
    let open = costs.timeline().today().groups().iter().filter(|group| group.is_active);
    let heads = |group: GroupId| match scope {
        Scope::Everything => true,
        Scope::Only { groups, .. } => groups.contains(&group),
    };
    open.filter(|group| heads(group.id) && !group.parent_id.is_some_and(sees)).map(|group| group.id).collect()
}
