//! From people to the roster: deciding everything that a run will write.

mod admission;
mod attributes;
mod changes;
mod draft;
mod events;
pub(crate) mod forgotten;
mod heirs;
mod keys;
mod links;
mod offers;
mod paths;
mod people;
mod references;
mod role;
mod rows;
mod said;
mod settle;
mod take_over;

use std::collections::HashMap;

pub use self::changes::{Change, Changes, Plan};
use self::draft::Draft;
use self::links::Fresh;
pub(crate) use self::offers::Key;
pub(crate) use self::references::find_manager;
pub(crate) use self::role::Role;
pub(crate) use self::said::{Additions, Said};
use self::settle::Origins;
pub use self::take_over::{Pairing, TakeOver};
use crate::ledger::{self, Spans};
use crate::snapshot::{Sighting, Snapshot};
use crate::state::State;
use crate::timeline::record::Hidden;
use crate::{Counts, EmployeeId, FindingKind, Person, PersonId, Roster, SyncOptions, Time};

/// What a source last said, by the id that it has for each person now.
type LastSaid<'a> = HashMap<&'a PersonId, &'a Person>;

/// A plan, with what the guard needs to judge it.
pub(crate) struct Proposal<'a> {
    pub(crate) plan: Plan,
    pub(crate) counts: Counts,
    /// Everybody who was returned and not set aside.
    pub(crate) admitted: Vec<&'a Sighting>,
    /// How many active people had a value for each attribute.
    pub(crate) holders: HashMap<String, usize>,
    /// Who was paired, and the stored rows under their new ids.
    pub(crate) take_over: Option<(TakeOver, Roster)>,
}

/// Decides what brings `state` and its `ledger`, if it has one, into line with `snapshot`.
pub(crate) fn propose<'a>(
    snapshot: &'a Snapshot,
    state: &State,
    ledger: Option<Spans>,
    role: &Role,
    options: &SyncOptions,
    now: Time,
) -> Proposal<'a> {
    let mut run = Planner::new(state, ledger, now);
    run.plan.findings.clone_from(&snapshot.findings);
    let holders = attributes::holders(&run.ledger.attributes, &state.roster);
    let succession =
        role.takes_over.then(|| take_over::pair(snapshot, state, role.source(), &mut run.ledger, run.time));
    let basis = succession.as_ref().map_or(&state.roster, |succession| &succession.roster);

    let id_of = |person| succession.as_ref().and_then(|succession| succession.new_id(person));
    let last_said = state
        .people_of(role.source())
        .map(|person| (id_of(person).unwrap_or(&person.source_person_id), person));
    let last_said: LastSaid<'_> = last_said.collect();
    let rows = if role.people_only { &[] } else { basis.employees() };
    let admitted = admission::admit(&snapshot.people, &last_said, rows, &mut run.plan.findings);
    let seen: Vec<_> =
        admitted.iter().copied().filter(|sighting| sighting.person.status.is_employed()).collect();

    run.hear(&admitted, last_said, role, options.force || role.takes_over);
    if role.people_only {
        run.supplement(&admitted, role);
    } else {
        let mut draft =
            rows::match_up(basis, &run.ledger, &seen, &snapshot.departments, now, &mut run.plan.findings);
        references::resolve(&mut draft, snapshot.managers_are_named_freely, &mut run.plan.findings);
        draft.employees.expire(now, options.grace);
        draft.groups.expire(now, options.grace);
        run.settle(draft, basis, role, None);
    }

    let plan = run.finish();
    let counts = Counts {
        people: admitted.len(),
        employed: seen.len(),
        departments: snapshot.departments.len(),
        ..plan.counts(role.people_only)
    };
    Proposal {
        plan,
        counts,
        admitted,
        holders,
        take_over: succession.map(|succession| (succession.report, succession.roster)),
    }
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
    let mut run = Planner::new(state, Some(ledger), now);
    run.plan.people = people;
    if picks_values {
        run.resettle(basis, None);
        run.plan.findings.retain(|finding| finding.kind == FindingKind::KeyHandover);
    } else {
        run.conclude(Draft::of(basis, &run.ledger), None, None);
    }
    run.finish()
}

/// One plan, while it is being made.
struct Planner<'a> {
    state: &'a State,
    /// The spans as they will be. A store without a ledger is planned for as if it had an empty one.
    ledger: Spans,
    has_ledger: bool,
    /// When the spans of this run begin.
    time: Time,
    plan: Plan,
}

impl<'a> Planner<'a> {
    fn new(state: &'a State, ledger: Option<Spans>, now: Time) -> Self {
        let (has_ledger, ledger) = (ledger.is_some(), ledger.unwrap_or_default());
        Self {
            state,
            time: state.span_time(&ledger, now),
            ledger,
            has_ledger,
            plan: Plan { now, ..Plan::default() },
        }
    }

