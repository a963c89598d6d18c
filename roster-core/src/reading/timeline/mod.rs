//! Whose was this, and in which team were they then?

mod fills;
mod forgotten;
mod lookup;
mod origins;
mod people;
mod rosters;
mod staff;

use std::collections::HashMap;
use std::sync::{Arc, OnceLock};

pub use self::lookup::UnusableAlias;
pub use self::origins::Origin;
use crate::model::ledger::index::{self, Index};
use crate::model::ledger::{Attribute, Extent, Override, Spans, Team};
use crate::model::owners::Owners;
use crate::model::state::State;
use crate::{Answer, EmployeeId, GroupId, Reader, Roster, StoreError, Time, Trace};

/// The roster over time, indexed so that each question costs a few look-ups.
///
/// Once a past date's label has an owner and a team, no later sync changes them. Wherever a method takes
/// an `Option<Time>`, `None` is today.
///
/// ```
/// use roster_core::Timeline;
/// use roster_core::memory::MemoryStore;
/// use roster_core::testing::Scenario;
///
/// # #[tokio::main(flavor = "current_thread")]
/// # async fn main() -> Result<(), Box<dyn std::error::Error>> {
/// let store = MemoryStore::new();
/// let mut org = Scenario::small_company(&store);
/// let in_may = org.sync().await.run.started_at;
/// org.wait_hours(1000);
/// org.person("di").department_id = Some("sales".into());
/// org.sync().await;
///
/// let timeline = Timeline::load(&store, org.now).await?;
/// let team = |time| {
///     let answer = timeline.resolve("4711+di-gh@users.noreply.github.com", time);
///     answer.group.map(|group| timeline.readable_path(group, time))
/// };
/// assert_eq!(team(Some(in_may)).as_deref(), Some("Eng/Storage"));
/// assert_eq!(team(None).as_deref(), Some("Sales"));
/// # Ok(())
/// # }
/// ```
#[derive(Debug)]
pub struct Timeline {
    today: Roster,
    owners: Arc<Owners>,
    teams: Index<GroupId, Team>,
    attributes: Index<EmployeeId, Attribute>,
    driver: Option<String>,
    /// For each row, the fields that are filled and the sources that fill them.
    filled: HashMap<EmployeeId, Vec<(String, String)>>,
    overrides: Index<EmployeeId, Override>,
    /// Employees by the keys of their names and source ids.
    names: OnceLock<HashMap<String, Vec<EmployeeId>>>,
}

/// Why a question about the past has no answer.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum NoPast {
    /// No sync has written a span yet.
    #[error("the timeline is empty, so nothing is known of other days")]
    NotBegun,
    /// The question is about a time before the first span, which began at this one.
    #[error("the timeline begins on {} UTC, so nothing is known of an earlier roster", .0.format("%Y-%m-%d at %H:%M:%S"))]
    TooEarly(Time),
}

impl Timeline {
    /// Reads the rows and all spans. From `now` on the rows answer, so an edit in SQL counts at once.
    pub async fn load(store: &dyn Reader, now: Time) -> Result<Self, StoreError> {
        let (state, spans) = State::load(store, Extent::Timeline).await?;
        Ok(Self::new(state, spans, now))
    }

    pub(crate) fn new(state: State, mut spans: Spans, now: Time) -> Self {
        let (driver, filled) = (state.driving_source().map(str::to_owned), fills::filled(&state, &spans));
        let today = state.into_today(&mut spans, now);
        spans.overrides.retain(|span| span.is_open());
        Self {
            owners: today.moment().0,
            today,
            teams: index::gather(spans.groups, |team| team.group_id),
            attributes: index::gather(spans.attributes, |attribute| attribute.employee_id),
            driver,
            filled,
            overrides: index::gather(spans.overrides, |each| each.employee_id),
            names: OnceLock::new(),
        }
    }

    /// The roster of today.
    pub fn today(&self) -> &Roster {
        &self.today
    }

    /// When the first span began.
    pub fn began_at(&self) -> Option<Time> {
        self.owners.began_at
    }

    /// Whether the timeline can tell one date from another. If not, it answers every date as it does today.
    pub fn require_past(&self) -> Result<(), NoPast> {
        self.began_at().map(drop).ok_or(NoPast::NotBegun)
    }

    /// Whether the timeline knows the roster of `time`.
    pub fn require(&self, time: Time) -> Result<(), NoPast> {
        let began_at = self.began_at().ok_or(NoPast::NotBegun)?;
        if time < began_at { Err(NoPast::TooEarly(began_at)) } else { Ok(()) }
    }

    /// Says whose `label` was at `time`.
    ///
    /// The label is tried as it stands, then as a respelt address, and then unwrapped. The answer is that
    /// of the moment, or else the latest earlier one, or else the earliest later one.
    pub fn resolve(&self, label: &str, time: Option<Time>) -> Answer {
        self.trace(label).at(time)
    }

    /// Does the costly half of [`resolve`](Self::resolve), for a label that is asked about on many dates.
    pub fn trace(&self, label: &str) -> Trace<'_> {
        Trace::new(&self.owners, label)
    }

    pub(crate) fn instant(&self, time: Option<Time>) -> Time {
        self.owners.instant(time)
    }
}
