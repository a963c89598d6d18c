//! Has this person left? The one rule that weighs a source's word against its dates.

use chrono::{Datelike, NaiveDate};

use super::finding::{Finding, FindingKind, Who};
use super::record::PersonRecord;
use super::text::excerpt;
use super::{Status, Time};

/// What a source says of somebody, before their dates are weighed.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Standing {
    /// A word on the employment itself, such as an HR system's "Active". No termination date outranks it.
    Stated(Status),
    /// What holds unless a date says otherwise, as for an open account or a row without a status.
    Presumed(Status),
    /// A closed account, and what that means unless a date says otherwise.
    Disabled(Status),
}

impl PersonRecord {
    /// Sets the status from the source's `standing` and this record's dates, as of `now` in UTC.
    ///
    /// Somebody is pending before their hire date, unless they are stated to be terminated or unknown. They
    /// are terminated after their termination date, unless a status is stated. Where a date and a stated
    /// employment disagree, there is a finding for [`Fetch::findings`](crate::Fetch::findings).
    #[must_use]
    pub fn settle(&mut self, standing: Standing, now: Time) -> Option<Finding> {
        let today = now.date_naive();
        let starts = self.hire_date().filter(|&first_day| first_day > today);
        let ended = self.last_day().filter(|&last_day| last_day < today);

        self.is_disabled = matches!(standing, Standing::Disabled(_));
        self.status = match standing {
            Standing::Stated(status @ (Status::Terminated | Status::Unknown)) => status,
            _ if starts.is_some() => Status::Pending,
            Standing::Stated(status) => status,
            _ if ended.is_some() => Status::Terminated,
            Standing::Presumed(status) | Standing::Disabled(status) => status,
        };

        let Standing::Stated(Status::Active | Status::OnLeave) = standing else { return None };
        let word = excerpt(self.raw_status.as_deref().unwrap_or_default());
        let doubt = match (starts, ended) {
            (Some(day), _) => {
                format!("has the status {word}, but is pending until the future hire date {day}")
            }
            (_, Some(day)) => {
                format!("has the past termination date {day}, but counts as employed by the status {word}")
            }
            (None, None) => return None,
        };
        let who = Who { id: &self.id, name: self.name.as_deref() };
        Some(Finding::about(FindingKind::DoubtfulStatus, &[who], format!("{who} {doubt}.")))
    }

    fn hire_date(&self) -> Option<NaiveDate> {
        self.hired_at.map(|time| time.date_naive())
    }

    /// A day before the hire date ended an earlier employment, and 1970 or 1900 is a system's "never".
    fn last_day(&self) -> Option<NaiveDate> {
        self.termination_date.filter(|&day| day.year() > 1970 && self.hire_date() <= Some(day))
    }
}

#[cfg(test)]
mod tests {
    use Standing::*;
    use Status::*;

    use super::*;

    /// The status on the first of May 2026, and whether it is doubted.
    fn settled(standing: Standing, hired: &str, left: &str) -> (Status, bool) {
        let mut record = PersonRecord::new("1", "Ada", Unknown);
        (record.hired_at, record.termination_date) =
            (format!("{hired}T23:00:00Z").parse().ok(), left.parse().ok());
        let doubt = record.settle(standing, "2026-05-01T02:00:00Z".parse().unwrap());
        assert_eq!(record.is_disabled, matches!(standing, Disabled(_)));
        (record.status, doubt.is_some())
    }

    #[test]
    fn somebody_is_pending_until_their_first_day() {
        for standing in [Presumed(Active), Presumed(Unknown), Presumed(Terminated), Disabled(Terminated)] {
            assert_eq!(settled(standing, "2026-05-02", "2020-01-31"), (Pending, false), "{standing:?}");
        }
        assert_eq!(settled(Stated(Active), "2026-05-02", ""), (Pending, true));
        assert_eq!(settled(Stated(Active), "2026-05-01", ""), (Active, false));
    }

    #[test]
    fn somebody_has_left_once_their_last_day_is_over() {
        for standing in [Presumed(Active), Presumed(Unknown), Disabled(OnLeave)] {
            assert_eq!(settled(standing, "2020-01-01", "2026-04-30"), (Terminated, false), "{standing:?}");
        }
        assert_eq!(settled(Presumed(Active), "", "2026-05-01"), (Active, false));
        assert_eq!(settled(Disabled(OnLeave), "", ""), (OnLeave, false));
    }

    #[test]
    fn a_stated_status_outranks_the_termination_date() {
        assert_eq!(settled(Stated(OnLeave), "", "2026-04-30"), (OnLeave, true));
        assert_eq!(settled(Stated(Unknown), "2026-05-02", "2026-04-30"), (Unknown, false));
        assert_eq!(settled(Stated(Terminated), "2026-05-02", ""), (Terminated, false));
    }

    #[test]
    fn an_earlier_employments_end_and_a_placeholder_end_nothing() {
        for (hired, left) in [("2021-01-01", "2020-01-31"), ("", "1970-01-01"), ("", "1900-01-01")] {
            assert_eq!(settled(Presumed(Active), hired, left), (Active, false), "{left}");
            assert_eq!(settled(Stated(Active), hired, left), (Active, false), "{left}");
        }
    }
}
