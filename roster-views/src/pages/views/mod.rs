//! A file for each view.

mod bills;
mod budgets;
mod change;
mod leavers;
mod list;
mod overview;
mod tiles;
mod unowned;

use askama::Template;
use roster_core::costs::{CostError, Scope};

use super::address::{Address, View};
use super::focus::{Focus, Visitor};
use super::heading::framed;
use super::rendered::{Rendered, Unanswered};
use crate::frame::Section;

#[derive(Template)]
#[template(path = "pages/empty.html")]
struct NoBills;

/// The `view` that a request's `query` asks for.
pub async fn render(view: View, query: &str, visitor: Visitor<'_>) -> Result<Rendered, Unanswered> {
    let mut address = Address::parse(view, query, visitor.costs.timeline())?;
    if matches!(view, View::Bills | View::Unowned) {
        if *visitor.scope != Scope::Everything {
            return Err(CostError::Forbidden.into());
        }
        address.team = None;
    }
    if !matches!(view, View::Overview | View::List) {
        address.narrowings.clear();
    }
    let Some(latest) = visitor.costs.index().latest_month() else {
        return Ok(framed("No bills yet", Section::Costs, &NoBills, visitor.site));
    };
    if matches!(view, View::Change | View::Bills) {
        address.months = address.months.map(|months| months.last.into());
    }
    let focus = &Focus::new(visitor, address, latest).await?;
    Ok(match view {
        View::Overview => overview::render(focus).await,
        View::List => list::render(focus).await,
        View::Change => change::render(focus).await,
        View::Budgets => budgets::render(focus).await,
        View::Leavers => leavers::render(focus).await,
        View::Bills => bills::render(focus).await,
        View::Unowned => unowned::render(focus).await,
    }?)
}
