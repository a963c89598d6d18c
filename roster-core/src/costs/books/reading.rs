//! Asking the books.

use std::collections::{BTreeMap, BTreeSet};
use std::sync::{Arc, Mutex, OnceLock, PoisonError};

use serde::Serialize;

use super::index::{Index, Volume};
use super::port::Books;
use super::review::Review;
use super::shelf::Shelf;
use crate::costs::allocation::Allocation;
use crate::costs::charge::{Month, Months};
use crate::costs::error::CostError;
use crate::costs::figure::Figure;
use crate::costs::payers::{Detail, Findings};
use crate::costs::questions::{
    self, Bridge, BudgetState, CostReport, Ending, Orphan, Pace, Question, Spending, Suggestion,
};
use crate::costs::rules::Rules;
use crate::costs::scope::Scope;
use crate::costs::sheet::Sheet;
use crate::{GroupId, StoreError, Timeline};

/// The books at one revision beside one timeline, which answers every question about stored bills.
///
/// A month is read and allocated when a question first needs it, and is then kept. That work is done on the
/// caller's thread. If another process has replaced a bill meanwhile, the error is [`CostError::Changed`], and
/// [`refreshed`](Self::refreshed) books answer.
pub struct Costs {
    books: Arc<dyn Books>,
    timeline: Arc<Timeline>,
    index: Index,
    rules: Rules,
    /// Whether closed months are worked out like open ones, and then whether for today's organisation.
    afresh: Option<bool>,
    months: Mutex<BTreeMap<Month, Arc<Folio>>>,
    budgets: OnceLock<Vec<BudgetState>>,
}

/// All that is booked in one month.
struct Folio {
    sheets: Vec<Sheet>,
    detail: Detail,
    ending: OnceLock<Ending>,
}

/// What other rules would do to one team's cost in one month.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct Move {
    /// The month.
    pub month: Month,
    /// `None` if the bill names none.
    pub currency: Option<String>,
    /// The team's path. It is `None` for cost with no owner.
    pub team: Option<String>,
    /// Under the stored rules.
    pub before: Figure,
    /// Under the others.
    pub after: Figure,
}

impl Rules {
    /// The rules that were loaded last, or the default ones, for bills that are not stored.
    pub async fn stored(books: &dyn Books) -> Result<Self, CostError> {
        match books.settings().await {
            // Until the table for them is made, none can have been loaded.
            Err(StoreError::MissingTable(_)) => Ok(Self::default()),
            settings => Index { settings: settings?, ..Index::default() }.rules(),
        }
    }
}

impl Costs {
    /// Reads the index of `books`.
    pub async fn open(books: Arc<dyn Books>, timeline: Arc<Timeline>) -> Result<Self, CostError> {
        let index = Index::read(&*books).await?;
        let rules = index.rules()?;
        Ok(Self {
            books,
            timeline,
            index,
            rules,
            afresh: None,
            months: Mutex::default(),
            budgets: OnceLock::new(),
        })
    }

    /// The books as they are now beside `timeline`, or `None` if neither has changed. Months that nothing has
    /// touched are not read again.
    pub async fn refreshed(&self, timeline: &Arc<Timeline>) -> Result<Option<Self>, CostError> {
        let mut next = Self::open(Arc::clone(&self.books), Arc::clone(timeline)).await?;
        let is_same_timeline = Arc::ptr_eq(&self.timeline, timeline);
        if is_same_timeline && next.index == self.index {
            return Ok(None);
        }
        let is_same_basis =
            is_same_timeline && next.rules == self.rules && next.index.sheets == self.index.sheets;
        let mut kept = self.cache().clone();
        kept.retain(|&month, _| {
            self.afresh.is_none()
                && (is_same_basis || self.index.is_closed(month) && next.index.is_closed(month))
                && self.volumes_behind(month) == next.volumes_behind(month)
        });
        next.months = Mutex::new(kept);
        Ok(Some(next))
    }

