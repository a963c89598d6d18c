//! `migrate`.

use anyhow::Result;
use serde_json::json;

use super::Global;
use crate::output::{self, Page};

#[derive(Debug, clap::Args)]
pub(super) struct Migrate {
    /// Print the SQL for an administrator to run, without connecting
    #[arg(long, conflicts_with = "json")]
    print: bool,
}

impl Migrate {
    pub(super) async fn run(&self, global: &Global) -> Result<()> {
        let database = global.database()?;
        if self.print {
            return output::print(&database.migration_sql());
        }
        let applied = database.migrate().await?;
        if global.json {
            return output::print_json(&json!({ "applied": applied }));
        }
        let mut page = Page::default();
        if applied.is_empty() {
            page.line(format_args!("Nothing to apply: {database} is up to date."));
        } else {
            page.line(format_args!("Applied {} to {database}.", applied.join(", ")));
        }
        page.print()
    }
}
