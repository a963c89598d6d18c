//! Months, stacked by team.

use askama::Template;
use roster_core::costs::{CostError, Figure, Month, Months};

use super::axis::Axis;
use crate::pages::breakdown::{Share, Subject, Sums};
use crate::pages::facet::Facet;
use crate::pages::focus::Focus;
use crate::pages::heading::Link;
use crate::pages::words;

const MONTHS: usize = 12;
/// More could not be told apart by their colours.
const SERIES: usize = 6;

#[derive(Template)]
#[template(path = "pages/stacks.html")]
pub(in crate::pages) struct Stacks {
    facet: Facet,
    axis: Axis,
    columns: Vec<Column>,
    /// Of each column's slot, and of its bar.
    slot: f64,
    width: f64,
    /// Each with the class that colours it.
    legend: Vec<(String, String)>,
}

struct Column {
    middle: f64,
    label: String,
    /// Under the first month, and under each January.
    year: Option<String>,
    whole: Link,
    total: String,
    total_y: f64,
    is_chosen: bool,
    is_running: bool,
    blocks: Vec<Block>,
}

struct Block {
    link: Link,
    class: String,
    /// The amounts at its two ends.
    from: f64,
    to: f64,
}

impl Stacks {
    /// A cost that is all one team's is stacked by service.
    pub(in crate::pages) async fn of(focus: &Focus<'_>) -> Result<Self, CostError> {
        let months = Vec::from_iter(window(focus).iter());
        let (mut facet, (mut series, mut by_month)) =
            (Facet::Branch, sums(&months, Facet::Branch, focus).await?);
        if series.len() <= 1 && focus.address.row(Facet::Service).is_none() {
            (facet, (series, by_month)) = (Facet::Service, sums(&months, Facet::Service, focus).await?);
        }
        let has_rest = series.len() > SERIES;
        series.truncate(SERIES);
        let class = |place: usize| match series[place].subject {
            Subject::Part(part) => <&str>::from(part).to_owned(),
            _ => format!("series-{place}"),
        };

        let (money, slot) = (focus.money(), 100.0 / months.len() as f64);
        let column = |(place, &month): (usize, &Month)| {
            let (all, name) = (&by_month[place], words::months(month.into()));
            let titled = |what: &str, amount: &Figure| format!("{what}: {}", money.exact(amount));
            let total: Figure = all.iter().map(|share| &share.amount).sum();
            let whole = Link { text: titled(&name, &total), href: focus.link(&focus.address.during(month)) };

            let (mut pile, mut rest) = (Pile::default(), total.clone());
            for (place, Share { subject, .. }) in series.iter().enumerate() {
                let Some(share) = all.iter().find(|share| share.subject == *subject) else { continue };
                let text = titled(&format!("{}, {name}", focus.label(facet, share)), &share.amount);
                let href = focus.closer(&focus.address, facet, subject, month.into());
                pile.add(Link { text, href }, class(place), &share.amount);
                rest = &rest - &share.amount;
            }
            if !rest.is_zero() {
                let href = focus.list_link(&focus.address.during(month), facet);
                pile.add(
                    Link { text: titled(&format!("Others, {name}"), &rest), href },
                    "others".into(),
                    &rest,
                );
            }
            Column {
                middle: slot * (place as f64 + 0.5),
                label: words::month(month, "%b"),
                year: (place == 0 || words::month(month, "%m") == "01").then(|| words::month(month, "%Y")),
                whole,
                total: money.short(total.to_f64()),
                total_y: pile.top,
                is_chosen: focus.months.contains(month),
                is_running: focus.billed_until(month).is_some(),
                blocks: pile.blocks,
            }
        };
        let columns: Vec<_> = months.iter().enumerate().map(column).collect();
        let named = series.iter().enumerate().map(|(place, share)| (focus.label(facet, share), class(place)));
        Ok(Self {
            facet,
            axis: Axis::around(columns.iter().flat_map(|column| &column.blocks).map(|block| block.to), money),
            columns,
            slot,
            width: (slot * 0.62).min(13.0),
            legend: named.chain(has_rest.then(|| ("Others".into(), "others".into()))).collect(),
        })
    }
}

/// The rows of all `months` together, and those of each.
async fn sums(
    months: &[Month],
    facet: Facet,
    focus: &Focus<'_>,
) -> Result<(Vec<Share>, Vec<Vec<Share>>), CostError> {
    let (mut together, mut by_month) = (Sums::default(), Vec::new());
    for &month in months {
        let shares = focus.shares(month.into(), facet, &focus.address).await?;
        together.add(shares.clone());
        by_month.push(shares);
    }
    Ok((together.shares(), by_month))
}

/// The last twelve months that there are, or the twelve from the one in view if that is earlier.
fn window(focus: &Focus<'_>) -> Months {
    let known = focus.visitor.costs.index().month_entries();
    let chosen = focus.months.last;
    let [earliest, latest] =
        [known.first(), known.last()].map(|entry| entry.map_or(chosen, |entry| entry.month));
    let last = (1..MONTHS).fold(chosen, |month, _| month.next()).min(latest.max(chosen));
    Months { first: (1..MONTHS).fold(last, |month, _| month.previous()).max(earliest.min(chosen)), last }
}

/// Cost piles up from zero, and credits down.
#[derive(Default)]
struct Pile {
    top: f64,
    bottom: f64,
    blocks: Vec<Block>,
}

impl Pile {
    fn add(&mut self, link: Link, class: String, amount: &Figure) {
        let end = if amount.is_positive() { &mut self.top } else { &mut self.bottom };
        let from = std::mem::replace(end, *end + amount.to_f64());
        self.blocks.push(Block { link, class, from, to: *end });
    }
}
