//! What has no owner, and rules that would give it one.

use askama::Template;
use roster_core::costs::{CostError, Question, Suggestion, UnownedLabel};
use roster_core::printable;

use super::tiles::Tile;
use crate::costs::evidence;
use crate::pages::focus::Focus;
use crate::pages::paging::Pager;
use crate::pages::rendered::Rendered;
use crate::pages::words::Money;
use crate::spreadsheet::inert;

#[derive(Template)]
#[template(path = "pages/unowned.html")]
struct Unowned {
    tiles: Vec<Tile>,
    suggestions: Vec<Suggested>,
    /// Each with its amount.
    labels: Vec<(String, String)>,
    pager: Pager,
}

struct Suggested {
    name: String,
    takes: String,
    evidence: String,
    toml: String,
}

pub(super) async fn render(focus: &Focus<'_>) -> Result<Rendered, CostError> {
    let (costs, money) = (focus.visitor.costs, focus.money());
    let mut report = costs.report(Some(focus.months), &Question::by([]), focus.visitor.scope).await?;
    report.unowned.retain(|label| focus.is_in_currency(&label.currency));
    if focus.address.is_csv {
        let row = |it: &UnownedLabel| [inert(&it.label), it.amount.to_string(), inert(money.0)];
        return Ok(Rendered::csv(["label", "amount", "currency"], report.unowned.iter().map(row)));
    }

    let total = report.totals.iter().find(|total| focus.is_in_currency(&total.currency));
    let tiles = total.map(|total| focus.ownership_tiles(total)).unwrap_or_default();
    let suggested = |it: &Suggestion| Suggested {
        name: printable(it.rule.name()).into_owned(),
        takes: Vec::from_iter(it.takes.iter().map(|(code, amount)| Money(code).exact(amount))).join(" and "),
        evidence: printable(&evidence(&it.evidence)).into_owned(),
        toml: it.rule.to_toml(focus.timeline()),
    };
    let (labels, pager) = focus.paged(&report.unowned);
    let page = Unowned {
        tiles,
        suggestions: costs.suggest(Some(focus.months)).await?.iter().map(suggested).collect(),
        labels: labels
            .iter()
            .map(|it| (printable(&it.label).into_owned(), money.exact(&it.amount)))
            .collect(),
        pager,
    };
    Ok(focus.page(Some("Unowned"), &page))
}
