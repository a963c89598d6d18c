//! Why a cost changed.

use askama::Template;
use roster_core::costs::{Bridge, CostError, Figure, Reason, Step, StepPart, Who};
use roster_core::printable;

use super::tiles::Tile;
use crate::costs::{part_name, reason_name, story};
use crate::pages::address::{Address, View};
use crate::pages::charts::Waterfall;
use crate::pages::facet::{Facet, Narrowing, Part};
use crate::pages::focus::Focus;
use crate::pages::rendered::Rendered;
use crate::spreadsheet::inert;

#[derive(Template)]
#[template(path = "pages/change.html")]
struct Change {
    waterfall: Option<Waterfall>,
    /// Sentences to paste into a message.
    story: Vec<String>,
    steps: Vec<Detail>,
}

struct Detail {
    reason: Reason,
    name: &'static str,
    meaning: &'static str,
    amount: String,
    /// Each has a name, perhaps a page, and an amount.
    parts: Vec<(String, Option<String>, String)>,
}

pub(super) async fn render(focus: &Focus<'_>) -> Result<Rendered, CostError> {
    let bridge = bridge(focus).await?;
    if focus.address.is_csv {
        return Ok(download(bridge.as_ref(), focus));
    }
    let detail = |step: &Step| {
        let (name, meaning, money) = (reason_name(step.reason), meaning(step.reason), focus.money());
        let named = step.parts.iter().map(|part| {
            let page = page_of(part, step.reason, focus).map(|address| focus.link(&address));
            (printable(part_name(part)).into_owned(), page, money.change(&part.amount))
        });
        let parts =
            named.chain(rest(step).map(|rest| ("Others".to_owned(), None, money.change(&rest)))).collect();
        Detail { reason: step.reason, name, meaning, amount: money.change(&step.amount), parts }
    };
    let steps = bridge.iter().flat_map(|bridge| &bridge.steps).filter(|step| !step.parts.is_empty());
    let story = bridge
        .iter()
        .flat_map(|bridge| story(&focus.subject(), bridge))
        .map(|it| printable(&it).into_owned());
    let change = Change {
        story: story.collect(),
        steps: steps.map(detail).collect(),
        waterfall: bridge.as_ref().map(|it| Waterfall::of(it, focus)),
    };
    Ok(focus.page(Some("Why it changed"), &change))
}

/// There is none for several months.
pub(super) async fn bridge(focus: &Focus<'_>) -> Result<Option<Bridge>, CostError> {
    let Some(month) = focus.month() else { return Ok(None) };
    let bridges = focus.visitor.costs.explain(Some(month), focus.address.team, focus.visitor.scope).await?;
    Ok(bridges.into_iter().find(|bridge| focus.is_in_currency(&bridge.currency)))
}

/// The largest step. While a month is running, that it is short so far is no news.
pub(super) fn tile(bridge: &Bridge, focus: &Focus<'_>) -> Option<Tile> {
    let is_running = focus.billed_until(bridge.month).is_some();
    let steps = bridge.steps.iter().filter(|step| !(is_running && step.reason == Reason::Days));
    let step = steps.max_by_key(|step| step.amount.abs()).filter(|step| !step.amount.rounded(2).is_zero())?;
    let mut same_way =
        step.parts.iter().filter(|part| part.amount.is_positive() == step.amount.is_positive());
    let name = reason_name(step.reason);
    let note = match same_way.next().filter(|part| !part.key.is_empty()) {
        _ if step.reason == Reason::Days => {
            format!("{name}: {} days against {}", bridge.days[1], bridge.days[0])
        }
        Some(part) => format!("{name}, above all {}", printable(&part.key)),
        None => name.to_owned(),
    };
    Some(Tile {
        label: "Largest change".to_owned(),
        value: focus.money().change(&step.amount),
        note,
        href: Some(format!("{}#{:?}", focus.link(&focus.address.to(View::Change)), step.reason)),
        tone: "",
    })
}

fn meaning(reason: Reason) -> &'static str {
    match reason {
        Reason::Left => "The change in what was charged for people who have left the company.",
        Reason::MovedOut => "The change in what was charged for people and teams that are now elsewhere.",
        Reason::Joined => "The change in what was charged for people who joined in either month.",
        Reason::MovedIn => "Cost that people and teams brought along when they came here.",
        Reason::Days => "What the same daily cost comes to in more or fewer days.",
        Reason::Usage => "The same people and teams used more or less.",
        Reason::Shared => "The change in what rules shared out.",
        Reason::Adjustments => "Bills of closed months that were issued again.",
        Reason::Unowned => "The change in cost that no rule gives to anybody.",
    }
}

/// Where the months of one part of a step can be seen.
fn page_of(part: &StepPart, reason: Reason, focus: &Focus<'_>) -> Option<Address> {
    let row = |facet, key: String| Some(focus.address.narrowed(Narrowing::Row(facet, key)));
    match (part.who, reason) {
        (Some(Who::Person(person)), _) => row(Facet::Person, person.to_string()),
        (Some(Who::Team(team)), _) => (focus.visitor.scope.has_team(team, focus.timeline()))
            .then(|| Address { team: Some(team), ..focus.address.to(View::Overview) }),
        (None, Reason::Usage) => row(Facet::Service, part.key.clone()),
        (None, Reason::Shared) => row(Facet::Rule, part.key.clone()),
        (None, Reason::Adjustments) => Some(focus.address.part(Part::Adjustments)),
        (None, _) => None,
    }
}

/// What the parts that are too small to be named come to.
fn rest(step: &Step) -> Option<Figure> {
    Some(&step.amount - &step.parts.iter().map(|part| &part.amount).sum()).filter(|rest| !rest.is_zero())
}

/// The amounts but the last add up to the last.
fn download(bridge: Option<&Bridge>, focus: &Focus<'_>) -> Rendered {
    let row = |step: &str, part: &str, amount: &Figure| {
        [step.into(), inert(part), amount.to_string(), inert(focus.money().0)]
    };
    let mut rows = Vec::new();
    if let Some(bridge) = bridge {
        rows.push(row(&bridge.month.previous().to_string(), "", &bridge.before));
        for step in &bridge.steps {
            let name = reason_name(step.reason);
            rows.extend(step.parts.iter().map(|part| row(name, &part.key, &part.amount)));
            rows.extend(rest(step).map(|rest| row(name, "Others", &rest)));
        }
        rows.push(row(&bridge.month.to_string(), "", &bridge.after));
    }
    Rendered::csv(["step", "part", "amount", "currency"], rows)
}
