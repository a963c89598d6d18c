//! What it costs, whether that is on budget, and why it changed.

use askama::Template;
use roster_core::costs::{CostError, Figure};

use super::tiles::Tile;
use super::{budgets, change, leavers, list};
use crate::pages::address::{Address, View};
use crate::pages::breakdown::{Breakdown, Share, Subject};
use crate::pages::charts::{Stacks, Waterfall};
use crate::pages::facet::{Facet, Narrowing, Part};
use crate::pages::focus::Focus;
use crate::pages::heading::Link;
use crate::pages::rendered::Rendered;
use crate::pages::words;

/// The rows that each breakdown starts with.
const FIRST_ROWS: usize = 6;

#[derive(Template)]
#[template(path = "pages/overview.html")]
struct Overview {
    tiles: Vec<Tile>,
    stacks: Stacks,
    budget: Option<budgets::Summary>,
    /// With the address of its details.
    waterfall: Option<(Waterfall, String)>,
    panels: Vec<Panel>,
}

struct Panel {
    title: &'static str,
    all: String,
    breakdown: Breakdown,
}

pub(super) async fn render(focus: &Focus<'_>) -> Result<Rendered, CostError> {
    let address = &focus.address;
    if address.is_csv {
        return list::download(focus, Facet::Branch).await;
    }
    // Budgets and reasons are those of whole teams, and would mislead beside a part of one.
    let is_whole = address.narrowings.is_empty();
    let budget = if is_whole { budgets::Summary::of(focus).await? } else { None };
    let bridge = if is_whole { change::bridge(focus).await? } else { None };
    let bridge = bridge.filter(|bridge| !bridge.before.is_zero());

    let mut tiles = vec![focus.total_tile()];
    if is_whole && !focus.tops.is_empty() {
        tiles.push(budget.as_ref().map_or_else(budgets::none, budgets::Summary::tile));
    }
    tiles.extend(bridge.as_ref().and_then(|bridge| change::tile(bridge, focus)));
    tiles.extend(if is_whole { leavers::tile(focus).await? } else { None });
    tiles.extend(part_tiles(focus));

    let overview = Overview {
        tiles,
        stacks: Stacks::of(focus).await?,
        budget,
        waterfall: bridge
            .map(|bridge| (Waterfall::of(&bridge, focus), focus.link(&address.to(View::Change)))),
        panels: panels(focus).await?,
    };
    Ok(focus.page(None, &overview))
}

/// The parts of the cost that nobody's own usage explains.
fn part_tiles(focus: &Focus<'_>) -> impl Iterator<Item = Tile> {
    let total = focus.total(|row| &row.amount);
    let unowned = &focus.total(|row| &row.unowned) - &focus.total(|row| &row.prepaid);
    let share = Some(unowned.to_f64() / total.to_f64()).filter(|share| (0.0..=1.0).contains(share));
    let parts = [
        (
            Part::Unowned,
            unowned,
            share.map(|share| format!("{} of the cost", words::percent(share))).unwrap_or_default(),
        ),
        (
            Part::Adjustments,
            focus.total(|row| &row.adjustments),
            "From closed months’ later bills".to_owned(),
        ),
    ];
    let is_news = |(part, amount, _): &(Part, Figure, _)| {
        !amount.is_zero() && !focus.address.narrowings.contains(&Narrowing::Part(*part))
    };
    parts.into_iter().filter(is_news).map(|(part, amount, note)| Tile {
        label: part.name().to_owned(),
        value: focus.money().exact(&amount),
        href: Some(focus.link(&focus.address.part(part))),
        note,
        tone: "",
    })
}

async fn panels(focus: &Focus<'_>) -> Result<Vec<Panel>, CostError> {
    let address = &focus.address;
    let whole = |facet: Facet| (facet.many(), facet, address.clone());
    let shared = focus.total(|row| &row.shared);
    let rules = match shared.is_zero() || shared == focus.total(|row| &row.amount) {
        true => whole(Facet::Rule),
        false => ("Shared cost, by rule", Facet::Rule, address.part(Part::Shared)),
    };
    let [teams, services, people, resources, accounts] =
        [Facet::Branch, Facet::Service, Facet::Person, Facet::Resource, Facet::Account].map(whole);
    let wanted = [teams, services, people, resources, rules, accounts];

    let mut panels = Vec::new();
    for (title, facet, address) in wanted.into_iter().filter(|(_, facet, _)| address.row(*facet).is_none()) {
        panels.extend(panel(focus, title, facet, &address).await?);
    }
    Ok(panels)
}

async fn panel(
    focus: &Focus<'_>,
    title: &'static str,
    facet: Facet,
    address: &Address,
) -> Result<Option<Panel>, CostError> {
    let all = focus.shares(focus.months, facet, address).await?;
    let says_nothing = |share: &Share| match share.subject {
        Subject::Id(id) => facet == Facet::Branch && address.team.is_some_and(|team| team.0 == id),
        Subject::Text(_) => share.is_blank(),
        Subject::Part(_) => all.len() == 1,
    };
    if all.iter().all(says_nothing) {
        return Ok(None);
    }
    // A row for the rest is no shorter than the one row that it would stand for.
    let (shown, rest) = all.split_at(if all.len() > FIRST_ROWS + 1 { FIRST_ROWS } else { all.len() });
    let (mut breakdown, href) =
        (focus.breakdown(address, facet, &all, shown), focus.list_link(address, facet));
    breakdown.foot = (!rest.is_empty()).then(|| {
        let more = Link { text: words::counted(rest.len(), "more", "more"), href: href.clone() };
        (more, focus.money().exact(&rest.iter().map(|share| &share.amount).sum()))
    });
    Ok(Some(Panel { title, all: href, breakdown }))
}
