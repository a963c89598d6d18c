//! Collapsing the records that share an id.

use std::cmp::Reverse;

use super::clean::TEXT;
use crate::model::Who;
use crate::text::first_chars;
use crate::{Finding, FindingKind, PersonRecord, Time};

/// Keeps one record for each id, in order of id.
pub(super) fn collapse(mut records: Vec<PersonRecord>, findings: &mut Vec<Finding>) -> Vec<PersonRecord> {
    // Whole records are compared only when their ids are equal, which makes this order independent of
    // the order of arrival.
    records.sort_unstable();
    for same_id in records.chunk_by_mut(|a, b| a.id == b.id).filter(|records| records.len() > 1) {
        choose(same_id);
        findings.push(repeated(same_id));
    }
    records.dedup_by(|a, b| a.id == b.id);
    records
}

/// Moves the winner to the front. The sorts are stable, so a tie goes by the order of the whole record.
fn choose(records: &mut [PersonRecord]) {
    records.reverse();
    records.sort_by(|a, b| recency(a).cmp(&recency(b)));

    // Only now is a status read, and only from the latest version of each employment.
    let starts_an_employment = |&at: &usize| at == 0 || records[at].employment != records[at - 1].employment;
    let best = (0..records.len()).filter(starts_an_employment).min_by_key(|&at| {
        let record = &records[at];
        (record.status, record.is_additional_job, Reverse(record.hired_at))
    });
    records.swap(0, best.unwrap_or_default());
}

/// An additional job is no version of the primary one, so ending it later does not end the employment.
fn recency(record: &PersonRecord) -> (&Option<String>, bool, Reverse<Option<Time>>) {
    (&record.employment, record.is_additional_job, Reverse(record.version))
}

fn repeated(records: &[PersonRecord]) -> Finding {
    let (winner, others) = (&records[0], &records[1..]);
    let is_rival = |other: &PersonRecord| other != winner && recency(other) == recency(winner);
    let outcome = if others.iter().all(|other| other == winner) {
        "they are identical"
    } else if others.iter().any(is_rival) {
        "they differ and none is the latest, so one was chosen by a fixed order"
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
