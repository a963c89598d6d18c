//! The syncs that `serve` runs beside its answers.

use std::pin::Pin;
use std::time::Duration;

use anyhow::{Result, ensure};
use chrono::Utc;
use roster_core::SyncOptions;
use roster_server::Pulse;
use roster_server::schedule::{Alerts, Schedule};

use crate::commands::Global;
use crate::commands::sync::flags::{Limits, Role};
use crate::commands::sync::source::SourceArgs;
use crate::failure::Usage;
use crate::settings::{self, Style};

const USUAL_INTERVAL: Duration = Duration::from_hours(1);
const SOURCE_HELP: &str =
    "Also keep the roster in sync with this source, as `roster sync` names it, such as lark";

pub(super) type Work<'a> = Pin<Box<dyn Future<Output = Result<()>> + 'a>>;

#[derive(Debug, clap::Args)]
#[command(next_help_heading = "With a source", mut_arg("source", |source| source.default_value(None).help(SOURCE_HELP)))]
pub(super) struct Syncing {
    /// How often to fetch everything, such as 15m [default: 1h]
    #[arg(long, value_name = "TIME", value_parser = interval)]
    every: Option<Duration>,

    /// Also follow Lark's events, so that a change shows within seconds
    #[arg(long)]
    live: bool,

    /// Tell the weekly summary's recipients when syncs start to fail or be refused, and when they work again
    #[arg(long)]
    alert: bool,

    #[command(flatten)]
    role: Role,

    #[command(flatten)]
    limits: Limits,

    #[command(flatten)]
    style: Style,

    #[command(flatten)]
    source: SourceArgs,
}

impl Syncing {
    /// The work to do until the server stops, if a source was named.
    pub(super) fn prepare(&self, global: &Global, pulse: Pulse) -> Result<Option<Work<'static>>> {
        let mut options = self.limits.options();
        self.role.apply(&mut options)?;
        if !self.source.is_named() {
            let has_flags = self.every.is_some() || self.live || self.alert || self.source.has_file_flags();
            ensure!(
                !has_flags && options == SyncOptions::default(),
                Usage("the flags for syncing need a source, as in `roster serve lark --every 1h`".into())
            );
            return Ok(None);
        }

        let (schedule, database) = (self.schedule(options)?, global.database()?);
        Ok(Some(Box::pin(async move {
            let migrate = async || database.migrate().await.map(drop);
            match schedule.run(database.store(), migrate, Utc::now, &pulse).await {}
        })))
    }

    fn schedule(&self, options: SyncOptions) -> Result<Schedule> {
        let is_lark = self.source.label() == "lark";
        ensure!(is_lark || !self.live, Usage("only Lark announces its changes, so leave out --live".into()));
        let source = self.source.open()?;
        options.source_name(source.as_ref())?;

        let every = self.every.unwrap_or(USUAL_INTERVAL);
        let schedule = if self.live {
            Schedule::live(Box::new(settings::lark()?), every, options)
        } else {
            Schedule::new(source, every, options)
        };
        if !self.alert {
            return Ok(schedule);
        }
        let (language, zone) = self.style.resolve()?;
        Ok(schedule.with_alerts(Alerts::new(settings::recipients()?, language, zone)))
    }
}

fn interval(text: &str) -> Result<Duration> {
    let interval = humantime::parse_duration(text)?;
    ensure!(!interval.is_zero(), "the interval must be more than zero");
    Ok(interval)
}
