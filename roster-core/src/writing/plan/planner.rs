//! The steps that a sync, a fill and an edit share.

use std::collections::{HashMap, HashSet};

use super::draft::Draft;
use super::links::{self, Fresh};
use super::people::LastSaid;
use super::role::Role;
use super::settle::{self, Origins, Settled};
use super::{attributes, events, offers, people, rows};
use crate::model::field;
use crate::model::ledger::record::{self, Dating, Hearsay, Hidden, Rows};
use crate::model::ledger::{self, Handle, Span, Spans};
use crate::model::said::Said;
use crate::model::same_key;
use crate::model::state::State;
use crate::writing::snapshot::Sighting;
use crate::{EmployeeId, FindingKind, Person, Plan, Roster, Time};

/// One plan, while it is being made.
pub(super) struct Planner<'a> {
    state: &'a State,
    /// The spans as they will be.
    pub(super) ledger: Spans,
    keys_changed_at: Option<Time>,
    pub(super) dating: Dating,
    pub(super) hearsay: Hearsay,
    pub(super) plan: Plan,
    newcomers: Vec<&'a Person>,
}

impl<'a> Planner<'a> {
    /// The spans of the run begin at `time`, unless they have a date of their own.
    pub(super) fn new(state: &'a State, ledger: Spans, now: Time, time: Time) -> Self {
        Self {
            state,
            dating: Dating::new(time, &ledger.overrides),
            hearsay: Hearsay::default(),
            ledger,
            keys_changed_at: None,
            plan: Plan { now, ..Plan::default() },
            newcomers: Vec::new(),
        }
    }

    /// Records what a source has said, and what it is used for. Gives those who are new to it.
    pub(super) fn hear<'s: 'a>(
        &mut self,
        admitted: &[&'s Sighting],
        last_said: LastSaid<'_>,
        role: &Role,
        is_accepted: bool,
    ) -> Vec<&'s Person> {
        let Self { ledger, plan, dating: Dating { time, .. }, .. } = self;
        let newcomers = people::record(admitted, last_said, plan);
        plan.history.extend(attributes::hear(
            &mut ledger.person_attributes,
            &role.rules,
            admitted,
            plan.now,
            *time,
        ));
        let changed_at = (!plan.history.is_empty()).then_some(plan.now);
        role.record(&mut ledger.sources, changed_at, is_accepted.then_some(plan.now), *time);
        self.newcomers.clone_from(&newcomers);
        newcomers
    }

    /// Links a second source's people, and applies what it fills.
    pub(super) fn supplement(&mut self, admitted: &[&Sighting], role: &Role) {
        let (state, history) = (self.state, std::mem::take(&mut self.plan.history));
        let other_emails =
            admitted.iter().map(|sighting| (&sighting.person.source_person_id, &*sighting.other_emails));
        // A sheet of logins that gains a column, or loses a row for a night, says nothing new about whose they are.
        let fills = &role.rules.fills;
        let is_telling = |name: &str| match name {
            field::EMAIL | field::EMPLOYEE_NO => true,
            // An account that is renamed is the same account.
            "github_id" => !role.rules.is_github,
            _ => fills.iter().any(|fill| fill == name) && fills.iter().all(|fill| fill != field::GITHUB),
        };
        let with_another = |is_wanted: &dyn Fn(&str) -> bool| {
            let changes = history.iter().filter(|change| is_wanted(&change.field));
            let real =
                changes.filter(|change| !same_key(change.old_value.as_deref(), change.new_value.as_deref()));
            real.map(|change| &change.source_person_id).collect()
        };
        let (changed, readdressed) = (with_another(&is_telling), with_another(&|name| name == field::EMAIL));
        let fresh =
            Some(Fresh { source: role.source(), changed, readdressed, other_emails: other_emails.collect() });

        if !role.fills() || state.was_synced_elsewhere() {
            // Rows that another job has synced since are newer than what the driving source last said.
            let said = Said::new(&state.people, &[]).after(&self.plan.people, &self.newcomers);
            let driver = state.driving_source().unwrap_or_default();
            links::extend(
                &mut self.ledger.links,
                &self.ledger.sources,
                state.roster.employees(),
                &said,
                driver,
                fresh,
                self.dating.time,
            );
        } else {
            let known = self.plan.findings.len();
            self.resettle(&state.roster, fresh);
            let is_about_keys = |kind| {
                use FindingKind::{DoubtfulLink, KeyHandover, OutrankedKey, SharedKey};
                matches!(kind, DoubtfulLink | KeyHandover | OutrankedKey | SharedKey)
            };
            self.plan.findings.extract_if(known.., |finding| !is_about_keys(finding.kind)).for_each(drop);
        }
        self.plan.history = history;
    }

