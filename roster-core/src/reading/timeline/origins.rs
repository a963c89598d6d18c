//! Where today's values came from, and what operators have added.

use std::collections::{BTreeMap, HashMap};

use serde::Serialize;

use super::Timeline;
use crate::EmployeeId;
use crate::model::field::{self, Key};
use crate::model::ledger::{Alias, Override, Span, Spans, Target};
use crate::model::said::{Additions, Said};
use crate::model::same_key;
use crate::model::state::State;

/// Where one of a row's values came from.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "snake_case", tag = "from")]
#[non_exhaustive]
pub enum Origin<'a> {
    /// An operator set it.
    Override {
        /// Why, if they said.
        reason: Option<&'a str>,
    },
    /// The driving source gave it.
    Source {
        /// Its name.
        source: &'a str,
    },
    /// A second source gave it, where the driving one had none.
    Fill {
        /// Its name.
        source: &'a str,
    },
    /// It was entered in SQL, or is a login that only an earlier driving source gave.
    Sql,
}

impl Timeline {
    /// The origin of each value that `employee` has today: of `email`, `github`, `employee_no`, `manager`,
    /// `group` and their attributes. It is empty without a ledger, which alone can tell.
    pub fn origins(&self, employee: EmployeeId) -> BTreeMap<&str, Origin<'_>> {
        let Some(row) = self.today.employee(employee).filter(|_| self.require_past().is_ok()) else {
            return BTreeMap::new();
        };
        let columns = [
            (field::EMAIL, row.email.is_some()),
            (field::GITHUB, row.github_id.is_some()),
            (field::EMPLOYEE_NO, row.employee_no.is_some()),
            (field::MANAGER, row.manager_id.is_some()),
            (field::GROUP, row.group_id.is_some()),
        ];
        let fields = columns.into_iter().filter_map(|(name, is_set)| is_set.then_some(name));
        let driver = self.driver.as_deref().filter(|_| row.last_seen_at.is_some());
        let given = driver.map_or(Origin::Sql, |source| Origin::Source { source });
        let mut origins: BTreeMap<_, _> =
            fields.chain(self.attributes(employee, None).into_keys()).map(|name| (name, given)).collect();

        let entered =
            self.position(employee, self.now).and_then(|span| span.value.entered_github_id.as_deref());
        if same_key(entered, row.github_id.as_deref()) {
            origins.insert(field::GITHUB, Origin::Sql);
        }
        for (name, source) in self.filled.get(&employee).into_iter().flatten() {
            origins.entry(name).and_modify(|origin| *origin = Origin::Fill { source });
        }
        for Span { value: each, .. } in self.overrides.get(&employee).into_iter().flatten() {
            origins.insert(&each.field, Origin::Override { reason: each.reason.as_deref() });
        }
        origins
    }

    /// Every span in which a label was or is an alias, in order of label and then of time.
    pub fn aliases(&self) -> Vec<&Span<Alias>> {
        let mut spans: Vec<_> =
            self.aliases.values().flatten().filter(|span| span.value.target != Target::Unset).collect();
        spans.sort_unstable_by_key(|span| (&span.value.handle, span.began_at));
        spans
    }

    /// The overrides that are in force, in order of employee and then of field.
    pub fn overrides(&self) -> Vec<&Span<Override>> {
        let mut spans: Vec<_> = self.overrides.values().flatten().collect();
        spans.sort_unstable_by_key(|span| (span.value.employee_id, &span.value.field));
        spans
    }
}

/// For each row, the fields that a fill supplies and its source.
pub(super) fn filled(state: &State, spans: &Spans) -> HashMap<EmployeeId, Vec<(String, String)>> {
    let said = Said::new(&state.people, &spans.person_attributes);
    let additions = Additions::new(&said, &[], &spans.sources, &spans.links);
    let driver = state.driving_source().unwrap_or_default();

    let mut filled = HashMap::<_, Vec<_>>::new();
    for row in state.roster.employees() {
        for fill in additions.fills(row.id).iter().rev() {
            let given = said.person(driver, &row.lark_id).and_then(|person| said.value(person, fill.field));
            let is_held = Key::named(fill.field).is_none_or(|key| same_key(key.of(row), Some(fill.value)));
            if given.is_none() && is_held {
                filled.entry(row.id).or_default().push((fill.field.to_owned(), fill.source.to_owned()));
            }
        }
    }
    filled
}
