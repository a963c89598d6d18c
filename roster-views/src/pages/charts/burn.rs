//! Spending against a budget, and where it is heading.

use askama::Template;
use chrono::NaiveDate;
use roster_core::costs::{BudgetState, Figure, Month};

use super::axis::Axis;
use crate::pages::focus::Focus;
use crate::pages::words::{self, Money};

#[derive(Template)]
#[template(path = "pages/burn.html")]
pub(in crate::pages) struct Burn {
    description: String,
    axis: Axis,
    budget: f64,
    /// Places across and amounts, from the start of the period to the last day billed.
    spent: Vec<(f64, f64)>,
    forecast: Option<f64>,
    is_over: bool,
    labels: Vec<(f64, String)>,
}

impl Burn {
    pub(in crate::pages) fn of(state: &BudgetState, focus: &Focus<'_>) -> Self {
        let (months, money) = (state.period.months(), Money(&state.currency));
        let days_to = |day: NaiveDate| (day - months.first.first_day()).num_days() as f64 + 1.0;
        let across = |day| 100.0 * days_to(day) / days_to(months.last.last_day());

        let (mut spent, mut sum) = (vec![(0.0, 0.0)], Figure::default());
        for (place, (month, amount)) in state.by_month.iter().enumerate() {
            sum += amount;
            let running = focus.billed_until(*month).filter(|_| place + 1 == state.by_month.len());
            spent.push((across(running.unwrap_or(month.last_day())).max(0.0), sum.to_f64()));
        }
        let [budget, forecast] = [&state.amount, &state.forecast].map(Figure::to_f64);
        let label = |month: Month| {
            let middle = (across(month.first_day()) + across(month.last_day())) / 2.0;
            (middle, words::month(month, "%b"))
        };
        Self {
            description: format!("{} spent of {}", money.exact(&state.spent), money.exact(&state.amount)),
            axis: Axis::around(spent.iter().map(|point| point.1).chain([budget, forecast]), money),
            budget,
            spent,
            forecast: (state.forecast != state.spent).then_some(forecast),
            is_over: state.over,
            labels: months.iter().map(label).collect(),
        }
    }
}
