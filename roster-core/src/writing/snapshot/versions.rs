//! Collapsing the records that share an id.

use std::borrow::Borrow;
use std::cmp::Reverse;
use std::collections::BTreeMap;

use super::clean::TEXT;
use crate::model::Who;
use crate::model::text::first_chars;
use crate::{Finding, FindingKind, PersonRecord, Status, Time};

/// Keeps one of the sorted `records` for each id.
pub(super) fn collapse(mut records: Vec<PersonRecord>, findings: &mut Vec<Finding>) -> Vec<PersonRecord> {
    for same_id in records.chunk_by_mut(|a, b| a.id == b.id).filter(|records| records.len() > 1) {
        let winner = winner(same_id);
        let at = same_id.iter().position(|record| Some(record) == winner);
        same_id.swap(0, at.unwrap_or_default());
        findings.push(repeated(same_id));
    }
    records.dedup_by(|a, b| a.id == b.id);
    records
}

/// The record that stands for the person, in whatever order they come.
pub(super) fn winner<R: Borrow<PersonRecord>>(same_id: &[R]) -> Option<&R> {
    // Only now is a status read, and only from the latest version of each employment.
    latest(same_id).filter_map(break_tie).min_by_key(|&row| {
        let record = row.borrow();
        (record.status, record.is_additional_job, Reverse(record.hired_at))
    })
}

/// For each employment, the records that no later version replaces.
pub(super) fn latest<R: Borrow<PersonRecord>>(same_id: &[R]) -> impl Iterator<Item = Vec<&R>> {
    let mut employments = BTreeMap::<_, Vec<&R>>::new();
    for row in same_id {
        employments.entry(&row.borrow().employment).or_default().push(row);
    }
    employments.into_values().map(|mut rows| {
        let newest = rows.iter().map(|&row| age(row.borrow())).min();
        rows.retain(|&row| Some(age(row.borrow())) == newest);
        rows
    })
}

/// An additional job is no version of the primary one, so ending it later does not end the employment.
fn age(record: &PersonRecord) -> (bool, Reverse<Option<Time>>) {
    (record.is_additional_job, Reverse(record.version))
}

/// A later hire date marks a rehire. Failing that, the later effective date is newer, and then an ending than
/// the row that it ends. The order of the whole record settles the rest.
fn break_tie<R: Borrow<PersonRecord>>(tied: Vec<&R>) -> Option<&R> {
    let all_are_dated = tied.iter().all(|&row| row.borrow().hired_at.is_some());
    let all_are_effective = tied.iter().all(|&row| row.borrow().effective_date.is_some());
    tied.into_iter().max_by_key(|&row| {
        let record = row.borrow();
        (
            record.hired_at.filter(|_| all_are_dated),
            record.effective_date.filter(|_| all_are_effective),
            has_ended(record),
            record,
        )
    })
}

fn has_ended(record: &PersonRecord) -> bool {
    record.status == Status::Terminated
}

fn repeated(records: &[PersonRecord]) -> Finding {
    let (winner, others) = (&records[0], &records[1..]);
    let is_rival = |other: &&PersonRecord| {
        *other != winner && other.employment == winner.employment && age(other) == age(winner)
    };
    let rivals = || others.iter().filter(is_rival);
    let outcome = if others.iter().all(|other| other == winner) {
        "they are identical"
    } else if rivals().next().is_some() {
        if rivals().all(|rival| rival.hired_at.is_some() && rival.hired_at < winner.hired_at) {
            "the one with the latest hire date was used"
        } else if rivals()
            .all(|rival| rival.effective_date.is_some() && rival.effective_date < winner.effective_date)
        {
            "the one with the latest effective date was used"
        } else if has_ended(winner) && !rivals().all(has_ended) {
            "they differ and none is the latest, so one that has ended was used"
        } else {
            "they differ and none is the latest, so one was chosen by a fixed order"
        }
    } else if others.iter().any(|other| other.employment != winner.employment) {
        "the most current employment was used"
    } else if others.iter().any(|other| other.is_additional_job) {
        "the primary job was used"
    } else {
        "the latest was used"
    };
    let who = Who { id: &winner.id, name: winner.name.as_deref().map(|name| first_chars(name.trim(), TEXT)) };
    Finding::about(FindingKind::RepeatedId, &[who], format!("{who} has {} records; {outcome}", records.len()))
}
