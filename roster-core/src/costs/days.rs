//! Runs of days, over which an answer holds.

use chrono::{NaiveDate, NaiveTime};
use serde::{Deserialize, Serialize};

use super::charge::Month;
use crate::Time;

/// The days from `first` to `last`, which both count.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(super) struct Days {
    pub(super) first: NaiveDate,
    pub(super) last: NaiveDate,
}

impl Days {
    pub(super) const ALL: Self = Self { first: NaiveDate::MIN, last: NaiveDate::MAX };

    pub(super) fn of(month: Month) -> Self {
        Self { first: month.first_day(), last: month.last_day() }
    }

    pub(super) fn only(day: NaiveDate) -> Self {
        Self { first: day, last: day }
    }

    pub(super) fn contains(self, day: NaiveDate) -> bool {
        self.first <= day && day <= self.last
    }

    /// Keeps the days that are on the same side of a change as `day` is. The change counts from `from` on.
    pub(super) fn cut(&mut self, day: NaiveDate, from: NaiveDate) {
        match from.pred_opt() {
            Some(before) if day < from => self.last = self.last.min(before),
            _ => self.first = self.first.max(from),
        }
    }

    /// Likewise for each of `changes`, which are in order. Gives how many of them had happened by `day`.
    pub(super) fn cut_at_each(&mut self, day: NaiveDate, changes: &[NaiveDate]) -> usize {
        let passed = changes.partition_point(|&from| from <= day);
        changes.iter().take(passed + 1).skip(passed.saturating_sub(1)).for_each(|&from| self.cut(day, from));
        passed
    }

    pub(super) fn narrow_to(&mut self, other: Self) {
        (self.first, self.last) = (self.first.max(other.first), self.last.min(other.last));
    }
}

/// A day's cost goes to the owner and the team of this instant.
pub(super) fn end_of(day: NaiveDate) -> Time {
    const LAST_SECOND: NaiveTime = NaiveTime::from_hms_opt(23, 59, 59).expect("a valid time");
    day.and_time(LAST_SECOND).and_utc()
}
