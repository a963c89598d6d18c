//! Asking the books.

use std::sync::{Arc, Mutex, OnceLock};

use super::folios::{Basis, Folio, Folios, sheets};
use super::forecasting::budget_states;
use super::index::Index;
use super::port::Books;
use super::review::Review;
use crate::costs::charge::{Month, Months};
use crate::costs::error::CostError;
use crate::costs::payers::Detail;
use crate::costs::questions::{self, Bridge, BudgetState, CostReport, Ending, Orphan, Question, Suggestion};
use crate::costs::rules::Rules;
use crate::costs::scope::Scope;
use crate::{GroupId, Timeline};

/// The books at one revision beside one timeline, which answers every question about stored bills.
///
/// A month is read and allocated when a question first needs it, and is then kept. That work is done on the
/// caller's thread. If another process has replaced a bill meanwhile, the error is [`CostError::Changed`], and
/// [`refreshed`](Self::refreshed) books answer.
pub struct Costs {
    pub(super) folios: Folios,
    budgets: OnceLock<Vec<BudgetState>>,
}

impl Costs {
    /// Reads the index of `books`.
    pub async fn open(books: Arc<dyn Books>, timeline: Arc<Timeline>) -> Result<Self, CostError> {
        let index = Index::read(&*books).await?;
        Ok(Self::of(books, timeline, index.rules()?, index, Basis::Booked))
    }

    /// The books as they are now beside `timeline`, or `None` if neither has changed. Months that nothing has
    /// touched are not read again.
    pub async fn refreshed(&self, timeline: &Arc<Timeline>) -> Result<Option<Self>, CostError> {
        let next = Self::open(Arc::clone(&self.folios.books), Arc::clone(timeline)).await?;
        if Arc::ptr_eq(self.timeline(), timeline) && next.index() == self.index() {
            return Ok(None);
        }
        next.folios.inherit(&self.folios);
        Ok(Some(next))
    }

    /// The same bills with every month worked out afresh, closed or not, and so with no adjustments.
    ///
    /// `rules` replace the stored ones. With `today`, each owner is charged where they stand today.
    #[must_use]
    pub fn afresh(&self, rules: Option<Rules>, today: bool) -> Self {
        let (books, timeline) = (Arc::clone(&self.folios.books), Arc::clone(self.timeline()));
        let rules = rules.unwrap_or_else(|| self.rules().clone());
        Self::of(
            books,
            timeline,
            rules,
            self.index().clone(),
            if today { Basis::Today } else { Basis::Afresh },
        )
    }

    fn of(books: Arc<dyn Books>, timeline: Arc<Timeline>, rules: Rules, index: Index, basis: Basis) -> Self {
        Self {
            folios: Folios { books, timeline, index, rules, basis, kept: Mutex::default() },
            budgets: OnceLock::new(),
        }
    }

    /// The stored bills and the closed months. They are for those who may see everything.
    pub fn index(&self) -> &Index {
        &self.folios.index
    }

    /// The rules of the open months.
    pub fn rules(&self) -> &Rules {
        &self.folios.rules
    }

    /// The timeline that open months are allocated by.
    pub fn timeline(&self) -> &Arc<Timeline> {
        &self.folios.timeline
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
        let part = scope.within(question.team, self.timeline())?;
        let folios = self.or_latest(months, question.detail()).await?;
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
        let part = scope.within(team, self.timeline())?;
        let Some(month) = month.or(self.index().latest_month()) else { return Ok(Vec::new()) };
        let both = [
            self.folios.get(month.previous(), Detail::Teams).await?,
            self.folios.get(month, Detail::Teams).await?,
        ];
        let ending = || Ending::of(month, self.folios.shelf().days(month), &sheets(&both), self.timeline());
        Ok(questions::explain(
            month,
            both.each_ref().map(|folio| &folio.sheets[..]),
            both[1].ending.get_or_init(ending),
            part,
        ))
    }

    /// The leavers who still had cost in the last seven days that were billed, the costliest first.
    pub async fn orphans(&self, team: Option<GroupId>, scope: &Scope) -> Result<Vec<Orphan>, CostError> {
        let part = scope.within(team, self.timeline())?;
        let last_billed = self.index().bills.iter().filter_map(|bill| bill.last_day).max();
        let Some(last_billed) = last_billed.or(self.index().latest_month().map(Month::last_day)) else {
            return Ok(Vec::new());
        };
        let find = async |since: Month| {
            let folios = self.folios.each(|month| since <= month, Detail::Teams).await?;
            Ok(questions::orphans(&sheets(&folios), last_billed, self.timeline(), part))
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
        let part = scope.within(team, self.timeline())?;
        let all = match self.budgets.get() {
            Some(all) => all,
            None => {
                let all = budget_states(&self.folios).await?;
                self.budgets.get_or_init(|| all)
            }
        };
        let is_shown = |state: &&BudgetState| {
            part.has_team(state.id, self.timeline(), None)
                && scope.had_team(state.id, self.timeline(), state.period.months())
        };
        let shown = |state: &BudgetState| BudgetState {
            reorganised: state.reorganised.clone().filter(|_| *scope == Scope::Everything),
            ..state.clone()
        };
        Ok(all.iter().filter(is_shown).map(shown).collect())
    }

    /// Rules that would give the unowned cost of `months` an owner. They are for those who may see everything.
    pub async fn suggest(&self, months: Option<Months>) -> Result<Vec<Suggestion>, CostError> {
        Ok(questions::suggest(&sheets(&self.or_latest(months, Detail::Teams).await?), self.timeline()))
    }

    /// The bills of `month` against its lines. That is for those who may see everything.
    pub async fn review(&self, month: Month) -> Result<Review, CostError> {
        Ok(Review::of(month, &self.folios.get(month, Detail::Teams).await?.sheets, self.index()))
    }

    async fn or_latest(&self, months: Option<Months>, detail: Detail) -> Result<Vec<Arc<Folio>>, CostError> {
        let months = months.or(self.index().latest_month().map(Months::from));
        self.folios.each(|month| months.is_some_and(|months| months.contains(month)), detail).await
    }
}
