//! Giving one row's part in the past to another, which a split and a merge both do.

use super::desk::{Desk, labels};
use crate::model::ledger::record::{Hearsay, handles};
use crate::model::ledger::{self, DAWN, Target};
use crate::{EmployeeId, Time};

impl Desk<'_> {
    /// Once the positions are each's own, makes `to` what `from` was before `time`: an owner, a manager and a head.
    pub(super) fn pass_on_past(&mut self, from: EmployeeId, to: EmployeeId, time: Time) {
        let spans = &mut self.ledger;
        for row in [from, to] {
            let own = spans.employees.iter_mut().filter(|span| span.value.employee_id == row);
            let mut own: Vec<_> = own.collect();
            own.sort_by_key(|span| span.began_at);
            own.into_iter().enumerate().for_each(|(at, span)| span.amend().is_first = at == 0);
        }
        let held = spans
            .handles
            .iter_mut()
            .filter(|span| span.began_at < time && span.value.employee_id == Some(from));
        held.for_each(|span| span.amend().employee_id = Some(to));
        handles::record(spans, DAWN, self.time, &Hearsay::default());

        let is_theirs = |id| id == Some(from);
        let target = Target::Person(from);
        ledger::amend_before(
            &mut spans.aliases,
            time,
            |each| each.target == target,
            |each| each.target = Target::Person(to),
        );
        ledger::amend_before(
            &mut spans.groups,
            time,
            |each| is_theirs(each.manager_id),
            |each| each.manager_id = Some(to),
        );
        ledger::amend_before(
            &mut spans.links,
            time,
            |each| is_theirs(each.employee_id) && !each.was_driving,
            |each| each.employee_id = Some(to),
        );
        ledger::amend_before(
            &mut spans.employees,
            time,
            |each| is_theirs(each.manager_id),
            |each| each.manager_id = Some(to).filter(|&to| to != each.employee_id),
        );
        self.aliases = labels(&spans.aliases);
    }
}