    /// The same bills with every month worked out afresh, closed or not, and so with no adjustments.
    ///
    /// `rules` replace the stored ones. With `today`, each owner is charged where they stand today.
    #[must_use]
    pub fn afresh(&self, rules: Option<Rules>, today: bool) -> Self {
        Self {
            books: Arc::clone(&self.books),
            timeline: Arc::clone(&self.timeline),
            index: self.index.clone(),
            rules: rules.unwrap_or_else(|| self.rules.clone()),
            afresh: Some(today),
            months: Mutex::default(),
            budgets: OnceLock::new(),
        }
    }

    /// The stored bills and the closed months. They are for those who may see everything.
    pub fn index(&self) -> &Index {
        &self.index
    }

    /// The rules of the open months.
    pub fn rules(&self) -> &Rules {
        &self.rules
    }

    /// The timeline that open months are allocated by.
    pub fn timeline(&self) -> &Arc<Timeline> {
        &self.timeline
    }

    /// Sums the lines of `months`, or of the latest month that has a bill.
    pub async fn report(
        &self,
        months: Option<Months>,
        question: &Question,
        scope: &Scope,
    ) -> Result<CostReport, CostError> {
        self.report_up_to(usize::MAX, months, question, scope).await
    }

    /// Like [`report`](Self::report), for a server: it gives up before more than `most_rows` fill its memory.
    pub async fn report_up_to(
        &self,
        most_rows: usize,
        months: Option<Months>,
        question: &Question,
        scope: &Scope,
    ) -> Result<CostReport, CostError> {
        let part = scope.within(question.team, &self.timeline)?;
        let folios = self.folios(self.or_latest(months), question.detail()).await?;
        questions::report_up_to(most_rows, &sheets(&folios), question, part)
            .ok_or(CostError::TooManyRows(most_rows))
    }

    /// The steps from the month before `month` to it, for `team` or else for all that the asker may see.
    pub async fn explain(
        &self,
        month: Option<Month>,
        team: Option<GroupId>,
        scope: &Scope,
    ) -> Result<Vec<Bridge>, CostError> {
        let part = scope.within(team, &self.timeline)?;
        let Some(month) = month.or(self.index.latest_month()) else { return Ok(Vec::new()) };
        let folios =
            [self.folio(month.previous(), Detail::Teams).await?, self.folio(month, Detail::Teams).await?];
        let ending = folios[1]
            .ending
            .get_or_init(|| Ending::of(month, self.shelf().days(month), &sheets(&folios), &self.timeline));
        Ok(questions::explain(month, folios.each_ref().map(|folio| &folio.sheets[..]), ending, part))
    }

    /// The leavers who still had cost in the last seven days that were billed, the costliest first.
    pub async fn orphans(&self, team: Option<GroupId>, scope: &Scope) -> Result<Vec<Orphan>, CostError> {
        let part = scope.within(team, &self.timeline)?;
        let last_billed = self.index.bills.iter().filter_map(|bill| bill.last_day).max();
        let Some(last_billed) = last_billed.or(self.index.latest_month().map(Month::last_day)) else {
            return Ok(Vec::new());
        };
        let find = async |since: Month| {
            let folios = self
                .folios(self.months().into_iter().filter(|&month| since <= month).collect(), Detail::Teams)
                .await?;
            Ok::<_, CostError>(questions::orphans(&sheets(&folios), last_billed, &self.timeline, part))
        };
        // The last two months say who they are, and so how far back their cost goes.
        let recent = Month::of(last_billed).previous();
        let orphans = find(recent).await?;
        match orphans.iter().map(|orphan| Month::of(orphan.left_at.date_naive())).min() {
            Some(earliest) if earliest < recent => find(earliest).await,
            _ => Ok(orphans),
        }
    }

    /// The budgets of `team` and the groups under it, or all that the asker may see, by team and period.
    pub async fn budgets(&self, team: Option<GroupId>, scope: &Scope) -> Result<Vec<BudgetState>, CostError> {
        scope.within(team, &self.timeline)?;
        let all = match self.budgets.get() {
            Some(all) => all,
            None => {
                let all = self.work_out_budgets().await?;
                self.budgets.get_or_init(|| all)
            }
        };
        let is_under = |id| {
            team.is_none_or(|team| self.timeline.lineage(id, None).iter().any(|&(above, _)| above == team))
        };
        Ok(all
            .iter()
            .filter(|state| scope.has_team(state.id, &self.timeline) && is_under(state.id))
            .cloned()
            .collect())
    }

