//! The tables while a batch of edits works on them.

use std::collections::{BTreeMap, HashMap};

use super::error::{self, Unfit};
use crate::model::ledger::{Alias, Log, Span, Spans, Target};
use crate::model::state::State;
use crate::model::{Row, label};
use crate::writing::plan::forgotten::stand_in;
use crate::writing::plan::{self, Edited};
use crate::{Change, Changes, Employee, EmployeeId, Group, Person, Plan, Roster, Time, Timeline};

/// The tables, as the edits so far have left them.
pub(super) struct Desk<'a> {
    pub(super) state: &'a State,
    /// Everybody is looked up as they were before the first edit, so the order of a batch does not matter.
    pub(super) before: Timeline,
    pub(super) employees: Vec<Employee>,
    pub(super) groups: Vec<Group>,
    /// By their places in the state.
    pub(super) people: BTreeMap<usize, Person>,
    pub(super) added_people: Vec<Person>,
    pub(super) ledger: Spans,
    pub(super) log: Log,
    pub(super) redacted: Log,
    /// By the key of each label.
    pub(super) aliases: HashMap<String, Label>,
    picks_values: bool,
    pub(super) changed_at: Vec<(EmployeeId, Time)>,
    pub(super) time: Time,
}

/// A label that has been an alias.
#[derive(Default)]
pub(super) struct Label {
    /// The places of its spans.
    pub(super) places: Vec<usize>,
    /// What an earlier edit of this batch made it, and from when.
    pub(super) given: Option<(Target, Option<Time>)>,
}

pub(super) fn labels(spans: &[Span<Alias>]) -> HashMap<String, Label> {
    let mut labels = HashMap::<_, Label>::new();
    for (place, span) in spans.iter().enumerate() {
        labels.entry(label::key(&span.value.handle).as_str().to_owned()).or_default().places.push(place);
    }
    labels
}

impl<'a> Desk<'a> {
    pub(super) fn new(state: &'a State, ledger: Spans, log: Log, now: Time) -> Self {
        let rows = State { roster: state.roster.clone(), ..State::default() };
        Self {
            state,
            before: Timeline::new(rows, ledger.clone(), now),
            employees: state.roster.employees().to_vec(),
            groups: state.roster.groups().to_vec(),
            people: BTreeMap::new(),
            added_people: Vec::new(),
            aliases: labels(&ledger.aliases),
            time: state.span_time(&ledger, now),
            ledger,
            log,
            redacted: Log::default(),
            picks_values: false,
            changed_at: Vec::new(),
        }
    }

    pub(super) fn plan(self, now: Time) -> Plan {
        let change = |(at, after): (usize, _)| Change { before: self.state.people[at].clone(), after };
        let edited = Edited {
            roster: Roster::new(self.employees, self.groups),
            people: Changes {
                added: self.added_people,
                changed: self.people.into_iter().map(change).collect(),
            },
            ledger: self.ledger,
            picks_values: self.picks_values,
            changed_at: self.changed_at,
        };
        Plan { redacted: self.redacted, ..plan::follow_edit(self.state, edited, now, self.time) }
    }

    /// Has the rows' values picked afresh from what the sources last said, if that is known.
    pub(super) fn pick_values(&mut self) -> Result<(), Unfit> {
        self.picks_values = true;
        if self.state.was_synced_elsewhere() { Err(Unfit::SyncedElsewhere) } else { Ok(()) }
    }

    pub(super) fn employee(&self, who: &str) -> Result<&'a Employee, Unfit> {
        let roster = &self.state.roster;
        let found = self.before.find_for_edit(who).into_iter().filter_map(|id| roster.employee(id));
        match error::only(found.collect(), "person", who, |row| describe(row))? {
            row if row.lark_id == stand_in(row.id) => {
                Err(Unfit::Refused(format!("row {} has been forgotten", row.id)))
            }
            row if row.merged_into().is_some() => {
                Err(Unfit::Refused(format!("row {} has been merged into another", row.id)))
            }
            row => Ok(row),
        }
    }

    pub(super) fn group(&self, typed: &str) -> Result<&'a Group, Unfit> {
        let roster = &self.state.roster;
        let mut found = roster.find_groups(typed);
        if found.iter().any(|group| group.is_active) {
            found.retain(|group| group.is_active);
        }
        error::only(found, "group", typed, |group| format!("id:{} {}", group.id, roster.readable_path(group)))
    }

    pub(super) fn row_mut(&mut self, id: EmployeeId) -> &mut Employee {
        let at = self.employees.binary_search_by_key(&id, Row::id).expect("the desk has every stored row");
        &mut self.employees[at]
    }
}

pub(super) fn describe(row: &Employee) -> String {
    let email = row.email.as_ref().map(|email| format!(" <{email}>")).unwrap_or_default();
    format!("id:{} {}{email}{}", row.id, row.name, if row.is_active { "" } else { " (left)" })
}
