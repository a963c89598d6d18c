//! `explain`.

use std::sync::Arc;

use anyhow::Result;
use roster_core::costs::{Bridge, Figure, Month, Months, Scope, find_team};
use roster_views::costs::{money, reason_name, signed, story};

use super::opening::{ask, warn_if_unbilled};
use crate::commands::Global;
use crate::output::{self, Page};

const WIDTH: f64 = 40.0;

#[derive(Debug, clap::Args)]
pub(crate) struct Explain {
    /// A group's name or path [default: the whole company]
    group: Option<String>,

    /// The month to compare with the one before, as 2026-03 [default: the latest that has a bill]
    #[arg(long)]
    month: Option<Month>,
}

impl Explain {
    pub(crate) async fn run(&self, global: &Global) -> Result<()> {
        let timeline = Arc::new(global.timeline().await?);
        let team = self.group.as_deref().map(|group| find_team(&timeline, group)).transpose()?;
        let bridges = ask(global, &timeline, async |costs| {
            warn_if_unbilled(costs.index(), self.month.map(Months::from));
            Ok(costs.explain(self.month, team, &Scope::Everything).await?)
        });
        let bridges = bridges.await?;
        if global.json {
            return output::print_json(&bridges);
        }

        let subject = team.map_or("The company".to_owned(), |team| timeline.readable_path(team, None));
        let mut page = Page::default();
        if bridges.is_empty() {
            page.line(format_args!("{subject} had no cost in either month."));
        }
        for bridge in &bridges {
            let currency = bridge.currency.as_ref().map(|code| format!(", in {code}")).unwrap_or_default();
            page.heading(format_args!(
                "{subject}, {} to {}{currency}",
                bridge.month.previous(),
                bridge.month
            ));
            page.figures("  ", 1..2, waterfall(bridge));
            page.line("");
            story(&subject, bridge).iter().for_each(|sentence| page.line(sentence));
        }
        page.print()
    }
}

/// Each step's bar begins where the one above it ended. One that takes off is shaded.
fn waterfall(bridge: &Bridge) -> Vec<[String; 3]> {
    let total = |month: Month, amount: &Figure| (month.to_string(), money(amount), 0.0, amount.to_f64());
    let mut bars = vec![total(bridge.month.previous(), &bridge.before)];
    let mut level = bridge.before.to_f64();
    for step in bridge.steps.iter().filter(|step| !step.amount.rounded(2).is_zero()) {
        let from = level;
        level += step.amount.to_f64();
        bars.push((format!("  {}", reason_name(step.reason)), signed(&step.amount), from, level));
    }
    bars.push(total(bridge.month, &bridge.after));

    let (low, high) =
        bars.iter().fold((0.0_f64, 0.0_f64), |(low, high), bar| (low.min(bar.3), high.max(bar.3)));
    let column = |level: f64| ((level - low) / (high - low) * WIDTH).round() as usize;
    let drawn = |(name, amount, from, to): (String, String, f64, f64)| {
        let length = column(from).abs_diff(column(to)).max(usize::from(from != to));
        [name, amount, " ".repeat(column(from.min(to))) + &if to < from { "░" } else { "█" }.repeat(length)]
    };
    bars.into_iter().map(drawn).collect()
}
