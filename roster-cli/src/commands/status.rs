//! `status`.

use std::process::ExitCode;
use std::time::Duration;

use anyhow::Result;
use chrono::Utc;
use roster_core::{Health, Run};
use roster_views::Standing;

use super::Global;
use crate::failure;
use crate::output::{self, Page, minute, or_dash, share};
use crate::settings::Database;

#[derive(Debug, clap::Args)]
pub(super) struct Status {
    /// Exit with 3 if the last sync is older than this, such as 30h, or there is none
    #[arg(long, value_name = "TIME", value_parser = humantime::parse_duration)]
    max_age: Option<Duration>,
}

impl Status {
    pub(super) async fn run(&self, global: &Global) -> Result<ExitCode> {
        let database = global.database()?;
        let health = roster_core::health(database.store()).await?;
        let now = Utc::now();
        let standing = Standing::new(&health, now, self.max_age);
        let exceeded = self.max_age.filter(|_| standing.stale);

        if global.json {
            output::print_json(&standing)?;
        } else {
            let mut page = page(&health, health.age(now), &database);
            if let Some(limit) = exceeded {
                page.heading(format_args!("Stale: no sync was applied in the last {}.", span(limit)));
            }
            page.print()?;
        }
        Ok(failure::verdict(exceeded.is_none()))
    }
}

fn page(health: &Health, age: Option<Duration>, database: &Database) -> Page {
    let mut page = Page::default();
    if let Some(synced_at) = health.synced_at {
        let age = age.map_or("which is in the future".to_owned(), |age| span(age) + " ago");
        let source = or_dash(&health.driving_source);
        page.line(format_args!("Roster in {database}"));
        let facts = [
            ("Last sync", format!("{} UTC from {source}, {age}", minute(synced_at))),
            ("Revision", health.revision.to_string()),
            ("People", format!("{} active, {} left", health.employees, health.leavers)),
            ("Groups", format!("{} active", health.groups)),
            ("With e-mail", share(health.with_email, health.employees)),
            ("With GitHub login", share(health.with_github_id, health.employees)),
        ];
        page.table("  ", facts.map(|(label, value)| [label.to_owned(), value]));
    } else {
        page.line(format_args!("No sync has filled the roster in {database} yet."));
    }

    let sources: Vec<_> = health.headcounts.chunk_by(|a, b| a.source == b.source).collect();
    page.section("Sources", &sources, usize::MAX, |headcounts| {
        let counts: Vec<_> =
            headcounts.iter().map(|count| format!("{} {}", count.people, count.status)).collect();
        [headcounts[0].source.clone(), counts.join(", ")]
    });
    page.section("Last runs, in UTC", &health.runs, usize::MAX, |run| {
        [minute(run.started_at), run.source.clone(), run.outcome.to_string(), result(run)]
    });
    page
}

fn result(run: &Run) -> String {
    let counts = run.counts;
    match &run.error {
        // A refusal's first line says only that it is one.
        Some(error) => error.lines().nth(1).unwrap_or(error).trim_start_matches("- ").to_owned(),
        None if run.sequence.is_none() => "a fetch that began later was written first".to_owned(),
        None => format!(
            "{} employed; rows: {} added, {} changed; findings: {}",
            counts.employed, counts.added, counts.changed, counts.findings
        ),
    }
}

/// In the unit that `--max-age` is usually given in, until days read better.
fn span(span: Duration) -> String {
    match span.as_secs() {
        seconds @ ..60 => format!("{seconds}s"),
        seconds @ ..3600 => format!("{}m", seconds / 60),
        seconds @ ..360_000 => format!("{}h", seconds / 3600),
        seconds => format!("{}d", seconds / 86_400),
    }
}
