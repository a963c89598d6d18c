//! Leaving out records that are not of people.

use std::borrow::Borrow;
use std::collections::BTreeMap;

use super::versions;
use crate::PersonRecord;

/// Removes the rows of everybody for whom there is a `reason`, such as "guests", and gives a sentence for
/// [`Fetch::notes`](crate::Fetch::notes) on each reason.
///
/// An id is judged by its latest rows, and stays or goes with all its rows. Otherwise a leaver whose last row
/// is left out would be kept employed by the stale row before it.
pub fn leave_out<R: Borrow<PersonRecord>>(
    rows: &mut Vec<R>,
    reason: impl Fn(&R) -> Option<&'static str>,
) -> Vec<String> {
    let mut counts = BTreeMap::<_, usize>::new();
    let mut stays = vec![true; rows.len()];
    let mut placed: Vec<_> =
        rows.iter().enumerate().map(|(at, row)| Placed { at, record: row.borrow() }).collect();
    placed.sort_by_key(Placed::id);
    // Rows without an id have nothing to do with each other.
    for same_id in placed.chunk_by(|a, b| a.id() == b.id() && !a.id().is_empty()) {
        // `None` is the least, so one of the latest rows without a reason keeps the id.
        if let Some(Some(reason)) = versions::latest(same_id).flatten().map(|row| reason(&rows[row.at])).min()
        {
            *counts.entry(reason).or_default() += 1;
            same_id.iter().for_each(|row| stays[row.at] = false);
        }
    }
    let mut stays = stays.into_iter();
    rows.retain(|_| stays.next() == Some(true));
    counts.iter().map(|(reason, count)| format!("Left out {reason}: {count}.")).collect()
}

/// A record, and where its row stands.
struct Placed<'a> {
    at: usize,
    record: &'a PersonRecord,
}

impl<'a> Placed<'a> {
    fn id(&self) -> &'a str {
        self.record.id.trim()
    }
}

impl Borrow<PersonRecord> for Placed<'_> {
    fn borrow(&self) -> &PersonRecord {
        self.record
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::{Status, Time};

    fn row(id: &str, version: i64, employee_no: Option<&str>) -> PersonRecord {
        let mut row = PersonRecord::new(id, "Ada", Status::Active);
        (row.version, row.employee_no) = (Time::from_timestamp(version, 0), employee_no.map(Into::into));
        row
    }

    fn without_a_number(row: &PersonRecord) -> Option<&'static str> {
        row.employee_no.is_none().then_some("rooms")
    }

    /// How many rows stay, which has to be the same in either order.
    fn kept(mut rows: Vec<PersonRecord>) -> usize {
        let mut reversed = rows.iter().rev().cloned().collect();
        assert_eq!(leave_out(&mut rows, without_a_number), leave_out(&mut reversed, without_a_number));
        assert!(rows.iter().eq(reversed.iter().rev()));
        rows.len()
    }

    #[test]
    fn a_stale_row_goes_with_the_newer_one_and_the_id_counts_once() {
        let mut rows = vec![row("1", 1, Some("E1")), row("1 ", 2, None)];
        assert_eq!(leave_out(&mut rows, without_a_number), ["Left out rooms: 1."]);
        assert_eq!(rows, []);
    }

    #[test]
    fn a_stale_row_does_not_take_the_newer_one_with_it() {
        assert_eq!(kept(vec![row("1", 1, None), row("1", 2, Some("E1"))]), 2);
    }

    #[test]
    fn rows_of_one_age_that_disagree_all_stay() {
        assert_eq!(kept(vec![row("1", 1, None), row("1", 1, Some("E1"))]), 2);
    }

    #[test]
    fn a_later_edit_to_another_employment_or_job_removes_nobody() {
        let (mut contract, mut job) = (row("1", 2, None), row("1", 2, None));
        (contract.employment, job.is_additional_job) = (Some("contingent".into()), true);
        assert_eq!(kept(vec![row("1", 1, Some("E1")), contract, job]), 3);
    }

    #[test]
    fn rows_without_an_id_are_judged_one_by_one() {
        assert_eq!(kept(vec![row("", 1, Some("E1")), row("", 2, None)]), 1);
    }
}
