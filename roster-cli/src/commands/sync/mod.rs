//! `sync` and `sync-roster`.

mod alert;
mod diff;
pub(super) mod interrupt;
mod report;
mod source;

use std::time::Duration;

use anyhow::Result;
use chrono::Utc;
use roster_core::{Report, Source, SyncError, SyncOptions};

use self::alert::Alert;
use self::source::SourceArgs;
pub(super) use self::source::lark;
use super::Global;
use crate::output::{self, Page};
use crate::settings::{Database, Style};

#[derive(Debug, clap::Args)]
pub(super) struct Sync {
    /// Store the source under this name, to tell it from another of its kind [default: its kind]
    #[arg(long)]
    name: Option<String>,

    /// Write only roster_people and its history, for a source that does not drive the roster
    #[arg(long)]
    people_only: bool,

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

    /// How long somebody who is no longer seen stays active, such as 36h [default: 2d]
    #[arg(long, value_name = "TIME", value_parser = humantime::parse_duration)]
    grace: Option<Duration>,

    /// The share of people who may go at once before the guard refuses [default: 10]
    #[arg(long, value_name = "PERCENT", value_parser = percent)]
    max_loss_percent: Option<f64>,

    /// Tell the weekly summary's recipients if the sync fails or is refused
    #[arg(long, conflicts_with = "dry_run")]
    alert: bool,

    #[command(flatten)]
    style: Style,
}

fn percent(text: &str) -> Result<f64, &'static str> {
    let number = text.trim_end_matches('%').parse().ok();
    number.filter(|number| (0.0..=100.0).contains(number)).ok_or("give a number from 0 to 100")
}

impl Sync {
    pub(super) async fn run(&self, global: &Global) -> Result<()> {
        let mut options = self.policy.options();
        (options.name, options.people_only) = (self.name.clone(), self.people_only);
        let open = || Ok((global.database()?, self.source.open()?));
        let name = self.name.as_deref().unwrap_or(self.source.label());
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
        let mut options = SyncOptions::default();
        options.force = self.force;
        options.grace = self.grace.unwrap_or(options.grace);
        options.max_loss_percent = self.max_loss_percent.unwrap_or(options.max_loss_percent);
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
