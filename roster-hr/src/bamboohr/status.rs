//! BambooHR's status table.

use roster_core::{PersonRecord, Standing, Status};

use super::BambooHrSettings;

/// Reads `status` from the record's raw status, and `employmentHistoryStatus` from its employment type.
pub(super) fn standing(record: &PersonRecord, settings: &BambooHrSettings) -> Standing {
    let employment = record.employment_type.as_deref().map(str::to_lowercase);
    let is = |word: &str| employment == Some(word.trim().to_lowercase());
    let is_terminated = is("terminated") || settings.terminated_statuses.iter().any(|word| is(word));
    let is_on_leave = settings.leave_statuses.iter().any(|word| is(word));

    // `Inactive` is said of leavers and of future hires alike.
    match record.raw_status.as_deref().unwrap_or_default().to_lowercase().as_str() {
        "active" if is_on_leave => Standing::Stated(Status::OnLeave),
        "inactive" if is_on_leave => Standing::Presumed(Status::OnLeave),
        "active" if !is_terminated => Standing::Stated(Status::Active),
        "inactive" if is_terminated || record.termination_date.is_some() => {
            Standing::Presumed(Status::Terminated)
        }
        "active" | "inactive" => Standing::Presumed(Status::Unknown),
        _ => Standing::Stated(Status::Unknown),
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
            (Some("Inactive"), Some("Parental Leave"), None, past, Terminated),
            (Some("ACTIVE"), None, Some(today), None, Active),
            (Some("Active"), Some("Full-Time"), past, past, Active),
            (Some("Active"), Some("Terminated"), past, past, Terminated),
            (Some("Active"), Some("Retired"), past, None, Unknown),
            (Some("Inactive"), Some("terminated"), past, None, Terminated),
            (Some("Inactive"), Some("Retired"), past, None, Terminated),
            (Some("Inactive"), Some("Full-Time"), past, Some(today), Terminated),
            (Some("Inactive"), Some("Full-Time"), past, future, Terminated),
            (Some("Inactive"), None, None, None, Unknown),
        ];
        for (row, (word, employment_status, hired, left, expected)) in table.into_iter().enumerate() {
            let mut record = record(word, hired, left);
            record.employment_type = employment_status.map(Into::into);
            let _doubt = record.settle(standing(&record, &settings), today);
            assert_eq!(record.status, expected, "row {row}");
        }
    }
}
