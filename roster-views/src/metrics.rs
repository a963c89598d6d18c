//! The roster's health, for Prometheus.

use prometheus::{IntGaugeVec, Opts, Registry, TextEncoder};
use roster_core::{Health, Outcome};

/// `health` in Prometheus's text format. It names sources, and no person or group.
pub fn metrics(health: &Health) -> prometheus::Result<String> {
    let registry = Registry::new();
    let gauge = |name: &str, help: &str, labels: &[&str]| {
        let gauge = IntGaugeVec::new(Opts::new(name, help).namespace("roster"), labels)?;
        registry.register(Box::new(gauge.clone())).map(|()| gauge)
    };
    let count = |count: usize| i64::try_from(count).unwrap_or(i64::MAX);

    // With no sync the time is 0, so that an alert on its age fires.
    let synced_at = health.synced_at.map_or(0, |time| time.timestamp());
    for (name, help, value) in [
        ("last_sync_timestamp_seconds", "When the driving source's last applied sync began.", synced_at),
        ("revision", "Rises when the roster's content changes.", health.revision),
        ("employees", "Active people.", count(health.employees)),
        ("employees_with_email", "Active people who have an e-mail.", count(health.with_email)),
        ("employees_with_github_id", "Active people who have a GitHub login.", count(health.with_github_id)),
        ("leavers", "People who have left.", count(health.leavers)),
        ("groups", "Active groups.", count(health.groups)),
    ] {
        gauge(name, help, &[])?.with_label_values::<&str>(&[]).set(value);
    }

    let people = gauge("source_people", "People whom a source has listed.", &["source", "status"])?;
    for headcount in &health.headcounts {
        people
            .with_label_values(&[&headcount.source, &headcount.status.to_string()])
            .set(count(headcount.people));
    }
    let changed =
        gauge("source_changed_timestamp_seconds", "When a source last said anything new.", &["source"])?;
    for source in &health.sources {
        changed.with_label_values(&[&source.source]).set(source.changed_at.timestamp());
    }
    let failed = gauge("last_run_failed", "Whether a source's last run failed or was refused.", &["source"])?;
    for run in health.runs.iter().rev() {
        failed
            .with_label_values(&[&run.source])
            .set(matches!(run.outcome, Outcome::Failed | Outcome::Refused).into());
    }
    TextEncoder.encode_to_string(&registry.gather())
}