    /// Picks the values of `basis` afresh, for whoever was seen at the last sync. It sees and expires nobody.
    pub(super) fn resettle(&mut self, basis: &Roster, fresh: Option<Fresh<'_>>) {
        let draft = rows::recall(basis, &self.ledger, self.state.driving_people());
        self.settle(draft, basis, None, fresh);
    }

    /// `driver` is the role of the driving source, if it has just been fetched.
    pub(super) fn settle(
        &mut self,
        mut draft: Draft<'_>,
        basis: &Roster,
        driver: Option<&Role>,
        fresh: Option<Fresh<'_>>,
    ) {
        let origins = Origins {
            stored: basis.employees(),
            people: &self.state.people,
            heard: &self.plan.people,
            newcomers: &self.newcomers,
            fresh,
            driver: driver.map(Role::source).or(self.state.driving_source()).unwrap_or_default(),
            entered: self.entered_logins(basis, driver.is_some_and(Role::takes_over)),
        };
        let Settled { hidden, disputed } =
            settle::settle(&mut draft, origins, &mut self.ledger, &self.dating, &mut self.plan.findings);
        self.hearsay.disputed = disputed;
        self.conclude(draft, Some(hidden), driver.map(|_| self.plan.now));
    }

    /// In a take-over, a login that only the old source gave is kept as if it had been entered.
    fn entered_logins(&self, basis: &Roster, takes_over: bool) -> HashMap<EmployeeId, String> {
        let open: HashMap<_, _> =
            ledger::open(&self.ledger.employees).map(|(_, open)| (open.employee_id, open)).collect();
        let last_said: LastSaid<'_> =
            self.state.driving_people().map(|person| (&person.source_person_id, person)).collect();
        let overridden = ledger::open(&self.ledger.overrides).filter(|(_, each)| each.field == field::GITHUB);
        let overridden: HashSet<_> = overridden.map(|(_, each)| each.employee_id).collect();
        let entered = self.state.roster.employees().iter().filter_map(|row| {
            let (said, open) = (last_said.get(&row.lark_id).copied(), open.get(&row.id).copied());
            // An edit may have changed the row and its position together.
            let is_in_step = |edited: &&_| open.is_some_and(|open| open.has_login_of(edited));
            let row = basis.employee(row.id).filter(is_in_step).unwrap_or(row);
            let was_given = offers::is_given(row, said) || overridden.contains(&row.id);
            let given = said.and_then(|said| said.github_id.as_deref()).filter(|_| takes_over && was_given);
            Some((row.id, given.or(offers::entered_login(row, open, said))?.to_owned()))
        });
        entered.collect()
    }

    /// Turns the finished `draft` into spans, events and rows. Only a fetch sets the clock columns, to `seen_at`.
    pub(super) fn conclude(
        &mut self,
        draft: Draft<'_>,
        hidden: Option<HashMap<EmployeeId, Hidden>>,
        seen_at: Option<Time>,
    ) {
        let (stored, plan) = (&self.state.roster, &mut self.plan);
        let rows = Rows { employees: &draft.employees.rows, groups: &draft.groups.rows, hidden };
        self.keys_changed_at = record::record_rows(&mut self.ledger, rows, &self.dating);
        plan.events = events::detect(self.state, &draft, plan.now);
        (plan.employees, plan.confirmed_employees) = draft.employees.diff(stored.employees(), seen_at);
        (plan.groups, plan.confirmed_groups) = draft.groups.diff(stored.groups(), seen_at);
    }

    pub(super) fn finish(mut self) -> (Plan, Unwritten) {
        self.plan.findings.sort_unstable();
        let Self { ledger, keys_changed_at, dating, hearsay, plan, .. } = self;
        (plan, Unwritten { ledger, time: dating.time, hearsay, keys_changed_at })
    }
}

/// The spans as a run leaves them, but for the handles, which are loaded only if they have to follow.
#[must_use]
pub(crate) struct Unwritten {
    ledger: Spans,
    time: Time,
    hearsay: Hearsay,
    /// From when the handles have to follow, if they do.
    pub(crate) keys_changed_at: Option<Time>,
}

impl Unwritten {
    /// `handles` are the stored ones that had not ended by then, unless the spans have all of their own.
    pub(crate) fn write_into(mut self, plan: &mut Plan, handles: Vec<Span<Handle>>) {
        if let Some(since) = self.keys_changed_at {
            if !handles.is_empty() {
                self.ledger.handles = handles;
            }
            record::handles::record(&mut self.ledger, since, self.time, &self.hearsay);
        }
        (plan.opened, plan.amended) = self.ledger.into_writes();
    }
}
