//! BambooHR's status table.

use chrono::NaiveDate;
use roster_core::Status;

use super::BambooHrSettings;

/// The fields that bear on the status.
pub(super) struct Facts<'a> {
    pub(super) status: Option<&'a str>,
    pub(super) employment_status: Option<&'a str>,
    pub(super) hired: Option<NaiveDate>,
    pub(super) left: Option<NaiveDate>,
}

pub(super) fn status(facts: &Facts<'_>, settings: &BambooHrSettings, today: NaiveDate) -> Status {
    let is_active = match facts.status.map(str::to_lowercase).as_deref() {
        Some("active") => true,
        Some("inactive") => false,
        _ => return Status::Unknown,
    };
    let employment = facts.employment_status.map(str::to_lowercase);
    let is = |word: &str| employment == Some(word.trim().to_lowercase());
    let is_terminated = is("terminated") || settings.terminated_statuses.iter().any(|word| is(word));

    if facts.hired.is_some_and(|hired| hired > today) {
        Status::Pending
    } else if settings.leave_statuses.iter().any(|word| is(word)) {
        Status::OnLeave
    } else if is_active && !is_terminated {
        Status::Active
    } else if !is_active && (is_terminated || facts.left.is_some_and(|left| left <= today)) {
        Status::Terminated
    } else {
        Status::Unknown
    }
}

#[cfg(test)]
mod tests {
    use Status::*;

    use super::*;

    #[test]
    fn the_first_matching_row_decides_and_none_means_unknown() {
        let mut settings = BambooHrSettings::new("acme", "key");
        settings.leave_statuses = vec![" Parental Leave".into()];
        settings.terminated_statuses = vec!["Retired".into()];
        let today = NaiveDate::from_ymd_opt(2026, 5, 1).unwrap();
        let (past, future) = (today.pred_opt(), today.succ_opt());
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
            let facts = Facts { status: word, employment_status, hired, left };
            assert_eq!(status(&facts, &settings, today), expected, "row {row}");
        }
    }
}
