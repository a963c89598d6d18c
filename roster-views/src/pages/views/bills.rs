//! A month's bills against their invoices, and which months are closed.

use askama::Template;
use roster_core::costs::{CostError, Figure, MonthEntry, Review, Tie};
use roster_core::printable;

use super::tiles::Tile;
use crate::pages::address::{Address, View};
use crate::pages::facet::{Facet, Narrowing, Part};
use crate::pages::focus::Focus;
use crate::pages::heading::Link;
use crate::pages::paging::Pager;
use crate::pages::rendered::Rendered;
use crate::pages::words::{self, Money};
use crate::spreadsheet::inert;

#[derive(Template)]
#[template(path = "pages/bills.html")]
struct Bills {
    tiles: Vec<Tile>,
    missing: String,
    bills: Vec<Bill>,
    pager: Pager,
    months: Vec<Listed>,
    /// What closes the earliest open month.
    command: Option<String>,
}

struct Bill {
    name: String,
    ends_early: Option<String>,
    /// With an owner, with none, prepaid, issued later, and invoiced. Each may have a page.
    amounts: [(String, Option<String>); 5],
}

struct Listed {
    link: Link,
    is_chosen: bool,
    closed: Option<String>,
    bills: String,
    adjusts: String,
}

pub(super) async fn render(focus: &Focus<'_>) -> Result<Rendered, CostError> {
    let (costs, month) = (focus.visitor.costs, focus.months.last);
    let review = costs.review(month).await?;
    if focus.address.is_csv {
        let row = |tie: &Tie| {
            let [owned, unowned, prepaid, reissued, invoiced] = amounts(tie).map(ToString::to_string);
            let currency = inert(tie.currency.as_deref().unwrap_or_default());
            [month.to_string(), inert(&tie.name), owned, unowned, prepaid, reissued, invoiced, currency]
        };
        let header = ["month", "bill", "owned", "unowned", "prepaid", "reissued", "invoiced", "currency"];
        return Ok(Rendered::csv(header, review.bills.iter().map(row)));
    }
    let (shown, pager) = focus.paged(&review.bills);
    let months = costs.index().month_entries();
    let bills = Bills {
        tiles: tiles(&review, focus),
        missing: printable(&review.missing.join(", ")).into_owned(),
        bills: shown.iter().map(|tie| Bill::of(tie, &review, focus)).collect(),
        pager,
        months: months.iter().rev().map(|entry| Listed::of(entry, focus)).collect(),
        command: months
            .iter()
            .find(|entry| !entry.closed)
            .map(|entry| format!("roster month close {}", entry.month)),
    };
    Ok(focus.page(Some("Bills"), &bills))
}

fn tiles(review: &Review, focus: &Focus<'_>) -> Vec<Tile> {
    let mut tiles = Vec::new();
    for (total, adjustments) in review.totals.iter().zip(&review.adjustments) {
        let money = Money(total.currency.as_deref().unwrap_or_default());
        let all = Address { currency: Some(money.0.to_owned()), ..focus.address.to(View::Overview) };
        let tile = |label: &str, amount: &Figure, note: String, address: &Address| Tile {
            label: label.to_owned(),
            value: money.exact(amount),
            note,
            href: Some(focus.link(address)),
            tone: "",
        };
        tiles.push(tile("Booked", &total.amount, "The bills, with any adjustments".into(), &all));
        tiles.extend(focus.ownership_tiles(total));
        if !adjustments.is_zero() {
            let note = "Within these, from closed months".to_owned();
            tiles.push(tile(Part::Adjustments.name(), adjustments, note, &all.part(Part::Adjustments)));
        }
    }
    tiles
}

fn amounts(tie: &Tie) -> [&Figure; 5] {
    [&tie.owned, &tie.unowned, &tie.prepaid, &tie.reissued, &tie.invoiced]
}

impl Bill {
    fn of(tie: &Tie, review: &Review, focus: &Focus<'_>) -> Self {
        let money = Money(tie.currency.as_deref().unwrap_or_default());
        let all = Address { currency: Some(money.0.to_owned()), ..focus.address.clone() };
        let all = all.narrowed(Narrowing::Row(Facet::Bill, tie.name.clone()));
        let whole = tie.reissued.is_zero().then(|| all.clone());
        let mut pages = [
            Some(all.part(Part::Owned)),
            Some(all.part(Part::Unowned)),
            Some(all.part(Part::Prepaid)),
            None,
            whole,
        ]
        .into_iter();
        // The pages show converted amounts, which would not be the ones that were clicked.
        let is_reported = |tie: &Tie| review.totals.iter().any(|total| total.currency == tie.currency);
        let is_as_billed = review.bills.iter().filter(|other| other.name == tie.name).all(is_reported);
        let cell = |amount: &Figure| match pages.next().flatten() {
            _ if amount.is_zero() => (String::new(), None),
            page => (money.exact(amount), page.filter(|_| is_as_billed).map(|page| focus.link(&page))),
        };
        Self {
            name: printable(&tie.name).into_owned(),
            ends_early: tie.ends_early.map(words::day),
            amounts: amounts(tie).map(cell),
        }
    }
}

impl Listed {
    fn of(entry: &MonthEntry, focus: &Focus<'_>) -> Self {
        Self {
            link: Link {
                text: words::months(entry.month.into()),
                href: focus.link(&focus.address.during(entry.month)),
            },
            is_chosen: focus.months.contains(entry.month),
            closed: entry.closed_at.map(|time| words::day(time.date_naive())),
            bills: words::counted(entry.bills.len(), "bill", "bills"),
            adjusts: Vec::from_iter(entry.adjusts.iter().map(|&month| words::months(month.into())))
                .join(", "),
        }
    }
}
