//! Workday's status table.

use std::collections::BTreeMap;
use std::str::FromStr;

use roster_core::{PersonRecord, Status, Time};

use super::items;
use crate::mapping::{InvalidSetting, word_and_status};

/// What a report's own status words mean. Case is ignored.
///
/// It parses from text such as `Retired=terminated,Garden Leave=on_leave`.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct StatusWords(BTreeMap<String, Status>);

impl StatusWords {
    /// Makes `word` mean `status`. [`Status::Absent`] is not for a source to give, and counts as unknown.
    pub fn set(&mut self, word: &str, status: Status) {
        self.0.insert(word.trim().to_lowercase(), status);
    }
}

impl FromStr for StatusWords {
    type Err = InvalidSetting;

    fn from_str(text: &str) -> Result<Self, InvalidSetting> {
        let mut words = Self::default();
        for item in items(text) {
            let (word, status) = word_and_status(item)?;
            words.set(word, status);
        }
        Ok(words)
    }
}

/// A termination date makes no leaver, since someone who was hired again can keep an old one.
pub(super) fn status(record: &PersonRecord, words: &StatusWords, now: Time) -> Status {
    let word = record.raw_status.as_deref().unwrap_or_default().to_lowercase();
    let meaning = words.0.get(&word).copied().unwrap_or(match word.as_str() {
        "active" => Status::Active,
        "on leave" => Status::OnLeave,
        "terminated" => Status::Terminated,
        _ => Status::Unknown,
    });
    // Workday's flag, and words made from it, are the same for a leaver and for a future hire.
    let is_called_off =
        word == "terminated" || record.termination_date >= record.hired_at.map(|hired| hired.date_naive());
    match meaning {
        Status::OnLeave | Status::Pending => meaning,
        Status::Terminated if is_called_off => meaning,
        _ if record.is_future_hire(now) => Status::Pending,
        Status::Active | Status::Terminated => meaning,
        _ => Status::Unknown,
    }
}

#[cfg(test)]
mod tests {
    use Status::*;

    use super::*;
    use crate::remote::testing::{at, record};

    #[test]
    fn the_first_matching_row_decides_and_none_means_unknown() {
        let mut words: StatusWords = "Retired=terminated, 1=active, Pre-Hire=Pending".parse().unwrap();
        words.set("Gone", Absent);
        let today = at("2026-05-01");
        let (past, future) = (Some(at("2026-04-30")), Some(at("2026-05-02")));
        let table = [
            (Some("Terminated"), future, Terminated),
            (Some("RETIRED"), past, Terminated),
            (Some("On Leave"), future, OnLeave),
            (Some("Active"), future, Pending),
            (Some("1"), future, Pending),
            (Some("0"), future, Pending),
            (None, future, Pending),
            (Some("pre-hire"), None, Pending),
            (Some("active"), Some(today), Active),
            (Some("1"), None, Active),
            (Some("0"), past, Unknown),
            (Some("Inactive"), past, Unknown),
            (Some("Gone"), past, Unknown),
            (None, past, Unknown),
        ];
        for (word, hired, expected) in table {
            assert_eq!(
                status(&record(word, hired, None), &words, today),
                expected,
                "{word:?}, hired {hired:?}"
            );
        }
    }

    #[test]
    fn a_flag_for_leavers_is_pending_before_the_hire_date_unless_the_hire_was_called_off() {
        let words = "0=terminated".parse().unwrap();
        let today = at("2026-05-01");
        let (past, future) = (Some(at("2026-04-30")), Some(at("2026-05-02")));
        let statuses = [(future, None), (future, past), (future, future), (past, None), (None, None)]
            .map(|(hired, left)| status(&record(Some("0"), hired, left), &words, today));
        assert_eq!(statuses, [Pending, Pending, Terminated, Terminated, Terminated]);
    }

    #[test]
    fn a_word_can_mean_only_what_a_source_may_say() {
        for text in ["Gone=absent", "Gone=left", "Gone"] {
            assert!(text.parse::<StatusWords>().is_err(), "{text}");
        }
    }
}
