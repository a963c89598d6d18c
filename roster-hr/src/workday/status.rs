//! Workday's status table.

use std::collections::BTreeMap;
use std::str::FromStr;

use roster_core::{InvalidSetting, Standing, Status};

use super::items;
use crate::mapping::word_and_status;

/// What a report's own status words mean. Case is ignored.
///
/// It parses from text such as `Retired=terminated,Garden Leave=on_leave`.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct StatusWords(BTreeMap<String, Status>);

impl FromStr for StatusWords {
    type Err = InvalidSetting;

    fn from_str(text: &str) -> Result<Self, InvalidSetting> {
        let mut words = Self::default();
        for item in items(text) {
            let (word, status) = word_and_status(item)?;
            words.0.insert(word.to_lowercase(), status);
        }
        Ok(words)
    }
}

pub(super) fn standing(word: Option<&str>, words: &StatusWords) -> Standing {
    let word = word.unwrap_or_default().to_lowercase();
    match (words.0.get(&word), word.as_str()) {
        (Some(&status @ (Status::Active | Status::OnLeave | Status::Pending)), _) => Standing::Stated(status),
        // Workday's flag, and words made from it, are the same for a leaver and for a future hire.
        (Some(Status::Terminated), _) => Standing::Presumed(Status::Terminated),
        (None, "active") => Standing::Stated(Status::Active),
        (None, "on leave") => Standing::Stated(Status::OnLeave),
        (None, "terminated") => Standing::Stated(Status::Terminated),
        _ => Standing::Presumed(Status::Unknown),
    }
}

#[cfg(test)]
mod tests {
    use Status::*;
    use roster_core::Time;

    use super::*;
    use crate::remote::testing::{at, record};

    fn status(word: Option<&str>, hired: Option<Time>, words: &StatusWords) -> Status {
        let mut record = record(word, hired, None);
        let _doubt = record.settle(standing(word, words), at("2026-05-01"));
        record.status
    }

    #[test]
    fn the_first_matching_row_decides_and_none_means_unknown() {
        let words: StatusWords = "Retired=terminated, 1=active, Pre-Hire=Pending".parse().unwrap();
        let today = at("2026-05-01");
        let (past, future) = (Some(at("2026-04-30")), Some(at("2026-05-02")));
        let table = [
            (Some("Terminated"), future, Terminated),
            (Some("RETIRED"), past, Terminated),
            (Some("On Leave"), past, OnLeave),
            (Some("Retired"), future, Pending),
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
            assert_eq!(status(word, hired, &words), expected, "{word:?}, hired {hired:?}");
        }
    }

    #[test]
    fn a_word_can_mean_only_what_a_source_may_say() {
        for text in ["Gone=absent", "Gone=left", "Gone"] {
            assert!(text.parse::<StatusWords>().is_err(), "{text}");
        }
    }
}
