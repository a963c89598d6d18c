//! The flags that say how to sync, which `serve` takes too.

use std::time::Duration;

use anyhow::{Result, ensure};
use roster_core::SyncOptions;

use crate::failure::Usage;

/// What a source is used for.
#[derive(Debug, clap::Args)]
pub(crate) struct Role {
    /// Store the source under this name, to tell it from another of its kind [default: its kind]
    #[arg(long)]
    pub(crate) name: Option<String>,

    /// Write only roster_people and its history, for a source that does not drive the roster
    #[arg(long)]
    people_only: bool,

    /// Let this second source supply github, email, employee_no or an attribute where the driving one has
    /// none. Later syncs remember it, until --fill none
    #[arg(long, value_name = "FIELD", value_delimiter = ',')]
    fill: Vec<String>,

    /// Keep a further column or custom field, such as cost_centre="Cost Centre". Later syncs remember it,
    /// until cost_centre=
    #[arg(long, value_name = "NAME=FIELD", value_parser = mapping)]
    attribute: Vec<(String, Option<String>)>,
}

/// How much may change at once.
#[derive(Debug, clap::Args)]
pub(crate) struct Limits {
    /// How long somebody who is no longer seen stays active, such as 36h [default: 2d]
    #[arg(long, value_name = "TIME", value_parser = humantime::parse_duration)]
    grace: Option<Duration>,

    /// The share of people who may go at once before the guard refuses [default: 10]
    #[arg(long, value_name = "PERCENT", value_parser = percent)]
    max_loss_percent: Option<f64>,
}

impl Role {
    pub(crate) fn apply(&self, options: &mut SyncOptions) -> Result<()> {
        (options.name, options.people_only) = (self.name.clone(), self.people_only);
        options.attributes = self.attribute.iter().cloned().collect();

        let fields: Vec<_> = self.fill.iter().map(|field| field.trim().to_lowercase()).collect();
        let ends = fields.iter().any(|field| field == "none");
        ensure!(!ends || fields.len() == 1, Usage("--fill none ends every fill, so it stands alone".into()));
        options.fill = if ends { Some(Vec::new()) } else { Some(fields).filter(|fields| !fields.is_empty()) };
        Ok(())
    }
}

impl Limits {
    pub(crate) fn options(&self) -> SyncOptions {
        let mut options = SyncOptions::default();
        options.grace = self.grace.unwrap_or(options.grace);
        options.max_loss_percent = self.max_loss_percent.unwrap_or(options.max_loss_percent);
        options
    }
}

fn mapping(text: &str) -> Result<(String, Option<String>), &'static str> {
    let (name, field) = text
        .split_once('=')
        .ok_or("give a name and the source's field, such as cost_centre=\"Cost Centre\"")?;
    Ok((name.trim().to_lowercase(), Some(field.trim().to_owned()).filter(|field| !field.is_empty())))
}

fn percent(text: &str) -> Result<f64, &'static str> {
    let number = text.trim_end_matches('%').parse().ok();
    number.filter(|number| (0.0..=100.0).contains(number)).ok_or("give a number from 0 to 100")
}
