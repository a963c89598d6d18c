//! The two use cases that change a roster by hand: [`edit`] and [`preview_edit`].

mod aliases;
mod error;
mod forget;
mod overrides;

use std::collections::BTreeMap;

use chrono::SubsecRound;

pub use self::error::{EditError, Unfit};
use crate::model::Row;
use crate::model::ledger::{Extent, Log, Spans};
use crate::model::state::State;
use crate::writing::plan;
use crate::writing::plan::forgotten::stand_in;
use crate::writing::sync::MOST_PLANS;
use crate::{
    Change, Changes, Employee, EmployeeId, Group, Outcome, Person, Plan, Reader, Report, Roster, Run, Store,
    StoreError, Time, Timeline,
};

/// What edits are logged as. No source can have this name.
const SOURCE: &str = "roster:edit";

/// One change by hand. People and groups are given as for [`Timeline::find_employees`] and
/// [`Roster::find_groups`].
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Edit {
    /// Gives a label, such as a bot's name, to an owner.
    AddAlias {
        /// The label.
        label: String,
        /// Whose it is.
        owner: Owner,
        /// When that begins to hold. By default a new alias holds for all time, and any other from now.
        from: Option<Time>,
    },
    /// Ends an alias.
    RemoveAlias {
        /// The label.
        label: String,
        /// When it ends, which by default is now.
        from: Option<Time>,
    },
    /// Gives somebody a value that outranks the sources' and outlasts their syncs.
    SetOverride {
        /// Whose value it is.
        who: String,
        /// `email`, `github`, `manager`, `group` or an attribute.
        field: String,
        /// The value. A blank one blanks the field.
        value: String,
        /// Why.
        reason: Option<String>,
    },
    /// Ends an override, so that the sources' value counts again.
    ClearOverride {
        /// Whose value it is.
        who: String,
        /// The field.
        field: String,
    },
    /// Erases somebody who is not active from every table. Their row's `id` and spans stay.
    Forget {
        /// Whom to forget.
        who: String,
    },
}

/// Whom an alias gives its label to.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Owner {
    /// A person, whom the alias follows through any change of address.
    Person(String),
    /// A group, for what a team owns.
    Group(String),
    /// Nobody, whatever else the label matches.
    Nobody,
}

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
    let forgets = edits.iter().any(|edit| matches!(edit, Edit::Forget { .. }));
    let log = if forgets { store.log().await? } else { Log::default() };

    let mut desk = Desk::new(&state, ledger, log, now);
    let mut notes = Vec::new();
    for (index, edit) in edits.iter().enumerate() {
        notes.extend(desk.apply(edit).map_err(|problem| EditError::Unfit { index, problem })?);
    }
    let plan = desk.plan(now);
    let run =
        Run { counts: plan.counts(false), ..Run::ended(Outcome::Applied, SOURCE, true, started_at, clock()) };
    let run = if plan.is_empty() { run } else { state.numbered(run, true) };
    Ok(Report::new(run, plan, notes, state.roster))
}

/// The tables, as the edits so far have left them.
struct Desk<'a> {
    state: &'a State,
    /// Everybody is looked up as they were before the first edit, so the order of a batch does not matter.
    before: Timeline,
    employees: Vec<Employee>,
    /// By their places in the state.
    people: BTreeMap<usize, Person>,
    ledger: Spans,
    log: Log,
    redacted: Log,
    aliases: aliases::Index,
    /// Whether the rows' values have to be picked afresh.
    picks_values: bool,
    time: Time,
}

impl<'a> Desk<'a> {
    fn new(state: &'a State, ledger: Spans, log: Log, now: Time) -> Self {
        let rows = State { roster: state.roster.clone(), ..State::default() };
        Self {
            state,
            before: Timeline::new(rows, ledger.clone(), now),
            employees: state.roster.employees().to_vec(),
            people: BTreeMap::new(),
            aliases: aliases::Index::of(&ledger.aliases),
            time: state.span_time(&ledger, now),
            ledger,
            log,
            redacted: Log::default(),
            picks_values: false,
        }
    }

    /// Gives sentences that say what was done.
    fn apply(&mut self, edit: &Edit) -> Result<Vec<String>, Unfit> {
        match edit {
            Edit::AddAlias { label, owner, from } => {
                self.add_alias(label, owner, *from).map(|note| vec![note])
            }
            Edit::RemoveAlias { label, from } => self.remove_alias(label, *from).map(|note| vec![note]),
            Edit::SetOverride { who, field, value, reason } => {
                self.set_override(who, field, value, reason.as_deref())
            }
            Edit::ClearOverride { who, field } => self.clear_override(who, field).map(|note| vec![note]),
            Edit::Forget { who } => self.forget(who),
        }
    }

    fn plan(self, now: Time) -> Plan {
        let basis = Roster::new(self.employees, self.state.roster.groups().to_vec());
        let changed = self
            .people
            .into_iter()
            .map(|(at, after)| Change { before: self.state.people[at].clone(), after });
        let people = Changes { added: Vec::new(), changed: changed.collect() };
        let plan = plan::follow_edit(self.state, &basis, people, self.ledger, self.picks_values, now);
        Plan { redacted: self.redacted, ..plan }
    }

    fn employee(&self, who: &str) -> Result<&'a Employee, Unfit> {
        let roster = &self.state.roster;
        let found = self.before.find_for_edit(who).into_iter().filter_map(|id| roster.employee(id));
        match error::only(found.collect(), "person", who, |row| describe(row))? {
            row if row.lark_id == stand_in(row.id) => {
                Err(Unfit::Refused(format!("row {} has been forgotten", row.id)))
            }
            row => Ok(row),
        }
    }

    fn group(&self, typed: &str) -> Result<&'a Group, Unfit> {
        let roster = &self.state.roster;
        let mut found = roster.find_groups(typed);
        if found.iter().any(|group| group.is_active) {
            found.retain(|group| group.is_active);
        }
        error::only(found, "group", typed, |group| format!("id:{} {}", group.id, roster.readable_path(group)))
    }

    fn row_mut(&mut self, id: EmployeeId) -> &mut Employee {
        let at = self.employees.binary_search_by_key(&id, Row::id).expect("the desk has every stored row");
        &mut self.employees[at]
    }
}

fn describe(row: &Employee) -> String {
    let email = row.email.as_ref().map(|email| format!(" <{email}>")).unwrap_or_default();
    format!("id:{} {}{email}{}", row.id, row.name, if row.is_active { "" } else { " (left)" })
}