    /// Records what a source has said, and what it is used for.
    fn hear(&mut self, admitted: &[&Sighting], last_said: LastSaid<'_>, role: &Role, is_accepted: bool) {
        let Self { ledger, plan, time, .. } = self;
        people::record(admitted, last_said, plan);
        plan.history.extend(attributes::hear(
            &mut ledger.person_attributes,
            &role.rules,
            admitted,
            plan.now,
            *time,
        ));
        let changed_at = (!plan.history.is_empty()).then_some(plan.now);
        role.record(&mut ledger.sources, changed_at, is_accepted.then_some(plan.now), *time);
    }

    /// Links a second source's people, and applies what it fills.
    fn supplement(&mut self, admitted: &[&Sighting], role: &Role) {
        let (state, history) = (self.state, std::mem::take(&mut self.plan.history));
        let other_emails =
            admitted.iter().map(|sighting| (&sighting.person.source_person_id, &*sighting.other_emails));
        let changed = history.iter().map(|change| &change.source_person_id).collect();
        let fresh = Some(Fresh { source: role.source(), changed, other_emails: other_emails.collect() });

        if !role.fills || state.was_synced_elsewhere() {
            // Rows that another job has synced since are newer than what the driving source last said.
            let said = Said::new(&state.people, &[]).after(&self.plan.people);
            let driver = state.driving_source().unwrap_or_default();
            links::extend(&mut self.ledger.links, state.roster.employees(), &said, driver, fresh, self.time);
        } else {
            let known = self.plan.findings.len();
            self.resettle(&state.roster, fresh);
            let is_about_keys = |kind| {
                matches!(kind, FindingKind::KeyHandover | FindingKind::SharedKey | FindingKind::OutrankedKey)
            };
            self.plan.findings.extract_if(known.., |finding| !is_about_keys(finding.kind)).for_each(drop);
        }
        self.plan.history = history;
    }

    /// Picks the values of `basis` afresh, for whoever was seen at the last sync. It sees and expires nobody.
    fn resettle(&mut self, basis: &Roster, fresh: Option<Fresh<'_>>) {
        let mut role = Role { people_only: true, ..Role::default() };
        self.state.driving_source().unwrap_or_default().clone_into(&mut role.rules.source);
        let draft = rows::recall(basis, &self.ledger, self.state.driving_people());
        self.settle(draft, basis, &role, fresh);
    }

    /// `driver` is the role of the driving source, which is `people_only` if it was not fetched.
    fn settle(&mut self, mut draft: Draft<'_>, basis: &Roster, driver: &Role, fresh: Option<Fresh<'_>>) {
        let origins = Origins {
            stored: basis.employees(),
            people: &self.state.people,
            heard: &self.plan.people,
            fresh,
            driver: driver.source(),
            entered: self.entered_logins(driver.takes_over),
        };
        let hidden =
            settle::settle(&mut draft, origins, &mut self.ledger, self.time, &mut self.plan.findings);
        self.conclude(draft, Some(hidden), (!driver.people_only).then_some(self.plan.now));
    }

    /// In a take-over, a login that only the old source gave is kept as if it had been entered.
    fn entered_logins(&self, takes_over: bool) -> HashMap<EmployeeId, String> {
        let open: HashMap<_, _> =
            ledger::open(&self.ledger.employees).map(|(_, open)| (open.employee_id, open)).collect();
        let last_said: LastSaid<'_> =
            self.state.driving_people().map(|person| (&person.source_person_id, person)).collect();
        let entered = self.state.roster.employees().iter().filter_map(|row| {
            let said = last_said.get(&row.lark_id).copied();
            let given = row.github_id.as_deref().filter(|_| takes_over && offers::is_given(row, said));
            Some((row.id, given.or(offers::entered_login(row, open.get(&row.id).copied(), said))?.to_owned()))
        });
        entered.collect()
    }

    /// Turns the finished `draft` into spans, events and rows. Only a fetch sets the clock columns, to `seen_at`.
    fn conclude(
        &mut self,
        draft: Draft<'_>,
        hidden: Option<HashMap<EmployeeId, Hidden>>,
        seen_at: Option<Time>,
    ) {
        let (stored, plan) = (&self.state.roster, &mut self.plan);
        if self.has_ledger {
            settle::record(&draft, hidden, &mut self.ledger, self.time);
        }
        plan.events = events::detect(stored, &draft, plan.now);
        (plan.employees, plan.confirmed_employees) = draft.employees.diff(stored.employees(), seen_at);
        (plan.groups, plan.confirmed_groups) = draft.groups.diff(stored.groups(), seen_at);
    }

    fn finish(self) -> Plan {
        let mut plan = self.plan;
        if self.has_ledger {
            (plan.opened, plan.amended) = self.ledger.into_writes();
        }
        plan.findings.sort_unstable();
        plan
    }
}
