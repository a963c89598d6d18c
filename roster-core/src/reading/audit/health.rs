//! How fresh and how full the roster is.

use std::collections::BTreeMap;
use std::time::Duration;

use serde::Serialize;

use crate::model::ledger::{Extent, SourceRules};
use crate::model::state::{MOST_CLOCK_SKEW, State};
use crate::{Reader, Run, RunFilter, Status, StoreError, Time};

const RECENT_RUNS: u16 = 10;

/// The roster at a glance.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize)]
#[cfg_attr(feature = "openapi", derive(utoipa::ToSchema))]
#[non_exhaustive]
pub struct Health {
    /// The source whose ids the roster holds.
    pub driving_source: Option<String>,
    /// The start of its last applied sync or, if roster has logged none, the latest `last_seen_at`.
    #[cfg_attr(feature = "openapi", schema(value_type = Option<String>, format = DateTime))]
    pub synced_at: Option<Time>,
    /// A number that rises only when employees or groups change.
    pub revision: i64,
    /// Active employees.
    pub employees: usize,
    /// Those of them who have an e-mail.
    pub with_email: usize,
    /// Those of them who have a GitHub login.
    pub with_github_id: usize,
    /// Inactive employees.
    pub leavers: usize,
    /// Active groups.
    pub groups: usize,
    /// People by source and status.
    pub headcounts: Vec<Headcount>,
    /// What each source is used for, in order of name.
    pub sources: Vec<SourceHealth>,
    /// The last ten runs, the latest first.
    pub runs: Vec<Run>,
}

/// One source at a glance.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[cfg_attr(feature = "openapi", derive(utoipa::ToSchema))]
#[non_exhaustive]
pub struct SourceHealth {
    /// The name of the source.
    pub source: String,
    /// The start of the last sync at which it said anything new. An export that nobody renews falls behind here.
    #[cfg_attr(feature = "openapi", schema(value_type = String, format = DateTime))]
    pub changed_at: Time,
    /// The fields that it supplies where the driving source has none.
    pub fills: Vec<String>,
    /// Its column or custom field for each attribute.
    pub attributes: BTreeMap<String, String>,
    /// What it [remembers](crate::Fetch::remember), such as the options and columns of a file.
    #[serde(skip_serializing_if = "BTreeMap::is_empty")]
    pub remembered: BTreeMap<String, String>,
}

/// How many people have one status in one source.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[cfg_attr(feature = "openapi", derive(utoipa::ToSchema))]
#[non_exhaustive]
pub struct Headcount {
    /// The name of the source.
    pub source: String,
    /// The status.
    pub status: Status,
    /// The number of people.
    pub people: usize,
}

impl Health {
    /// The time since [`synced_at`](Self::synced_at). There is none if that is minutes in the future,
    /// since a wrong clock says nothing about freshness.
    pub fn age(&self, now: Time) -> Option<Duration> {
        let age = now - self.synced_at?;
        (-age <= MOST_CLOCK_SKEW).then(|| age.to_std().unwrap_or_default())
    }
}

/// Sums the store up.
pub async fn health(store: &dyn Reader) -> Result<Health, StoreError> {
    let (state, ledger) = State::load(store, Extent::Sources).await?;
    let roster = &state.roster;
    let employees = roster.active_employees().count();

    let mut headcounts = BTreeMap::new();
    for person in &state.people {
        *headcounts.entry((&person.source, person.status)).or_insert(0) += 1;
    }
    let rules = ledger.sources.into_iter().map(|span| span.value);
    let mut sources: Vec<_> = rules
        .map(|rules: SourceRules| SourceHealth {
            attributes: rules.mappings(),
            remembered: rules.remembered(),
            source: rules.source,
            changed_at: rules.changed_at,
            fills: rules.fills,
        })
        .collect();
    sources.sort_unstable_by(|a, b| a.source.cmp(&b.source));
    Ok(Health {
        sources,
        driving_source: state.driving_source().map(str::to_owned),
        synced_at: state.last_driving_run().map(|run| run.started_at).or_else(|| state.last_seen_at()),
        revision: state.revision(),
        employees,
        with_email: roster.active_employees().filter(|row| row.email.is_some()).count(),
        with_github_id: roster.active_employees().filter(|row| row.github_id.is_some()).count(),
        leavers: roster.employees().len() - employees,
        groups: roster.groups().iter().filter(|row| row.is_active).count(),
        headcounts: (headcounts.into_iter())
            .map(|((source, status), people)| Headcount { source: source.clone(), status, people })
            .collect(),
        runs: store.runs(RunFilter::Latest(RECENT_RUNS)).await?,
    })
}
