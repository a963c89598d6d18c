//! The few figures at the top of a page.

use askama::Template;
use roster_core::costs::{CostRow, Figure, Total};

use crate::costs::percent;
use crate::pages::address::Address;
use crate::pages::facet::Part;
use crate::pages::focus::Focus;
use crate::pages::words::{self, Money};

#[derive(Default, Template)]
#[template(path = "pages/tile.html")]
pub(super) struct Tile {
    pub(super) label: String,
    pub(super) value: String,
    pub(super) note: String,
    pub(super) href: Option<String>,
    /// `good`, `warn` or `bad`, beside words that say the same.
    pub(super) tone: &'static str,
}

impl Focus<'_> {
    /// One part of the cost in view.
    pub(super) fn total(&self, part: impl Fn(&CostRow) -> &Figure) -> Figure {
        self.totals(self.months).map(part).sum()
    }

    /// The three parts of all that is booked in one currency, where they are something.
    pub(super) fn ownership_tiles(&self, total: &Total) -> Vec<Tile> {
        let money = Money(total.currency.as_deref().unwrap_or_default());
        let all = Address { currency: Some(money.0.to_owned()), ..self.address.clone() };
        let parts = [
            (
                Part::Owned,
                total.owned.clone(),
                format!("{} of the cost before credits", percent(total.coverage)),
            ),
            (
                Part::Unowned,
                &(&total.amount - &total.owned) - &total.prepaid,
                "No rule gives it to anybody".to_owned(),
            ),
            (Part::Prepaid, total.prepaid.clone(), "Commitments billed, less those used".to_owned()),
        ];
        let tile = |(part, amount, note): (Part, Figure, _)| {
            let href = Some(self.link(&all.part(part)));
            Tile { label: part.name().to_owned(), value: money.exact(&amount), note, href, tone: "" }
        };
        parts.into_iter().filter(|(_, amount, _)| !amount.is_zero()).map(tile).collect()
    }

    pub(super) fn total_tile(&self) -> Tile {
        let (total, earlier) = (self.total(|row| &row.amount), self.earlier());
        let before: Figure = self.totals(earlier).map(|row| &row.amount).sum();
        let is_running = self.billed_until(self.months.last).is_some();
        let (name, change) = (words::months(earlier), &total - &before);
        let note = if before.is_zero() {
            format!("Nothing in {name}")
        } else if is_running || !before.is_positive() {
            // Part of a month is always less than a whole one, which is no news.
            format!("{} in all of {name}", self.money().exact(&before))
        } else if change.rounded(2).is_zero() {
            format!("The same as in {name}")
        } else {
            let way = if change.is_positive() { "Up" } else { "Down" };
            let share = words::percent(change.abs().to_f64() / before.to_f64());
            format!("{way} {} ({share}) on {name}", self.money().exact(&change.abs()))
        };
        let label = if is_running { "Cost so far" } else { "Cost" }.to_owned();
        Tile { label, value: self.money().exact(&total), note, tone: "total", href: None }
    }
}
