//! BambooHR's status table.

use roster_core::{PersonRecord, Status, Time};

use super::BambooHrSettings;

/// Reads `status` from the record's raw status, and `employmentHistoryStatus` from its employment type.
pub(super) fn status(record: &PersonRecord, settings: &BambooHrSettings, now: Time) -> Status {
    let is_active = match record.raw_status.as_deref().map(str::to_lowercase).as_deref() {
        Some("active") => true,
        Some("inactive") => false,
        _ => return Status::Unknown,
    };
    let employment = record.employment_type.as_deref().map(str::to_lowercase);
    let is = |word: &str| employment == Some(word.trim().to_lowercase());
    let is_terminated = is("terminated") || settings.terminated_statuses.iter().any(|word| is(word));

    if record.is_future_hire(now) {
        Status::Pending
    } else if settings.leave_statuses.iter().any(|word| is(word)) {
        Status::OnLeave
    } else if is_active && !is_terminated {
        Status::Active
    } else if !is_active
        && (is_terminated || record.termination_date.is_some_and(|left| left <= now.date_naive()))
    {
        Status::Terminated
    } else {
        Status::Unknown
    }
}

#[cfg(test)]
mod tests {
    use Status::*;

    use super::*;
    use crate::remote::testing::{at, record};

    #[test]
    fn the_first_matching_row_decides_and_none_means_unknown() {
        let mut settings = BambooHrSettings::new("acme", "key");
        settings.leave_statuses = vec![" Parental Leave".into()];
        settings.terminated_statuses = vec!["Retired".into()];
        let today = at("2026-05-01");
        let (past, future) = (Some(at("2026-04-30")), Some(at("2026-05-02")));
        let table = [
            (None, Some("Third party"), past, None, Unknown),
            (Some("Suspended"), Some("Full-Time"), future, None, Unknown),
            (Some("Inactive"), None, future, None, Pending),
            (Some("Active"), Some("Parental Leave"), future, None, Pending),
            (Some("Inactive"), Some("Terminated"), future, past, Pending),
            (Some("Active"), Some("parental leave"), past, None, OnLeave),
            (Some("Inactive"), Some("Parental Leave"), past, None, OnLeave),
            (Some("ACTIVE"), None, Some(today), None, Active),
            (Some("Active"), Some("Full-Time"), past, past, Active),
            (Some("Active"), Some("Terminated"), past, past, Unknown),
            (Some("Active"), Some("Retired"), past, None, Unknown),
            (Some("Inactive"), Some("terminated"), past, None, Terminated),
            (Some("Inactive"), Some("Retired"), past, None, Terminated),
            (Some("Inactive"), Some("Full-Time"), past, Some(today), Terminated),
            (Some("Inactive"), Some("Full-Time"), past, future, Unknown),
            (Some("Inactive"), None, None, None, Unknown),
        ];
        for (row, (word, employment_status, hired, left, expected)) in table.into_iter().enumerate() {
            let mut record = record(word, hired, left);
            record.employment_type = employment_status.map(Into::into);
            assert_eq!(status(&record, &settings, today), expected, "row {row}");
        }
    }
}
