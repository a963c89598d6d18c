//! Bringing the spans into line with the rows.
//!
//! The rows are held against the spans and not against their former selves, so whatever another job or a
//! hand did to them meanwhile is noticed too.

mod claims;
mod dating;
pub(crate) mod handles;
mod handovers;
mod positions;
mod reach;
mod teams;

use std::collections::HashMap;

pub(crate) use self::claims::claimed_by;
pub(crate) use self::dating::{Dating, Layer};
pub(crate) use self::handles::Hearsay;
pub(crate) use self::positions::Hidden;
pub(crate) use self::teams::team;
use crate::model::ledger::Spans;
use crate::{Employee, EmployeeId, Group, Time};

/// Rows to make spans of, each in order of id.
pub(crate) struct Rows<'a> {
    pub(crate) employees: &'a [Employee],
    pub(crate) groups: &'a [Group],
    /// For each row that has anything hidden, if the keys have just been assigned.
    pub(crate) hidden: Option<HashMap<EmployeeId, Hidden>>,
}

/// Ends each span that no longer holds at `time`, and opens what does.
pub(crate) fn record(ledger: &mut Spans, rows: Rows<'_>, time: Time) {
    if let Some(since) = record_rows(ledger, rows, &Dating::new(time, &[])) {
        handles::record(ledger, since, time, &Hearsay::default());
    }
}

/// Does that for all but the handles, and gives the time from which they have to follow, if any key changed.
pub(crate) fn record_rows(ledger: &mut Spans, rows: Rows<'_>, dating: &Dating) -> Option<Time> {
    let keys_changed_at = positions::record(&mut ledger.employees, rows.employees, rows.hidden, dating);
    teams::record(&mut ledger.groups, rows.groups, &ledger.employees, dating.time);
    keys_changed_at
}

/// The time at which the spans of a run that began at `now` begin, so that none runs backwards.
pub(crate) fn span_time(ledger: &Spans, now: Time) -> Time {
    let employees = ledger.employees.iter().map(|span| span.began_at);
    let groups = ledger.groups.iter().map(|span| span.began_at);
    employees.chain(groups).chain(ledger.attributes.iter().map(|span| span.began_at)).fold(now, Time::max)
}
