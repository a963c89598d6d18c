//! `sync` and `sync-roster`.

mod alert;
pub(super) mod diff;
mod file_flags;
pub(super) mod flags;
pub(super) mod interrupt;
pub(super) mod report;
pub(super) mod source;
mod systems;
mod take_over;

use anyhow::{Result, ensure};
use chrono::Utc;
use roster_core::{Report, Source, SyncError, SyncOptions, When};

use self::alert::Alert;
use self::flags::{Limits, Role};
use self::source::SourceArgs;
pub(super) use self::systems::lark;
use super::Global;
use crate::failure::Usage;
use crate::output::{self, Page};
use crate::settings::{Database, Style};

#[derive(Debug, clap::Args)]
pub(super) struct Sync {
    #[command(flatten)]
    role: Role,

    /// Make this the driving source, or follow it to new ids. Rows are paired, and keep their ids and their past
    #[arg(long, conflicts_with_all = ["people_only", "fill"])]
    take_over: bool,

    /// Replay an old export as if it were synced then, such as 2026-03-01. Replay the oldest first
    #[arg(long, value_name = "WHEN")]
    as_of: Option<When>,

    #[command(flatten)]
    policy: Policy,

    #[command(flatten)]
    source: SourceArgs,
}

#[derive(Debug, clap::Args)]
pub(super) struct Policy {
    /// Show what would change, and write nothing
    #[arg(long)]
    dry_run: bool,

    /// Apply a sync that the guard refuses, unless it has nobody who is employed
    #[arg(long)]
    force: bool,

    #[command(flatten)]
    limits: Limits,

    /// Tell the weekly summary's recipients if the sync fails or is refused
    #[arg(long, conflicts_with = "dry_run")]
    alert: bool,

    #[command(flatten)]
    style: Style,
}

impl Sync {
    pub(super) async fn run(&self, global: &Global) -> Result<()> {
        let mut options = self.policy.options();
        self.role.apply(&mut options)?;
        (options.take_over, options.as_of) = (self.take_over, self.as_of.map(When::start));
        let is_replayable = self.as_of.is_none() || self.source.label() == "file";
        ensure!(is_replayable, Usage("--as-of replays a file, since any other source tells of today".into()));
        let open = || Ok((global.database()?, self.source.open_with_bar()?));
        let name = self.role.name.as_deref().unwrap_or(self.source.label());
        self.policy.run(name, open, &options, global, Page::print).await
    }
}

/// `sync-roster`, whose standard output stays empty unless it is asked for more.
pub(super) async fn scheduled(policy: &Policy, global: &Global) -> Result<()> {
    let open = || Ok((Database::required(global.db.as_deref())?, Box::new(lark()?) as _));
    let log = |page: &Page| {
        page.text().lines().filter(|line| !line.is_empty()).for_each(|line| tracing::info!("{line}"));
        Ok(())
    };
    policy.run("lark", open, &policy.options(), global, log).await
}

impl Policy {
    fn options(&self) -> SyncOptions {
        let mut options = self.limits.options();
        options.force = self.force;
        options
    }

    /// Syncs, alerts and reports. `tell` is given the report of a real run.
    async fn run(
        &self,
        source_name: &str,
        open: impl FnOnce() -> Result<(Database, Box<dyn Source>)>,
        options: &SyncOptions,
        global: &Global,
        tell: fn(&Page) -> Result<()>,
    ) -> Result<()> {
        let alert = self.alert.then(|| Alert::prepare(&self.style)).transpose()?;
        let (place, result) = match open() {
            Ok((database, source)) => (database.to_string(), self.perform(source, &database, options).await),
            Err(error) => (String::new(), Err(error)),
        };
        if let (Some(alert), Err(error)) = (alert, &result) {
            alert.send(source_name, error).await;
        }
        let shown = self.show(&result, &place, global.json, tell);
        result.and(shown)
    }

    /// Takes the source, so that its progress bar is gone before anything is printed.
    async fn perform(
        &self,
        source: Box<dyn Source>,
        database: &Database,
        options: &SyncOptions,
    ) -> Result<Report> {
        let (source, store) = (source.as_ref(), database.store());
        if self.dry_run {
            return Ok(roster_core::preview(source, store, options, Utc::now).await?);
        }
        let sync = async {
            for version in database.migrate().await? {
                tracing::debug!("applied migration {version}");
            }
            Ok(roster_core::sync(source, store, options, Utc::now).await?)
        };
        interrupt::unless_stopped(sync, source, store, options).await
    }

    fn show(
        &self,
        result: &Result<Report>,
        database: &str,
        json: bool,
        tell: fn(&Page) -> Result<()>,
    ) -> Result<()> {
        let (report, refusal) = match result {
            Ok(report) => (report, None),
            Err(error) => match error.downcast_ref() {
                Some(SyncError::Refused { refusal, report, .. }) => (&**report, Some(refusal)),
                _ if json => return output::print_json(&report::Failure::new(error)),
                _ => return Ok(()),
            },
        };
        let mut page = Page::default();
        if json {
            output::print_json(&report::Json::new(report, refusal, self.dry_run))
        } else if self.dry_run {
            report.take_over.iter().for_each(|pairings| take_over::write(&mut page, pairings, true));
            diff::write(&mut page, report);
            report::write_remarks(&mut page, report);
            report::write_totals(&mut page, report, &format!("Dry run, nothing written to {database}"));
            page.print()
        } else {
            report::write(&mut page, report, database);
            tell(&page)
        }
    }
}
