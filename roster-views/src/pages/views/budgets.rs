//! Spending against budgets.

use std::cmp::Reverse;

use askama::Template;
use roster_core::costs::{BudgetState, CostError};
use roster_core::printable;

use super::tiles::Tile;
use crate::pages::address::{Address, View};
use crate::pages::charts::Burn;
use crate::pages::focus::Focus;
use crate::pages::paging::Pager;
use crate::pages::rendered::Rendered;
use crate::pages::words::{self, Money};
use crate::spreadsheet::inert;

/// The most budgets that an overview lists, when it has no chart and when it has one.
const FIRST_ROWS: [usize; 2] = [8, 4];

#[derive(Template)]
#[template(path = "pages/budgets.html")]
struct Budgets {
    gauges: Vec<Gauge>,
    pager: Pager,
}

/// One budget as a bar.
#[derive(Template)]
#[template(path = "pages/gauge.html")]
struct Gauge {
    team: String,
    period: String,
    verdict: &'static str,
    tone: &'static str,
    /// The page whose total is `spent`.
    href: String,
    spent: String,
    forecast: Option<String>,
    amount: String,
    reorganised: Option<String>,
    /// What is spent, the forecast and the budget, from 0 to 100.
    marks: [f64; 3],
}

/// The budgets that bear on the months in view.
#[derive(Template)]
#[template(path = "pages/budget.html")]
pub(super) struct Summary {
    /// That of the team's own budget, which is then the first of the gauges.
    burn: Option<Burn>,
    gauges: Vec<Gauge>,
    count: usize,
    over: usize,
    href: String,
}

pub(super) async fn render(focus: &Focus<'_>) -> Result<Rendered, CostError> {
    let mut states = focus.visitor.costs.budgets(focus.address.team, focus.visitor.scope).await?;
    if focus.address.is_csv {
        let row = |it: &BudgetState| {
            let [amount, spent, forecast] = [&it.amount, &it.spent, &it.forecast].map(ToString::to_string);
            let moved = it.reorganised.as_ref().map(ToString::to_string).unwrap_or_default();
            [
                inert(&it.team),
                it.period.to_string(),
                amount,
                inert(&it.currency),
                spent,
                forecast,
                moved,
                it.over.to_string(),
            ]
        };
        let header = ["team", "period", "amount", "currency", "spent", "forecast", "reorganised", "over"];
        return Ok(Rendered::csv(header, states.iter().map(row)));
    }
    states.sort_by_key(|state| (!bears_on(state, focus), !state.over));
    let (shown, pager) = focus.paged(&states);
    let gauges =
        shown.iter().map(|state| Gauge::of(state, printable(&state.team).into_owned(), focus)).collect();
    Ok(focus.page(Some("Budgets"), &Budgets { gauges, pager }))
}

pub(super) fn none() -> Tile {
    let note = "Finance sets one with “roster budget import”".to_owned();
    Tile { label: "Budget".to_owned(), value: "None".to_owned(), note, href: None, tone: "absent" }
}

impl Summary {
    pub(super) async fn of(focus: &Focus<'_>) -> Result<Option<Self>, CostError> {
        let mut states = focus.visitor.costs.budgets(focus.address.team, focus.visitor.scope).await?;
        states.retain(|state| bears_on(state, focus) && state.currency == focus.money().0);
        // The team's own come first, and of those the one in most trouble, or else the shortest.
        let is_own = |state: &BudgetState| focus.trunk() == Some(state.id);
        let depth = |state: &BudgetState| focus.timeline().lineage(state.id, None).len();
        states.sort_by_cached_key(|it| {
            (!is_own(it), !it.over, depth(it), it.period.months().iter().count(), Reverse(it.amount.clone()))
        });
        let Some(first) = states.first() else { return Ok(None) };

        let burn = is_own(first).then(|| Burn::of(first, focus));
        let shown = states.iter().take(FIRST_ROWS[usize::from(burn.is_some())]);
        Ok(Some(Self {
            burn,
            gauges: shown.map(|state| Gauge::of(state, focus.team_name(state.id), focus)).collect(),
            count: states.len(),
            over: states.iter().filter(|state| state.over).count(),
            href: focus.link(&focus.address.to(View::Budgets)),
        }))
    }

    pub(super) fn tile(&self) -> Tile {
        let (first, href) = (&self.gauges[0], Some(self.href.clone()));
        if self.burn.is_none() {
            let value = if self.over == 0 { "On budget".to_owned() } else { format!("{} over", self.over) };
            let note = format!("Of {}, by their forecasts", words::counted(self.count, "budget", "budgets"));
            return Tile { label: "Budgets".to_owned(), value, note, href, tone: first.tone };
        }
        let note = match &first.forecast {
            Some(forecast) => format!("Forecast {forecast} of {}", first.amount),
            None => format!("Spent {} of {}", first.spent, first.amount),
        };
        Tile {
            label: format!("Budget, {}", first.period),
            value: first.verdict.to_owned(),
            note,
            href,
            tone: first.tone,
        }
    }
}

impl Gauge {
    fn of(state: &BudgetState, team: String, focus: &Focus<'_>) -> Self {
        let (money, months) = (Money(&state.currency), state.period.months());
        let (verdict, tone) = match state.over {
            true if state.spent > state.amount => ("Over budget", "bad"),
            true => ("Heading over", "warn"),
            false => ("On budget", "good"),
        };
        let marks = [&state.spent, &state.forecast, &state.amount].map(|figure| figure.to_f64().max(0.0));
        let end = marks.into_iter().fold(0.01, f64::max);
        let currency = Some(state.currency.clone());
        Self {
            team,
            period: words::months(months),
            verdict,
            tone,
            href: focus.link(&Address {
                team: Some(state.id),
                currency,
                ..Address::of(View::Overview).during(months)
            }),
            spent: money.exact(&state.spent),
            forecast: (state.forecast != state.spent).then(|| money.exact(&state.forecast)),
            amount: money.exact(&state.amount),
            reorganised: state
                .reorganised
                .as_ref()
                .filter(|moved| !moved.rounded(2).is_zero())
                .map(|moved| money.change(moved)),
            marks: marks.map(|mark| 100.0 * mark / end),
        }
    }
}

fn bears_on(state: &BudgetState, focus: &Focus<'_>) -> bool {
    state.period.months().contains(focus.months.last)
}
