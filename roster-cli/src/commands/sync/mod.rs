//! `sync` and `sync-roster`.

mod diff;
mod interrupt;
mod report;
mod source;

use std::time::Duration;

use anyhow::Result;
use chrono::Utc;
use roster_core::{Notice, Report, Source, SyncError, SyncOptions};

use self::source::SourceArgs;
pub(super) use self::source::lark;
use super::Global;
use crate::output::Page;
use crate::settings::{self, Database, Style};
use crate::{failure, output};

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
        let job = async {
            let (database, source) = (global.database()?, self.source.open()?);
            let result = self.policy.perform(source, &database, &options).await;
            self.policy.show(&result, &database, global.json, Page::print)?;
            result.map(drop)
        };
        self.policy.alerting(self.name.as_deref().unwrap_or(self.source.label()), job).await
    }
}

/// `sync-roster`, whose standard output stays empty unless it is asked for more.
pub(super) async fn scheduled(policy: &Policy, global: &Global) -> Result<()> {
    let job = async {
        let (database, source) = (Database::required(global.db.as_deref())?, lark()?);
        let result = policy.perform(Box::new(source), &database, &policy.options()).await;
        policy.show(&result, &database, global.json, |page| {
            page.text().lines().filter(|line| !line.is_empty()).for_each(|line| tracing::info!("{line}"));
            Ok(())
        })?;
        result.map(drop)
    };
    policy.alerting("lark", job).await
}

impl Policy {
    fn options(&self) -> SyncOptions {
        let mut options = SyncOptions::default();
        options.force = self.force;
        options.grace = self.grace.unwrap_or(options.grace);
        options.max_loss_percent = self.max_loss_percent.unwrap_or(options.max_loss_percent);
        options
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

    /// `tell` is given the report of a real run. A dry run's always goes to standard output.
    fn show(
        &self,
        result: &Result<Report>,
        database: &Database,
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

    /// Runs `job`. The recipients are checked first, or a mistake in them would show only when it matters.
    async fn alerting(&self, source: &str, job: impl Future<Output = Result<()>>) -> Result<()> {
        if !self.alert {
            return job.await;
        }
        let (recipients, (language, zone)) = (settings::recipients()?, self.style.resolve()?);
        let Err(error) = job.await else { return Ok(()) };
        let today = Utc::now().with_timezone(&zone).date_naive();
        let alert = Notice::alert(source, today, &failure::explain(&error), language);
        for (recipient, cause) in alert.send(&recipients).await {
            tracing::error!("could not alert {recipient}: {:#}", anyhow::Error::new(cause));
        }
        Err(error)
    }
}
