//! `orphans`.

use std::process::ExitCode;
use std::sync::Arc;

use anyhow::Result;
use roster_core::costs::{Orphan, OrphanedResource, Scope, find_team};
use roster_views::costs::{in_currency, money};

use super::opening::{ask, warn_if_unbilled};
use crate::commands::Global;
use crate::failure;
use crate::output::{self, Page};

/// The resources that are shown of each leaver.
const MOST_RESOURCES: usize = 10;

#[derive(Debug, clap::Args)]
pub(crate) struct Orphans {
    /// Keep what is charged at or under this group
    #[arg(long, value_name = "GROUP")]
    team: Option<String>,
}

impl Orphans {
    pub(crate) async fn run(&self, global: &Global) -> Result<ExitCode> {
        let timeline = Arc::new(global.timeline().await?);
        let team = self.team.as_deref().map(|group| find_team(&timeline, group)).transpose()?;
        let orphans = ask(global, &timeline, async |costs| {
            warn_if_unbilled(costs.index(), None);
            Ok(costs.orphans(team, &Scope::Everything).await?)
        });
        let orphans = orphans.await?;
        if global.json { output::print_json(&orphans) } else { page(&orphans).print() }?;
        Ok(failure::verdict(orphans.is_empty()))
    }
}

fn page(orphans: &[Orphan]) -> Page {
    let mut page = Page::default();
    if orphans.is_empty() {
        page.line("No leaver had any cost in the last seven days that were billed.");
    }
    for orphan in orphans {
        page.heading(format_args!(
            "{} left on {}, and has cost {} from then to {}.",
            orphan.name,
            orphan.left_at.date_naive(),
            in_currency(&orphan.since_leaving, orphan.currency.as_deref()),
            orphan.last_day,
        ));
        page.line(
            orphan
                .successor
                .as_ref()
                .map_or("No manager is left to inherit:".to_owned(), |heir| format!("{heir} inherits:")),
        );
        let cells = |thing: &OrphanedResource| {
            [money(&thing.amount), thing.service.clone(), thing.account.clone(), thing.resource.clone()]
        };
        page.figures("  ", 0..1, orphan.resources.iter().take(MOST_RESOURCES).map(cells));
        if orphan.resources.len() > MOST_RESOURCES {
            page.line(format_args!(
                "  and {} more; --json lists them all",
                orphan.resources.len() - MOST_RESOURCES
            ));
        }
    }
    page
}
