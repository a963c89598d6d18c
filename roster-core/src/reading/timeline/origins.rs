//! Where today's values came from, and what operators have added.

use std::collections::BTreeMap;

use serde::Serialize;

use super::Timeline;
use crate::EmployeeId;
use crate::model::field;
use crate::model::ledger::{Alias, Override, Span, Target};
use crate::model::same_key;

/// Where one of a row's values came from.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[cfg_attr(feature = "openapi", derive(utoipa::ToSchema))]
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

        let entered = self
            .owners
            .position(employee, self.owners.now)
            .and_then(|span| span.value.entered_github_id.as_deref());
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
        let mut spans: Vec<_> = self
            .owners
            .aliases
            .values()
            .flatten()
            .filter(|span| span.value.target != Target::Unset)
            .collect();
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