    /// Rules that would give the unowned cost of `months` an owner. They are for those who may see everything.
    pub async fn suggest(&self, months: Option<Months>) -> Result<Vec<Suggestion>, CostError> {
        let folios = self.folios(self.or_latest(months), Detail::Teams).await?;
        Ok(questions::suggest(&sheets(&folios), &self.timeline))
    }

    /// The bills of `month` against its lines. That is for those who may see everything.
    pub async fn review(&self, month: Month) -> Result<Review, CostError> {
        Ok(Review::of(month, &self.folio(month, Detail::Teams).await?.sheets, &self.index))
    }

    /// The teams whose cost in the open `month` would be another under `rules`, the largest change first.
    pub async fn moves(&self, month: Month, rules: &Rules) -> Result<Vec<Move>, CostError> {
        let mut teams = BTreeMap::<_, [Figure; 2]>::new();
        for (at, rules) in [&self.rules, rules].into_iter().enumerate() {
            let allocation = Allocation::new(&self.timeline, rules.clone(), Detail::Teams);
            for row in
                self.shelf().allocate(month, allocation).await?.finish().report(&Question::default()).rows
            {
                teams.entry((row.currency, row.key, row.id)).or_default()[at] = row.amount;
            }
        }
        let moved = teams.into_iter().filter(|(_, [before, after])| before != after);
        let mut moves: Vec<_> = moved
            .map(|((currency, team, _), [before, after])| Move { month, currency, team, before, after })
            .collect();
        moves.sort_by_cached_key(|each| (each.currency.clone(), -&(&each.after - &each.before).abs()));
        Ok(moves)
    }

    async fn work_out_budgets(&self) -> Result<Vec<BudgetState>, CostError> {
        let (mut booked, mut unmoved) = (BTreeMap::new(), BTreeMap::new());
        let starts = |month| {
            BTreeSet::from_iter(
                self.index
                    .budgets
                    .iter()
                    .map(|budget| budget.period.months())
                    .filter(|months| months.contains(month))
                    .map(|months| months.first),
            )
        };
        for (month, starts) in Vec::from_iter(self.months().into_iter().map(|month| (month, starts(month)))) {
            for start in starts {
                let sheets = &self.folio(month, Detail::Teams).await?.sheets;
                booked.entry(month).or_insert_with(|| Spending::of(sheets));
                let relocate =
                    |sheet: &Sheet| sheet.as_organised_on(start.first_day(), &self.timeline, Detail::Teams);
                unmoved.insert((start, month), Spending::of(&Vec::from_iter(sheets.iter().map(relocate))));
            }
        }
        let paces = if self.index.budgets.is_empty() { Vec::new() } else { self.paces().await? };
        let mut states = Vec::new();
        for budget in &self.index.budgets {
            let Months { first, last } = budget.period.months();
            let by_month: Vec<_> =
                booked.range(first..=last).map(|(&month, spent)| (month, spent.against(budget))).collect();
            let spent: Figure = by_month.iter().map(|(_, spent)| spent).sum();
            let otherwise =
                unmoved.range((first, first)..=(first, last)).map(|(_, spent)| spent.against(budget)).sum();
            let forecast = &spent + &paces.iter().map(|pace| pace.still_to_come(budget)).sum();
            states.push(BudgetState {
                id: budget.team,
                team: self.timeline.readable_path(budget.team, None),
                period: budget.period,
                amount: budget.amount.into(),
                currency: budget.currency.clone(),
                reorganised: &spent - &otherwise,
                over: forecast > budget.amount.into(),
                spent,
                forecast,
                by_month,
            });
        }
        states.sort_by(|one, other| (&one.team, one.period).cmp(&(&other.team, other.period)));
        Ok(states)
    }

