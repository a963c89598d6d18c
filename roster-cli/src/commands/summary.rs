//! `weekly-summary`.

use anyhow::{Result, bail};
use chrono::{TimeDelta, Utc};
use roster_core::{Digest, Event, Time};
use serde_json::{Value, json};

use super::Global;
use crate::output;
use crate::settings::{self, Style};

#[derive(Debug, clap::Args)]
pub(super) struct WeeklySummary {
    /// How many days to look back
    #[arg(long, default_value_t = 7, value_parser = clap::value_parser!(u16).range(1..))]
    days: u16,

    /// Send the message to the configured recipients in Lark and Slack, rather than print JSON
    #[arg(long, visible_alias = "send-lark", conflicts_with_all = ["text", "json"])]
    send: bool,

    /// Print the message that would be sent, rather than JSON
    #[arg(long, conflicts_with = "json")]
    text: bool,

    #[command(flatten)]
    style: Style,
}

impl WeeklySummary {
    pub(super) async fn run(&self, global: &Global) -> Result<()> {
        let (language, zone) = self.style.resolve()?;
        let recipients = self.send.then(settings::recipients).transpose()?;
        let now = Utc::now();
        let period = now - TimeDelta::days(self.days.into())..now;
        let digest = Digest::load(global.database()?.existing().await?, period).await?;

        let Some(recipients) = recipients else {
            return match self.text {
                true => output::print(&format!("{}\n", digest.summary(language, &zone))),
                false => output::print_python_json(&legacy_json(&digest)),
            };
        };
        let failures = digest.summary(language, &zone).send(&recipients).await;
        if failures.is_empty() {
            tracing::info!(
                "sent the summary to {}",
                output::count(recipients.len(), "recipient", "recipients")
            );
            return Ok(());
        }
        let headline =
            format!("the summary did not reach {} of {} recipients", failures.len(), recipients.len());
        let causes = failures.into_iter().map(|failure| format!("\n- {:#}", anyhow::Error::new(failure)));
        bail!("{headline}{}", causes.collect::<String>())
    }
}

/// Scripts written for the Python job read these keys, and times without a zone.
fn legacy_json(digest: &Digest) -> Value {
    let bound = |time: Time| time.format("%Y-%m-%dT%H:%M:%S%.6f").to_string();
    let item = |event: &Event| {
        json!({
            "event_type": event.event_type,
            "employee_name": event.employee_name,
            "employee_email": event.employee_email,
            "manager_name": event.manager_name,
            "manager_email": event.manager_email,
            "group_name": event.group_name,
            "previous_group_name": event.previous_group_name,
            "event_at": event.event_at.naive_utc(),
        })
    };
    json!({
        "since": bound(digest.period.start),
        "until": bound(digest.period.end),
        "hires": Value::from_iter(digest.hires.iter().map(item)),
        "leaves": Value::from_iter(digest.leaves.iter().map(item)),
        "group_changes": Value::from_iter(digest.moves.iter().map(item)),
    })
}
