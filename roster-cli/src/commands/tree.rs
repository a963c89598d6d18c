//! `tree`.

use anyhow::Result;
use roster_core::Branch;
use roster_core::ledger::Extent;
use roster_views::TreeRow;

use super::scene::At;
use super::{Global, pick};
use crate::output::{self, Page, count};

/// Deeper levels are indented no further, or a chain would print the square of its length.
const DEEPEST_INDENT: usize = 30;

#[derive(Debug, clap::Args)]
pub(super) struct Tree {
    /// Start from this group: an id, a name, or a path such as Engineering/Storage
    group: Option<String>,

    /// Show only this many levels. Headcounts still include everybody below
    #[arg(long, value_name = "LEVELS")]
    depth: Option<std::num::NonZeroUsize>,

    #[command(flatten)]
    at: At,
}

impl Tree {
    pub(super) async fn run(&self, global: &Global) -> Result<()> {
        let database = global.database()?;
        let store = database.existing().await?;
        let roster = match self.at.dated(store).await? {
            Some(roster) => roster,
            None => store.load(Extent::Roster).await?.roster,
        };
        let top = self.group.as_ref().map(|typed| pick::group(&roster, typed, global)).transpose()?;
        let branches = roster.tree(top.map(|group| group.id));
        let shown =
            branches.iter().filter(|branch| self.depth.is_none_or(|levels| branch.depth < levels.get()));
        if global.json {
            return output::print_json(&Vec::from_iter(shown.map(TreeRow::from)));
        }

        let mut page = Page::default();
        let rows = shown.map(|&Branch { group, depth, direct, total, .. }| {
            let name =
                format!("{}{}{}", "  ".repeat(depth.min(DEEPEST_INDENT)), group.name, pick::closed(group));
            let head = group.manager_id.and_then(|id| roster.employee(id)).map(pick::name);
            [name, format!("{total:>6}"), format!("{direct:>6}"), head.unwrap_or_default()]
        });
        let has_heads = branches.iter().any(|branch| branch.group.manager_id.is_some());
        page.columns(["Group", "People", "Direct", if has_heads { "Head" } else { "" }], rows);

        let grouped = branches.iter().map(|branch| branch.direct).sum();
        let others = if top.is_none() { roster.active_employees().count() - grouped } else { 0 };
        let aside = if others > 0 { format!(", and {others} in none") } else { String::new() };
        page.heading(format_args!(
            "{} in {}{aside}",
            output::people(grouped),
            count(branches.len(), "group", "groups")
        ));
        page.print()
    }
}
