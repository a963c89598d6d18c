//! `status`.

use std::process::ExitCode;
use std::time::Duration;

use anyhow::Result;
use chrono::Utc;
use roster_core::{Health, Run, SourceHealth};
use roster_views::Standing;

use super::Global;
use crate::failure;
use crate::output::{self, Page, minute, or_dash, share};
use crate::settings::Database;

const NO_RECORD_OF_CHANGE: &str = "Unknown: no sync has recorded a change of the driving source.";

#[derive(Debug, clap::Args)]
pub(super) struct Status {
    /// Exit with 3 if the last sync is older than this, such as 30h, or there is none
    #[arg(long, value_name = "TIME", value_parser = humantime::parse_duration)]
    max_age: Option<Duration>,

    /// Exit with 3 if the driving source has said nothing new for this long, such as 45d
    #[arg(long, value_name = "TIME", value_parser = humantime::parse_duration)]
    max_unchanged: Option<Duration>,

    /// Print metrics in Prometheus's text format
    #[arg(long, conflicts_with = "json")]
    prometheus: bool,
}

impl Status {
    pub(super) async fn run(&self, global: &Global) -> Result<ExitCode> {
        let database = global.database()?;
        // A monitor may well start before the first sync.
        let store = database.store();
        let health =
            if store.exists().await? { roster_core::health(store).await? } else { Health::default() };
        let now = Utc::now();
        let standing = Standing::new(&health, now, self.max_age);
        let alarms = self.alarms(&standing);

        if self.prometheus {
            output::print(&roster_views::metrics(&health)?)?;
        } else if global.json {
            output::print_json(&standing)?;
        } else {
            let mut page = page(&health, health.age(now), &database);
            alarms.iter().for_each(|alarm| page.heading(alarm));
            page.print()?;
        }
        Ok(failure::verdict(alarms.is_empty()))
    }

    /// A sentence for each limit that was given and does not hold.
    fn alarms(&self, standing: &Standing<'_>) -> Vec<String> {
        let stale = self.max_age.filter(|_| standing.stale);
        let stale = stale.map(|limit| format!("Stale: no sync was applied in the last {}.", span(limit)));
        let unchanged = self.max_unchanged.and_then(|limit| match standing.unchanged_seconds {
            Some(seconds) if seconds <= limit.as_secs() => None,
            Some(_) => Some(format!(
                "Unchanged: the driving source has said nothing new in the last {}.",
                span(limit)
            )),
            None => Some(NO_RECORD_OF_CHANGE.to_owned()),
        });
        stale.into_iter().chain(unchanged).collect()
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
        let name = &headcounts[0].source;
        [
            name.clone(),
            counts.join(", "),
            health.sources.iter().find(|each| each.source == *name).map(news).unwrap_or_default(),
        ]
    });
    let remembering: Vec<_> = health.sources.iter().filter(|each| !each.remembered.is_empty()).collect();
    page.section("Stored options and columns", &remembering, usize::MAX, |each| {
        let entries = each.remembered.iter().map(|(key, value)| format!("{key} {value:?}"));
        [each.source.clone(), entries.collect::<Vec<_>>().join(", ")]
    });
    page.section("Last runs, in UTC", &health.runs, usize::MAX, |run| {
        [minute(run.started_at), run.source.clone(), run.outcome.to_string(), result(run)]
    });
    page
}

fn news(source: &SourceHealth) -> String {
    let fills =
        if source.fills.is_empty() { String::new() } else { format!("; fills {}", source.fills.join(", ")) };
    format!("last changed {} UTC{fills}", minute(source.changed_at))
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
