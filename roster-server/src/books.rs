//! Keeping the costs in memory up to date with the books, and asking them.

use std::convert::Infallible;
use std::future::pending;
use std::sync::Arc;
use std::time::Duration;

use axum::http::StatusCode;
use roster_core::costs::{Books, CostError, Costs, Question, Scope};
use roster_core::{BoxError, Timeline};
use tokio::runtime::Handle;
use tokio::sync::watch;
use tokio::time::timeout;

use crate::edition::Edition;
use crate::problem::Problem;
use crate::reply::Reply;
use crate::trouble::{GLANCE_INTERVAL, Trouble, in_time};
use crate::workshop::Workshop;

/// The months that a page's chart shows, which are worked out before anybody asks.
const READY_MONTHS: usize = 12;

pub(crate) struct Desk {
    books: Arc<dyn Books>,
    costs: watch::Sender<Option<Arc<Costs>>>,
    /// Its own, since a question may have to wait for the database, and the chart should not.
    workshop: Workshop,
}

impl Desk {
    pub(crate) fn new(books: Arc<dyn Books>) -> Self {
        Self { books, costs: watch::Sender::new(None), workshop: Workshop::new() }
    }

    /// While the books cannot be read, the months that are in memory are served.
    pub(crate) async fn follow(&self, mut editions: watch::Receiver<Option<Arc<Edition>>>) -> Infallible {
        let mut trouble = Trouble::with("the bills");
        let mut known = None;
        loop {
            let costs = tokio::select! {
                never = self.prepare(known.take()) => match never {},
                costs = self.next(&mut editions, &mut trouble) => Arc::new(costs),
            };
            self.costs.send_replace(Some(Arc::clone(&costs)));
            known = Some(costs);
        }
    }

    /// Waits for the books or the roster to change.
    async fn next(
        &self,
        editions: &mut watch::Receiver<Option<Arc<Edition>>>,
        trouble: &mut Trouble,
    ) -> Costs {
        loop {
            timeout(GLANCE_INTERVAL, editions.changed()).await.ok();
            let Some(timeline) = editions.borrow_and_update().as_ref().map(|it| Arc::clone(&it.timeline))
            else {
                continue;
            };
            let refreshed = in_time(self.refreshed(timeline)).await;
            trouble.note(&refreshed);
            if let Ok(Some(costs)) = refreshed {
                return costs;
            }
        }
    }

    async fn refreshed(&self, timeline: Arc<Timeline>) -> Result<Option<Costs>, BoxError> {
        let known = self.costs.borrow().clone();
        Ok(match known {
            Some(known) => known.refreshed(&timeline).await?,
            None => Some(Costs::open(Arc::clone(&self.books), timeline).await?),
        })
    }

    /// A month at a time, so that requests get their turns in between. One that needs what failed here says why.
    async fn prepare(&self, costs: Option<Arc<Costs>>) -> Infallible {
        let Some(costs) = costs else { return pending().await };
        let months = costs.index().month_entries().into_iter().rev().take(READY_MONTHS);
        for month in months.map(|entry| entry.month) {
            let costs = Arc::clone(&costs);
            let sum =
                async move || costs.report(Some(month.into()), &Question::by([]), &Scope::Everything).await;
            self.workshop.work(move || Handle::current().block_on(sum()).ok()).await.ok();
        }
        let budgets = async move || costs.budgets(None, &Scope::Everything).await;
        self.workshop.work(move || Handle::current().block_on(budgets()).ok()).await.ok();
        pending().await
    }

    /// Answers on a thread of the workshop, from one revision of the books.
    pub(crate) async fn ask(
        &self,
        question: impl AsyncFnOnce(&Costs) -> Result<Reply, Problem> + Clone + Send + 'static,
    ) -> Result<Reply, Problem> {
        let mut revisions = self.costs.subscribe();
        loop {
            let (place, costs) = (self.workshop.enter().await?, revisions.borrow_and_update().clone());
            let answer = match (costs, question.clone()) {
                (Some(costs), question) => {
                    place.make(move || Handle::current().block_on(question(&costs))).await
                }
                (None, _) => Err(unread()),
            };
            // A bill may have been replaced a moment ago, or the server have only just started.
            let may_pass = answer.as_ref().is_err_and(|problem| problem.is(StatusCode::SERVICE_UNAVAILABLE));
            if !may_pass || timeout(PATIENCE, revisions.changed()).await.is_err() {
                return answer;
            }
        }
    }
}

/// Long enough for the next look at the books.
const PATIENCE: Duration = GLANCE_INTERVAL.saturating_mul(3);

fn unread() -> Problem {
    Problem::new(
        StatusCode::SERVICE_UNAVAILABLE,
        "the bills cannot be read just now; the server's log says why",
    )
}

impl From<CostError> for Problem {
    fn from(error: CostError) -> Self {
        match error {
            CostError::Forbidden => Self::new(StatusCode::FORBIDDEN, "that cost is not yours to see"),
            CostError::TooManyRows(_) => Self::bad_request(error),
            CostError::Changed => unread(),
            CostError::Store(_) => {
                tracing::warn!("Could not read the bills: {}", roster_core::causes(&error));
                unread()
            }
            // The currency may be that of a bill which the asker may not see.
            CostError::MissingRate { .. } => Self::new(
                StatusCode::CONFLICT,
                "the rules lack an exchange rate; `roster costs` tells finance which",
            ),
            _ => Self::internal(error),
        }
    }
}
