//! The order of the steps, for a sync and for an edit.

use std::collections::HashMap;

use super::draft::Draft;
use super::people::LastSaid;
use super::planner::{Planner, Unwritten};
use super::reuse::{self, Renumbered};
use super::role::Role;
use super::succession::Succession;
use super::take_over::{self, TakeOver};
use super::{admission, attributes, dates, forgotten, notice, references, rows};
use crate::model::ledger::Spans;
use crate::model::state::State;
use crate::writing::snapshot::{Sighting, Snapshot};
use crate::{
    Changes, EmployeeId, EventKind, FindingKind, Person, Plan, Roster, SourceError, SyncOptions, Time,
};

/// A plan, with what the guard needs to judge it.
pub(crate) struct Proposal<'a> {
    /// All but `people.added`. The spans are written into it before the guard sees it.
    pub(crate) plan: Plan,
    /// Those who are new to the source.
    pub(crate) newcomers: Vec<&'a Person>,
    /// Everybody who was returned and not set aside.
    pub(crate) admitted: Vec<&'a Sighting>,
    /// How many active people had a value for each attribute.
    pub(crate) holders: HashMap<String, usize>,
    /// The stored rows and records under their new ids, if any has one.
    pub(crate) succession: Option<Succession>,
    /// Those who come with an id that was a colleague's.
    pub(crate) renumbered: Vec<Renumbered<'a>>,
    pub(crate) take_over: Option<TakeOver>,
}

impl Proposal<'_> {
    /// How many of those who were returned are employed.
    pub(crate) fn employed(&self) -> usize {
        self.admitted.iter().filter(|sighting| sighting.person.status.is_employed()).count()
    }
}

/// Settles who is in `snapshot` and who of them is employed, as far as that depends on what is stored.
pub(crate) fn prepare(
    snapshot: &mut Snapshot,
    state: &State,
    ledger: &Spans,
    role: &Role,
    now: Time,
) -> Result<(), SourceError> {
    if let Some(shared_id) = &snapshot.shared_id {
        return Err(SourceError::Invalid(shared_id.clone().into()));
    }
    notice::keep_employed(snapshot, state, role, now);
    forgotten::screen(snapshot, role, state, ledger);
    snapshot.drop_unstaffed_departments();
    Ok(())
}

/// Decides what brings `state` and its `ledger` into line with `snapshot`.
pub(crate) fn propose<'a>(
    snapshot: &'a Snapshot,
    state: &State,
    ledger: Spans,
    role: &Role,
    options: &SyncOptions,
    now: Time,
) -> (Proposal<'a>, Unwritten) {
    // A replay follows the last sync, though edits may have been made since.
    let time = if options.as_of.is_some() { now } else { state.span_time(&ledger, now) };
    let mut run = Planner::new(state, ledger, now, time);
    run.plan.findings.clone_from(&snapshot.findings);
    let holders = attributes::holders(&run.ledger.attributes, &state.roster);

    let (mut succession, mut take_over, mut renumbered) = (None, None, Vec::new());
    if role.takes_over() {
        (take_over, succession) =
            Some(take_over::pair(snapshot, state, role.source(), &mut run.ledger, time)).unzip();
    } else if role.drives() && snapshot.ids_can_be_reused {
        (succession, renumbered) =
            reuse::make_way(snapshot, state, &mut run.ledger, time, &mut run.plan.findings);
    }
    let basis = succession.as_ref().map_or(&state.roster, |succession| &succession.roster);
    let last_said: LastSaid<'_> = (state.people_of(role.source()))
        .map(|person| (Succession::id_of(succession.as_ref(), person), person))
        .collect();
    let rows = if role.drives() { basis.employees() } else { &[] };
    let admitted = admission::admit(&snapshot.people, &last_said, rows, &mut run.plan.findings);

    let newcomers = run.hear(&admitted, last_said, role, options.force || role.takes_over());
    if role.drives() {
        let seen: Vec<_> =
            admitted.iter().copied().filter(|sighting| sighting.person.status.is_employed()).collect();
        let mut draft =
            rows::match_up(basis, &run.ledger, &seen, &snapshot.departments, now, &mut run.plan.findings);
        references::resolve(&mut draft, snapshot.managers_are_named_freely, &mut run.plan.findings);
        draft.employees.expire(now, options.grace);
        draft.groups.expire(now, options.grace);
        dates::apply(&mut run.dating, &draft, snapshot, state, options.grace);
        run.hearsay.departed = dates::departed(snapshot, state, &seen);
        run.settle(draft, basis, Some(role), None);
    } else {
        run.supplement(&admitted, role);
    }

    let (plan, spans) = run.finish();
    (Proposal { plan, newcomers, admitted, holders, succession, renumbered, take_over }, spans)
}

/// The tables as a batch of edits has left them.
pub(crate) struct Edited {
    pub(crate) roster: Roster,
    pub(crate) people: Changes<Person>,
    /// All of the spans.
    pub(crate) ledger: Spans,
    /// Whether each row's values are to be picked afresh from what the sources last said.
    pub(crate) picks_values: bool,
    /// The rows whose fresh values count from before the edit, and from when.
    pub(crate) changed_at: Vec<(EmployeeId, Time)>,
}

/// Decides what follows from edits to `state`.
pub(crate) fn follow_edit(state: &State, edited: Edited, now: Time, time: Time) -> Plan {
    let Edited { roster, people, ledger, picks_values, changed_at } = edited;
    let mut run = Planner::new(state, ledger, now, time);
    run.dating.changed_at.extend(changed_at);
    run.plan.people = people;
    if picks_values {
        run.resettle(&roster, None);
        run.plan.findings.retain(|finding| finding.kind == FindingKind::KeyHandover);
    } else {
        run.conclude(Draft::of(&roster, &run.ledger), None, None);
    }
    // Two rows that become one are no leaving.
    run.plan.events.retain(|event| event.event_type == EventKind::GroupChange);
    let (mut plan, spans) = run.finish();
    spans.write_into(&mut plan, Vec::new());
    plan
}
