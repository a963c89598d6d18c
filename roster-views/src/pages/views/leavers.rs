//! What leavers left running.

use askama::Template;
use roster_core::costs::{CostError, Figure, Month, Months, Orphan, OrphanedResource};
use roster_core::printable;

use super::tiles::Tile;
use crate::pages::address::{Address, View};
use crate::pages::facet::{Facet, Narrowing};
use crate::pages::focus::Focus;
use crate::pages::paging::Pager;
use crate::pages::rendered::Rendered;
use crate::pages::words::{self, Money};
use crate::spreadsheet::inert;

/// Of each leaver. Their own page has the others.
const FIRST_RESOURCES: usize = 10;

#[derive(Template)]
#[template(path = "pages/leavers.html")]
struct Leavers {
    leavers: Vec<Leaver>,
    pager: Pager,
}

struct Leaver {
    name: String,
    href: String,
    left: String,
    successor: Option<String>,
    last_day: String,
    total: String,
    /// Each has a name, a page, where it runs, and an amount.
    resources: Vec<[String; 4]>,
    rest: Option<String>,
}

pub(super) async fn render(focus: &Focus<'_>) -> Result<Rendered, CostError> {
    let orphans = orphans(focus).await?;
    if focus.address.is_csv {
        let rows = orphans.iter().flat_map(|orphan| orphan.resources.iter().map(move |it| (orphan, it))).map(
            |(orphan, it)| {
                let texts = [
                    Some(&orphan.name),
                    orphan.successor.as_ref(),
                    Some(&it.resource),
                    Some(&it.service),
                    Some(&it.account),
                    orphan.currency.as_ref(),
                ];
                let [name, successor, resource, service, account, currency] =
                    texts.map(|text| inert(text.map_or("", String::as_str)));
                [
                    name,
                    orphan.left_at.date_naive().to_string(),
                    successor,
                    resource,
                    service,
                    account,
                    it.amount.to_string(),
                    currency,
                ]
            },
        );
        return Ok(Rendered::csv(
            ["name", "left", "successor", "resource", "service", "account", "amount", "currency"],
            rows,
        ));
    }
    let (shown, pager) = focus.paged(&orphans);
    let leavers = shown.iter().map(|orphan| Leaver::of(orphan, focus)).collect();
    Ok(focus.page(Some("Left running"), &Leavers { leavers, pager }))
}

/// What is running is today's news, so an earlier month does not show it.
pub(super) async fn tile(focus: &Focus<'_>) -> Result<Option<Tile>, CostError> {
    if Some(focus.months.last) < focus.visitor.costs.index().latest_month() {
        return Ok(None);
    }
    let mut orphans = orphans(focus).await?;
    orphans.retain(|orphan| focus.is_in_currency(&orphan.currency));
    Ok((!orphans.is_empty()).then(|| Tile {
        label: "Left running".to_owned(),
        value: focus.money().exact(&orphans.iter().map(|orphan| &orphan.since_leaving).sum()),
        note: format!("By {}, since leaving", words::counted(orphans.len(), "leaver", "leavers")),
        href: Some(focus.link(&focus.address.to(View::Leavers))),
        tone: "warn",
    }))
}

async fn orphans(focus: &Focus<'_>) -> Result<Vec<Orphan>, CostError> {
    focus.visitor.costs.orphans(focus.address.team, focus.visitor.scope).await
}

impl Leaver {
    fn of(orphan: &Orphan, focus: &Focus<'_>) -> Self {
        let money = Money(orphan.currency.as_deref().unwrap_or_default());
        let last = Month::of(orphan.last_day);
        let theirs =
            Address { currency: Some(money.0.to_owned()), ..focus.address.during(Months::from(last)) };
        let theirs = theirs.narrowed(Narrowing::Row(Facet::Person, orphan.id.to_string()));
        let shown = &orphan.resources[..orphan.resources.len().min(FIRST_RESOURCES)];
        let resource = |it: &OrphanedResource| {
            let narrowing = Narrowing::Row(Facet::Resource, it.resource.clone());
            let place = Vec::from_iter(
                [&it.service, &it.account].into_iter().filter(|it| !it.is_empty()).map(|it| printable(it)),
            );
            [
                focus.name_of(&narrowing),
                focus.link(&theirs.narrowed(narrowing)),
                place.join(" · "),
                money.exact(&it.amount),
            ]
        };
        let rest = &orphan.since_leaving - &shown.iter().map(|it| &it.amount).sum::<Figure>();
        Self {
            name: printable(&orphan.name).into_owned(),
            href: focus.link(&theirs),
            left: words::day(orphan.left_at.date_naive()),
            successor: orphan.successor.as_deref().map(|who| printable(who).into_owned()),
            last_day: words::day(orphan.last_day),
            total: money.exact(&orphan.since_leaving),
            resources: shown.iter().map(resource).collect(),
            rest: (!rest.is_zero()).then(|| money.exact(&rest)),
        }
    }
}
