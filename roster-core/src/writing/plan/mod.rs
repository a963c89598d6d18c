//! From people to the roster: deciding everything that a run will write.

mod admission;
mod attributes;
mod draft;
mod events;
pub(crate) mod forgotten;
mod heirs;
mod keys;
mod links;
mod offers;
mod paths;
mod people;
mod planner;
mod references;
mod role;
mod rows;
mod settle;
mod take_over;

use std::collections::HashMap;

use self::draft::Draft;
use self::planner::{Planner, Unwritten};
pub(crate) use self::references::find_manager;
pub(crate) use self::role::Role;
pub use self::take_over::{Pairing, TakeOver};
use crate::model::ledger::Spans;
use crate::model::state::State;
use crate::writing::snapshot::{Sighting, Snapshot};
use crate::{Change, Changes, FindingKind, Person, PersonId, Plan, Roster, SyncOptions, Time};

/// What a source last said, by the id that it has for each person now.
type LastSaid<'a> = HashMap<&'a PersonId, &'a Person>;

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
    /// Who was paired, and the stored rows under their new ids.
    pub(crate) take_over: Option<(TakeOver, Roster)>,
}

impl Proposal<'_> {
    /// How many of those who were returned are employed.
    pub(crate) fn employed(&self) -> usize {
        self.admitted.iter().filter(|sighting| sighting.person.status.is_employed()).count()
    }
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
    let mut run = Planner::new(state, ledger, now);
    run.plan.findings.clone_from(&snapshot.findings);
    let holders = attributes::holders(&run.ledger.attributes, &state.roster);
    let succession =
        role.takes_over().then(|| take_over::pair(snapshot, state, role.source(), &mut run.ledger, run.time));
    let basis = succession.as_ref().map_or(&state.roster, |succession| &succession.roster);

    let id_of = |person| succession.as_ref().and_then(|succession| succession.new_id(person));
    let last_said = state
        .people_of(role.source())
        .map(|person| (id_of(person).unwrap_or(&person.source_person_id), person));
    let last_said: LastSaid<'_> = last_said.collect();
    let rows = if role.drives() { basis.employees() } else { &[] };
    let admitted = admission::admit(&snapshot.people, &last_said, rows, &mut run.plan.findings);
    let seen: Vec<_> =
        admitted.iter().copied().filter(|sighting| sighting.person.status.is_employed()).collect();

    let newcomers = run.hear(&admitted, last_said, role, options.force || role.takes_over());
    if !role.drives() {
        run.supplement(&admitted, role);
    } else {
        let mut draft =
            rows::match_up(basis, &run.ledger, &seen, &snapshot.departments, now, &mut run.plan.findings);
        references::resolve(&mut draft, snapshot.managers_are_named_freely, &mut run.plan.findings);
        draft.employees.expire(now, options.grace);
        draft.groups.expire(now, options.grace);
        run.settle(draft, basis, Some(role), None);
    }

    let (plan, spans) = run.finish();
    let take_over = succession.map(|succession| (succession.report, succession.roster));
    (Proposal { plan, newcomers, admitted, holders, take_over }, spans)
}

/// Decides what follows from an edit, which has changed `ledger`, and the stored rows into `basis`.
///
/// With `picks_values`, each row's values are picked afresh from what the sources last said.
pub(crate) fn follow_edit(
    state: &State,
    basis: &Roster,
    people: Changes<Person>,
    ledger: Spans,
    picks_values: bool,
    now: Time,
) -> Plan {
    let mut run = Planner::new(state, ledger, now);
    run.plan.people = people;
    if picks_values {
        run.resettle(basis, None);
        run.plan.findings.retain(|finding| finding.kind == FindingKind::KeyHandover);
    } else {
        run.conclude(Draft::of(basis, &run.ledger), None, None);
    }
    let (mut plan, spans) = run.finish();
    spans.write_into(&mut plan, Vec::new());
    plan
}
