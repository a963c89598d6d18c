//! The two use cases that change a roster by hand: [`edit`] and [`preview_edit`].

mod aliases;
mod desk;
mod error;
mod forget;
mod merge;
mod overrides;
mod past;
mod request;
mod split;

use chrono::SubsecRound;

use self::desk::Desk;
pub use self::error::{EditError, Unfit};
pub use self::request::{Edit, Owner};
use crate::model::ledger::{Extent, Log};
use crate::model::state::State;
use crate::writing::sync::MOST_PLANS;
use crate::{Outcome, Reader, Report, Run, Store, StoreError, Time};

/// Applies `edits` as one plan, all or nothing, and logs it as a run of the source `roster:edit`.
///
/// The report's notes say what each edit did. If together they change nothing, nothing is written, and its
/// run has no sequence.
///
/// ```
/// use roster_core::memory::MemoryStore;
/// use roster_core::testing::Scenario;
/// use roster_core::{Edit, Owner, Timeline};
///
/// # #[tokio::main(flavor = "current_thread")]
/// # async fn main() -> Result<(), Box<dyn std::error::Error>> {
/// let store = MemoryStore::new();
/// let org = Scenario::small_company(&store);
/// org.sync().await;
///
/// let alias = Edit::AddAlias { label: "ci-bot".into(), owner: Owner::Person("cy".into()), from: None };
/// roster_core::edit(&store, &[alias], || org.now).await?;
///
/// let timeline = Timeline::load(&store, org.now).await?;
/// assert_eq!(timeline.resolve("CI-Bot", None).employee, Some(org.employee("cy").await.id));
/// # Ok(())
/// # }
/// ```
pub async fn edit(
    store: &dyn Store,
    edits: &[Edit],
    clock: impl Fn() -> Time + Send + Sync,
) -> Result<Report, EditError> {
    let mut plans = 1;
    loop {
        let report = preview_edit(store, edits, &clock).await?;
        if report.run.sequence.is_none() {
            return Ok(report);
        }
        match store.apply(&report.plan, &report.run).await {
            Ok(()) => return Ok(report),
            Err(StoreError::Conflict(_)) if plans < MOST_PLANS => plans += 1,
            Err(error) => return Err(error.into()),
        }
    }
}

/// Says what [`edit`] would do now, and writes nothing at all.
pub async fn preview_edit(
    store: &dyn Reader,
    edits: &[Edit],
    clock: impl Fn() -> Time + Send + Sync,
) -> Result<Report, EditError> {
    let started_at = clock();
    let now = started_at.trunc_subsecs(0);
    let (state, ledger) = State::load(store, Extent::All).await?;
    let needs_log = edits.iter().any(|edit| matches!(edit, Edit::Forget { .. } | Edit::Split { .. }));
    let log = if needs_log { store.log().await? } else { Log::default() };

    let mut desk = Desk::new(&state, ledger, log, now);
    let mut notes = Vec::new();
    for (index, edit) in edits.iter().enumerate() {
        notes.extend(apply(&mut desk, edit).map_err(|problem| EditError::Unfit { index, problem })?);
    }
    let plan = desk.plan(now);
    let run = Run {
        counts: plan.counts(false),
        ..Run::ended(Outcome::Applied, Run::EDIT, true, started_at, clock())
    };
    let run = if plan.is_empty() { run } else { state.numbered(run, true) };
    Ok(Report::new(run, plan, notes, state.roster))
}

/// Gives sentences that say what was done.
fn apply(desk: &mut Desk<'_>, edit: &Edit) -> Result<Vec<String>, Unfit> {
    let one = |note| vec![note];
    match edit {
        Edit::AddAlias { label, owner, from } => desk.add_alias(label, owner, *from).map(one),
        Edit::RemoveAlias { label, from } => desk.remove_alias(label, *from).map(one),
        Edit::SetOverride { who, field, value, reason, from } => {
            desk.set_override(who, field, value, reason.as_deref(), *from)
        }
        Edit::ClearOverride { who, field } => desk.clear_override(who, field).map(one),
        Edit::Split { who, from } => desk.split(who, from.trunc_subsecs(0)),
        Edit::Merge { who, other } => desk.merge(who, other).map(one),
        Edit::Forget { who } => desk.forget(who),
    }
}
