//! `forget`.

use anyhow::{Context, Result, ensure};
use chrono::Utc;
use roster_core::Edit;
use roster_core::costs::Bookkeeper;
use serde_json::json;

use super::DryRun;
use crate::commands::Global;
use crate::failure::Usage;
use crate::output::{self, Page};

#[derive(Debug, clap::Args)]
pub(crate) struct Forget {
    /// An e-mail, a GitHub login, an id or a name of somebody who has left
    who: String,

    /// Erase them. This cannot be undone
    #[arg(long, conflicts_with = "dry_run")]
    yes: bool,

    #[command(flatten)]
    plan: DryRun,
}

impl Forget {
    pub(crate) async fn run(self, global: &Global) -> Result<()> {
        let (edits, database) = ([Edit::Forget { who: self.who }], global.database()?);
        let report = DryRun { dry_run: !self.yes }.perform(&edits, &database).await??;
        if self.yes {
            // Also for somebody who is forgotten already, in case a kill came between the two.
            let books = database.books();
            let scrubbed = Bookkeeper::new(&*books, database.store(), Utc::now()).forget().await;
            scrubbed
                .context("the roster has forgotten them, but the stored bills have not; run this again")?;
        }
        let erases = report.run.sequence.is_some();

        if global.json {
            let outcome = if self.yes { "applied" } else { "previewed" };
            output::print_json(
                &json!({ "outcome": outcome, "dry_run": !self.yes, "revision": report.run.revision, "notes": report.notes }),
            )?;
        } else {
            let mut page = Page::default();
            if erases {
                page.line(format_args!(
                    "{} from {database}:",
                    if self.yes { "Erased" } else { "This would erase" }
                ));
            }
            page.table(if erases { "  " } else { "" }, report.notes.iter().map(|note| [note.clone()]));
            if erases && self.yes {
                page.heading(
                    "Backups, database logs and charts that were written earlier still have these values.",
                );
            }
            page.print()?;
        }
        ensure!(
            self.yes || self.plan.dry_run || !erases,
            Usage("nothing was erased; add --yes to erase this for good".into())
        );
        Ok(())
    }
}
