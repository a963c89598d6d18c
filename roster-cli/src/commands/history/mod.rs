//! `history`.

mod group;
mod person;

use anyhow::Result;
use roster_core::Subject;

use super::Global;

#[derive(Debug, clap::Args)]
pub(super) struct History {
    /// A person, by any e-mail or login that they have had, an id or a name. If nobody fits, a group
    #[arg(value_name = "WHO")]
    typed: String,

    /// Take it for a group, even if a person fits
    #[arg(long)]
    group: bool,
}

impl History {
    pub(super) async fn run(&self, global: &Global) -> Result<()> {
        let database = global.database()?;
        let store = database.existing().await?;
        let subjects = if self.group { Vec::new() } else { Subject::find(store, &self.typed).await? };
        if subjects.is_empty() {
            let timeline = global.timeline().await?;
            let groups = timeline.find_groups(&self.typed);
            if self.group || !groups.is_empty() {
                return group::show(&timeline, groups, &self.typed, global);
            }
        }
        person::show(store, subjects, &self.typed, global).await
    }
}
