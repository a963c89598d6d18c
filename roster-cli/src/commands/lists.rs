//! `reports` and `members`.

use anyhow::Result;
use roster_core::{Employee, Roster, name_order};

use super::Global;
use super::pick::{self, Who};
use super::scene::At;
use crate::output::{self, Page, or_dash};

#[derive(Debug, clap::Args)]
pub(super) struct Reports {
    #[command(flatten)]
    who: Who,

    /// Only those who report to them directly
    #[arg(long)]
    direct: bool,

    #[command(flatten)]
    at: At,
}

#[derive(Debug, clap::Args)]
pub(super) struct Members {
    /// An id, a name, or a path such as Engineering/Storage
    group: String,

    #[command(flatten)]
    at: At,
}

impl Reports {
    pub(super) async fn run(&self, global: &Global) -> Result<()> {
        let scene = self.at.scene(global).await?;
        let (roster, manager) = (scene.roster(), self.who.employee(&scene, global)?);
        let (reports, how): (Vec<_>, _) = match self.direct {
            true => (roster.direct_reports(manager.id).collect(), "directly under"),
            false => (roster.reports(manager.id).collect(), "under"),
        };
        list(roster, reports, &format!("{how} {}", pick::name(&manager)), global)
    }
}

impl Members {
    pub(super) async fn run(&self, global: &Global) -> Result<()> {
        let database = global.database()?;
        let store = database.existing().await?;
        let roster = match self.at.dated(store).await? {
            Some(roster) => roster,
            None => Roster::load_rows(store).await?,
        };
        let group = pick::group(&roster, &self.group, global)?;
        list(
            &roster,
            roster.members(group.id).collect(),
            &format!("in {}", roster.readable_path(group)),
            global,
        )
    }
}

fn list(roster: &Roster, mut people: Vec<&Employee>, place: &str, global: &Global) -> Result<()> {
    if global.json {
        return output::print_json(&people);
    }
    people.sort_by_cached_key(|row| (name_order(&pick::group_path(roster, row)), name_order(&row.name)));
    let mut page = Page::default();
    if !people.is_empty() {
        let rows = people.iter().map(|row| {
            let manager = or_dash(&roster.manager_of(row).map(|manager| &manager.name));
            [
                pick::name(row),
                or_dash(&row.email),
                or_dash(&row.github_id),
                manager,
                pick::group_path(roster, row),
            ]
        });
        page.columns(["Name", "E-mail", "GitHub", "Manager", "Group"], rows);
    }
    page.heading(format_args!("{} {place}", output::people(people.len())));
    page.print()
}
