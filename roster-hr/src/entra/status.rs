//! Entra ID's status table.

use roster_core::{PersonRecord, Status, Time};

/// `is_enabled` is `accountEnabled`, and `left` is `employeeLeaveDateTime` with its time of day.
pub(super) fn status(
    record: &PersonRecord,
    is_enabled: Option<bool>,
    left: Option<Time>,
    disabled: Status,
    now: Time,
) -> Status {
    // Someone who was hired again can still have the leave date of the first time.
    let has_left = left.is_some_and(|left| left <= now && record.hired_at.is_none_or(|hired| left > hired));
    match is_enabled {
        None => Status::Unknown,
        Some(_) if record.is_future_hire(now) => Status::Pending,
        Some(_) if has_left => Status::Terminated,
        Some(false) => disabled,
        Some(true) => Status::Active,
    }
}

#[cfg(test)]
mod tests {
    use Status::*;
    use chrono::TimeDelta;

    use super::*;
    use crate::remote::testing::{at, record};

    #[test]
    fn the_first_matching_row_decides() {
        let now = at("2026-05-01") + TimeDelta::hours(2);
        let [long_ago, past, later_today, future] =
            [at("2020-01-01"), at("2026-04-30"), now + TimeDelta::hours(6), at("2026-05-02")].map(Some);
        let table = [
            (None, future, None, Terminated, Unknown),
            (None, long_ago, past, Terminated, Unknown),
            (Some(false), future, None, Terminated, Pending),
            (Some(true), future, past, Terminated, Pending),
            (Some(false), past, None, Terminated, Terminated),
            (Some(false), past, None, OnLeave, OnLeave),
            (Some(false), long_ago, past, OnLeave, Terminated),
            (Some(true), long_ago, past, Terminated, Terminated),
            (Some(true), None, past, Terminated, Terminated),
            (Some(true), past, long_ago, Terminated, Active),
            (Some(true), past, later_today, Terminated, Active),
            (Some(true), later_today, None, Terminated, Active),
            (Some(true), None, None, Terminated, Active),
        ];
        for (row, (is_enabled, hired, left, disabled, expected)) in table.into_iter().enumerate() {
            assert_eq!(
                status(&record(None, hired, None), is_enabled, left, disabled, now),
                expected,
                "row {row}"
            );
        }
    }
}