    async fn paces(&self) -> Result<Vec<Pace>, CostError> {
        let mut paces = Pace::of_arriving(
            self.index.bills.iter().map(|bill| (bill.name.as_str(), bill.month, bill.last_day)),
        );
        let cuts: Vec<_> = paces.iter().flat_map(Pace::cuts).collect();
        for month in self.months() {
            if paces.iter().any(|pace| pace.needs(month)) {
                let allocation = match self.is_closed(month) {
                    true => self.shelf().reopen(month, &self.rules).await?.1,
                    false => Allocation::new(&self.timeline, self.rules.clone(), Detail::Teams),
                };
                let sheet = self.shelf().allocate(month, allocation.cut_at(cuts.clone())).await?.finish();
                paces.iter_mut().for_each(|pace| pace.add(&sheet));
            }
        }
        Ok(paces)
    }

    /// The months in which anything is booked.
    fn months(&self) -> Vec<Month> {
        self.index.month_entries().into_iter().map(|entry| entry.month).collect()
    }

    fn or_latest(&self, months: Option<Months>) -> Vec<Month> {
        let months = months.or(self.index.latest_month().map(Months::from));
        self.months()
            .into_iter()
            .filter(|&month| months.is_some_and(|months| months.contains(month)))
            .collect()
    }

    async fn folios(&self, months: Vec<Month>, detail: Detail) -> Result<Vec<Arc<Folio>>, CostError> {
        let mut folios = Vec::new();
        for month in months {
            folios.push(self.folio(month, detail).await?);
        }
        Ok(folios)
    }

    async fn folio(&self, month: Month, detail: Detail) -> Result<Arc<Folio>, CostError> {
        if let Some(known) = self.cache().get(&month).filter(|known| known.detail >= detail) {
            return Ok(Arc::clone(known));
        }
        let mut folio = if self.is_closed(month) {
            self.read(month).await?
        } else {
            self.work_out(month, detail).await?
        };
        folio.sheets.iter_mut().for_each(|sheet| sheet.findings = Findings::default());
        let folio = Arc::new(folio);
        // Askers choose the month, so only those that have something are kept.
        if folio.sheets.iter().any(|sheet| !sheet.headings.is_empty()) {
            self.cache().insert(month, Arc::clone(&folio));
        }
        Ok(folio)
    }

    async fn read(&self, month: Month) -> Result<Folio, CostError> {
        let mut folio = Folio { sheets: Vec::new(), detail: Detail::Everything, ending: OnceLock::new() };
        for sheet in Vec::from_iter(self.index.sheets_in(month)) {
            let (sheet, ending) = self.shelf().closed(sheet).await?;
            folio.sheets.push(sheet);
            folio.ending = ending.map_or(folio.ending, OnceLock::from);
        }
        Ok(folio)
    }

    async fn work_out(&self, month: Month, detail: Detail) -> Result<Folio, CostError> {
        let allocation = Allocation::new(&self.timeline, self.rules.clone(), detail);
        let own = self.shelf().allocate(month, allocation).await?.finish();
        let sheets = match self.afresh {
            Some(true) => vec![own.as_organised_on(self.timeline.now().date_naive(), &self.timeline, detail)],
            Some(false) => vec![own],
            None => {
                let adjustments = self.shelf().adjustments(month, &self.rules).await?;
                [own].into_iter().chain(adjustments.into_iter().map(|(_, sheet)| sheet)).collect()
            }
        };
        Ok(Folio { sheets, detail, ending: OnceLock::new() })
    }

    /// Those that a month's lines are made from, and for an open one also those that its ending is.
    fn volumes_behind(&self, month: Month) -> Vec<Volume> {
        if self.index.is_closed(month) {
            return self.index.sheets_in(month).map(|sheet| sheet.volume).collect();
        }
        let first = if self.index.first_open() == Some(month) { None } else { Some(month.previous()) };
        let bills = self.index.bills.iter().filter(|bill| first <= Some(bill.month) && bill.month <= month);
        bills.map(|bill| bill.volume).collect()
    }

    fn is_closed(&self, month: Month) -> bool {
        self.afresh.is_none() && self.index.is_closed(month)
    }

    fn shelf(&self) -> Shelf<'_> {
        Shelf { books: &*self.books, index: &self.index, timeline: &self.timeline }
    }

    fn cache(&self) -> std::sync::MutexGuard<'_, BTreeMap<Month, Arc<Folio>>> {
        self.months.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

fn sheets(folios: &[Arc<Folio>]) -> Vec<&Sheet> {
    folios.iter().flat_map(|folio| &folio.sheets).collect()
}
