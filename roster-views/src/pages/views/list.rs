//! All the rows of one breakdown, beside the months before.

use std::collections::HashMap;

use askama::Template;
use roster_core::costs::CostError;

use crate::costs::MOST_ROWS;
use crate::pages::address::View;
use crate::pages::breakdown::{Breakdown, Share, Subject};
use crate::pages::facet::Facet;
use crate::pages::focus::Focus;
use crate::pages::heading::Link;
use crate::pages::paging::Pager;
use crate::pages::rendered::Rendered;
use crate::pages::words;
use crate::spreadsheet::inert;

#[derive(Template)]
#[template(path = "pages/list.html")]
struct List {
    breakdown: Breakdown,
    pager: Pager,
}

pub(super) async fn render(focus: &Focus<'_>) -> Result<Rendered, CostError> {
    let (address, money) = (&focus.address, focus.money());
    let facet = address.by.unwrap_or(Facet::Branch);
    if address.is_csv {
        return download(focus, facet).await;
    }
    let all = focus.shares(focus.months, facet, address).await?;
    let earlier = focus.shares(focus.earlier(), facet, address).await?;
    let earlier: HashMap<_, _> = earlier.iter().map(|share| (&share.subject, &share.amount)).collect();
    let (shown, pager) = focus.paged(&all);

    let mut breakdown = focus.breakdown(address, facet, &all, shown);
    for (row, share) in breakdown.rows.iter_mut().zip(shown) {
        let href = || focus.closer(address, facet, &share.subject, focus.earlier());
        row.earlier =
            earlier.get(&share.subject).map(|amount| Link { text: money.exact(amount), href: href() });
    }
    breakdown.earlier = Some(words::months(focus.earlier()));
    let total = Link { text: "Total".to_owned(), href: focus.link(&address.to(View::Overview)) };
    breakdown.foot = Some((total, money.exact(&focus.total(|row| &row.amount))));
    Ok(focus.page(Some(facet.many()), &List { breakdown, pager }))
}

pub(super) async fn download(focus: &Focus<'_>, facet: Facet) -> Result<Rendered, CostError> {
    let mut cells = Vec::new();
    for month in focus.months.iter() {
        let row = |share: Share| {
            let key = if let Subject::Text(text) = &share.subject { text } else { &share.key };
            [month.to_string(), inert(key), share.amount.to_string(), inert(focus.money().0)]
        };
        cells.extend(focus.shares(month.into(), facet, &focus.address).await?.into_iter().map(row));
        if cells.len() > MOST_ROWS {
            return Err(CostError::TooManyRows(MOST_ROWS));
        }
    }
    Ok(Rendered::csv(["month", &facet.one().to_lowercase(), "amount", "currency"], cells))
}
