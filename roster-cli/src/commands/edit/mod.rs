//! The commands that change the roster by hand. Each is one plan, which is previewed or applied.

pub(super) mod alias;
pub(super) mod forget;
pub(super) mod overrides;
pub(super) mod rows;

use anyhow::Result;
use chrono::Utc;
use roster_core::ledger::{DAWN, OPEN};
use roster_core::{Edit, EditError, Report, Time};

use super::Global;
use super::sync::{diff, report};
use crate::output::{self, Page, minute};
use crate::settings::Database;

#[derive(Debug, clap::Args)]
struct DryRun {
    /// Show what would change, and write nothing
    #[arg(long)]
    dry_run: bool,
}

impl DryRun {
    async fn run(&self, edits: &[Edit], global: &Global) -> Result<()> {
        let database = global.database()?;
        self.show(&self.perform(edits, &database).await??, &database, global)
    }

    async fn perform(&self, edits: &[Edit], database: &Database) -> Result<Result<Report, EditError>> {
        let reader = database.existing().await?;
        if self.dry_run {
            return Ok(roster_core::preview_edit(reader, edits, Utc::now).await);
        }
        database.migrate().await?;
        Ok(roster_core::edit(database.store(), edits, Utc::now).await)
    }

    fn show(&self, report: &Report, database: &Database, global: &Global) -> Result<()> {
        if global.json {
            return output::print_json(&report::Json::new(report, None, self.dry_run));
        }
        let mut page = Page::default();
        report.notes.iter().for_each(|note| page.line(note));
        diff::write(&mut page, report);
        report::write_findings(&mut page, report);
        if self.dry_run {
            page.heading(format_args!("Dry run, nothing written to {database}"));
        }
        page.print()
    }
}

/// A span's end, unless it is one of the two ends of time.
fn bound(time: Time) -> Option<Time> {
    (time != DAWN && time != OPEN).then_some(time)
}

fn shown(time: Option<Time>) -> String {
    output::or_dash(&time.map(minute))
}
